import { boundsOf, heightOf, overlapY } from "./boxes";
import type { Item, Line } from "./positioned";

export function mergeRow(pieces: Line[]): Line {
  if (pieces.length === 1) return pieces[0]!;
  pieces.sort((a, b) => a.box[0] - b.box[0]);
  const main = pieces.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const [left, , right] = boundsOf(pieces);
  const row = { ...main, text: "", marks: [] as NonNullable<Line["marks"]>, mathCharacters: 0 };
  for (const [index, piece] of pieces.entries()) {
    const gap = index > 0 ? (piece.box[0] - pieces[index - 1]!.box[2]) / main.fontSize : 0;
    if (gap > 0.2) row.text += " ";
    if (gap > 3 || (gap > 1 && /^\d{1,3} $/.test(row.text))) row.tabbed = true;
    const offset = row.text.length;
    for (const mark of piece.marks ?? [])
      row.marks.push({ ...mark, start: mark.start + offset, end: mark.end + offset });
    row.text += piece.text;
    row.mathCharacters += piece.mathCharacters ?? 0;
  }
  return { ...row, box: [left, main.box[1], right, main.box[3]] };
}

/** Makes one line of a column's pieces that share a baseline. */
export function mergeRows(column: Item[]): Item[] {
  const rows: (Line[] | Exclude<Item, Line>)[] = [];
  let longest: Line | undefined;
  for (const item of column) {
    const row = rows.at(-1);
    if (!("text" in item)) rows.push(item);
    else if (
      Array.isArray(row) &&
      longest &&
      overlapY(longest.box, item.box) > 0.45 * Math.min(heightOf(longest.box), heightOf(item.box))
    ) {
      row.push(item);
      if (item.text.length > longest.text.length) longest = item;
    } else rows.push([(longest = item)]);
  }
  return rows.map((row) => (Array.isArray(row) ? mergeRow(row) : row));
}
