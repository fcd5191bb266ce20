import type { Box, DraftBlock, Look } from "@/lib/document/model";
import { boundsOf, widthOf } from "./boxes";
import { carriesOn, isCentered, leastIndent } from "./breaks";
import { findEntryEnds } from "./contents";
import { closeStretched } from "./justified";
import type { PageContext } from "./kinds";
import type { Item, Line } from "./positioned";
import { makesOwnEdge } from "./short-lines";

export interface Paragraph {
  lines: Line[];
  look: Look;
  /** It is an entry of a table of contents. */
  listed?: boolean;
  /** The bounds of its column, and its neighbours there. */
  column: Box;
  above?: Item;
  below?: Item;
}

interface Setting {
  /** The usual space between lines, in ems. */
  gap: number;
  context: PageContext;
  /** Given when the page has one column. */
  pageWidth?: number;
}

/** No real page has so many, and joining them takes time in proportion to their square. */
const mostLines = 500;
/** In ems. */
const narrowestFullLine = 7;

/** The commonest small gap between lines, in ems. Paragraph gaps are larger, so a low quantile finds it. */
export function usualGap(columns: Item[][]): number {
  const gaps = columns.flatMap((column) =>
    column.flatMap((item, index) => {
      const next = column[index + 1];
      const long = "text" in item && widthOf(item.box) > 12 * item.fontSize;
      return long && next && "text" in next ? [(next.box[1] - item.box[3]) / item.fontSize] : [];
    }),
  );
  gaps.sort((a, b) => a - b);
  return gaps.length < 3
    ? Math.min(gaps[0] ?? 0.5, 0.9)
    : Math.min(1.8, Math.max(0.1, gaps[Math.floor(gaps.length * 0.35)]!));
}

/** The width of what could not have been broken off the start of a line. */
function firstWordWidth(line: Line | undefined, em: number): number {
  const word = line && /^(?:[“‘]?[!-\u2000]+)?/.exec(line.text)![0];
  return !line ? 3 * em : word ? ((word.length + 2) * widthOf(line.box)) / line.text.length + em : 2.1 * em;
}

/** Where lines end here: an abstract or a quotation has a right edge of its own. */
function rightEdge(lines: Line[], index: number, column: Box): number {
  const { box, fontSize } = lines[index]!;
  const near = lines.slice(Math.max(0, index - 2), index + 3);
  const flush = near.filter((line) => Math.abs(line.box[2] - box[2]) < 0.15 * fontSize).length;
  return flush >= 3 && widthOf(box) > Math.max(18 * fontSize, 0.6 * widthOf(column)) ? box[2] : column[2];
}

function split(lines: Line[], column: Box, { gap, context }: Setting): Paragraph[] {
  const entryEnds = findEntryEnds(lines);
  const room = lines.map(
    ({ box, fontSize }, index) =>
      (rightEdge(lines, index, column) - box[2] - firstWordWidth(lines[index + 1], fontSize)) / fontSize,
  );
  const full = lines.map(({ box, fontSize }, index) => room[index]! < 0 && widthOf(box) > narrowestFullLine * fontSize);
  const stretch = { lines, room, column, gap, context };
  const paragraphs: Paragraph[] = [];
  for (const [index, printed] of lines.entries()) {
    const line = full[index] || printed.text.length > 10 ? closeStretched(printed) : printed;
    let open = paragraphs.at(-1);
    if (open && !open.listed && open.lines.length < mostLines && carriesOn(stretch, index - open.lines.length, index))
      open.lines.push(line);
    else {
      const look = {
        fontSize: line.fontSize,
        bold: true,
        centered: isCentered(line, column),
        indented: line.box[0] - column[0] > leastIndent * line.fontSize,
      };
      paragraphs.push((open = { lines: [line], look, column, above: lines[index - 1] }));
    }
    if (open.lines.length === 2) open.look.indented = open.lines[0]!.box[0] - line.box[0] > leastIndent * line.fontSize;
    open.below = lines[index + 1];
    open.listed = entryEnds.has(printed);
    open.look.bold &&= Boolean(line.bold);
    open.look.fullLastLine = full[index] && !line.tabbed && !(lines.length > 1 && makesOwnEdge(stretch, index));
  }
  return paragraphs;
}

/** A column's lines as paragraphs, with its finished blocks left in their places. */
export function findParagraphs(column: Item[], setting: Setting): (Paragraph | DraftBlock)[] {
  const { pageWidth } = setting;
  const lines = column.filter((item) => "text" in item);
  const bounds = boundsOf(lines.length > 0 ? lines : column);
  // A page of short lines does not show its right margin, which then mirrors the left one.
  if (pageWidth && lines.filter(({ box }) => box[2] > bounds[2] - 12).length < 3) {
    bounds[2] = Math.max(bounds[2], Math.min(pageWidth - bounds[0], 0.8 * pageWidth));
  }
  const stretches: (Line[] | Exclude<Item, Line>)[] = [];
  for (const item of column) {
    const last = stretches.at(-1);
    if (!("text" in item)) stretches.push(item);
    else if (Array.isArray(last)) last.push(item);
    else stretches.push([item]);
  }
  return stretches.flatMap<Paragraph | DraftBlock>((stretch, at) => {
    if (!Array.isArray(stretch)) return stretch.block;
    const paragraphs = split(stretch, bounds, setting);
    // What parts two stretches of lines is always a block.
    paragraphs[0]!.above = stretches[at - 1] as Item | undefined;
    paragraphs.at(-1)!.below = stretches[at + 1] as Item | undefined;
    return paragraphs;
  });
}
