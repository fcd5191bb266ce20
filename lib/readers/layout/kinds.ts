import { isVoidMark } from "@/lib/document/live-text";
import type { BlockKind, Box, DraftBlock } from "@/lib/document/model";
import type { Spelling } from "@/lib/text/hyphens";
import { boundsOf } from "./boxes";
import { declaredLevel, type KeyedHeading } from "./declared-headings";
import type { Judges } from "./fitted/judges";
import { opensFootnote } from "./footnotes";
import { faintOdds, headingOdds, levelBySize, lookOfHeading } from "./heading-verdict";
import { bullet, extendBlock, itemNumber, type Joint } from "./joining";
import type { Paragraph } from "./paragraphs";
import type { Line, PositionedPage } from "./positioned";
import type { DocumentStyle, TypeUse } from "./style";

export interface PageContext extends DocumentStyle {
  number: number;
  height: number;
  bodySize: number;
  bodyFont?: string;
  bodyColor?: number;
  page: PositionedPage;
  judges: Judges;
  pageTypes: Map<string, TypeUse>;
  /** The page's headings, as far as the file names them. */
  declared: KeyedHeading[];
  typewritten: boolean;
  spelling: Spelling;
  /** The short rules that could stand above footnotes. */
  separators(): Box[];
}

export const caption =
  /^(?:(?:Fig(?:ure|\.)?|Table|TABLE|FIG(?:URE|\.)?)\s*[A-Z]?[\dIVX]+(?:[.-]\d+)*[a-h]?(?:[.:]|\s+[A-Z]|$)|(?:图表?|表)\s*[A-Z]?\.?\d+(?:[.-]\d+)*(?:[\s：:]|[.．] ))/;

/** With no space after its number, only its place tells it from a sentence such as 图3中… */
const closeCaption = /^[图表] ?[A-Z]?\d+(?:[.-]\d+)*\p{sc=Han}[^。；]{1,40}$/u;

const toTenths = (value: number) => Math.round(value * 10) / 10;

export function lineBlock(line: Line, kind: BlockKind, page: number): DraftBlock {
  const box: Box = [toTenths(line.box[0]), toTenths(line.box[1]), toTenths(line.box[2]), toTenths(line.box[3])];
  const block: DraftBlock = { kind, text: line.text, places: [{ start: 0, end: line.text.length, page, box }] };
  const marks = kind === "paragraph" || kind === "list" ? line.marks : line.marks?.filter(isVoidMark);
  if (marks?.length) block.marks = marks.map((mark) => ({ ...mark }));
  return block;
}

export function linesBlock(lines: Line[], kind: BlockKind, page: number, joint?: Joint): DraftBlock {
  const block = lineBlock(lines[0]!, kind, page);
  for (const line of lines.slice(1)) extendBlock(block, lineBlock(line, kind, page), joint);
  return block;
}

export const withPrefix = (prefix: string, line: Line): Line => ({
  ...line,
  text: prefix + line.text,
  marks: line.marks?.map((mark) => ({ ...mark, start: mark.start + prefix.length, end: mark.end + prefix.length })),
});

function codeBlock(lines: Line[], page: number): DraftBlock {
  const left = boundsOf(lines)[0];
  const indent = (line: Line) => " ".repeat(Math.min(80, Math.round((line.box[0] - left) / (0.6 * line.fontSize))));
  return linesBlock(
    lines.map((line) => withPrefix(indent(line), line)),
    "code",
    page,
    { glue: "\n" },
  );
}

function withoutBullet(line: Line): Line {
  const cut = bullet.exec(line.text)![0].length;
  const marks = line.marks
    ?.filter(({ end }) => end > cut)
    .map((mark) => ({ ...mark, start: Math.max(0, mark.start - cut), end: mark.end - cut }));
  return { ...line, text: line.text.slice(cut), marks };
}

function isFormula({ lines, look }: Paragraph, text: string): boolean {
  const math = lines.reduce((sum, line) => sum + (line.mathCharacters ?? 0), 0);
  if (math === 0 || !(look.indented || look.centered)) return false;
  const words = text.match(/[a-z]{4,}|\p{sc=Han}{2}/gu)?.length ?? 0;
  return math > (words < 3 ? 0.2 : 0.55) * text.length;
}

/** Decides what a paragraph is, and writes it as a block. */
export function toBlock(paragraph: Paragraph, context: PageContext): DraftBlock {
  const { lines, look } = paragraph;
  const first = lines[0]!;
  const plain = linesBlock(lines, "paragraph", context.number, context);
  plain.look = look;
  const { text, places } = plain;
  const marks = plain.marks?.filter(isVoidMark);
  const as = (kind: BlockKind) => ({ kind, text, places, look, ...(marks?.length && { marks }) });
  if (paragraph.listed) return as("contents");
  const short = lines.length <= 3 && text.length <= 200;
  const declared = declaredLevel(text, lines.length, context.declared, look);
  if (declared) return { ...as("heading"), level: declared, look: { ...lookOfHeading(paragraph), declared: true } };
  if (!look.bold && first.fontSize < 1.1 * context.bodySize && opensFootnote(first, context)) return as("footnote");
  // A manual heads a section with the name of a file or a command, in large code type.
  const isNumbered =
    lines.length === 1 && /^[\dA-Z]\d?(?:\.\d{1,2})+ \D/.test(text) && first.fontSize >= context.bodySize;
  const isNamed =
    short && (isNumbered || (first.fontSize > 1.25 * context.bodySize && (look.bold || /^\d[\d.]* /.test(text))));
  if (lines.every((line) => line.monospaced) && !context.typewritten && !isNamed)
    return codeBlock(lines, context.number);
  if (caption.test(text) || (look.centered && closeCaption.test(text))) return as("caption");
  // A star that the page also sets after a value opens a note on it, and is no bullet.
  const isStarredNote = first.text.startsWith("*") && context.page.lines.some((line) => /[^\s*]\*/.test(line.text));
  if (bullet.test(first.text) && !isStarredNote)
    return {
      ...linesBlock(lines.with(0, withoutBullet(first)), "list", context.number, context),
      look,
      level: 1,
      bullet: true,
    };
  if (isFormula(paragraph, text)) return as("formula");
  const odds = headingOdds(paragraph, text, context);
  if (odds > faintOdds) plain.look = { ...lookOfHeading(paragraph), odds };
  if (odds > 0) return { ...as("heading"), level: levelBySize(first, context), look: plain.look };

  // Chinese item numbers may be headings, which only their sequence can tell.
  if (itemNumber.test(text) && !/\p{sc=Han}/u.test(text.slice(0, 12))) return { ...plain, kind: "list", level: 1 };
  return plain;
}

/** List items that start further right than the one before are nested in it. */
export function nestLists(blocks: DraftBlock[]): void {
  let margins: number[] = [];
  for (const block of blocks) {
    if (block.kind !== "list") {
      if (block.kind !== "code") margins = [];
      continue;
    }
    const left = block.places[0]!.box![0];
    margins = [...margins.filter((margin) => margin < left - 8 && margin > left - 120), left];
    block.level = margins.length;
  }
}
