import { RotateCw, Undo2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { useAction, useApi, useSetup } from "@/components/api/hooks";
import { useDocument } from "@/components/document/context";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ErrorNote, Note } from "@/components/ui/states";
import type { Page, PageDetail, Reread } from "@/lib/documents/schemas/text";
import { isEstimate, isRemark, usePages } from "./use-pages";

/** How a page was read, what went wrong, and the other ways to read it. */
export function PageNotes({ page }: { page: Page }) {
  const t = useTranslations("pages");
  const format = useFormatter();
  const { document, path, change, editable } = useDocument();
  const setup = useSetup();
  const reread = useAction((reader: Reread["reader"]) => change(`/pages/${page.number}/read`, "POST", { reader }));
  const undo = useAction(() => change(`/pages/${page.number}/undo`, "POST"));
  const detail = useApi<PageDetail>(editable ? `${path}/pages/${page.number}` : null, {
    version: document.textVersion,
  });
  const readers = (["text-layer", "ocr", "vision"] as const).filter(
    (reader) => (reader !== "vision" || setup?.ocr) && (reader !== "text-layer" || document.format === "pdf"),
  );
  const confidence =
    page.confidence !== null && t("confidence", { share: format.number(page.confidence, { style: "percent" }) });
  return (
    <div className="max-h-[40%] shrink-0 space-y-1.5 overflow-y-auto border-t px-3 py-1.5">
      {page.error && <Note tone="danger">{page.error.message}</Note>}
      {page.warnings.map((warning, index) => (
        <Note key={index} tone={isRemark(warning) ? "info" : "warning"}>
          {warning.message}
        </Note>
      ))}
      <ErrorNote error={reread.error ?? undo.error} />
      <div className="flex items-center justify-between gap-2 text-xs text-muted">
        <span className="mr-auto">
          {page.status === "done"
            ? [page.reader && t(`readers.${page.reader}`), confidence].filter(Boolean).join(" · ")
            : t(page.status)}
        </span>
        {detail.data?.canUndo && page.status === "done" && (
          <Button variant="quiet" icon={Undo2} busy={undo.busy} title={t("undoHint")} onClick={() => undo.run()}>
            {t("undo")}
          </Button>
        )}
        {editable && (
          <Menu
            trigger={
              <Button variant="quiet" icon={RotateCw} busy={reread.busy} disabled={page.status === "pending"}>
                {t("readAgain")}
              </Button>
            }
          >
            {readers.map((reader) => (
              <MenuItem key={reader} onSelect={() => reread.run(reader)}>
                {t(`readers.${reader}`)}
              </MenuItem>
            ))}
          </Menu>
        )}
      </div>
    </div>
  );
}

/** The warnings of a document that has no page images to show them beside. */
export function FileWarnings() {
  const notices = usePages().flatMap(({ error, warnings }) => (error ? [error, ...warnings] : warnings));
  // Each citation says that its page is an estimate.
  const messages = [...new Set(notices.filter((notice) => !isEstimate(notice)).map(({ message }) => message))];
  return (
    messages.length > 0 && (
      <div tabIndex={0} className="max-h-28 shrink-0 space-y-1.5 overflow-y-auto border-b p-2">
        {messages.map((message) => (
          <Note key={message} tone="warning">
            {message}
          </Note>
        ))}
      </div>
    )
  );
}
