import type { DraftBlock } from "@/lib/document/model";
import { centerOf, widthOf } from "./boxes";
import { declaredLevel } from "./declared-headings";
import { headingOdds } from "./heading-verdict";
import { measureWords, opensItem } from "./joining";
import type { PageContext } from "./kinds";
import type { Paragraph } from "./paragraphs";
import { type Line, textOf } from "./positioned";
import { hasExactType, roundSize } from "./style";

// Lines are joined as prose is. A heading wraps where prose would not, and may stand as close to its text as prose does.

type Part = Paragraph | DraftBlock;

const mostLines = 3;
/** In ems: the widest gap between a heading's lines, and how far their starts or their middles may differ. */
const wrapped = { gap: 0.6, shift: 0.5, hanging: 4 };
/** A line that fills this much of its column may have wrapped. */
const fullShare = 0.75;
/** In log odds. Cutting a sentence is worse than missing a heading. */
const oddsToCut = 1;

const isDeclared = (lines: Line[], { declared }: PageContext) =>
  declared.length > 0 && !!declaredLevel(textOf(lines), lines.length, declared, { bold: lines[0]!.bold });

const isSetAlike = (a: Line, b: Line) =>
  roundSize(a.fontSize) === roundSize(b.fontSize) && !a.bold === !b.bold && a.font === b.font && a.color === b.color;

/** The lines from one index up to another, as a paragraph of their own. */
function slice(paragraph: Paragraph, from: number, to = paragraph.lines.length): Paragraph {
  const { lines: all, look } = paragraph;
  const lines = all.slice(from, to);
  return {
    ...paragraph,
    lines,
    above: all[from - 1] ?? paragraph.above,
    below: all[to] ?? paragraph.below,
    look: {
      ...look,
      fontSize: lines[0]!.fontSize,
      bold: lines.every(({ bold }) => bold),
      ...(from > 0 && { centered: false, indented: false }),
      ...(to < all.length && { fullLastLine: false }),
    },
  };
}

/** Whether a paragraph's first lines are in a type of their own, and stop where a title could. */
function opensApart({ lines, column }: Paragraph, count: number): boolean {
  const [first, last, next] = [lines[0]!, lines[count - 1]!, lines[count]!];
  if (isSetAlike(last, next) || !isSetAlike(first, last) || !hasExactType(first)) return false;
  const { startsLower, startsWithCloser, unfinished, inBrackets } = measureWords(last.text, next.text);
  const hasEnded = widthOf(last.box) < fullShare * widthOf(column) || last.fontSize > 1.05 * next.fontSize;
  return hasEnded && !startsLower && !startsWithCloser && !unfinished && !inBrackets;
}

function partFromText(paragraph: Paragraph, context: PageContext): Paragraph[] {
  const { lines } = paragraph;
  if (lines.length === 1 || paragraph.listed || isDeclared(lines, context)) return [paragraph];
  for (let count = 1; count < lines.length && count <= mostLines; count++) {
    const opening = lines.slice(0, count);
    const isHeading =
      isDeclared(opening, context) ||
      (opensApart(paragraph, count) &&
        // A title may set its second line in smaller type.
        headingOdds(paragraph, textOf(lines), context) < oddsToCut &&
        headingOdds(slice(paragraph, 0, count), textOf(opening), context) > oddsToCut);
    if (isHeading) return [slice(paragraph, 0, count), ...partFromText(slice(paragraph, count), context)];
  }
  return [paragraph];
}

const joined = (first: Paragraph, second: Paragraph): Paragraph => ({
  ...first,
  lines: [...first.lines, ...second.lines],
  look: { ...first.look, bold: first.look.bold && second.look.bold, fullLastLine: second.look.fullLastLine },
  below: second.below,
});

/** Whether a line is set right under another in the same type, and reads on from it. */
function readsOn(last: Line, next: Line, { column }: Paragraph): boolean {
  const em = last.fontSize;
  if (!isSetAlike(last, next) || next.box[1] - last.box[3] > wrapped.gap * em || opensItem(next.text)) return false;
  const words = measureWords(last.text, next.text);
  if (words.closed || words.startsItem || words.startsSection || words.startsField || /^\d/.test(next.text))
    return false;
  const step = (next.box[0] - last.box[0]) / em;
  const isAligned =
    Math.abs(centerOf(next.box) - centerOf(last.box)) < wrapped.shift * em ||
    (step > -wrapped.shift && step < wrapped.hanging);
  return isAligned && !!(words.unfinished || words.startsLower || widthOf(last.box) > fullShare * widthOf(column));
}

function wraps(first: Paragraph, second: Paragraph, context: PageContext): boolean {
  if (first.listed || second.listed || first.lines.length + second.lines.length > mostLines) return false;
  const whole = joined(first, second);
  if (isDeclared(whole.lines, context)) return true;
  if (isDeclared(first.lines, context) || isDeclared(second.lines, context)) return false;
  const [last, next] = [first.lines.at(-1)!, second.lines[0]!];
  return readsOn(last, next, first) && headingOdds(whole, textOf(whole.lines), context) > 0;
}

/** Makes each heading of a column one paragraph: its wrapped lines together, and apart from the text under it. */
export function regroupHeadings(parts: Part[], context: PageContext): Part[] {
  const regrouped: Part[] = [];
  for (const part of parts.flatMap<Part>((part) => ("lines" in part ? partFromText(part, context) : part))) {
    const last = regrouped.at(-1);
    if (last && "lines" in last && "lines" in part && wraps(last, part, context))
      regrouped[regrouped.length - 1] = joined(last, part);
    else regrouped.push(part);
  }
  return regrouped;
}
