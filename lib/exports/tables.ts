import { firstPageOf, type DraftBlock, type Merge } from "@/lib/document/model";
import { gridOf, type Grid } from "@/lib/document/table";
import type { Language } from "@/lib/errors";
import { isGapTitle } from "@/lib/sections/titles";
import { splitCaption } from "@/lib/tables/captions";
import { pageCell } from "./pages";
import type { Sheet } from "./sheet";

interface TableSheet {
  name: string;
  rows: Grid;
  merges: Merge[];
  page: number;
  blockIds: string[];
}

/** A sheet for each table, its parts joined, under its caption when it has one. */
export function tableSheets(blocks: (DraftBlock & { id?: string })[]): TableSheet[] {
  const sheets: TableSheet[] = [];
  let section = "";
  for (const block of blocks) {
    if (block.kind === "heading") section = isGapTitle(block.text) ? "" : block.text;
    if (block.kind !== "table") continue;
    const { headerRows = 0, merges = [], caption = "", continues } = block.table ?? {};
    const joined = continues && sheets.length > 0;
    if (!joined) {
      const name = splitCaption(caption).title || block.places[0]?.sheet || section || `p${firstPageOf(block)}`;
      const columns = gridOf(block)[0]?.length ?? 1;
      const captionMerge = caption && columns > 1 ? [{ row: 0, column: 0, rows: 1, columns }] : [];
      sheets.push({
        name,
        rows: caption ? [[caption]] : [],
        merges: captionMerge,
        page: firstPageOf(block),
        blockIds: [],
      });
    }
    const sheet = sheets.at(-1)!;
    if (block.id) sheet.blockIds.push(block.id);
    const skipped = joined ? headerRows : 0;
    for (const merge of merges)
      if (merge.row >= skipped) sheet.merges.push({ ...merge, row: merge.row - skipped + sheet.rows.length });
    for (const row of gridOf(block).slice(skipped)) sheet.rows.push(row);
  }
  return sheets;
}

const labels = {
  en: { name: "Contents", columns: ["Table", "Page", "Rows", "Columns"] },
  zh: { name: "目录", columns: ["表格", "页码", "行数", "列数"] },
};

/** The tables behind a sheet that leads to each of them, since a report can have hundreds. */
export function withContents(tables: TableSheet[], language: Language, estimatedPages = false): Sheet[] {
  const { name, columns } = labels[language];
  const entries = tables.map((table, at) => [
    { text: table.name, sheet: at + 1 },
    pageCell(table.page, estimatedPages, language),
    table.rows.length,
    table.rows.at(-1)?.length,
  ]);
  return [{ name, rows: [columns, ...entries], list: true }, ...tables];
}
