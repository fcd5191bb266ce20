import { isBlank, typeOfCell } from "@/lib/tables/cells";
import { hasHan } from "@/lib/text/language";
import { commonest, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { gapBetween } from "./bands";
import {
  hasFigures,
  holdsAmount,
  holdsFigure,
  holdsInterval,
  holdsValue,
  isFormRow,
  linesIn,
  sharesColumn,
  type SlottedRow,
  type StackedPair,
  stackedPairs,
  stubOf,
} from "./slots";

// The weights for rows are fitted on tables with a rule under every row. This is what such tables cannot teach.

/** What each sign adds to the log odds that a band starts a row. The structure model is wrong too often to overrule a clear case. */
const weightOf = {
  model: 2,
  drawnByCell: 5,
  otherType: 3,
  gloss: -5,
  wideStep: 4,
  endsTitle: 6,
  opensLabel: 10,
  lined: -4,
};
/** In ems: how much further apart than usual two lines may stand and still be one cell. */
const widestExtraStep = 0.45;
/** In ems. A label that left this much room was ended on purpose. */
const leastSpareRoom = 3;
/** In ems. */
const unevenGap = 0.15;
/** In ems. */
const leastIndent = 0.5;
const smallerType = 0.93;
/** A bracket that holds more than the number of an item. */
const opensGloss = /^[(（](?![\d一二三四五六七八九十a-z]{1,2}[)）])/;

/**
 * A file draws all of a cell before the next. So a band is `mixed` with the row above if it carries on a cell that was
 * drawn before the rest of that row, and `afresh` if it goes back to a column after the row has moved on.
 */
export function drawnAs(
  above: SlottedRow,
  band: SlottedRow,
  orderOf: (line: Line) => number,
): "mixed" | "afresh" | undefined {
  const [first] = stackedPairs(above, band);
  const later = first ? above.slots.filter(({ column }) => column > first.over.column) : above.slots;
  if (later.length === 0) return undefined;
  const start = first ? orderOf(first.next) : Math.min(...linesIn(band).map(orderOf));
  return later.some(({ lines }) => lines.some((line) => orderOf(line) > start)) ? "mixed" : first && "afresh";
}

/** Above 0 where the structure model put the two in different rows, and below 0 where in one. */
function modelView(above: SlottedRow, band: SlottedRow): number {
  const [upper, lower] = [above, band].map((row) =>
    commonest(
      linesIn(row).flatMap(({ sighting }) => (sighting?.cell?.rows === 1 ? sighting.cell : [])),
      (cell) => cell.row,
    ),
  );
  return upper === undefined || lower === undefined ? 0 : upper === lower ? -1 : 1;
}

/** Joining would put two figures or two of a form's labels in one cell, or make one cell of several that stand side by side. */
export function cannotJoin(above: SlottedRow, band: SlottedRow): boolean {
  const spansCells = (one: SlottedRow, other: SlottedRow) =>
    one.slots.some((slot) => other.slots.filter((each) => sharesColumn(slot, each)).length > 1);
  const stacksFigures = stackedPairs(above, band).some(({ over, slot }) => holdsValue(over) && holdsValue(slot));
  const areWhole = [above, band].every(
    (row) =>
      stubOf(row) &&
      row.slots.slice(1).every((slot) => holdsFigure(slot) || isBlank(typeOfCell(slot.lines[0]!.text))) &&
      hasFigures(row),
  );
  const areFields = isFormRow(above) && isFormRow(band);
  return stacksFigures || areWhole || areFields || spansCells(above, band) || spansCells(band, above);
}

/** Whether a band is the second line of a row: the rest of its label, and the intervals of its estimates. */
export function endsEstimates(above: SlottedRow, band: SlottedRow): boolean {
  const [label, ...values] = stackedPairs(above, band);
  if (label?.slot.column !== 0 || values.length === 0 || values.length < band.slots.length - 1) return false;
  // A label that names the interval has a row of its own.
  const runsOn =
    /^\p{Lu}/u.test(label.over.lines[0]!.text) && /^(?!range|interval|min)\p{Ll}{2}/u.test(label.next.text);
  return (
    runsOn && values.every(({ over, slot }) => over.lines.length === 1 && holdsAmount(over) && holdsInterval(slot))
  );
}

export interface RowSigns {
  /** How the band was drawn, in a table where some cell of several lines shows that the order can be trusted. */
  drawn?: ReturnType<typeof drawnAs>;
  /** In ems, beyond the table's usual step. */
  extraStep: number;
  /** In ems: the most that a cell above had left over, had it taken the next word too. */
  room: number;
  /** Rules or shading part most of the table's rows, and none lies here. */
  isLined: boolean;
  /** Some of the table's rows have figures. */
  isFigured: boolean;
  /** The band after this one. */
  next?: SlottedRow;
}

const hadRoomFor = ({ text }: Line, room: number) => room > (/^\p{Lu}/u.test(text) ? 0 : leastSpareRoom);

/**
 * Whether a label that stands alone starts something under a row of figures: a group, or a label that ends beside the
 * next figures. Otherwise it is the end of the label above.
 */
function opensLabel({ last, next: line }: StackedPair, { room, next }: RowSigns): boolean {
  if (/^\p{Ll}/u.test(line.text)) return false;
  const runsOn = /^\p{Ll}/u.test(stubOf(next)?.lines[0]!.text ?? "") && /^\p{Lu}/u.test(line.text) && hasFigures(next!);
  const isNearerNext = !!next && gapBetween(last, line) - gapBetween(line, next) > unevenGap * line.fontSize;
  return runsOn || isNearerNext || hadRoomFor(line, room) || /[:：]$/.test(line.text) || !last.bold !== !line.bold;
}

const areFlush = (a: Line, b: Line) => Math.abs(a.box[0] - b.box[0]) < unevenGap * a.fontSize;
const isIndentedUnder = (title: Line, { box }: Line) => box[0] - title.box[0] > leastIndent * title.fontSize;

/** Whether a label starts or ends a group's title, by the rows of figures that are indented under that title. */
function bordersTitle(above: SlottedRow, band: SlottedRow, { last, next: line }: StackedPair, next?: SlottedRow) {
  const member = stubOf(next)?.lines[0];
  if (!member || !hasFigures(next!) || /^\p{Ll}/u.test(line.text)) return false;
  const opens =
    band.slots.length === 1 &&
    hasFigures(above) &&
    isIndentedUnder(line, member) &&
    (areFlush(last, line) || areFlush(last, member));
  const ends = above.slots.length === 1 && hasFigures(band) && isIndentedUnder(last, line) && areFlush(line, member);
  if (!opens && !ends) return false;
  // One label would not have wrapped with so much room. A column ends with its longest label, so measure to the values.
  const values = Math.min(...[above, band, next!].flatMap(({ slots }) => slots[1]?.lines[0]!.box[0] ?? []));
  return values - last.box[2] - widthOf(line.box) > leastSpareRoom * line.fontSize;
}

export function furtherEvidence(above: SlottedRow, band: SlottedRow, seen: RowSigns): number {
  const { drawn, extraStep, room, isLined } = seen;
  const stub = stackedPairs(above, band).find(({ slot }) => slot.column === 0);
  const signs: Partial<Record<keyof typeof weightOf, number | boolean>> = {
    model: modelView(above, band),
    drawnByCell: drawn === "afresh" ? 1 : drawn === "mixed" ? -1 : 0,
    wideStep: !isLined && extraStep > widestExtraStep,
    lined: isLined,
  };
  if (stub) {
    const { over, last, next } = stub;
    const [isAlone, isUnderAlone] = [band.slots.length === 1, above.slots.length === 1];
    const isSmaller = !!next.font && next.fontSize < smallerType * over.lines[0]!.fontSize;
    signs.gloss = isAlone && (isSmaller || opensGloss.test(next.text));
    if (!signs.gloss) {
      signs.otherType = (isAlone || isUnderAlone) && last.font !== next.font && !hasHan(last.text + next.text);
      signs.endsTitle =
        isUnderAlone &&
        (hasFigures(band) || (isAlone && seen.isFigured)) &&
        !/^\p{Ll}/u.test(next.text) &&
        (hadRoomFor(next, room) || /[:：]$/.test(last.text));
      const isAtTitle = bordersTitle(above, band, stub, seen.next);
      signs.opensLabel = isAtTitle || (isAlone && hasFigures(above) && drawn !== "mixed" && opensLabel(stub, seen));
      // A typesetter may set a whole group as one row, with a line for each member in every cell.
      if (isAtTitle) signs.drawnByCell = 0;
    }
  }
  return Object.entries(signs).reduce(
    (sum, [sign, value]) => sum + weightOf[sign as keyof typeof weightOf] * Number(value),
    0,
  );
}
