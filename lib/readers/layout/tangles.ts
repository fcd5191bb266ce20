import type { Box } from "@/lib/document/model";
import { boundsOf, heightOf, middleOf, overlapX, overlapY, unite, widthOf } from "./boxes";
import { isEquationNumber } from "./formulas";
import { frameAround } from "./frames";
import { bullet, itemNumber } from "./joining";
import type { Item, Line, PositionedPage } from "./positioned";
import { hasExactType } from "./style";
import {
  areCentred,
  areFlush,
  inReadingOrder,
  linesOf,
  type Row,
  sharesBaseline,
  sizeOf,
  type TextBox,
  textBoxesOf,
} from "./text-boxes";

/** Items to be read from top to bottom. A label is a few words that stand by themselves, and carry on no other text. */
export interface Column {
  items: Item[];
  isLabel?: boolean;
}

/** A text box, or a block, which has no rows. */
type Part = TextBox & { items: Item[] };

/** More is a map or a plot, and comparing them takes time in proportion to their square. */
const mostParts = 300;
/** In ems. */
const leastGap = 0.5;
const widestLabel = 13;

const hasWords = (line: Line) => /\p{L}{2}|\p{sc=Han}|\d:\d/u.test(line.text);
const isMathematical = (lines: Line[]) => lines.some((line) => (line.mathCharacters ?? 0) > 0.2 * line.text.length);
const isItem = ({ lines: [first] }: Row) => bullet.test(first!.text) || itemNumber.test(first!.text);

/** The first two rows of a text that reading across would put something between. */
function rowsParted({ rows, box: bounds }: TextBox, other: Part): [Row, Row] | undefined {
  if (overlapY(bounds, other.box) <= 0) return undefined;
  for (const { box } of other.rows.length > 0 ? other.rows : [other]) {
    const comesAfter = (row: Row) =>
      overlapY(row.box, box) > 0.45 * heightOf(row.box) && other.rows.length > 0
        ? row.box[0] > box[0]
        : middleOf(row.box) > middleOf(box);
    const at = rows.findIndex(comesAfter);
    const pair = [rows[at - 1], rows[at]] as const;
    const isClear = (row: Row) => overlapY(row.box, box) <= 0 || overlapX(row.box, box) < -leastGap * sizeOf(row);
    const isBeside = (row: Row) => overlapX(row.box, box) < 0;
    if (pair[0] && pair[1] && rows.every(isClear) && (isBeside(pair[0]) || isBeside(pair[1])))
      return [pair[0], pair[1]];
  }
}

/** Whether a frame holds both rows and shuts the other text out. */
function isWalledOff(pair: [Row, Row], other: Box, page: PositionedPage): boolean {
  const frame = frameAround(boundsOf(pair), page);
  return !!frame && overlapX(frame, other) < 0;
}

/** Two runs of like entries, drawn one after the other. Labels beside their values differ in type, or end in colons. */
function areTwinLists(a: TextBox, b: TextBox): boolean {
  if ([a, b].every(({ rows }) => rows.filter(isItem).length > 1)) return true;
  const sides = [a, b].map(linesOf);
  const [first, last] = [a.rows.at(-1)!.lines[0]!, b.rows.at(-1)!.lines[0]!];
  return (
    [a, b].every(({ rows }) => rows.length > 2 && rows.every((row) => row.lines.length === 1)) &&
    hasExactType(first) &&
    first.font === last.font &&
    sides.every(
      (lines) => lines.filter((line) => hasWords(line) && !/[:：]$/.test(line.text)).length > 0.6 * lines.length,
    )
  );
}

function isWrapped([above, below]: [Row, Row]): boolean {
  const [end, start] = [above.lines.at(-1)!.text, below.lines[0]!.text];
  const runsOn = /^\p{Ll}/u.test(start) || (/，.*\p{sc=Han}$/u.test(end) && /^\p{sc=Han}/u.test(start));
  const isFull = widthOf(above.box) > widestLabel * sizeOf(above) && above.box[2] > below.box[2] - 2 * sizeOf(above);
  return runsOn && isFull && above.lines.length < 3;
}

/** Chinese that runs down a tab at the page's side, a character to a line. */
const isUpright = ({ rows }: TextBox) =>
  rows.length > 2 &&
  rows.every(({ lines }) => lines.length === 1 && lines[0]!.text.length === 1 && hasWords(lines[0]!)) &&
  rows[1]!.box[1] - rows[0]!.box[3] < leastGap * sizeOf(rows[0]!);

/** Whether what stands beside two rows of a text is no part of them, as a value, a page number or a bullet would be. */
function standsApart(text: TextBox, pair: [Row, Row], other: Part, page: PositionedPage): boolean {
  const lines = linesOf(other);
  if (lines.length === 0) return true;
  if (lines.some(({ filled }) => filled)) return false;
  if (isWalledOff(pair, other.box, page) && lines.some(hasWords)) return true;
  if (isUpright(other) || isUpright(text)) return true;
  if (isMathematical(lines) || pair.some((row) => isMathematical(row.lines))) return false;
  const isInMargin = pair.every((row) => overlapX(row.box, other.box) < -2 * sizeOf(row));
  if (!lines.some(hasWords)) return isInMargin && isWrapped(pair) && !lines.some(isEquationNumber);
  const beside = other.rows.filter(({ box }) => overlapY(box, text.box) > 0);
  if (!beside.every((row) => text.rows.some((own) => sharesBaseline(own, row)))) return true;
  if (lines.some(({ monospaced }) => monospaced)) return false;
  const isCentred = areCentred(...pair) && !areFlush(...pair) && text.rows.length < 4;
  return isCentred || isWrapped(pair) || areTwinLists(text, other);
}

/** Gathers spans of height that overlap. */
function mergeBands(bands: Box[]): Box[] {
  const merged: Box[] = [];
  for (const band of bands.toSorted((a, b) => a[1] - b[1])) {
    const last = merged.at(-1);
    if (last && overlapY(last, band) > 0) merged[merged.length - 1] = unite(last, band);
    else merged.push(band);
  }
  return merged;
}

const byMiddle = (a: { box: Box }, b: { box: Box }) => middleOf(a.box) - middleOf(b.box);

function toColumn(parts: Part[]): Column {
  const rows = parts.flatMap((part) => part.rows);
  const isLabel = rows.every((row) => row.lines.every(({ box }) => widthOf(box) < widestLabel * sizeOf(row)));
  return { items: parts.flatMap(({ items }) => items).sort(byMiddle), isLabel };
}

/** Where reading across would mix texts that stand side by side, gives each a column of its own. */
export function untangle(items: Item[], drawn: Map<Item, number>, page: PositionedPage): Column[] {
  const lines = items.filter((item) => "text" in item).sort((a, b) => drawn.get(a)! - drawn.get(b)!);
  const parts: Part[] = [
    ...textBoxesOf(lines).map((text) => ({ ...text, items: linesOf(text) })),
    ...items.flatMap((item) => ("block" in item ? { rows: [], box: item.box, items: [item] } : [])),
  ];
  if (parts.length > mostParts) return [{ items }];
  const tangles: Box[] = [];
  const groups = new Map(parts.map((part) => [part, [part]]));
  const isApart = (text: Part, other: Part) => {
    const pair = other !== text && text.rows.length > 1 && rowsParted(text, other);
    return pair ? standsApart(text, pair, other, page) : undefined;
  };
  for (const text of parts.filter(({ rows }) => rows.length > 1))
    for (const other of parts) {
      const apart = isApart(text, other);
      if (apart) tangles.push(unite(text.box, other.box));
      else if (apart === false && groups.get(other) !== groups.get(text) && !isApart(other, text)) {
        const group = [...groups.get(text)!, ...groups.get(other)!];
        for (const member of group) groups.set(member, group);
      }
    }
  if (tangles.length === 0) return [{ items }];

  const wholes = [...new Set(groups.values())].map((group) => ({ group, box: boundsOf(group) })).sort(byMiddle);
  const columns: Column[] = [];
  const addPlain = (plain: typeof wholes) =>
    columns.push({ items: plain.flatMap(({ group }) => group.flatMap((part) => part.items)).sort(byMiddle) });
  const takeAbove = (limit: number) => {
    const count = wholes.findIndex(({ box }) => middleOf(box) > limit);
    return wholes.splice(0, count < 0 ? wholes.length : count);
  };
  for (const band of mergeBands(tangles)) {
    addPlain(takeAbove(band[1]));
    columns.push(...inReadingOrder(takeAbove(band[3])).map(({ group }) => toColumn(group)));
  }
  addPlain(wholes);
  return columns.filter((column) => column.items.length > 0);
}
