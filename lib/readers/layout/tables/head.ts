import { isUnitLine } from "@/lib/tables/captions";
import { boundsOf, centerOf, middleOf } from "../boxes";
import type { Cell } from "./draft";
import { type HeadSetting, widenHeaders } from "./head-spans";
import {
  endOf,
  hasAmounts,
  holdsValue,
  isFormRow,
  stackedPairs,
  linesIn,
  sharesColumn,
  type SlottedRow,
  stubOf,
} from "./slots";
import { reaches } from "./strokes";

/** The most bands that a head has, with a rule under it and without. */
const tallestHead = { ruled: 8, open: 5 };
/** In characters. */
const longestHeaderLine = 70;

/** Whether the head ends here: at a group's label, or at the rest of a sentence from the page before. */
function opensBody(bands: SlottedRow[], at: number): boolean {
  const end = bands.findIndex((band, index) => index >= at && band.slots.length > 1);
  const lone = bands.slice(at, end < 0 ? undefined : end).map(({ slots }) => slots[0]!);
  return lone[0]?.column === 0 || lone.some(({ lines }) => lines.at(-1)!.text.endsWith("。"));
}

/** How many bands are the head: those above the first rule across the table, or else above its first figures. */
export function measureHead(bands: SlottedRow[], rules: number[], columns: number) {
  if (bands.slice(0, 2).every(isFormRow)) return { count: 0, isRuled: false };
  // A rule may also run under the upper level of a head, whose few headers leave the columns unnamed.
  const [upper, lower] = [bands.slice(0, rules[0] ?? 0), bands.slice(rules[0], rules[1] ?? 0)];
  const most = (some: SlottedRow[]) =>
    Math.max(0, ...some.map(({ slots }) => slots.filter(({ column }) => column > 0).length));
  const namesGroups = upper.length > 0 && most(upper) * 2 <= most(lower) && !upper.some(hasAmounts);
  const isLevel =
    most(lower) > most(upper) &&
    (lower.some(hasAmounts)
      ? namesGroups &&
        lower.filter(hasAmounts).length === 1 &&
        lower.length < 3 &&
        rules.length < 3 &&
        bands.length > rules[1]! + 1
      : !lower.some(stubOf) || (namesGroups && lower.length < 4 && bands.slice(rules[1]).some(hasAmounts)));
  const firstRule = (isLevel ? rules[1] : rules[0]) ?? -1;
  const firstAmounts = bands.findIndex(hasAmounts);
  // Figures in a head, such as doses or sizes of groups, stand over no figures of their own in the head.
  const amountBands = bands.slice(0, Math.max(0, firstRule)).filter(hasAmounts).length;
  const hasProse = bands
    .slice(0, Math.max(0, firstRule))
    .some((band) => band.slots.length > 1 && linesIn(band).some(({ text }) => text.length > longestHeaderLine));
  const stacksValues = bands
    .slice(1, Math.max(0, firstRule))
    .some((band, at) =>
      stackedPairs(bands[at]!, band).some(({ over, slot }) => slot.column > 0 && holdsValue(over) && holdsValue(slot)),
    );
  const isBody =
    stacksValues ||
    hasProse ||
    amountBands > 1 ||
    (amountBands === 1 && firstRule > 1 && bands[firstAmounts]!.slots[0]!.column === 0);
  if (firstRule > 0 && firstRule <= tallestHead.ruled && (!isBody || (isLevel && namesGroups)))
    return { count: firstRule, isRuled: true };
  const opening = bands.findIndex((_, at) => at > 0 && (at >= firstAmounts || opensBody(bands, at)));
  return { count: firstAmounts > 0 && opening <= (columns > 2 ? tallestHead.open : 1) ? opening : 0, isRuled: false };
}

/**
 * The cells of a table's head, level by level. A header is a level above those that share its columns between them, and
 * the lines over one column are one header, however they are staggered against their neighbours.
 */
export function headCells(bands: SlottedRow[], setting: HeadSetting): Cell[] {
  const { columns, across } = setting;
  for (const band of bands) widenHeaders(band, bands, setting);
  const cells: Cell[] = [];
  for (const [at, { slots }] of bands.entries()) {
    const [first] = slots;
    if (slots.length === 1 && first!.column > 0 && isUnitLine(first!.lines[0]!.text))
      Object.assign(first!, { column: 1, columns: columns.length - 1 });
    const upper = [...cells];
    for (const slot of slots) {
      const met = upper.filter((cell) => sharesColumn(cell, slot));
      const row = Math.max(-1, ...met.map((cell) => cell.row));
      const [above, another] = met.filter((cell) => cell.row === row);
      const countUnder = (band: SlottedRow) => band.slots.filter((other) => sharesColumn(above!, other)).length;
      const isAsWide = above?.column === slot.column && above.columns === slot.columns;
      // The last line of a wrapped header may be too short to show how many columns it spans.
      const endsHeader = () =>
        above!.columns > 1 && countUnder(bands[at]!) === 1 && bands.slice(at + 1).some((band) => countUnder(band) > 1);
      const isWider = above && slot.column <= above.column && endOf(slot) >= endOf(above) && met.length === 1;
      const isRuledOff = () => {
        const [last, next] = [above!.lines.at(-1)!.box, boundsOf(slot.lines)];
        return across.some(
          (rule) => rule.at > middleOf(last) && rule.at < middleOf(next) && reaches(rule, centerOf(next)),
        );
      };
      if (above && !another && (isAsWide || isWider || endsHeader()) && !(above.columns > 1 && isRuledOff())) {
        above.lines.push(...slot.lines);
        if (isWider) Object.assign(above, { column: slot.column, columns: slot.columns });
      } else cells.push({ ...slot, lines: [...slot.lines], row: row + 1, rows: 1 });
    }
  }
  const levels = Math.max(0, ...cells.map(({ row }) => row + 1));
  return cells.map((cell) => {
    const under = cells.filter((other) => other.row > cell.row && sharesColumn(cell, other));
    return { ...cell, rows: Math.min(levels, ...under.map(({ row }) => row)) - cell.row };
  });
}
