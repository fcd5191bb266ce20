import type { Box } from "@/lib/document/model";
import { centerOf, overlapX, widthOf } from "./boxes";
import { bullet, continues, itemNumber } from "./joining";
import type { Line } from "./positioned";

/** Lines that follow one another down a column. */
interface Stretch {
  lines: Line[];
  /** For each line, whether the next word would not have fitted on it. */
  full: boolean[];
  column: Box;
  /** The usual space between lines, in ems. */
  gap: number;
  typewritten: boolean;
}

const equationNumber = /[(（]\d{1,3}(?:[.-]\d{1,3})?[)）]$/;
/** IEEE sets a table's number on a line of its own, over its title. */
const captionLabel = /^TABLE [IVX\d]+$/;
/** Sphinx sets a chapter's number, spelt out, under the word. */
const chapterLabel = /^(?:CHAPTER|APPENDIX) [A-Z]{1,12}$/;
const raisedNumber = /^[¹²³⁴-⁹]/;

export const isCentered = ({ box, fontSize }: Line, column: Box) =>
  Math.abs(centerOf(box) - centerOf(column)) < fontSize && box[0] - column[0] > 2.5 * fontSize;

/** A line counts as bold when most of it is, but a bold phrase may end just before the line does. */
function isBoldAt({ bold = false, marks = [] }: Line, offset: number): boolean {
  const mark = marks.find(({ start, end }) => start <= offset && offset < end);
  return mark ? mark.type === "strong" || bold : bold && !marks.some(({ type }) => type === "strong");
}

/** How far right of the line before a line starts, in ems. */
const stepTo = ({ lines }: Stretch, index: number) =>
  (lines[index]!.box[0] - lines[index - 1]!.box[0]) / lines[index - 1]!.fontSize;

/** Whether two lines are placed as no paragraph's are, whatever their words. */
function standApart(stretch: Stretch, index: number): boolean {
  const { lines, full, column } = stretch;
  const [before, line, step] = [lines[index - 1]!, lines[index]!, stepTo(stretch, index)];
  if (overlapX(before.box, line.box) < -4 * before.fontSize) return true;
  if (before.tabbed && (line.tabbed || equationNumber.test(before.text))) return true;
  if (!full[index - 1]) return step < -5 && isCentered(before, column) && !isCentered(line, column);
  // Lines set flush right, such as a signature and its date, reach the margin without being cut off by it.
  return Math.abs(step) > 0.5 && Math.min(before.box[0], line.box[0]) > column[0] + 0.4 * widthOf(column);
}

/** Whether the line after a first one starts a paragraph too. A step left ends an indent, and a step right hangs. */
function opensAfterFirst(stretch: Stretch, index: number): boolean {
  const { lines, full, column } = stretch;
  const [before, line, next] = [lines[index - 1]!, lines[index]!, lines[index + 1]];
  const [em, step] = [before.fontSize, stepTo(stretch, index)];
  const isItem = itemNumber.test(before.text) || bullet.test(before.text);
  const level = Math.abs(step) < 0.5;
  // A full line that runs on at the margin is itself the indented start of a paragraph.
  const runsOn = next && line.box[0] - next.box[0] > 0.7 * em && full[index] && !/[。：；！？.]$/.test(line.text);
  if (runsOn && step > 0.7 && before.text.endsWith(".") && !isItem) return true;
  if (line.box[0] - column[0] <= 1.5 * em) return false;
  const opens = runsOn && level;
  if (!opens && !/[。：；！？]$/.test(before.text)) return false;
  return level || (step > 0 && !isItem);
}

/** The space above a line beyond the usual, in ems. One paragraph may be spaced more widely than the rest of its page. */
function extraGapAbove({ lines, column, gap }: Stretch, opening: number, index: number): number {
  const [before, line] = [lines[index - 1]!, lines[index]!];
  const em = before.fontSize;
  const gapAbove = (at: number) => (lines[at]!.box[1] - lines[at - 1]!.box[3]) / em;
  const extra = gapAbove(index) - gap;
  if (extra < 0.3 || extra > 1.3) return extra;
  const keepsSpacing = index - 1 > opening && Math.abs(gapAbove(index) - gapAbove(index - 1)) < 0.1;
  const isCutOff =
    widthOf(before.box) > 20 * em &&
    column[2] - before.box[2] < 1.2 * em &&
    line.box[0] < before.box[0] + 0.3 * em &&
    /[\p{sc=Han}，、]$/u.test(before.text);
  return keepsSpacing || isCutOff ? 0 : extra;
}

/** Whether the line at an index carries on the paragraph that began at `opening`. */
export function carriesOn(stretch: Stretch, opening: number, index: number): boolean {
  const { lines, full, column, typewritten } = stretch;
  const [first, before, line] = [lines[opening]!, lines[index - 1]!, lines[index]!];
  const [em, step] = [before.fontSize, Math.abs(stepTo(stretch, index))];
  const extraGap = extraGapAbove(stretch, opening, index);
  if (raisedNumber.test(line.text) && raisedNumber.test(first.text)) return false;
  if (before.monospaced && line.monospaced && !typewritten) return extraGap < 3;
  if (before === first && chapterLabel.test(`${before.text} ${line.text}`) && extraGap < 2) return true;
  if (standApart(stretch, index)) return false;
  if (before === first && captionLabel.test(before.text) && extraGap < 1) return true;
  const wrapsCode = line.monospaced && !before.monospaced && !line.text.includes(" ");
  if (wrapsCode && extraGap < 0.3 && (full[index - 1] || !before.text.endsWith(":"))) return true;
  const aligned = Math.abs(centerOf(before.box) - centerOf(line.box)) < 0.2 * em && step > 0.5;
  const bothCentered = aligned && widthOf(before.box) > 0.6 * widthOf(column) && !before.text.endsWith(".");
  return continues(before.text, line.text, {
    extraGap,
    // Recognised lines have only a rough size.
    sizeRatio: (line.fontSize / em) ** (line.font && !line.invisible ? 1 : 0.3),
    weightChanges:
      Boolean(before.bold) !== Boolean(line.bold) && isBoldAt(before, before.text.length - 1) !== isBoldAt(line, 0),
    full: full[index - 1]!,
    shifted: !bothCentered && (before === first ? opensAfterFirst(stretch, index) : step > 0.7),
    bothCentered,
    underIndent: first.box[0] - line.box[0] > 1.5 * em,
  });
}
