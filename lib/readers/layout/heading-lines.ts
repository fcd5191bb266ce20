import type { DraftBlock } from "@/lib/document/model";
import { declaredLevel } from "./declared-headings";
import type { PageContext } from "./kinds";
import type { Paragraph } from "./paragraphs";
import type { Line } from "./positioned";

// Lines are joined as prose is. A heading wraps where prose would not, and may stand as close to its text as prose does.

type Part = Paragraph | DraftBlock;

const mostLines = 3;

const textOf = (lines: Line[]) => lines.map(({ text }) => text).join(" ");
const isDeclared = (lines: Line[], { declared }: PageContext) =>
  !!declaredLevel(textOf(lines), { bold: true }, declared);

function cut(paragraph: Paragraph, count: number): Paragraph[] {
  const { lines, look } = paragraph;
  const [head, rest] = [lines.slice(0, count), lines.slice(count)];
  const lookOf = (some: Line[]) => ({ ...look, fontSize: some[0]!.fontSize, bold: some.every(({ bold }) => bold) });
  return [
    { ...paragraph, lines: head, look: { ...lookOf(head), fullLastLine: false }, below: rest[0] },
    { ...paragraph, lines: rest, look: { ...lookOf(rest), centered: false, indented: false }, above: head.at(-1) },
  ];
}

function partFromText(paragraph: Paragraph, context: PageContext): Paragraph[] {
  const { lines } = paragraph;
  if (context.declared.length === 0 || (lines.length <= mostLines && isDeclared(lines, context))) return [paragraph];
  for (let count = 1; count < lines.length && count <= mostLines; count++)
    if (isDeclared(lines.slice(0, count), context)) return cut(paragraph, count);
  return [paragraph];
}

const joined = (first: Paragraph, second: Paragraph): Paragraph => ({
  ...first,
  lines: [...first.lines, ...second.lines],
  look: { ...first.look, bold: first.look.bold && second.look.bold, fullLastLine: second.look.fullLastLine },
  below: second.below,
});

function wraps(first: Paragraph, second: Paragraph, context: PageContext): boolean {
  const lines = [...first.lines, ...second.lines];
  return lines.length <= mostLines && context.declared.length > 0 && isDeclared(lines, context);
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
