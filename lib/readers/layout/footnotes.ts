import type { Box, DraftBlock } from "@/lib/document/model";
import { heightOf, overlapX, overlapY, widthOf } from "./boxes";
import { opensFrontNote } from "./joining";
import type { Line, PositionedPage } from "./positioned";
import { hasExactType } from "./style";

interface Setting {
  bodySize: number;
  height: number;
  page: PositionedPage;
  separators(): Box[];
}

const footnoteMark = /^(?:[*∗†‡¹²³⁰⁴-⁹①-⑳]|\d{1,2} ?[\p{Lu}\p{sc=Han}h])/u;
/** As often the number of a list item, so it takes a separator to make it a footnote's. */
const bracketed = /^[(（[]\d{1,3}[)）\]]/;

/** Short level rules that underline no text and meet no other rule. */
export function findSeparators(page: PositionedPage): Box[] {
  const rules = page.rules().filter((rule) => rule[3] > 0.65 * page.height);
  const meets = (rule: Box, box: Box) => overlapX(rule, box) > -3 && overlapY(rule, box) > -2;
  return rules.filter(
    (rule) =>
      heightOf(rule) < 3 &&
      widthOf(rule) > 40 &&
      widthOf(rule) < 160 &&
      !rules.some((other) => (heightOf(other) > 3 || overlapX(rule, other) < 3) && meets(rule, other)) &&
      !page.lines.some(({ box }) => box[1] < rule[1] - 2 && box[3] > rule[1] - 1 && meets(rule, box)),
  );
}

/** A marked line low on the page, in small type or just under a separator. */
export function opensFootnote({ text, box, fontSize }: Line, { bodySize, height, separators }: Setting): boolean {
  const isFrontNote = opensFrontNote.test(text);
  const marked = isFrontNote || footnoteMark.test(text);
  // Long notes in a narrow column start far up the page, where only a raised mark is sign enough.
  const highest = /^[¹²³⁴-⁹]/.test(text) ? 0.45 : 0.7;
  if (box[1] <= highest * height || !(marked || bracketed.test(text))) return false;
  if (marked && fontSize < (isFrontNote ? 1 : 0.92) * bodySize) return true;
  return separators().some(([left, , , bottom]) => {
    const [indent, gap] = [(box[0] - left) / fontSize, (box[1] - bottom) / fontSize];
    return indent > -0.7 && indent < 3 && gap > -0.2 && gap < 1.5;
  });
}

/** A line that runs down the page has no size to compare. */
const sizeOf = ({ look }: DraftBlock) => look?.fontSize ?? NaN;

const isCutOff = ({ kind, look, places, text }: DraftBlock) =>
  kind === "paragraph" && look?.fullLastLine && places.length > 2 && /[\p{L},，、-]$/u.test(text.slice(-2));

/** The small print that fills the foot of a column under a sentence that the column cuts off. */
function notesUnderCutSentence(column: DraftBlock[], height: number): DraftBlock[] {
  const at = column.findLastIndex(
    (block, index) => index > 0 && sizeOf(block) < 0.92 * sizeOf(column[index - 1]!) && isCutOff(column[index - 1]!),
  );
  if (at < 0) return [];
  const notes = column.slice(at);
  const isSmall = (block: DraftBlock) =>
    (block.kind === "paragraph" || block.kind === "footnote") && sizeOf(block) < 0.92 * sizeOf(column[at - 1]!);
  const [top, bottom] = [notes[0]!.places[0]!.box![1], notes.at(-1)!.places.at(-1)!.box![3]];
  const fillsFoot = top > 0.6 * height && bottom > 0.85 * height;
  return fillsFoot && notes.every(isSmall) && !/^\p{Ll}/u.test(notes[0]!.text) ? notes : [];
}

/** Small type that ends a column of body text, low on the page, is a footnote even without a mark. */
export function markFootnotes(column: DraftBlock[], { bodySize, height, page }: Setting): void {
  if (page.lines.some(hasExactType)) for (const note of notesUnderCutSentence(column, height)) note.kind = "footnote";
  for (const [index, block] of column.entries()) {
    const above = column[index - 1];
    if (above?.kind !== "footnote" || block.kind !== "paragraph") continue;
    const isNext = bracketed.test(block.text) && bracketed.test(above.text);
    if (isNext || sizeOf(block) < Math.min(0.95 * bodySize, 1.15 * sizeOf(above))) block.kind = "footnote";
  }
  const isSmallPrint = (block: DraftBlock) =>
    (block.kind === "paragraph" || block.kind === "footnote") &&
    sizeOf(block) < 0.92 * bodySize &&
    block.places[0]!.box![1] > 0.78 * height;
  const last = column.findLastIndex((block) => !isSmallPrint(block));
  if (column[last]?.kind !== "paragraph" || !(sizeOf(column[last]) >= 0.95 * bodySize)) return;
  for (const block of column.slice(last + 1)) block.kind = "footnote";
}
