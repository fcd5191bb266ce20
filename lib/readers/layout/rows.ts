import { boundsOf, centerOf, heightOf, overlapY, widthOf } from "./boxes";
import type { Gap, Item, Line } from "./positioned";
import { cutAtGaps } from "./tables/gutters";

/** A line cut at the gaps that other pieces stand in. A file may draw a symbol or a figure after the sentence that it is in. */
function openGaps(line: Line, pieces: Line[]): Line[] {
  const placeOf = (share: number) => line.box[0] + share * widthOf(line.box);
  const isFilled = ({ from, to }: Gap) =>
    pieces.some((piece) => piece !== line && centerOf(piece.box) > placeOf(from) && centerOf(piece.box) < placeOf(to));
  return cutAtGaps(line, line.gaps?.filter(isFilled) ?? []);
}

export function mergeRow(drawn: Line[]): Line {
  if (drawn.length === 1) return drawn[0]!;
  const pieces = drawn.flatMap((line) => openGaps(line, drawn)).sort((a, b) => a.box[0] - b.box[0]);
  const main = drawn.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const [left, , right] = boundsOf(pieces);
  const row = { ...main, text: "", marks: [] as NonNullable<Line["marks"]>, mathCharacters: 0 };
  for (const [index, piece] of pieces.entries()) {
    const gap = index > 0 ? (piece.box[0] - pieces[index - 1]!.box[2]) / main.fontSize : 0;
    // Pieces that lie over each other are no parts of one word either.
    if (gap > 0.2 || gap < -2) row.text += " ";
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
