import { ArrowLeft, Columns3, Download, Ellipsis, LayoutTemplate, RefreshCw, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request } from "@/components/api/client";
import { useAction } from "@/components/api/hooks";
import { linkToSettings } from "@/components/settings/settings-link";
import { Button, buttonClass, IconButton, InlineButton } from "@/components/ui/button";
import { DeleteDialog, FormDialog } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import { Menu, MenuGroup, MenuItem } from "@/components/ui/menu";
import { ErrorNote, Note, ProgressBar } from "@/components/ui/states";
import type { Grid } from "@/lib/grids/schemas";
import { TemplateDialog } from "./templates";
import type { Change } from "./use-grid";

const formats = { xlsx: "Excel (XLSX)", csv: "CSV", json: "JSON" };
const mostProblemsShown = 20;

/** What keeps the grid from being whole, and what can be done about it. */
function Problems({ grid, change }: { grid: Grid; change: Change }) {
  const t = useTranslations();
  const retry = useAction(() => change("/fill", "POST", {}));
  const troubled = grid.documents.filter(({ problem }) => problem);
  return (
    // On a narrow screen, an open cell needs their room.
    <div className="space-y-1.5 px-3 pb-2 empty:hidden max-lg:[main:has([data-cell-panel])_&]:hidden">
      {!grid.hasModel && <Note className="max-sm:text-xs">{t.rich("grids.noModel", { link: linkToSettings })}</Note>}
      {troubled.length > 0 && (
        <Note tone="warning">
          <details open={troubled.length === 1}>
            <summary>{t("grids.problems", { count: troubled.length })}</summary>
            <ul className="max-h-24 overflow-y-auto">
              {troubled.slice(0, mostProblemsShown).map(({ id, name, problem }) => (
                <li key={id}>
                  <Link href={`/documents/${id}`} className="underline underline-offset-2">
                    {name}
                  </Link>
                  : {problem!.message}
                </li>
              ))}
            </ul>
            {grid.editable && <InlineButton onClick={retry.run}>{t("common.tryAgain")}</InlineButton>}
          </details>
        </Note>
      )}
      <ErrorNote error={retry.error} />
    </div>
  );
}

export function GridBar({ grid, change }: { grid: Grid; change: Change }) {
  const t = useTranslations();
  const router = useRouter();
  const [dialog, setDialog] = useState<"template" | "redo" | "delete">();
  const close = () => setDialog(undefined);
  const { id, name, counts, documents } = grid;
  const path = `/api/grids/${id}`;
  const done = documents.filter(({ state }) => state !== "pending").length;
  const downloads = (query: string) =>
    Object.entries(formats).map(([format, label]) => (
      <MenuItem key={format} download={`${path}/export?format=${format}${query}`}>
        {label}
      </MenuItem>
    ));

  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 p-2 sm:pr-3">
        <Link href="/grids" aria-label={t("common.back")} className={buttonClass("quiet")}>
          <ArrowLeft />
        </Link>
        <h1 className="min-w-0 flex-1 truncate text-base font-semibold md:max-w-[40%] md:flex-initial">{name}</h1>
        <div
          role="status"
          className="flex items-center gap-3 px-2 text-xs text-muted max-md:order-last max-md:w-full md:flex-1"
        >
          {grid.status === "filling" ? (
            <>
              <ProgressBar share={done / documents.length} label={t("grids.status.filling")} />
              {t("grids.progress", { done, total: documents.length })}
            </>
          ) : (
            t("grids.summary", {
              documents: documents.length,
              rows: counts.open + counts.verified + counts.rejected,
              verified: counts.verified,
            })
          )}
        </div>
        {grid.editable && (
          <Link href={`/grids/${id}/edit`} className={buttonClass()}>
            <Columns3 />
            <span className="max-sm:sr-only">{t("grids.edit")}</span>
          </Link>
        )}
        <Menu
          trigger={
            <Button icon={Download}>
              <span className="max-sm:sr-only">{t("grids.download")}</span>
            </Button>
          }
        >
          <MenuGroup label={t("grids.shown.all")}>{downloads("")}</MenuGroup>
          {counts.verified > 0 && (
            <MenuGroup label={t("grids.onlyVerified")}>{downloads("&review=verified")}</MenuGroup>
          )}
        </Menu>
        <Menu trigger={<IconButton icon={Ellipsis} label={t("common.actionsFor", { name })} />}>
          <MenuItem icon={LayoutTemplate} onSelect={() => setDialog("template")}>
            {t("grids.saveTemplate")}
          </MenuItem>
          {grid.editable && (
            <>
              <MenuItem icon={RefreshCw} onSelect={() => setDialog("redo")}>
                {t("grids.redo")}
              </MenuItem>
              <MenuItem icon={Trash2} onSelect={() => setDialog("delete")}>
                {t("common.delete")}
              </MenuItem>
            </>
          )}
        </Menu>
      </div>
      <Problems grid={grid} change={change} />
      {dialog === "template" && <TemplateDialog draft={grid} onClose={close} />}
      {dialog === "redo" && (
        <FormDialog
          title={t("grids.redo")}
          description={t("grids.redoNote")}
          action={t("grids.redo")}
          onSubmit={() => change("/fill", "POST", { again: true })}
          onClose={close}
        />
      )}
      {dialog === "delete" && (
        <DeleteDialog
          title={t("grids.deleteTitle")}
          description={t("grids.deleteNote", { name })}
          onSubmit={() => request(path, "DELETE").then(() => router.replace("/grids"))}
          onClose={close}
        />
      )}
    </>
  );
}
