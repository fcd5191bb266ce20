import { Sparkles } from "lucide-react";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useAction, useApi, useSession } from "@/components/api/hooks";
import { useCollections } from "@/components/library/use-collections";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Textarea } from "@/components/ui/field";
import { ErrorNote, Failed, Note, Skeleton } from "@/components/ui/states";
import type { Vocabulary } from "@/lib/graph/vocabulary/schemas";
import { useExploring } from "./context";
import { type ListName, listNames, readList, writeList } from "./vocabulary-lines";

/** What the user has written stays, and the proposal adds the items that it lacks. */
function withProposed(written: string, proposed: string): string {
  const nameOf = (line: string) => line.split(/[|｜\t]/)[0]!.trim();
  const known = new Set(written.split("\n").map(nameOf));
  return [written.trimEnd(), ...proposed.split("\n").filter((line) => !known.has(nameOf(line)))].join("\n").trim();
}

export function VocabularyDialog({ collectionId, onClose }: { collectionId: string; onClose: () => void }) {
  const t = useTranslations("graph.vocabulary");
  const { onEdited } = useExploring();
  const path = `/api/collections/${encodeURIComponent(collectionId)}/vocabulary`;
  const { data: saved, error, mutate } = useApi<Vocabulary>(path);
  const ownerId = useCollections().collections?.find(({ id }) => id === collectionId)?.ownerId;
  const isOwner = ownerId === useSession()?.user?.id;
  const [edited, setEdited] = useState<Partial<Record<ListName, string>>>({});
  const textOf = (list: ListName, texts = edited) => texts[list] ?? (saved ? writeList(saved, list) : "");
  const byList = <Value,>(make: (list: ListName) => Value) =>
    Object.fromEntries(listNames.map((list) => [list, make(list)]));
  const propose = useAction(async () => {
    const proposal = await request<Vocabulary>(`${path}/proposal`, "POST");
    setEdited((texts) => byList((list) => withProposed(textOf(list, texts), writeList(proposal, list))));
  });
  async function save() {
    await mutate(
      await request<Vocabulary>(
        path,
        "PUT",
        byList((list) => readList(textOf(list), list)),
      ),
    );
    onEdited();
  }
  return (
    <FormDialog
      size="wide"
      title={t("title")}
      description={t("about")}
      disabled={!saved || !isOwner}
      onSubmit={save}
      onClose={onClose}
    >
      {!saved && (error ? <Failed error={error} retry={mutate} /> : <Skeleton />)}
      {saved && isOwner && (
        <Button className="self-start" icon={Sparkles} busy={propose.busy} onClick={propose.run}>
          {t("propose")}
        </Button>
      )}
      {ownerId && !isOwner && <Note>{t("readOnly")}</Note>}
      <ErrorNote error={propose.error} />
      {saved &&
        listNames.map((list) => (
          <Field key={list} label={t(`${list}.label`)} hint={t(`${list}.hint`)}>
            <Textarea
              rows={4}
              wrap="off"
              readOnly={!isOwner}
              placeholder={t(`${list}.example`)}
              value={textOf(list)}
              onChange={(event) => setEdited({ ...edited, [list]: event.target.value })}
            />
          </Field>
        ))}
    </FormDialog>
  );
}
