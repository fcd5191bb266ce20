import type { DraftBlock, Mark, Merge, Place, Span, TableShape } from "@/lib/document/model";
import { rowSpansOf } from "@/lib/document/table";

/** A table's row with all that belongs to it, so that it can move to another block. */
export interface Row {
  text: string;
  place: Omit<Place, keyof Span>;
  /** Offsets are from the start of the row. */
  marks: Mark[];
}

const shift = (mark: Mark, by: number): Mark => ({ ...mark, start: mark.start + by, end: mark.end + by });

export function rowsOf({ text, places, marks = [] }: DraftBlock): Row[] {
  const sorted = marks.toSorted((a, b) => b.start - a.start);
  let at = 0;
  return rowSpansOf({ text }).map(({ start, end }) => {
    while ((places[at + 1]?.start ?? Infinity) <= start) at++;
    const { start: _start, end: _end, ...place } = places[at] ?? { start, end, page: 1 };
    const own: Mark[] = [];
    while ((sorted.at(-1)?.start ?? Infinity) <= end) own.push(shift(sorted.pop()!, -start));
    return { text: text.slice(start, end), place, marks: own };
  });
}

/** The block with other rows and another shape. */
export function withRows({ marks: _marks, ...block }: DraftBlock, rows: Row[], table: TableShape): DraftBlock {
  const text = rows.map((row) => row.text).join("\n");
  const places = rowSpansOf({ text }).map((span, at) => ({ ...span, ...rows[at]!.place }));
  const marks = rows.flatMap((row, at) => row.marks.map((mark) => shift(mark, places[at]!.start)));
  return { ...block, text, places, table, ...(marks.length > 0 && { marks }) };
}

/** The merges that start in the rows from `start` up to `end`, counted from `start`. */
export const mergesBetween = (merges: Merge[], start: number, end: number): Merge[] =>
  merges.filter(({ row }) => row >= start && row < end).map((merge) => ({ ...merge, row: merge.row - start }));

/** The merges of the header rows, cut off where the header ends. */
export const headerMergesOf = ({ merges, headerRows }: TableShape) =>
  merges
    .filter((merge) => merge.row < headerRows)
    .map((merge) => ({ ...merge, rows: Math.min(merge.rows, headerRows - merge.row) }));

/** The row with text put into one of its empty cells. */
export function fillCell(row: Row, column: number, text: string): Row {
  const cells = row.text.split("\t");
  if (cells[column] !== "") return row;
  const offset = cells.slice(0, column).join("\t").length;
  const marks = row.marks.map((mark) => (mark.start >= offset ? shift(mark, text.length) : mark));
  return { ...row, text: cells.with(column, text).join("\t"), marks };
}
