import type { Box } from "@/lib/document/model";
import { boundsOf, heightOf, middleOf, overlapY, widthOf } from "./boxes";
import { bullet, itemNumber } from "./joining";
import { firstRowOfPanels, rowByDrawing, twinPanels } from "./panels";
import type { Item, PositionedPage } from "./positioned";
import { type Column, untangle } from "./tangles";

const deepest = 12;
const guttersTried = 8;
/** In ems: how far a rule that ends the columns reaches into each. */
const divider = 8;
/** In ems: how far a line that could not be broken may stick out of its column, and how long such a line is. */
const overfull = { most: 1, leastWidth: 20 };

/** Just left of the places where many items start. */
function likelyGutters(items: Item[], em: number): number[] {
  const left = boundsOf(items)[0];
  const starts = new Map<number, { x: number; count: number }>();
  for (const { box } of items) {
    if (box[0] < left + 5 * em) continue;
    const key = Math.round(box[0] / em);
    const known = starts.get(key);
    starts.set(key, { x: Math.min(known?.x ?? Infinity, box[0]), count: (known?.count ?? 0) + widthOf(box) });
  }
  return [...starts.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, guttersTried)
    .map(({ x }) => x - 0.3 * em);
}

/** The stretches of items, by index, that no item or rule crossing `x` interrupts. */
function stretchesBeside(items: Item[], x: number, em: number, rules: Box[]): [number, number][] {
  const stretches: [number, number][] = [];
  const dividers = rules.filter((rule) => rule[0] < x - divider * em && rule[2] > x + divider * em).map(middleOf);
  const isDivided = (index: number) =>
    dividers.some((y) => middleOf(items[index - 1]!.box) < y && y < middleOf(items[index]!.box));
  const isOverfull = (box: Box) => widthOf(box) > overfull.leastWidth * em && box[2] < x + overfull.most * em;
  let [start, above] = [0, -Infinity];
  for (let index = 0; index <= items.length; index++) {
    const box = items[index]?.box;
    if (box && (box[0] >= x || box[2] <= x || isOverfull(box))) continue;
    let end = index;
    while (start < end && middleOf(items[start]!.box) < above) start++;
    while (box && end > start && middleOf(items[end - 1]!.box) > box[1]) end--;
    for (let at = start + 1; at <= end; at++) {
      if (at < end && !isDivided(at)) continue;
      if (at - start >= 4) stretches.push([start, at]);
      start = at;
    }
    [start, above] = [index + 1, Math.max(above, box?.[3] ?? 0)];
  }
  return stretches;
}

/** A short title over all the columns need not cross their gutter, but it is larger than they are, and far above them. */
function opensWithTitle([first, ...rest]: Item[]): boolean {
  if (!first || "block" in first || rest[0]!.box[1] - first.box[3] < first.fontSize) return false;
  return rest.every((item) => "block" in item || item.fontSize < first.fontSize);
}

/** In items. */
const fieldsSought = 8;
const isField = (item: Item) =>
  "text" in item && /^[[［【]?[\p{sc=Han} ]{2,8}[:：\]］】] ?[A-Z\d][!-~]*/u.test(item.text);

/** How many items open a stretch with a row of codes, such as a journal's 文章编号, that runs across above the columns. */
function countFields(items: Item[], x: number): number {
  const first = items.length > 3 * fieldsSought ? items.slice(0, fieldsSought) : [];
  const fields = first.filter(isField);
  const right = fields.find(({ box }) => box[0] >= x);
  const row = right ? fields.filter(({ box }) => overlapY(box, right.box) > 0) : [];
  return row.some(({ box }) => box[0] < x) ? items.indexOf(row.at(-1)!) + 1 : 0;
}

const isList = (items: Item[]) =>
  items.filter(
    (item) => "text" in item && (bullet.test(item.text) || (itemNumber.test(item.text) && item.text.length > 5)),
  ).length > 1;

/** It has a head of its own, as an address does, or a key figure with a few words to say what it is. */
function isTile(items: Item[]): boolean {
  const [first, last] = [items[0]!, items.at(-1)!];
  if ("block" in first || "block" in last) return false;
  return Math.abs(Math.log(first.fontSize / last.fontSize)) > 0.4 || (first.bold === true && !last.bold);
}

/** Columns have long lines on both sides, or are drawn one after the other. Labels beside values are neither. */
function scoreSplit(beside: Item[], x: number, em: number, drawn: Map<Item, number>): number {
  const items = beside.filter((item) => !("filled" in item));
  const sides = [items.filter(({ box }) => box[0] < x), items.filter(({ box }) => box[0] >= x)] as const;
  if (sides.some((side) => side.length === 0)) return 0;
  const [left, right] = [boundsOf(sides[0]), boundsOf(sides[1])];
  if (overlapY(left, right) < em) return 0;
  const lengthsOf = (emOf: (item: Item) => number) =>
    sides.map((side) =>
      side.reduce((sum, item) => sum + (widthOf(item.box) > 9 * emOf(item) ? heightOf(item.box) / em : 0), 0),
    );
  const lengths = lengthsOf(() => em);
  const long = Math.min(...lengths);
  // A table or a picture beside running text, however small, is no part of its column.
  if (sides.some((side, at) => side.every((item) => "block" in item) && lengths[1 - at]! >= 2.5))
    return Math.max(long, 1);
  const order = items.filter((item) => drawn.has(item)).sort((a, b) => drawn.get(a)! - drawn.get(b)!);
  const switches = order.filter((item, index) => index > 0 && item.box[0] < x !== order[index - 1]!.box[0] < x).length;
  const fewest = Math.min(sides[0].length, sides[1].length);
  const isDrawnApart =
    switches <= 1 + fewest / 4 || (switches < fewest && rowByDrawing(items, x, em, drawn) !== undefined);
  const apart =
    isDrawnApart &&
    fewest >= 2 &&
    right[0] - left[2] > em &&
    (sides.every(isList) ||
      sides.every(isTile) ||
      Math.min(widthOf(left), widthOf(right)) > (Math.max(...lengths) >= 3 ? 5 : 11) * em);
  if (apart) return long + fewest / 2;
  // A sidebar's small type makes its lines long, which counts once the order of drawing shows that they are no values.
  const least = isDrawnApart
    ? Math.min(...lengthsOf((item) => ("text" in item ? Math.min(em, item.fontSize) : em)))
    : long;
  return least >= 3.5 ? least : 0;
}

/** Whether the last item ends a paragraph of the right side, which has got past a box on its left. */
function getsPastBox(items: Item[], x: number, drawn: Map<Item, number>): boolean {
  const [before, last] = items.slice(-2);
  if (!before || !last || "block" in before || "block" in last) return false;
  const gap = -overlapY(before.box, last.box) / last.fontSize;
  const isNext = drawn.get(last) === drawn.get(before)! + 1 && gap > -0.2 && gap < 1;
  return isNext && before.box[0] >= x && last.box[0] < x && before.fontSize === last.fontSize;
}

/** Cuts a page into columns, in reading order, each sorted from top to bottom. */
export function findColumns(all: Item[], em: number, page: PositionedPage): Column[] {
  const drawn = new Map(all.flatMap((item, index) => ("text" in item ? [[item as Item, index] as const] : [])));
  const rules = page.rules().filter((rule) => widthOf(rule) > 2 * divider * em);
  function cut(items: Item[], depth: number): Column[] {
    if (items.length === 0) return [];
    let best = { score: 0, x: 0, start: 0, end: 0 };
    for (const x of depth < deepest ? likelyGutters(items, em) : []) {
      for (const [start, end] of stretchesBeside(items, x, em, rules)) {
        const from =
          start === 0 && opensWithTitle(items.slice(0, end)) ? 1 : start + countFields(items.slice(start, end), x);
        const score = scoreSplit(items.slice(from, end), x, em, drawn);
        if (score > best.score) best = { score, x, start: from, end };
        const twins = best.score === 0 && twinPanels(items.slice(start, end), x, em);
        if (twins) best = { score: 0.5, x, start: start + twins.start, end: start + twins.end };
      }
    }
    if (best.score === 0) return untangle(items, drawn, page);
    const { x, start } = best;
    let { end } = best;
    // A short heading just above what follows the columns belongs with that.
    const gapAbove = (index: number) => -overlapY(items[index - 1]!.box, items[index]!.box);
    if (end < items.length && items[end - 1]!.box[0] < x && gapAbove(end - 1) > Math.max(em, gapAbove(end))) end--;
    if (getsPastBox(items.slice(start, end), x, drawn)) end--;
    const parts = [items.slice(0, start)];
    for (const rest = items.slice(start, end); rest.length > 0;) {
      const row = rest.splice(0, firstRowOfPanels(rest, x, em, drawn));
      parts.push(
        row.filter(({ box }) => box[0] < x),
        row.filter(({ box }) => box[0] >= x),
      );
    }
    parts.push(items.slice(end));
    return parts.flatMap((part) => cut(part, depth + 1));
  }
  return cut(
    all.toSorted((a, b) => middleOf(a.box) - middleOf(b.box)),
    0,
  );
}
