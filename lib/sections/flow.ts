import { firstPageOf, lastPageOf, type Block } from "@/lib/document/model";
import { continuesBlock, joinBlocks } from "@/lib/readers/layout/joining";
import {
  captionAmong,
  isDateLine,
  isTableCaption,
  isUnitLine,
  joinCaption,
  saysContinued,
  splitCaption,
} from "@/lib/tables/captions";
import { isValue, typeOfCell } from "@/lib/tables/cells";
import { continueTable } from "@/lib/tables/continuation";
import { mendCutRow } from "@/lib/tables/cut-rows";
import { hasHan } from "@/lib/text/language";
import { parseNumbering } from "./numbering";
import { isTitleLike } from "./titles";

/** In characters. A text with no paragraph ends at all is cut at a page, so that it is not held whole. */
const longestParagraph = 20_000;

/** What sits in the margins of the text. */
export const isMarginal = ({ kind }: Block): boolean => kind === "furniture" || kind === "footnote";

/** The text itself, which runs on around margins and floats. */
export const isFlowing = (block: Block): boolean =>
  !isMarginal(block) && block.kind !== "table" && block.kind !== "figure" && block.kind !== "caption";

/** Whether it comes from text set on a page, whose end may cut it, as in a PDF or an OFD file. */
export const isPrinted = ({ reader, places }: Block): boolean => reader !== "native" || !!places[0]?.box;

/** Moves the start of a page into the paragraph that the page before left open. Both lists are changed. */
export function joinAcrossPages(held: Block[], page: Block[]): void {
  const [last, first] = [held.findLastIndex(isFlowing), page.findIndex(isFlowing)];
  const [before, after] = [held[last], page[first]];
  if (!before || !after || !isPrinted(after) || before.text.length > longestParagraph) return;
  // A line above a table, such as 单位：元 set to the right, reaches the margin without being cut off by it.
  const overFloat = held
    .slice(last + 1)
    .concat(page.slice(0, first))
    .some((block) => !isMarginal(block));
  if (isUnitLine(before.text) || (overFloat && (before.text.length < 20 || parseNumbering(after.text)))) return;
  if (!continuesBlock(before, after)) return;
  held[last] = { ...before, ...joinBlocks(before, after), confidence: Math.min(before.confidence, after.confidence) };
  page.splice(first, 1);
}

/** The few blocks of content before an index, nearest last. */
function contentBefore(blocks: Block[], index: number): Block[] {
  return blocks
    .slice(Math.max(0, index - 16), index)
    .filter((block) => !isMarginal(block))
    .slice(-5);
}

const issuerLine = /^(?:编制|填报)单位 ?[:：]/;
/** Labels with a value, answers to a form, asides and lead-ins. */
const notTitle = /[:：□√☐☑，]|如下|^[（(][^（(]*[)）]$|^(?:无|不?适用|其他说明)$/;

/** A short title above a table, with the date and the units that stand between them. */
function titleAmong(above: Block[]): string | undefined {
  const at = above.findLastIndex(
    ({ text, table }) => table || !(isDateLine(text) || issuerLine.test(text) || isUnitLine(text)),
  );
  const { kind, text = "" } = above[at] ?? {};
  const isShort = text.length > 2 && text.length <= (hasHan(text) ? 30 : 60);
  if (kind !== "paragraph" || !isShort || !isTitleLike(text) || notTitle.test(text) || isValue(typeOfCell(text)))
    return undefined;
  if (above[at - 1]?.table?.caption === text) return undefined;
  const between = above.slice(at + 1).map((block) => block.text);
  const units = between.map((line) => splitCaption(line).units).find(Boolean);
  return joinCaption([text, ...between.filter(isDateLine)].join(" "), units);
}

function captionFor(above: Block[], below: Block | undefined): string | undefined {
  const lines = above.map((block) => (block.kind === "table" || block.text.length > 300 ? "" : block.text));
  // A caption just after another table may be that table's.
  const taken = above.at(-2)?.table?.caption === lines.at(-1);
  const caption = taken ? undefined : captionAmong(lines);
  const title = below?.kind === "caption" && isTableCaption(below.text) ? below.text : undefined;
  return caption ?? title;
}

/** Gives the tables from an index on their captions, and marks those that carry on from the page before. */
export function linkTables(blocks: Block[], from: number): void {
  for (let index = from; index < blocks.length; index++) {
    const block = blocks[index]!;
    if (!block.table || block.table.continues) continue;
    const above = contentBefore(blocks, index);
    const ownsNext = blocks[index + 2]?.kind !== "table";
    const stated = block.table.caption ?? captionFor(above, ownsNext ? blocks[index + 1] : undefined);
    const { title, units } = splitCaption(stated ?? "");
    const found = title && !issuerLine.test(title) ? undefined : titleAmong(above);
    const caption = found ? joinCaption(splitCaption(found).title, units || splitCaption(found).units) : stated;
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
