import { boundsOf, centerOf, middleOf, overlapX } from "../boxes";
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

/** The columns between the uprights on either side of a header. */
function walledRange({ lines }: Slot, { columns, down }: HeadSetting): Range | undefined {
  const box = boundsOf(lines);
  const walls = down.filter((upright) => reaches(upright, middleOf(box))).map(({ at }) => at);
  const left = walls.findLast((at) => at < centerOf(box));
  const right = walls.find((at) => at > centerOf(box)) ?? Infinity;
  return left === undefined ? undefined : rangeOf(columnsUnder(columns, { box: [left + 1, 0, right - 1, 0] }));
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
 * Stretches the headers of a band over the columns that a short rule underlines, that uprights enclose, or else that
 * they are centred on. `upper` and `lower` are the rest of the head.
 */
export function widenHeaders(row: SlottedRow, upper: SlottedRow[], lower: SlottedRow[], setting: HeadSetting): void {
  const { columns, across, orderOf } = setting;
  const named = new Set(lower.flatMap(({ slots }) => slots.flatMap(({ column }) => column || [])));
  // A wrapped header that starts half a line higher stands beside this band, and has its column to itself.
  for (const { slots, box } of upper)
    if (box[3] > row.box[1]) for (const slot of slots) if (slot.columns === 1) named.delete(slot.column);
  const groups = row.slots.filter(
    (slot) => slot.column > 0 && [...named].some((at) => slot.column <= at && at < endOf(slot)),
  );
  row.slots.forEach((slot, at) => {
    if (slot.column === 0) return;
    const next = row.slots[at + 1];
    const parent = upper
      .flatMap(({ slots }) => slots)
      .findLast((other) => other.columns > 1 && sharesColumn(slot, other));
    const least = Math.max(at > 0 ? endOf(row.slots[at - 1]!) : 1, parent?.column ?? 0);
    const most = Math.min(next?.column ?? columns.length, parent ? endOf(parent) : Infinity);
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
      (isWrapped ? undefined : fits(walledRange(slot, setting))) ??
      (mayBeCentred ? centredRange(slot, [least, reach], named, columns) : undefined);
    if (range) Object.assign(slot, { column: range[0], columns: range[1] - range[0] });
  });
}
