import { liveText } from "@/lib/document/live-text";
import { firstPageOf, lastPageOf, type Block } from "@/lib/document/model";
import { continuesBlock, isNoteOn, joinBlocks } from "@/lib/readers/layout/joining";
import {
  captionAmong,
  isDateLine,
  isTableCaption,
  isUnitLine,
  joinCaption,
  qualifiesTable,
  saysContinued,
  splitCaption,
} from "@/lib/tables/captions";
import { isValue, typeOfCell } from "@/lib/tables/cells";
import { continueTable } from "@/lib/tables/continuation";
import { mendCutRow } from "@/lib/tables/cut-rows";
import { hasHan } from "@/lib/text/language";
import { parseNumbering } from "./numbering";
import { isTitleLike, nameOf } from "./titles";

/** In characters. A text with no paragraph ends at all is cut at a page, so that it is not held whole. */
const longestParagraph = 20_000;

/** What sits in the margins of the text. */
export const isMarginal = ({ kind }: Block): boolean => kind === "furniture" || kind === "footnote";

/** The text itself, which runs on around margins and floats. */
export const isFlowing = (block: Block): boolean =>
  !isMarginal(block) && block.kind !== "table" && block.kind !== "figure" && block.kind !== "caption";

/** Whether it comes from text set on a page, whose end may cut it, as in a PDF or an OFD file. */
export const isPrinted = ({ reader, places }: Block): boolean => reader !== "native" || !!places[0]?.box;

/** Type this much smaller than a paragraph's is no part of it. */
const smallPrint = 0.93;

const isText = (block: Block, at: number, all: Block[]) => isFlowing(block) && !isNoteOn(all[at - 1], block);

/** Where a page takes up a paragraph: at its first text, or past the small print of the floats that open it. */
function findSequel(before: Block, page: Block[]): number {
  const first = page.findIndex(isText);
  const size = before.look?.fontSize;
  if (!size || before.reader !== "text-layer" || page.slice(0, Math.max(0, first)).every(isMarginal)) return first;
  const isSmall = ({ kind, look, text }: Block) =>
    kind === "paragraph" && (look?.fontSize ?? size) < smallPrint * size && !/^\p{Ll}{2}/u.test(text);
  const past = page.findIndex((block, at) => isText(block, at, page) && !isSmall(block));
  // What lies among small print may be a chart's label, which is one line with no stop.
  const isProse = ({ places, text }: Block) => places.length > 1 || /[.。]$/.test(text);
  return past <= first || isProse(page[past]!) ? past : -1;
}

/** Moves the start of a page into the paragraph that the page before left open. Both lists are changed. */
export function joinAcrossPages(held: Block[], page: Block[]): void {
  const last = held.findLastIndex(isText);
  const before = held[last];
  const first = before ? findSequel(before, page) : -1;
  const after = page[first];
  if (!before || !after || !isPrinted(after) || before.text.length > longestParagraph) return;
  // A line above a table, such as 单位：元 set to the right, reaches the margin without being cut off by it.
  const overFloat = held
    .slice(last + 1)
    .concat(page.slice(0, first))
    .some((block) => !isMarginal(block));
  if (isUnitLine(before.text) || (overFloat && (before.text.length < 20 || parseNumbering(after.text)))) return;
  // A title such as 参考文献 opens its page, whatever the page before ended in.
  const opensPart = nameOf(after.text) === "part" && !/^\p{Ll}|\.$/u.test(after.text);
  if (opensPart || !continuesBlock(before, after)) return;
  held[last] = { ...before, ...joinBlocks(before, after), confidence: Math.min(before.confidence, after.confidence) };
  page.splice(first, 1);
}

/** The few blocks of content before an index, nearest last. */
function contentBefore(blocks: Block[], index: number): Block[] {
  return blocks
    .slice(Math.max(0, index - 16), index)
    .filter((block) => !isMarginal(block))
    .slice(-6);
}

const longestCaption = 300;
const issuerLine = /^(?:编制|填报)单位 ?[:：]/;
/** Labels with a value, answers to a form, asides and lead-ins. */
const notTitle = /[:：□√☐☑，]|如下|^[（(][^（(]*[)）]$|^(?:无|不?适用|其他说明)$/;

/** Whether a block above a table names it. A heading reaches the facts by itself, so it counts only over a period. */
function isTitleOf({ kind, text }: Block, hasPeriod: boolean): boolean {
  if (kind !== "table" && isTableCaption(text) && text.length <= longestCaption) return true;
  const isShort = text.length > 2 && text.length <= (hasHan(text) ? 30 : 60);
  if (kind === "heading") return hasPeriod;
  return kind === "paragraph" && isShort && isTitleLike(text) && !notTitle.test(text) && !isValue(typeOfCell(text));
}

/** The title above a table, with the period and the units that stand between them. Each may be missing. */
function titleAmong(above: Block[]): string {
  const at = above.findLastIndex(({ text, table }) => table || !qualifiesTable(text) || isTableCaption(text));
  const between = above.slice(at + 1).map((block) => block.text);
  const periods = between.map((line) => splitCaption(line).title).filter(isDateLine);
  const units = between.map((line) => splitCaption(line).units).find(Boolean);
  const block = above[at];
  // A caption just after another table may be that table's.
  const isOwn = block && above[at - 1]?.table?.caption !== block.text && isTitleOf(block, periods.length > 0);
  const named = splitCaption(isOwn ? block.text : "");
  return joinCaption([named.title, ...periods].filter(Boolean).join(" "), units ?? named.units);
}

/** A block as its live words, so that a struck title or unit reaches no fact. */
const withLiveText = (block: Block): Block =>
  block.marks && !block.table ? { ...block, text: liveText(block) } : block;

function captionFor(above: Block[], below: Block | undefined): string | undefined {
  const lines = above.map((block) => (block.kind === "table" || block.text.length > longestCaption ? "" : block.text));
  // A caption just after another table may be that table's.
  const taken = above.at(-2)?.table?.caption === lines.at(-1);
  const caption = taken ? undefined : captionAmong(lines);
  const title = below?.kind === "caption" && isTableCaption(below.text) ? below.text : undefined;
  return caption ?? title;
}

/** Whether a statement of units under a table is that table's: at the foot of a page it may head the next one. */
const endsTable = (line: Block, next: Block | undefined) =>
  /^(?:注|notes?) ?[:：]/i.test(line.text) ||
  (!splitCaption(line.text).title && (!hasHan(line.text) || (!!next && !isMarginal(next))));

/** Gives the tables from an index on their captions, and marks those that carry on from the page before. */
export function linkTables(blocks: Block[], from: number): void {
  for (let index = from; index < blocks.length; index++) {
    const block = blocks[index]!;
    if (!block.table || block.table.continues) continue;
    const above = contentBefore(blocks, index);
    const ownsNext = blocks[index + 2]?.kind !== "table";
    const [live, next] = [above.map(withLiveText), ownsNext ? blocks[index + 1] : undefined];
    const below = next && withLiveText(next);
    const stated = block.table.caption ?? captionFor(live, below);
    const { title, units } = splitCaption(stated ?? "");
    const isTitled = title !== "" && !issuerLine.test(title) && !isDateLine(title);
    const found = splitCaption(isTitled ? "" : titleAmong(live));
    const unitsBelow = below && !below.table && isUnitLine(below.text) && endsTable(below, blocks[index + 2]);
    const added = found.units || (unitsBelow ? splitCaption(below.text).units : "");
    const caption = found.title || (added && !units) ? joinCaption(found.title || title, units || added) : stated;
    const table = caption ? { ...block, table: { ...block.table, caption } } : block;
    const between = above.slice(above.findLastIndex(({ kind }) => kind === "table") + 1);
    const before = above.at(-1 - between.length);
    const unbroken = between.every(({ text }) => text.length < 60 && (saysContinued(text) || isUnitLine(text)));
    const mayContinue = before && unbroken && isPrinted(block) && lastPageOf(before) < firstPageOf(block);
    const part = mayContinue && continueTable(before, table);
    blocks[index] = table;
    if (!part) continue;
    const [mended, rest] = mendCutRow(before, { ...table, ...part });
    blocks[blocks.lastIndexOf(before, index)] = mended;
    if (rest) blocks[index] = rest;
    else blocks.splice(index--, 1);
  }
}
