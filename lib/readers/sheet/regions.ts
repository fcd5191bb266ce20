import { isValue, typeOfCell } from "@/lib/tables/cells";
import { opensWithOwnHeader } from "@/lib/tables/headers";
import { countNotes, countTitles } from "./margins";
import { type MergesByRow, type SheetRow, usedColumns } from "./sheet";

/** A table, or rows of text that stand outside any: titles, units and notes. */
interface Region {
  kind: "table" | "text";
  rows: SheetRow[];
}

/** The rows' texts under the given columns, with empty cells filled in. */
export function gridUnder(rows: SheetRow[], columns: number[]): string[][] {
  const places = new Map(columns.map((column, at) => [column, at]));
  let full: number[] | undefined;
  return rows.map((row) => {
    if (
      row.columns === full ||
      (row.texts.length === columns.length && row.columns.every((column) => places.has(column)))
    ) {
      full = row.columns;
      return row.texts;
    }
    const cells = Array<string>(columns.length).fill("");
    row.columns.forEach((column, at) => places.has(column) && (cells[places.get(column)!] = row.texts[at]!));
    return cells;
  });
}

/** Runs of rows with no empty row between them. */
function stripsOf(rows: SheetRow[], merges: MergesByRow): SheetRow[][] {
  const strips: SheetRow[][] = [];
  let reach = -1;
  for (const row of rows) {
    // Tables can also touch at a corner.
    const strip = strips.at(-1) ?? [];
    const isRightOf = (other: SheetRow) => other.texts.length > 1 && row.columns[0]! > other.columns.at(-1)!;
    const isDiagonal =
      row.columns[0]! > 1 &&
      strip.length > 2 &&
      row.texts.length > 1 &&
      isRightOf(strip[0]!) &&
      isRightOf(strip.at(-1)!);
    if (row.index > reach || isDiagonal) strips.push([]);
    strips.at(-1)!.push(row);
    reach = Math.max(reach, row.index + 1);
    for (const merge of merges.get(row.index) ?? []) reach = Math.max(reach, merge.row + merge.rows);
  }
  return strips;
}

/** Whether rows that follow empty ones are more of the table above. */
function resumes(table: SheetRow[], rows: SheetRow[]): boolean {
  const [known, next] = [table.length > 12 ? [table[0]!, ...table.slice(-11)] : table, rows.slice(0, 12)];
  const [columns, nextColumns] = [usedColumns(known), usedColumns(next)];
  const gap = rows[0]!.index - table.at(-1)!.index - 1;
  const shared = nextColumns.filter((column) => columns.includes(column)).length;
  if (gap > 5 || shared < nextColumns.length - (table.length === 1 ? 1 : 0) || (shared < 2 && columns.length > 1))
    return false;
  if (table.length === 1) return true;
  const [grid, nextGrid] = [gridUnder(known, columns), gridUnder(next, columns)];
  if (rows.length > 1 && (grid[0]!.join() === nextGrid[0]!.join() || opensWithOwnHeader(grid.slice(1), nextGrid)))
    return false;
  return (
    rows.length === 1 ||
    next[0]!.texts.some((text) => isValue(typeOfCell(text))) ||
    (gap === 1 && shared === columns.length)
  );
}

function rowsBetween(rows: SheetRow[], from: number, to: number): SheetRow[] {
  return rows.flatMap(({ index, columns, texts }) => {
    const inside = (_: unknown, at: number) => columns[at]! >= from && columns[at]! < to;
    return columns.some(inside) ? [{ index, columns: columns.filter(inside), texts: texts.filter(inside) }] : [];
  });
}

/** Tables that stand side by side. An empty column inside one table, with the same rows on both sides, parts nothing. */
function sideBySide(rows: SheetRow[], merges: MergesByRow): SheetRow[][] {
  const columns = usedColumns(rows);
  const spans = merges.size > 0 ? rows.flatMap((row) => merges.get(row.index) ?? []) : [];
  const isBridged = (column: number) =>
    spans.some((merge) => merge.column < column && merge.column + merge.columns >= column);
  const cuts = columns
    .filter((column, at) => at > 0 && column > columns[at - 1]! + 1)
    .slice(0, 16)
    .filter((column) => !isBridged(column));
  if (cuts.length === 0) return [rows];
  const edges = [0, ...cuts, Infinity];
  const blocks = edges.slice(1).map((to, at) => rowsBetween(rows, edges[at]!, to));
  const kept = cuts.filter((cut, at) => {
    const [left, right] = [blocks[at]!, blocks[at + 1]!];
    if (cut - columns[columns.indexOf(cut) - 1]! > 20) return true;
    const bothWide = usedColumns(left).length > 1 && usedColumns(right).length > 1;
    const leftRows = new Set(left.map((row) => row.index));
    const sameRows = right.every((row) => leftRows.has(row.index));
    const labels = right.filter((row) => row.columns[0] === cut && typeOfCell(row.texts[0]!) === "label").length;
    const sameHeader = left[0]!.texts[0] === right[0]!.texts[0] && left[0]!.columns[0] === columns[0];
    return (
      bothWide &&
      (sameHeader ||
        (labels > right.length * 0.8 &&
          (!sameRows || right.at(-1)!.index !== left.at(-1)!.index || right[0]!.index > left[0]!.index + 1)) ||
        right[0]!.index > left[0]!.index + 2)
    );
  });
  const bounds = [0, ...kept, Infinity];
  return kept.length === 0 ? [rows] : bounds.slice(1).map((to, at) => rowsBetween(rows, bounds[at]!, to));
}

/** Parts a sheet into its tables and the text around them, in reading order. */
export function regionsOf(sheetRows: SheetRow[], merges: MergesByRow, lookSideways = true): Region[] {
  const regions: Region[] = [];
  let table: Region | undefined;
  const strips = stripsOf(sheetRows, merges);
  for (const [at, strip] of strips.entries()) {
    const titles = countTitles(strip, merges, strips[at + 1]);
    const body = strip.slice(titles);
    const isOpen = table !== undefined && table === regions.at(-1);
    const isColumn = isOpen && table!.rows.at(-1)!.texts.length === 1 && table!.rows[0]!.texts.length === 1;
    if (isOpen && (body.length > 0 || isColumn) && titles < 2 && resumes(table!.rows, isColumn ? strip : body)) {
      for (const row of strip) table!.rows.push(row);
      continue;
    }
    if (titles > 0) regions.push({ kind: "text", rows: strip.slice(0, titles) });
    if (body.length > 0) regions.push((table = { kind: "table", rows: body }));
  }
  return regions.flatMap((region): Region[] => {
    if (region.kind === "text" || (region.rows.length === 1 && region.rows[0]!.texts.length === 1))
      return [{ ...region, kind: "text" }];
    const notes = region.rows.splice(region.rows.length - countNotes(region.rows));
    const blocks = lookSideways ? sideBySide(region.rows, merges) : [region.rows];
    const parts = blocks.length > 1 ? blocks.flatMap((rows) => regionsOf(rows, merges, false)) : [region];
    return notes.length > 0 ? [...parts, { kind: "text", rows: notes }] : parts;
  });
}
