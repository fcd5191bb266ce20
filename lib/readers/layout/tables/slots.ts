import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { unite } from "../boxes";
import type { Line } from "../positioned";
import { hasExactType } from "../style";
import type { Band } from "./bands";
import { columnsUnder, headedColumn, nearestColumn, wordsOf, type Column } from "./columns";
import type { Cell } from "./draft";

export type Slot = Pick<Cell, "column" | "columns" | "lines">;

/** One or more bands, with their lines sorted into columns. */
export interface SlottedRow extends Pick<Band, "box"> {
  slots: Slot[];
}

export const endOf = (slot: Slot) => slot.column + slot.columns;
export const sharesColumn = (a: Slot, b: Slot) => a.column < endOf(b) && b.column < endOf(a);
/** The first line of a date that wraps has the form of a figure and its unit. */
const dayOfMonth = /^\d\d? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$/i;
export const holdsAmount = (slot: Pick<Slot, "lines">) =>
  slot.lines.some(({ text }) => isAmount(typeOfCell(text)) && !dayOfMonth.test(text));
export const hasAmounts = (row: SlottedRow) => row.slots.some((slot) => slot.column > 0 && holdsAmount(slot));

/** A tick, or a figure with its spread, its change or a note's mark. */
const markedFigure =
  /^(?:[✓✔✗✘√×]|[-−–+~∼≈<>]?\d{0,6}\.\d[\d.,%()±/+−*∗†‡ᵃᵇᶜᵈᵉ -]*[\d%)*∗†‡ᵃᵇᶜᵈᵉ]|[\d,]+%?[*∗†‡ᵃᵇᶜᵈᵉᶠᵍʰ]+|[\d.]+ ?× ?10\S{1,3}|[\d.,]+ ?[(（][\d.,]+ ?%?[)）])$/;
const signedFigure = String.raw`[-−–+<>]?\d[\d,]*(?:[.·]\d+)?(?:[eE][-−–+]?\d+)?%?`;
/** An estimate with its interval or range, such as `0.4 (–0.1 to 0.9)` or `12 [9, 15]`. */
const figureWithInterval = new RegExp(
  String.raw`^${signedFigure} ?[(（[]${signedFigure} ?(?:to|[-−–~～,，;]) ?${signedFigure}[)）\]][*∗†‡ᵃᵇᶜᵈᵉ]*$`,
);
const bareInterval = new RegExp(String.raw`^[(（[]${signedFigure} ?(?:to|[-−–~～，;]|, ) ?${signedFigure}[)）\]]$`);
export const holdsInterval = ({ lines }: Slot) => lines.some(({ text }) => bareInterval.test(text));
export const holdsFigure = (slot: Pick<Slot, "lines">) =>
  holdsAmount(slot) || slot.lines.some(({ text }) => markedFigure.test(text) || figureWithInterval.test(text));
export const hasFigures = (row: SlottedRow) => row.slots.some((slot) => slot.column > 0 && holdsFigure(slot));

/** A date or a phone number in full. Like a figure, it is never the rest of the line above. */
const wholeValue = /^(?:\d{4}[-/]\d\d?[-/]\d\d?|0\d{2,3}[- ]{1,2}\d{7,8}|1[3-9]\d{9}|\(\d{3}\) \d{3}-\d{4})$/;
export const holdsValue = (slot: Pick<Slot, "lines">) =>
  holdsFigure(slot) || slot.lines.some(({ text }) => wholeValue.test(text));

export const linesIn = ({ slots }: SlottedRow) => slots.flatMap(({ lines }) => lines);
export const stubOf = (row?: SlottedRow) => (row?.slots[0]!.column === 0 ? row.slots[0] : undefined);

export const endsInColon = ({ lines }: Slot) => /[:：]$/.test(lines.at(-1)!.text);

/** Whether a row is a form's: it opens with a label that ends in a colon, and a value follows. */
export function isFormRow(row: SlottedRow): boolean {
  const [stub, value] = [stubOf(row), row.slots[1]];
  return !!stub && !!value && endsInColon(stub) && !endsInColon(value);
}

export type StackedPair = ReturnType<typeof stackedPairs>[number];

/** Each slot of a band that has text above it in the row, with the last line of that text. */
export const stackedPairs = (above: SlottedRow, band: SlottedRow) =>
  band.slots.flatMap((slot) => {
    const over = above.slots.find((other) => sharesColumn(slot, other));
    return over ? { over, slot, last: over.lines.at(-1)!, next: slot.lines[0]! } : [];
  });

/** Adds a slot to a row. Slots that share a column become one. */
function addSlot(slots: Slot[], slot: Slot): Slot[] {
  const met = [...slots.filter((other) => sharesColumn(other, slot)), slot];
  const column = Math.min(...met.map((each) => each.column));
  const joined = { column, columns: Math.max(...met.map(endOf)) - column, lines: met.flatMap((each) => each.lines) };
  return [...slots.filter((other) => !met.includes(other)), joined].sort((a, b) => a.column - b.column);
}

export const joinRows = (above: SlottedRow, below: SlottedRow): SlottedRow => ({
  box: unite(above.box, below.box),
  slots: below.slots.reduce(addSlot, above.slots),
});

export function slotBand(band: Band, columns: Column[], isHeader: boolean): SlottedRow {
  let slots: Slot[] = [];
  for (const [index, line] of band.lines.entries()) {
    const under = columnsUnder(columns, line);
    // Where the type is known, close cells leave a wider gap than the words of a header over them do.
    const isPhrase = under[0]! > 0 && hasExactType(line) && !line.gaps?.length && /^\p{Lu}\p{Ll}+ /u.test(line.text);
    const words =
      !isPhrase && under.length > 1 && band.lines.length + under.length > Math.max(3, columns.length * 0.7)
        ? wordsOf(line)
        : [];
    const fits = (word: Line, at: number) => columnsUnder(columns, word).join() === String(under[at]);
    if (words.length === under.length && words.length > 1 && words.every(fits)) {
      slots = words.map((word, at) => ({ column: under[at]!, columns: 1, lines: [word] })).reduce(addSlot, slots);
      continue;
    }
    const firstFree = Math.max(0, ...slots.map(endOf));
    const column =
      under[0] ?? (isHeader ? headedColumn(columns, band.lines, index, firstFree) : nearestColumn(columns, line));
    slots = addSlot(slots, { column, columns: under.length || 1, lines: [line] });
  }
  return { box: band.box, slots };
}
