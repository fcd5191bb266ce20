import { Download, Play, TriangleAlert } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { useState } from "react";
import { request, withQuery } from "@/components/api/client";
import { useSetup } from "@/components/api/hooks";
import { documentLink } from "@/components/document/links";
import { type Cursor, Sheet } from "@/components/grids/sheet";
import { Button, buttonClass } from "@/components/ui/button";
import { Link } from "@/components/ui/link";
import { ErrorNote, Note } from "@/components/ui/states";
import type { Checklist, ChecklistRunResult, ChecklistTable } from "@/lib/review/schemas/settings";
import { DocumentPicker } from "./document-picker";
import { card } from "./frame";
import { GradeBadge, isUnderWay } from "./grades";
import { usePolled } from "./use-polled";

/** One checklist over many documents: a row for each document, a column for each item. */
export function VerdictTable({ checklist: { id, items } }: { checklist: Checklist }) {
  const t = useTranslations();
  const setup = useSetup();
  const path = `/api/checklists/${id}`;
  const { data, error, mutate } = usePolled<ChecklistTable>(`${path}/table`, ({ rows }) => rows.some(isUnderWay));
  const [picking, setPicking] = useState(false);
  const [refused, setRefused] = useState<ChecklistRunResult["refused"]>([]);
  const rows = data?.rows ?? [];
  const [cursor, setCursor] = useState<Cursor>();
  const router = useRouter();
  const linkAt = (row: number, column: number) =>
    withQuery(documentLink(rows[row]!.documentId, rows[row]!.cells[column - 1]?.at), {
      tab: "compliance",
      checklist: id,
    });
  const headings = [t("checklists.document"), ...items.map(({ requirement }, at) => `${at + 1}. ${requirement}`)];
  const columns = headings.map((heading, at) => ({
    id: String(at),
    width: at === 0 ? 180 : 140,
    header: (
      <span title={heading} className="line-clamp-3 px-2 text-xs font-normal text-muted">
        {heading}
      </span>
    ),
  }));

  function drawCell(row: number, column: number) {
    const { name, status, outdated, cells } = rows[row]!;
    const cell = cells[column - 1];
    const remark = cell
      ? cell.overridden && t("checklists.byHand")
      : status !== "done"
        ? t(`review.status.${status}`)
        : outdated && t("checklists.outdated");
    return (
      <Link
        href={linkAt(row, column)}
        tabIndex={-1}
        title={cell ? cell.quote : [name, remark].filter(Boolean).join("\n")}
        className="flex size-full items-center gap-1.5 px-2"
      >
        {cell ? <GradeBadge grade={cell.verdict} /> : <span className="link truncate">{name}</span>}
        {remark && cell && <span className="truncate text-xs text-muted">{remark}</span>}
        {remark && !cell && <TriangleAlert role="img" aria-label={remark} className="ml-auto size-3.5! text-warning" />}
      </Link>
    );
  }

  async function run(documentIds: string[]) {
    setRefused((await request<ChecklistRunResult>(`${path}/run`, "POST", { documentIds })).refused);
    await mutate();
  }

  return (
    <section className="space-y-3">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="mr-auto font-semibold max-sm:w-full">{t("checklists.results")}</h2>
        {rows.length > 0 && (
          <a href={`${path}/table?format=xlsx`} download className={buttonClass()}>
            <Download /> {t("checklists.exportTable")}
          </a>
        )}
        <Button variant="primary" icon={Play} onClick={() => setPicking(true)}>
          {t("checklists.run")}
        </Button>
      </div>
      {setup && !setup.llm && <Note>{t("review.noModel.compliance")}</Note>}
      <ErrorNote error={error} />
      {refused.map(({ documentId, name, error }) => (
        <Note key={documentId} tone="warning">
          {name}: {error.message}
        </Note>
      ))}
      {data && rows.length === 0 && <p className={`${card} p-4 text-muted`}>{t("checklists.noResults")}</p>}
      {rows.length > 0 && (
        <Sheet
          label={t("checklists.results")}
          className={`${card} max-h-[70vh]`}
          headerHeight={60}
          {...{ columns, cursor }}
          rowCount={rows.length}
          onCursor={setCursor}
          onOpen={({ row, column }) => router.push(linkAt(row, column))}
        >
          {drawCell}
        </Sheet>
      )}
      {picking && (
        <DocumentPicker
          title={t("checklists.run")}
          action={t("review.start")}
          onPick={run}
          onClose={() => setPicking(false)}
        />
      )}
    </section>
  );
}
