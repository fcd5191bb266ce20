import { middleOf, widthOf } from "./boxes";
import { type DrawnRow, drawnRows, type Pile } from "./drawn";
import type { Item } from "./positioned";

/** In lines. More could be the labels of a form, each with its own line of the other pile. */
const longestLabel = 3;

const isParagraph = ({ lines, box }: Pile) =>
  lines.every(({ box: own, fontSize, monospaced }, at) => {
    const isFull = widthOf(own) > 13 * fontSize && box[2] - own[2] < 6 * fontSize;
    return !monospaced && (isFull || at === lines.length - 1);
  });

/** Whether reading across would put a label or a title into the middle of the text on its right. */
function isTangled({ piles }: DrawnRow): boolean {
  const [label, text] = piles as [Pile, Pile];
  if (piles.length !== 2 || text.lines.length < Math.max(2, label.lines.length)) return false;
  const [first, last] = [text.lines[0]!, label.lines.at(-1)!];
  return (
    label.lines.length <= longestLabel &&
    middleOf(last.box) > first.box[3] &&
    label.lines.every((line) => !line.monospaced && !line.mathCharacters) &&
    label.lines.some((line) => /\p{L}{2}|\d:\d/u.test(line.text)) &&
    (isParagraph(text) || last.fontSize > 1.5 * first.fontSize)
  );
}

/** Gives a label, and the paragraph that it stands beside, each a column of its own. */
export function untangle(column: Item[], drawn: Map<Item, number>): Item[][] {
  const lines = column.filter((item) => "text" in item).sort((a, b) => drawn.get(a)! - drawn.get(b)!);
  const tangled = drawnRows(lines).filter(isTangled);
  if (tangled.length === 0) return [column];
  const rowOf = new Map<Item, DrawnRow>(
    tangled.flatMap((row) => row.piles.flatMap((pile) => pile.lines.map((line) => [line, row]))),
  );
  const waiting = new Set(tangled);
  const columns: Item[][] = [[]];
  for (const item of column) {
    const row = rowOf.get(item);
    if (!row) columns.at(-1)!.push(item);
    else if (waiting.delete(row)) columns.push(...row.piles.map((pile) => pile.lines), []);
  }
  return columns.filter((items) => items.length > 0);
}
