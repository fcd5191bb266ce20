import { ChevronDown, Download, LoaderCircle } from "lucide-react";
import { useLocale, useTranslations } from "next-intl";
import { useState } from "react";
import { CorrectedDialog } from "@/components/review/corrected-dialog";
import { buttonClass, IconButton } from "@/components/ui/button";
import { Menu, MenuGroup, MenuItem, MenuSeparator } from "@/components/ui/menu";
import { ErrorNote } from "@/components/ui/states";
import type { Language } from "@/lib/errors";
import { formatsInMenu } from "@/lib/exports/formats";
import { useDocument } from "./context";
import { FormatDialog } from "./format-dialog";
import { type Choices, useDownload, useFactsLabel } from "./use-download";

/** A menu's items for the facts as they are filtered. */
export function FactDownloads({ onPick }: { onPick: (format: string, choices?: Choices) => void }) {
  const t = useTranslations("downloads");
  const language = useLocale() as Language;
  const { filtered } = useDocument();
  return (
    <MenuGroup label={useFactsLabel()}>
      {formatsInMenu("facts").map(({ name, label }) => (
        <MenuItem key={name} onSelect={() => onPick(name, filtered?.filter)}>
          {label[language]}
        </MenuItem>
      ))}
      {filtered && <MenuItem onSelect={() => onPick("tables-xlsx", filtered.filter)}>{t("theirTables")}</MenuItem>}
    </MenuGroup>
  );
}

/** The combined file, and a short menu of those that people open most. The rest are in a dialog. */
export function Downloads() {
  const t = useTranslations("downloads");
  const language = useLocale() as Language;
  const tReview = useTranslations("review");
  const { document, path, filtered } = useDocument();
  const [dialog, setDialog] = useState<"corrected" | "formats">();
  const save = useDownload();
  const close = () => setDialog(undefined);
  return (
    <div className="flex items-center gap-px">
      <ErrorNote error={save.error} className="mr-2 py-1.5!" />
      <a href={`${path}/export?format=txt`} download className={`${buttonClass("primary")} rounded-r-none`}>
        {save.busy ? <LoaderCircle className="animate-spin" /> : <Download />}
        <span className="max-sm:sr-only">{t("combined")}</span>
      </a>
      <Menu trigger={<IconButton variant="primary" icon={ChevronDown} label={t("more")} className="rounded-l-none" />}>
        {formatsInMenu("document").map(({ name, label }) => {
          const only = name === "xlsx" ? filtered : undefined;
          return (
            <MenuItem key={name} onSelect={() => save.run(name, only?.filter)}>
              {only ? t("filteredForExcel", { count: only.count }) : label[language]}
            </MenuItem>
          );
        })}
        {document.format === "docx" && (
          <MenuItem onSelect={() => setDialog("corrected")}>{tReview("corrected.item")}</MenuItem>
        )}
        <MenuItem download={`${path}/file`}>{t("original")}</MenuItem>
        <MenuSeparator />
        <MenuItem onSelect={() => setDialog("formats")}>{t("all")}…</MenuItem>
      </Menu>
      {dialog === "corrected" && <CorrectedDialog onClose={close} />}
      {dialog === "formats" && <FormatDialog onClose={close} />}
    </div>
  );
}
