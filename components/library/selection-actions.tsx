import { Download, FolderInput, GitCompareArrows, Table2, Trash2, X } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ComponentProps, useState } from "react";
import { ApiError, request, saveFile, withQuery } from "@/components/api/client";
import { useAction, useSession } from "@/components/api/hooks";
import { Button, IconButton } from "@/components/ui/button";
import { DeleteDialog, FormDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { Menu, MenuItem } from "@/components/ui/menu";
import { ErrorNote, Note, ProgressBar } from "@/components/ui/states";
import type { Document } from "@/lib/documents/schemas/documents";
import { useCollections } from "./use-collections";
import type { Selection } from "./use-selection";

const downloadFormats = ["original", "md", "txt", "json"] as const;
/** Their ids travel in an address, which a proxy may cut at 8 KB. */
const mostInGrid = 300;

const Action = (props: ComponentProps<typeof Button>) => (
  <Button
    variant="quiet"
    className="max-lg:h-12 max-lg:grow max-lg:flex-col max-lg:gap-0.5 max-lg:px-1 max-lg:text-xs"
    {...props}
  />
);

/** What can be done with the chosen documents. On a narrow screen it is a bar at the foot, so that no row moves. */
export function SelectionActions({ selection, onChanged }: { selection: Selection; onChanged: () => void }) {
  const t = useTranslations("library.selection");
  const common = useTranslations();
  const router = useRouter();
  const { collections } = useCollections();
  const userId = useSession()?.user?.id;
  const [asking, setAsking] = useState<{ action: "move" | "delete"; own: Document[]; others: number }>();
  const [share, setShare] = useState<number>();
  const { documents } = selection;
  const documentIds = documents.map(({ id }) => id);
  const own = documents.filter(({ ownerId }) => ownerId === userId);
  const download = useAction((format: string) => saveFile("/api/downloads", { documentIds, format }));
  const ask = (action: "move" | "delete") => setAsking({ action, own, others: documents.length - own.length });

  /** After a failure, those that were not reached are still chosen. */
  async function changeEach(method: string, body?: object) {
    const done: Document[] = [];
    try {
      for (const document of own) {
        await request(`/api/documents/${document.id}`, method, body).catch((error: unknown) => {
          if (!(method === "DELETE" && error instanceof ApiError && error.status === 404)) throw error;
        });
        setShare(done.push(document) / own.length);
      }
    } finally {
      selection.set(done, false);
      setShare(undefined);
      onChanged();
    }
  }

  function compare() {
    const [older, newer] = documents.toSorted((a, b) => a.versionAt.localeCompare(b.versionAt));
    router.push(withQuery("/compare", { old: older!.id, new: newer!.id }));
  }

  const remarks = asking && (
    <>
      {asking.others > 0 && <Note>{t("othersStay", { count: asking.others })}</Note>}
      {share !== undefined && <ProgressBar share={share} label={common("progress.label")} />}
    </>
  );
  return (
    <>
      <div
        role="toolbar"
        aria-label={t("actions")}
        className="flex max-lg:fixed max-lg:inset-x-0 max-lg:bottom-0 max-lg:border-t max-lg:bg-paper max-lg:p-1 lg:ml-auto"
      >
        <Action icon={GitCompareArrows} disabled={documents.length !== 2} onClick={compare}>
          {t("compare")}
        </Action>
        <Action
          icon={Table2}
          disabled={documents.length > mostInGrid}
          onClick={() => router.push(`/grids/new?documents=${documentIds.join(",")}`)}
        >
          {t("grid")}
        </Action>
        <Menu
          trigger={
            <Action icon={Download} busy={download.busy}>
              {t("download")}
            </Action>
          }
        >
          {downloadFormats.map((format) => (
            <MenuItem key={format} onSelect={() => download.run(format)}>
              {t(`formats.${format}`)}
            </MenuItem>
          ))}
        </Menu>
        <Action icon={FolderInput} disabled={own.length === 0} onClick={() => ask("move")}>
          {t("move")}
        </Action>
        <Action icon={Trash2} disabled={own.length === 0} onClick={() => ask("delete")}>
          {common("common.delete")}
        </Action>
      </div>
      <IconButton
        icon={X}
        label={t("clear")}
        className="max-lg:ml-auto lg:-ml-3"
        onClick={() => selection.set(documents, false)}
      />
      <ErrorNote error={download.error} className="w-full" />
      {documents.length > mostInGrid && (
        <p className="w-full pb-1 text-xs text-muted">{t("gridLimit", { count: mostInGrid })}</p>
      )}
      {asking?.action === "move" && (
        <FormDialog
          title={t("moveTitle", { count: asking.own.length })}
          action={t("move")}
          onSubmit={(values) => changeEach("PATCH", values)}
          onClose={() => setAsking(undefined)}
        >
          <Field label={common("library.collection")}>
            <Select
              name="collectionId"
              defaultValue={collections?.find(({ id }) => id !== asking.own[0]!.collectionId)?.id}
            >
              {collections?.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
          {remarks}
        </FormDialog>
      )}
      {asking?.action === "delete" && (
        <DeleteDialog
          title={t("deleteTitle", { count: asking.own.length })}
          description={t("deleteWarning")}
          onSubmit={() => changeEach("DELETE")}
          onClose={() => setAsking(undefined)}
        >
          {remarks}
        </DeleteDialog>
      )}
    </>
  );
}
