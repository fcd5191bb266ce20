import { Download, ListTree, X } from "lucide-react";
import { useTranslations } from "next-intl";
import { useCallback, useState } from "react";
import { useDocument } from "@/components/document/context";
import { FactDownloads } from "@/components/document/downloads";
import { useDownload } from "@/components/document/use-download";
import { SectionPicker } from "@/components/text/outline";
import { Button, IconButton } from "@/components/ui/button";
import { SearchBox } from "@/components/ui/field";
import { Menu } from "@/components/ui/menu";
import { ErrorNote } from "@/components/ui/states";
import type { Section } from "@/lib/documents/schemas/text";
import type { FactFilter, FactList } from "@/lib/facts/schemas";

interface Props {
  filter: FactFilter;
  onChange: (change: (filter: FactFilter) => FactFilter) => void;
  list?: FactList;
}

export const flaggedKinds = ["doubtful", "unchecked"] as const;

/** Narrows the list of facts, counts what is left, and downloads it. */
export function FactsFilter({ filter, onChange, list }: Props) {
  const t = useTranslations("facts");
  const { document } = useDocument();
  const [section, setSection] = useState<Section>();
  const save = useDownload();
  const search = useCallback((words: string) => onChange((old) => ({ ...old, words })), [onChange]);
  const count = list?.total ?? document.factCount;

  function pick(section?: Section) {
    setSection(section);
    onChange((old) => ({ ...old, sectionId: section?.id }));
  }

  return (
    <>
      <div className="flex gap-1">
        <SearchBox label={t("filter")} hint={t("filterHint")} initial={filter.words} onSearch={search} />
        <SectionPicker onPick={pick}>
          <IconButton icon={ListTree} label={t("bySection")} className="-mr-2" />
        </SectionPicker>
      </div>
      <div className="-mr-2 flex flex-wrap items-center gap-x-1 text-xs text-muted">
        <span className="mr-auto shrink-0 pr-1 tabular-nums">{t("count", { count })}</span>
        {section && (
          <Button
            variant="quiet"
            small
            aria-pressed
            className="min-w-0 shrink!"
            title={t("allSections")}
            onClick={() => pick()}
          >
            <span className="truncate">{section.title || t("firstSection")}</span>
            <X />
          </Button>
        )}
        {flaggedKinds.map(
          (kind) =>
            (filter.show === kind || Boolean(list?.[kind])) && (
              <Button
                key={kind}
                variant="quiet"
                small
                className="text-warning"
                aria-pressed={filter.show === kind}
                onClick={() => onChange((old) => ({ ...old, show: old.show === kind ? undefined : kind }))}
              >
                {t(kind === "doubtful" ? "toReview" : "notCheckedCount", { count: list?.[kind] ?? 0 })}
              </Button>
            ),
        )}
        <Menu
          trigger={
            <Button variant="quiet" small icon={Download} busy={save.busy} disabled={count === 0}>
              {t("download")}
            </Button>
          }
        >
          <FactDownloads onPick={save.run} />
        </Menu>
      </div>
      <ErrorNote error={save.error} />
    </>
  );
}
