import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { joinMarked, marksWithin } from "@/lib/tables/rows";
import { centerOf, unite, widthOf } from "../boxes";
import type { Line } from "../positioned";
import type { Band } from "./bands";
import { markedTextOf } from "./cell-text";

export interface Column {
  left: number;
  right: number;
  /** Its last full row below the header has a figure in it. */
  figures: boolean;
  /** The bands that have a line in this column alone. */
  bands: Set<Band>;
}

/** Cuts a line at its spaces, placing each word by its share of the characters. */
export function wordsOf(line: Line): Line[] {
  const [left, top, , bottom] = line.box;
  const step = widthOf(line.box) / line.text.length;
  return [...line.text.matchAll(/\S+/g)].map(({ 0: text, index }) => ({
    ...line,
    text,
    gaps: undefined,
    marks: marksWithin(line.marks, { start: index, end: index + text.length }),
    box: [left + index * step, top, left + (index + text.length) * step, bottom],
  }));
}

const runOfNumbers = /^[-\d.,%()]+(?: +[-\d.,%()]+)+$/;
const phoneNumber = /^\(\d{2,4}\) \d{3,4}[- ]\d{4}$/;
const spacedThousands = /^-?\d{1,3}(?: \d{3})+(?:[.,]\d+)?$/;
/** SI style also groups the digits after the point, as in `0.023 789` and `1.234 5`. */
const spacedDecimals = /^-?\d{1,3}(?: \d{3})*\.(?:\d{3} )+\d{1,3}%?$/;

const mayHoldCells = ({ text }: Line) => /[-\d.,%()—–] +[-\d.,%()$¥€£]/.test(text);

/** The cells that one line holds: figures set close together, or a figure and the next one's currency sign. */
function partLine(line: Line): Line[] {
  if (/[\d)—–] +[$¥€£]/.test(line.text) && /^[-—–\d.,%() $¥€£]+$/.test(line.text)) return wordsOf(line);
  if (!runOfNumbers.test(line.text) || spacedThousands.test(line.text) || /^[\d.]+%? \(/.test(line.text)) return [line];
  if (phoneNumber.test(line.text) || spacedDecimals.test(line.text)) return [line];
  const words = wordsOf(line);
  return words.every(({ text }) => isAmount(typeOfCell(text)) || /^\d{4}$/.test(text)) ? words : [line];
}

/** Whether a line is more of the cell on its left: a figure after its sign or its point, or a stretched word. */
function completes(last: Line, line: Line, isSecond: boolean): boolean {
  const gap = (line.box[0] - last.box[2]) / line.fontSize;
  if (/^[$¥€£]$/.test(last.text) || (/\d$/.test(last.text) && /^(?:\)%?|%\)?)$/.test(line.text))) return true;
  if (/±$/.test(last.text) || (/\d$/.test(last.text) && /^±/.test(line.text))) return gap < 1;
  // Chinese fonts give the point a wide space, in which OCR sees a break.
  if (!isSecond && /\d[.,]$/.test(last.text) && /^\d/.test(line.text)) return gap < 1;
  return isSecond && gap < 2.2 && /^[\u3400-\u9fff]{2}$/.test(last.text + line.text);
}

/** OCR takes some of a statement's lone dollar signs for the letter. */
export const withDollarsMended = (lines: Line[]): Line[] =>
  lines.some(({ text, confidence }) => text === "$" && confidence !== undefined)
    ? lines.map((line) => (/^[Ss]$/.test(line.text) ? { ...line, text: "$" } : line))
    : lines;

/** A comma after the decimals parts two figures, not the thousands of one. */
const endsListedFigure = /\.\d+,$/;

/** A band with a line for each cell. */
export function tidyBand(band: Band): Band {
  const lines: Line[] = [];
  for (const line of band.lines.some(mayHoldCells) ? band.lines.flatMap(partLine) : band.lines) {
    const last = lines.at(-1);
    if (last && completes(last, line, lines.length === 1))
      lines[lines.length - 1] = {
        ...line,
        ...joinMarked([last, line].map(markedTextOf), endsListedFigure.test(last.text) ? " " : ""),
        box: unite(last.box, line.box),
      };
    else lines.push(line);
  }
  return { ...band, lines };
}

/** The indexes of the columns that a line runs over. */
export function columnsUnder(columns: Column[], { box }: Pick<Line, "box">): number[] {
  const under = [];
  for (let at = 0; at < columns.length; at++)
    if (Math.min(columns[at]!.right, box[2]) - Math.max(columns[at]!.left, box[0]) > 0.5) under.push(at);
  return under;
}

export function nearestColumn(columns: Column[], { box }: Line): number {
  const distances = columns.map(({ left, right }) => Math.max(left - centerOf(box), centerOf(box) - right));
  return distances.indexOf(Math.min(...distances));
}

/**
 * The column of a header that stands between two. A spreadsheet sets words flush left and figures flush right, so the
 * header of figures may be nearer to the column before them.
 */
export function headedColumn(columns: Column[], header: Line[], at: number, firstFree: number): number {
  const [line, next] = [header[at]!, header[at + 1]];
  const after = columns.findIndex(({ left }) => left > centerOf(line.box));
  const isFree = after >= 0 && !(next && next.box[0] < columns[after]!.right);
  return isFree && (after <= firstFree || columns[after]!.figures) ? after : nearestColumn(columns, line);
}

/** A last column for remarks is often empty, so that only the header has it. */
function endsInEmptyColumn(columns: Column[], kept: Column[], header: Band | undefined): boolean {
  const last = columns.at(-1);
  if (!last || !header || kept.includes(last) || !kept.at(-1)?.figures || !last.bands.has(header)) return false;
  return header.lines.length > kept.length && header.lines.slice(-2).every(({ text }) => /^\p{L}{2}/u.test(text));
}

/** Columns grow from the fullest rows. A line that then runs over several of them is a merged cell. */
export function columnsOf(bands: Band[]): Column[] {
  const columns: Column[] = [];
  for (const band of bands.toReversed().sort((a, b) => b.lines.length - a.lines.length)) {
    if (band.lines.length < 2) break;
    for (const line of band.lines) {
      const [left, , right] = line.box;
      const [at, another] = columnsUnder(columns, line);
      if (at === undefined)
        columns.push({ left, right, figures: isAmount(typeOfCell(line.text)), bands: new Set([band]) });
      else if (another === undefined) {
        const column = columns[at]!;
        column.left = Math.min(column.left, left);
        column.right = Math.max(column.right, right);
        if (column.bands.size === 1) column.figures ||= isAmount(typeOfCell(line.text));
        column.bands.add(band);
      }
    }
  }
  columns.sort((a, b) => a.left - b.left);

  const kept = columns.filter((column, at) => !isStray(column, [columns[at - 1], columns[at + 1]], bands));
  if (endsInEmptyColumn(columns, kept, bands[0])) kept.push(columns.at(-1)!);
  // The labels that ran over a stray column did not count towards their own.
  const [stub, next] = kept;
  if (stub && next && kept.length < columns.length)
    for (const { lines } of bands)
      if (lines.length > 1 && lines[0]!.box[2] < next.left && lines[0]!.box[0] < stub.right)
        stub.right = Math.max(stub.right, lines[0]!.box[2]);
  return kept;
}

/** A header aligned differently from its figures, or a word that a wide space cut off, is not a column of its own. */
function isStray(column: Column, neighbours: (Column | undefined)[], bands: Band[]): boolean {
  const support = column.bands.size;
  const [, next] = neighbours;
  // Two figures of one row are never one cell.
  const isBeside = (other?: Column) => other?.figures && [...column.bands].some((band) => other.bands.has(band));
  if (column.figures && neighbours.every(isBeside)) return false;
  const headsFigures =
    next?.figures &&
    !column.figures &&
    bands.slice(0, support).every((band) => column.bands.has(band) && !next.bands.has(band));
  if (support > Math.max(headsFigures ? 3 : 1, bands.length / 8)) return false;
  return neighbours.some((other) => {
    if (!other || other.bands.size <= support) return false;
    const crossing = bands.filter((band) => band.lines.some((line) => columnsUnder([column, other], line).length > 1));
    const gap = Math.max(other.left - column.right, column.left - other.right);
    const isClose = support === 1 && bands.length > 3 && gap < 1.5 * bands[0]!.lines[0]!.fontSize;
    return isClose || crossing.length > support || ![...column.bands].some((band) => other.bands.has(band));
  });
}
