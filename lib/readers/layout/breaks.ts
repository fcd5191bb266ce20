import type { Box } from "@/lib/document/model";
import { cutsHanWord } from "@/lib/text/han-breaks";
import { centerOf, overlapX, widthOf } from "./boxes";
import type { Features } from "./fitted/scorer";
import { opensFootnote } from "./footnotes";
import { partsFields } from "./form-rows";
import { equationNumber, isEquationNumber } from "./formulas";
import { proseWidth } from "./headings";
import { bullet, itemNumber, measureWords, opensItem, opensNote } from "./joining";
import { caption, type PageContext } from "./kinds";
import type { Line } from "./positioned";
import { areListed, isPlainlyWrapped } from "./short-lines";
import { hasExactType } from "./style";

/** Lines that follow one another down a column. */
export interface Stretch {
  lines: Line[];
  /** For each line, how many ems would be left if the next word were put on it. Below 0 the line is full. */
  room: number[];
  column: Box;
  /** The usual space between lines, in ems. */
  gap: number;
  context: PageContext;
}

/** IEEE sets a table's number on a line of its own, over its title. */
const captionLabel = /^TABLE [IVX\d]+$/;
/** Other journals set the two flush left, in one size. */
const isTitleUnder = (label: Line, line: Line) =>
  /^Table [A-Z]?\d+[.:]?$/.test(label.text) &&
  /^\p{Lu}/u.test(line.text) &&
  label.fontSize === line.fontSize &&
  Math.abs(label.box[0] - line.box[0]) < leastIndent * line.fontSize;
/** Sphinx sets a chapter's number, spelt out, under the word. */
const chapterLabel = /^(?:CHAPTER|APPENDIX) [A-Z]{1,12}$/;
const raisedNumber = /^[¹²³⁴-⁹]/;
/** In ems beyond the usual gap: how far apart the lines of a listing, and a label and its title, may stand. */
const widestGap = { inCode: 3, underChapter: 2, underCaption: 1, wrappedCode: 0.3 };

/** In ems. */
export const leastIndent = 0.7;

export const isCentered = ({ box, fontSize }: Line, column: Box) =>
  Math.abs(centerOf(box) - centerOf(column)) < fontSize && box[0] - column[0] > 2.5 * fontSize;

/** A line counts as bold when most of it is, but a bold phrase may end just before the line does. */
function isBoldAt({ bold = false, marks = [] }: Line, offset: number): boolean {
  const mark = marks.find(({ start, end }) => start <= offset && offset < end);
  return mark ? mark.type === "strong" || bold : bold && !marks.some(({ type }) => type === "strong");
}

/** What the page shows of the break above a line. Lengths are in ems. */
function measureBreak({ lines, room, column, gap, context }: Stretch, opening: number, index: number): Features {
  const [first, before, line, next] = [lines[opening]!, lines[index - 1]!, lines[index]!, lines[index + 1]];
  const em = before.fontSize;
  const gapAbove = (line.box[1] - before.box[3]) / em;
  const step = (line.box[0] - before.box[0]) / em;
  const afterFirst = before === first;
  const features = measureWords(before.text, line.text);
  features.extraGap = gapAbove - gap;
  features.gap = gapAbove;
  features.gapOverLast = afterFirst ? 0 : gapAbove - (before.box[1] - lines[index - 2]!.box[3]) / em;
  features.gapOverNext = next ? gapAbove - (next.box[1] - line.box[3]) / em : 0;
  features.sizeChange = Math.abs(Math.log(line.fontSize / em));
  features.sizeOverBody = em / context.bodySize;
  features.exactType = hasExactType(line);
  features.weightChanges =
    !before.bold !== !line.bold && isBoldAt(before, before.text.length - 1) !== isBoldAt(line, 0);
  features.bothBold = before.bold && line.bold;
  features.opensBold = line.marks?.[0]?.start === 0 && isBoldAt(line, 0) && !isBoldAt(before, before.text.length - 1);
  features.fontChanges = before.font !== line.font;
  features.colorChanges = before.color !== line.color;
  features.room = room[index - 1];
  features.nextRoom = room[index];
  features.toRightEdge = (column[2] - before.box[2]) / em;
  features.overhang = (line.box[2] - before.box[2]) / em;
  features.width = widthOf(before.box) / em;
  features.widthShare = widthOf(before.box) / widthOf(column);
  features.overlap = Math.min(0, overlapX(before.box, line.box) / em);
  features.afterFirst = afterFirst;
  features.step = step;
  features.shift = afterFirst ? 0 : Math.abs(step);
  features.stepFromFirst = (line.box[0] - first.box[0]) / em;
  features.nextStep = next ? (next.box[0] - line.box[0]) / em : 0;
  // A full line that runs on at the margin is itself the indented start of a paragraph.
  features.opensIndented = next && room[index]! < 0 ? Math.max(0, Math.min(step, (line.box[0] - next.box[0]) / em)) : 0;
  features.indent = (line.box[0] - column[0]) / em;
  features.centreShift = Math.abs(centerOf(before.box) - centerOf(line.box)) / em;
  features.centered = isCentered(before, column);
  features.tabbed = Number(!!before.tabbed) + Number(!!line.tabbed);
  features.inItem = itemNumber.test(first.text) || bullet.test(first.text);
  return features;
}

/** Whether a line is numbered as a section, or indented as a first line is: from the lines around it, or like a lone one above. */
function opensParagraph(features: Features): boolean {
  const { startsSection, inItem, opensIndented, afterFirst, step, stepFromFirst, nextRoom, nextStep } = features;
  if (!afterFirst && Number(step) > leastIndent && Math.abs(Number(stepFromFirst)) < evenSetting) return true;
  const followsLoneLine = afterFirst && Math.abs(Number(step)) < leastIndent && Number(nextRoom) < 0;
  if (startsSection || (followsLoneLine && Number(nextStep) < -leastIndent)) return true;
  return !inItem && Number(opensIndented) > leastIndent;
}

/** In ems. */
const evenSetting = 0.1;

/** Most breaks: a full line stops between two words, and the next is set just like it. These need no weighing. */
const isMidSentence = (before: Line, line: Line, room: number, extraGap: number) =>
  room < 0 &&
  Math.abs(extraGap) < evenSetting &&
  Math.abs(line.box[0] - before.box[0]) < evenSetting * line.fontSize &&
  before.fontSize === line.fontSize &&
  before.font === line.font &&
  widthOf(before.box) > proseWidth * before.fontSize &&
  /^[a-z,\u4e00-\u9fff，、](?:[a-z]{3}|(?!第)[\u4e00-\u9fff]{3})[^:：]*$/.test(
    before.text.slice(-1) + line.text.slice(0, 12),
  ) &&
  !before.tabbed;

/** In ems. */
const deepestIndent = 2.5;
const deepestHang = 4;

/** An indented first line that is full and stops in mid-sentence goes on at the margin, whatever number it opens with. */
function runsOnFromIndent(features: Features): boolean {
  const { afterFirst, room, width, step, extraGap, sizeChange } = features;
  const isOutdented = Number(step) < -leastIndent && Number(step) > -deepestIndent;
  const isFull = Number(room) < 0 && Number(width) > proseWidth;
  const isEven = Math.abs(Number(extraGap)) < evenSetting && sizeChange === 0;
  const parts = ["closed", "startsItem", "startsSection", "weightChanges", "tabbed"].some((sign) => features[sign]);
  return !!afterFirst && isOutdented && isFull && isEven && !parts;
}

/** In ems beyond the usual gap, as the logarithm of a ratio of sizes, and in points. */
const setOff = { gap: 0.7, afterStop: 0.5, right: 6, size: 0.08, bannerSize: 24 };
const emailAddress = /^[\w.+-]+@[\w-]+\.[\w.]+$/;

/** Whether type or space sets a line off from the one above, however unfinished that one's words are. */
function isSetOff(before: Line, line: Line, features: Features, context: PageContext): boolean {
  const { extraGap, sizeChange, exactType, width, gap, afterFirst, unfinished, centered } = features;
  const isSmaller = exactType && line.fontSize < before.fontSize && Number(sizeChange) > setOff.size;
  const isSpaced = Number(extraGap) > setOff.gap;
  if (isSmaller && (isSpaced || opensNote.test(line.text) || opensFootnote(line, context))) return true;
  const isResized = exactType && Number(sizeChange) > 2 * setOff.size;
  // A title over its authors, or a heading close under a finished sentence.
  if (isResized && isSmaller && before.bold && before.fontSize > 1.25 * context.bodySize) return true;
  if (isResized && features.closed && line.bold && !before.bold) return true;
  if (before.text.endsWith("。") && Number(extraGap) > setOff.afterStop) return true;
  if (features.endsUnspaced && !unfinished && isSpaced && Number(features.opensIndented) > 2 * leastIndent) return true;
  // A date or a name that is set to the right ends at the margin without being cut off by it.
  const isSetRight =
    Number(features.step) < -setOff.right && Number(width) < proseWidth && Number(features.centreShift) > 1;
  if (isSetRight && !unfinished && !features.startsLower && !cutsHanWord(before.text, line.text)) return true;
  if (!afterFirst || unfinished || Number(width) > proseWidth) return false;
  // Two banners of a slide, or a name over its address.
  return (
    (isSpaced && Number(gap) > 1 && before.fontSize > setOff.bannerSize) || (!!centered && emailAddress.test(line.text))
  );
}

/** In ems: how far short of the margin a line that is not justified may stop. */
const raggedEdge = 4;

/** A long line of Chinese prose that stops near the margin with no punctuation, over a line that is set just like it. */
function stopsShortInSentence(before: Line, line: Line, features: Features): boolean {
  const { toRightEdge, width, extraGap, step, sizeChange, gapOverNext } = features;
  const isEven = Math.abs(Number(extraGap)) < evenSetting && Math.abs(Number(step)) < evenSetting && sizeChange === 0;
  const isLong = Number(toRightEdge) < raggedEdge && Number(width) > 1.5 * proseWidth;
  const parts = ["startsItem", "startsSection", "startsField", "weightChanges", "tabbed"].some(
    (sign) => features[sign],
  );
  const isProse = /[，。].*\p{sc=Han}$/u.test(before.text) && /^\p{sc=Han}.*。$/u.test(line.text);
  return isEven && isLong && isProse && !parts && Number(gapOverNext) < -setOff.gap;
}

/** An item's second line hangs under its first. That of a reference does so whatever stop the first ends in. */
function hangsUnderItem(first: Line, features: Features): boolean {
  const { afterFirst, inItem, room, step, extraGap, startsItem, closed, unfinished, width, sizeChange } = features;
  const isEven = Number(extraGap) < evenSetting && sizeChange === 0;
  if (!afterFirst || !inItem || startsItem || !isEven || Number(step) < leastIndent || Number(step) > deepestHang)
    return false;
  if (Number(room) >= 0) return !!unfinished && Number(room) < raggedEdge;
  return /^\[\d{1,3}\]/.test(first.text) || (!closed && !features.startsField && Number(width) > proseWidth);
}

/** In ems: how far an icon or a formula in a line can push it down. */
const tallestInset = 3;

/** A line of prose stops in mid-sentence near its margin, and the next goes on in lower case. */
function goesOnInLowerCase(before: Line, features: Features): boolean {
  const { startsLower, room, width, gap, step, sizeChange, fontChanges, startsItem, tabbed } = features;
  const isAlike = sizeChange === 0 && !fontChanges && Math.abs(Number(step)) < deepestIndent;
  const isCut = /\p{Ll}-$/u.test(before.text);
  const isFull =
    Number(width) > proseWidth && (isCut || (Number(room) < raggedEdge && /[a-z] [a-z]+,?$/.test(before.text)));
  return !!startsLower && !startsItem && !tabbed && isAlike && isFull && Number(gap) < tallestInset;
}

/** Lines of code after a finished sentence. An address in fixed pitch may wrap too, and is no listing. */
const opensListing = (lines: Line[], index: number) =>
  lines[index]!.monospaced &&
  lines[index + 1]?.monospaced &&
  /[:：.。]$/.test(lines[index - 1]!.text) &&
  /[ {(]/.test(lines[index]!.text) &&
  !lines[index]!.text.includes("://");

/** Whether the line at an index carries on the paragraph that began at `opening`. Only what is certain is a rule. */
export function carriesOn(stretch: Stretch, opening: number, index: number): boolean {
  const { lines, room, gap, context } = stretch;
  const [first, before, line] = [lines[opening]!, lines[index - 1]!, lines[index]!];
  const extraGap = (line.box[1] - before.box[3]) / before.fontSize - gap;
  if (raisedNumber.test(line.text) && raisedNumber.test(first.text)) return false;
  if (before.monospaced && line.monospaced && !context.typewritten) return extraGap < widestGap.inCode;
  if (opensListing(lines, index) && !context.typewritten) return false;
  if (before === first) {
    // A caption in two languages is two captions.
    if (caption.test(before.text) && caption.test(line.text)) return false;
    if (extraGap < widestGap.underChapter && chapterLabel.test(`${before.text} ${line.text}`)) return true;
    if (extraGap < widestGap.underCaption && (captionLabel.test(before.text) || isTitleUnder(before, line)))
      return true;
  }
  // An equation's number drops to the next line when it finds no room.
  if (isEquationNumber(line) && line.box[0] > centerOf(stretch.column)) return extraGap < widestGap.underCaption;
  if (isEquationNumber(before) && before.box[0] > centerOf(stretch.column)) return false;
  if (before.tabbed && line.box[0] < before.box[0] - leastIndent * line.fontSize && before.color !== line.color)
    return false;
  if (partsFields(before.text, line.text)) return false;
  if (opensItem(line.text) || (before.tabbed && (line.tabbed || equationNumber.test(before.text)))) return false;
  const wrapsCode = line.monospaced && !before.monospaced && !line.text.includes(" ");
  if (wrapsCode && extraGap < widestGap.wrappedCode && (room[index - 1]! < 0 || !before.text.endsWith(":")))
    return true;
  if (isMidSentence(before, line, room[index - 1]!, extraGap)) return true;
  const features = measureBreak(stretch, opening, index);
  if (isSetOff(before, line, features, context)) return false;
  if (runsOnFromIndent(features) || stopsShortInSentence(before, line, features)) return true;
  if (hangsUnderItem(first, features) || goesOnInLowerCase(before, features)) return true;
  if (features.closed && opensParagraph(features)) return false;
  const isLikely = context.judges.joining(features, [before, line]) > 0;
  return isLikely ? !areListed(stretch, index, features) : isPlainlyWrapped(stretch, index, features);
}
