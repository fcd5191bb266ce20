import { FileUp, FileWarning, LockKeyhole } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { ReleaseButton } from "@/components/account/release-button";
import { useAction } from "@/components/api/hooks";
import { Button, InlineButton } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { Form, type Values } from "@/components/ui/form";
import { Empty, ErrorNote, Note } from "@/components/ui/states";
import { NewVersionDialog } from "@/components/versions/new-version-dialog";
import { useDocument } from "./context";
import { isActive } from "./status";

function useRetry() {
  const { change } = useDocument();
  return useAction((values: Values = {}) => change("/retry", "POST", values));
}

/** Stands in for the workspace when the file could not be opened. */
export function Unreadable() {
  const t = useTranslations();
  const { document, editable } = useDocument();
  const { error } = document;
  const retry = useRetry();
  const [replacing, setReplacing] = useState(false);
  const locked = error?.code === "password_required" || error?.code === "password_wrong";
  return (
    <div role="alert" className="flex flex-1 border-t bg-paper">
      <Empty icon={locked ? LockKeyhole : FileWarning} title={error?.message ?? t("status.failed")}>
        {editable && (
          <Form className="flex gap-2 text-ink" onSubmit={(values) => retry.run(values)}>
            {locked && (
              <Input
                name="password"
                type="password"
                aria-label={t("document.password")}
                placeholder={t("document.password")}
                autoComplete="off"
                autoFocus
                required
              />
            )}
            {error?.code === "empty_page_range" && (
              <Input
                name="pages"
                aria-label={t("document.otherPages")}
                placeholder={t("document.otherPages")}
                maxLength={500}
                autoFocus
              />
            )}
            <Button type="submit" variant={locked ? "primary" : "plain"} busy={retry.busy}>
              {t(locked ? "document.unlock" : "common.tryAgain")}
            </Button>
            {!locked && error?.code !== "empty_page_range" && (
              <Button variant="primary" icon={FileUp} onClick={() => setReplacing(true)}>
                {t("document.replace")}
              </Button>
            )}
          </Form>
        )}
        {replacing && (
          <NewVersionDialog document={document} title={t("document.replace")} onClose={() => setReplacing(false)} />
        )}
        <ErrorNote error={retry.error} />
      </Empty>
    </div>
  );
}

/** Why a document is waiting or incomplete, and the way on. */
export function Trouble() {
  const t = useTranslations("document");
  const { document, editable } = useDocument();
  const retry = useRetry();
  const stopped = document.status === "cancelled";
  const isOfNextVersion = document.nextVersion && isActive(document.nextVersion);
  if ((!document.error && !stopped) || isOfNextVersion) return null;
  return (
    <div className="space-y-2 px-4 pb-2">
      <Note tone={document.status === "failed" ? "danger" : "warning"}>
        {document.error?.message ?? t("stopped")}{" "}
        {editable && !isActive(document) && (
          <InlineButton disabled={retry.busy} onClick={() => retry.run()}>
            {t(stopped ? "resume" : "retry")}
          </InlineButton>
        )}
      </Note>
      {document.error?.code === "held_back" && <ReleaseButton id={document.id} name={document.name} />}
      <ErrorNote error={retry.error} />
    </div>
  );
}
