import { boundsOf, centerOf, heightOf, middleOf, overlapX, overlapY } from "../boxes";
import type { Line } from "../positioned";
import { columnsUnder, type Column } from "./columns";
import { endOf, sharesColumn, type Slot, type SlottedRow } from "./slots";
import { reaches, type Stroke, type Strokes } from "./strokes";

/** What shows how far the headers of a table reach. */
export interface HeadSetting extends Strokes {
  columns: Column[];
  /** Where a line comes in the order of drawing, if the file draws this table a row at a time. */
  orderOf?: (line: Line) => number;
}

/** The columns from the first up to, but not including, the second. */
type Range = [from: number, to: number];

/** In ems: how far from the middle of its columns a centred header may stand. */
const offCentreSlack = 1.2;
/** The same between uprights, as a share of their distance. */
const offMiddleShare = 0.16;

const rangeOf = (some: number[]): Range | undefined => (some.length > 0 ? [some[0]!, some.at(-1)! + 1] : undefined);

/** The first rule under a header, unless it is that of the headers of a lower level. */
function ruleUnder(slot: Slot, lower: SlottedRow[], across: Stroke[]): Stroke | undefined {
  const box = boundsOf(slot.lines);
  const rule = across.find((each) => each.at > middleOf(box) && reaches(each, centerOf(box)));
  if (!rule || rule.at > middleOf(lower.at(-1)!.box)) return undefined;
  const isOverOne = ({ slots }: SlottedRow) =>
    slots.filter((other) => overlapX(boundsOf(other.lines), box) > 0).length < 2;
  return lower.filter((band) => middleOf(band.box) < rule.at).every(isOverOne) ? rule : undefined;
}

/** The columns between the uprights on either side of a header, if it stands at their middle or their start. */
function walledRange(
  { lines }: Slot,
  below: SlottedRow,
  [least, most]: Range,
  { columns, down }: HeadSetting,
): Range | undefined {
  const box = boundsOf(lines);
  const wallsAt = (y: number) => down.filter((upright) => reaches(upright, y)).map(({ at }) => at);
  const walls = [wallsAt(middleOf(box)), wallsAt(middleOf(below.box))].find(({ length }) => length > 0) ?? [];
  const left = walls.findLast((at) => at < centerOf(box));
  const right = walls.find((at) => at > centerOf(box)) ?? Infinity;
  const between = left === undefined ? [] : columnsUnder(columns, { box: [left + 1, 0, right - 1, 0] });
  const range = rangeOf(between.filter((at) => least <= at && at < most));
  if (!range) return undefined;
  const [from, to] = [columns[range[0]]!.left, columns[range[1] - 1]!.right];
  const isFlush = Math.abs(box[0] - from) < 0.2 * lines[0]!.fontSize;
  return isFlush || Math.abs(centerOf(box) - (from + to) / 2) < offMiddleShare * (to - from) ? range : undefined;
}

/** Where the lower headers repeat once for each of a band's different headers, the columns of each repeat. */
function repeatedRanges(row: SlottedRow, lower: SlottedRow[], count: number): Map<Slot, Range> | undefined {
  const textOf = (slots: Slot[]) => slots.flatMap(({ lines }) => lines.map(({ text }) => text)).join("");
  const groups = row.slots.filter(({ column }) => column > 0);
  if (groups.length < 2 || new Set(groups.map((slot) => textOf([slot]))).size < groups.length) return undefined;
  const under = lower.flatMap(({ slots }) => slots);
  const names = Array.from({ length: count }, (_, at) => textOf(under.filter(({ column }) => column === at)));
  for (let period = 2; period * groups.length < count; period++)
    for (let start = 1; start + period * groups.length <= count; start++) {
      const ranges = groups.map((_, at): Range => [start + at * period, start + (at + 1) * period]);
      const first = names.slice(...ranges[0]!);
      const repeats = ranges.every((range) => names.slice(...range).join() === first.join());
      const holdsEach = groups.every((slot, at) => ranges[at]![0] <= slot.column && endOf(slot) <= ranges[at]![1]);
      if (repeats && holdsEach && first.every(Boolean) && new Set(first).size === period)
        return new Map(groups.map((slot, at) => [slot, ranges[at]!]));
    }
}

/** A file draws all of a wrapped header before the next, and a header over several columns before any under it. */
function isDrawnAsWrapped(slot: Slot, lower: SlottedRow[], orderOf: HeadSetting["orderOf"]): boolean {
  const own = orderOf?.(slot.lines[0]!) ?? NaN;
  return lower.some(
    ({ slots }) =>
      slots.some((other) => sharesColumn(slot, other) && orderOf?.(other.lines[0]!) === own + 1) &&
      slots.some((other) => other.column < slot.column && orderOf!(other.lines[0]!) < own),
  );
}

/** The widest run of columns within `bounds` that a header is centred on. Each must have a header of its own below. */
function centredRange(slot: Slot, [least, most]: Range, named: Set<number>, columns: Column[]): Range {
  const [start, end] = [slot.column, endOf(slot)];
  const center = centerOf(boundsOf(slot.lines));
  let best: Range = [start, end];
  for (let from = start; from >= least && (from === start || named.has(from)); from--)
    for (let to = end; to <= most && (to === end || named.has(to - 1)); to++) {
      const offCentre = Math.abs((columns[from]!.left + columns[to - 1]!.right) / 2 - center);
      if (to - from > best[1] - best[0] && offCentre < offCentreSlack * slot.lines[0]!.fontSize) best = [from, to];
    }
  return best;
}

/**
 * Stretches the headers of a band over the columns that a short rule underlines, that repeat under each, that uprights enclose, or else that
 * they are centred on. `head` is all the bands, this one among them.
 */
export function widenHeaders(row: SlottedRow, head: SlottedRow[], setting: HeadSetting): void {
  const { columns, across, orderOf } = setting;
  // Headers of one line stand half a line lower than their neighbours of two, and are no level under them.
  const isOverRow = ({ slots }: SlottedRow) => slots.some((slot) => row.slots.some((own) => sharesColumn(slot, own)));
  const beside = head.filter(
    (band) => overlapY(band.box, row.box) > (isOverRow(band) ? 0.25 : 0.1) * heightOf(band.box),
  );
  const upper = head.slice(0, head.indexOf(row));
  const lower = head.slice(upper.length).filter((band) => !beside.includes(band));
  if (lower.length === 0) return;
  const named = new Set(lower.flatMap(({ slots }) => slots.flatMap(({ column }) => column || [])));
  const groups = row.slots.filter(
    (slot) => slot.column > 0 && [...named].some((at) => slot.column <= at && at < endOf(slot)),
  );
  const repeated = repeatedRanges(row, lower, columns.length);
  row.slots.forEach((slot, at) => {
    if (slot.column === 0) return;
    const next = row.slots[at + 1];
    const parent = upper
      .flatMap(({ slots }) => slots)
      .findLast((other) => other.columns > 1 && sharesColumn(slot, other));
    const others = [...upper, ...beside].flatMap(({ slots }) => slots);
    const least = Math.max(1, parent?.column ?? 0, ...others.map(endOf).filter((end) => end <= slot.column));
    const most = Math.min(
      parent ? endOf(parent) : columns.length,
      ...others.map(({ column }) => column).filter((start) => start >= endOf(slot)),
    );
    const rule = ruleUnder(slot, lower, across);
    const ruled = rule && rangeOf(columnsUnder(columns, { box: [rule.from, 0, rule.to, 0] }));
    const isWrapped = isDrawnAsWrapped(slot, lower, orderOf);
    const fits = (range?: Range) => (range && range[0] >= least && range[1] <= most ? range : undefined);
    const box = boundsOf(slot.lines);
    const mayBeCentred =
      !isWrapped &&
      groups.length * 2 <= named.size + 1 &&
      (slot.columns > 1 ||
        row.slots.length > 1 ||
        columns.length < 5 ||
        !!rule ||
        columnsUnder(columns, { box }).length === 0);
    const border = next && groups.includes(next) ? (centerOf(box) + centerOf(boundsOf(next.lines))) / 2 : Infinity;
    const reach = Math.max(endOf(slot), Math.min(most, columns.findLastIndex(({ left }) => left < border) + 1));
    const range =
      fits(ruled) ??
      (isWrapped ? undefined : fits(repeated?.get(slot))) ??
      (isWrapped ? undefined : walledRange(slot, lower.at(-1)!, [least, most], setting)) ??
      (mayBeCentred ? centredRange(slot, [least, reach], named, columns) : undefined);
    if (range) Object.assign(slot, { column: range[0], columns: range[1] - range[0] });
  });
}
