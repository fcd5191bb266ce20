import { overlapY } from "./boxes";
import type { Item } from "./positioned";

const numbered = /^(?:图表?|表|Fig(?:ure|\.)?|Table|Exhibit|Step)? ?(\d{1,3})(?:[.:：、]|\s)\s*\D/i;

/** Numbered panels say themselves whether they run across or down. Gives how many items are read before the next row. */
function rowByNumbers(items: Item[], x: number): number | undefined {
  const heads = items.flatMap((item, at) => {
    const number = "text" in item && numbered.exec(item.text)?.[1];
    return number ? [{ box: item.box, number: Number(number), at }] : [];
  });
  const [first, below] = heads.filter(({ box }) => box[0] < x);
  const beside = heads.find(({ box }) => box[0] >= x);
  if (!first || !below || !beside || overlapY(first.box, beside.box) <= 0) return undefined;
  if (below.number === first.number + 1) return items.length;
  if (beside.number !== first.number + 1 || below.number !== first.number + 2) return undefined;
  // Where captions stand under their pictures, the next row starts at a picture.
  const isBlock = (item: Item) => "block" in item;
  const picture = isBlock(items[0]!) ? items.findIndex((item, at) => at > first.at && isBlock(item)) : -1;
  const start = picture < 0 ? below.at : picture;
  return items.findIndex(({ box }) => box[1] > items[start]!.box[1] - 3);
}

/** Other panels are drawn a row at a time, with a clear gap below each row. */
export function rowByDrawing(items: Item[], x: number, em: number, drawn: Map<Item, number>): number | undefined {
  let [bottom, latest] = [-Infinity, -1];
  const earliest = items.map((item) => drawn.get(item) ?? Infinity);
  for (let index = items.length - 2; index >= 0; index--)
    earliest[index] = Math.min(earliest[index]!, earliest[index + 1]!);
  const sides: [number[], number[]] = [[], []];
  for (const [index, item] of items.entries()) {
    if (item.box[1] - bottom > 1.5 * em && latest < earliest[index]! && sides.every((side) => side.length >= 3)) {
      const leftFirst = sides[0].reduce((a, b) => Math.max(a, b)) < sides[1].reduce((a, b) => Math.min(a, b));
      return leftFirst ? index : undefined;
    }
    bottom = Math.max(bottom, item.box[3]);
    if (!drawn.has(item)) continue;
    latest = Math.max(latest, drawn.get(item)!);
    sides[item.box[0] < x ? 0 : 1].push(drawn.get(item)!);
  }
}

/** How many of the items beside a gutter make the first row of a grid of panels. All of them, for plain columns. */
export const firstRowOfPanels = (items: Item[], x: number, em: number, drawn: Map<Item, number>): number =>
  rowByNumbers(items, x) || (rowByDrawing(items, x, em, drawn) ?? items.length);

const labelOf = (item: Item) => "text" in item && /^[^:：]{2,16}[:：]/.exec(item.text)?.[0];

/** The items around rows that have the same label on both sides of a gutter, as the two parties' signatures do. */
export function twinPanels(items: Item[], x: number, em: number): { start: number; end: number } | undefined {
  const isTwin = (item: Item, at: number) => {
    const [next, label] = [items[at + 1], labelOf(item)];
    return (
      next &&
      label &&
      item.box[0] < x !== next.box[0] < x &&
      label === labelOf(next) &&
      overlapY(item.box, next.box) > 0
    );
  };
  let [start, end] = [items.findIndex(isTwin), items.findLastIndex(isTwin) + 2];
  if (start < 0) return undefined;
  const sharesRow = (a?: Item, b?: Item) => a && b && overlapY(a.box, b.box) > 0;
  const isClose = (a: Item, b: Item) => overlapY(a.box, b.box) > -2.5 * em;
  while (sharesRow(items[start - 2], items[start - 1]) && isClose(items[start - 1]!, items[start]!)) start -= 2;
  while (sharesRow(items[end], items[end + 1]) && isClose(items[end - 1]!, items[end]!)) end += 2;
  return end - start >= 4 ? { start, end } : undefined;
}
