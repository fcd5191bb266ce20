import { middleOf } from "../boxes";
import type { Line } from "../positioned";

/**
 * For each line that was drawn just before or after its neighbour in a row, the length of that row. A file draws a
 * table row by row, and columns of text one after the other.
 */
export function findDrawnRows(painted: Line[]): Map<Line, number> {
  const rows: Line[][] = [];
  for (const line of painted) {
    const last = rows.at(-1)?.at(-1);
    const isBeside =
      last && last.box[2] < line.box[0] && Math.abs(middleOf(last.box) - middleOf(line.box)) < 0.3 * line.fontSize;
    if (isBeside) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return new Map(rows.flatMap((row) => (row.length > 1 ? row.map((line) => [line, row.length] as const) : [])));
}
