import type { Box, DraftBlock, Merge } from "@/lib/document/model";
import { tableBlock } from "@/lib/document/table";
import { countHeaderRows } from "@/lib/tables/headers";
import { joinMarked, type MarkedText } from "@/lib/tables/rows";
import type { Spelling } from "@/lib/text/hyphens";
import type { Line } from "../positioned";
import { type ColumnEvidence, evidenceOf, textOfCell } from "./cell-text";

export interface Cell extends Merge {
  lines: Line[];
  /** Where the rules on either side of it stand. */
  walls?: [left: number, right: number];
}

/** A table as found on the page. */
export interface Draft {
  box: Box;
  cells: Cell[];
  /** The top and bottom of each row. */
  rows: [top: number, bottom: number][];
  columns: number;
  /** The page's lines that went into it. */
  lines: Line[];
  /** Where the rules show it. */
  headerRows?: number;
  unsure: boolean;
}

function markedGridOf({ cells, rows, columns }: Draft, spelling?: Spelling): MarkedText[][] {
  const grid = rows.map(() => Array<MarkedText>(columns).fill({ text: "", marks: [] }));
  const evidence: ColumnEvidence[] = [];
  const evidenceAt = (at: number) =>
    (evidence[at] ??= evidenceOf(cells.filter((cell) => cell.column === at && cell.columns === 1)));
  for (const cell of cells) grid[cell.row]![cell.column] = textOfCell(cell, () => evidenceAt(cell.column), spelling);
  return grid;
}

const textsOf = (grid: MarkedText[][]) => grid.map((row) => row.map(({ text }) => text));

/** Several tests read a candidate's text, and a draft does not change once it is built. */
const grids = new WeakMap<Draft, string[][]>();

export function gridOfDraft(draft: Draft): string[][] {
  if (!grids.has(draft)) grids.set(draft, textsOf(markedGridOf(draft)));
  return grids.get(draft)!;
}

/** Whether the first row is in a type that the last one is not. */
export function setsFirstRowApart({ cells, rows }: Draft): boolean {
  const typesIn = (row: number) =>
    cells.flatMap((cell) => (cell.row === row ? cell.lines.map(({ font, bold }) => `${font} ${!!bold}`) : []));
  const last = typesIn(rows.length - 1);
  return typesIn(0).some((type) => !last.includes(type));
}

export function blockOfDraft(draft: Draft, page: number, caption: string | undefined, spelling?: Spelling): DraftBlock {
  const marked = markedGridOf(draft, spelling);
  const grid = textsOf(marked);
  const merges = draft.cells
    .filter((cell) => cell.rows * cell.columns > 1)
    .map(({ row, column, rows, columns }) => ({ row, column, rows, columns }));
  const headerRows = draft.headerRows ?? countHeaderRows(grid, merges, !!caption || setsFirstRowApart(draft));
  const block = tableBlock(grid, { headerRows, merges, ...(caption && { caption }) }, (row) => {
    const [top, bottom] = draft.rows[row]!;
    return { page, box: [draft.box[0], top, draft.box[2], bottom] };
  });
  // A tab and a line break are equally long, so one separator gives the offsets of both.
  const { marks } = joinMarked(marked.flat(), "\t");
  return marks.length > 0 ? { ...block, marks } : block;
}
