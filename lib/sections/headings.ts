import { firstPageOf, type Block } from "@/lib/document/model";
import { concatBlocks, sliceBlock } from "@/lib/document/slice";
import { hasHan } from "@/lib/text/language";
import { hasLeader, isPagedEntry, takeEntry } from "./contents";
import { observe, standsOut, type HeadingEvidence } from "./heading-evidence";
import { echoesHeading, noteEntry, noteHeading, weighAmongPeers } from "./heading-peers";
import { numberedHeadingLength } from "./numbered";
import { type Family, type Numbering, parseNumbering } from "./numbering";
import { isReference } from "./references";
import { isTitleLike, keyOf, nameOf, tidyTitle } from "./titles";
import { unnumberedHeadingLength } from "./unnumbered";

const mayHead = ({ kind, bullet }: Block) => kind === "heading" || kind === "paragraph" || (kind === "list" && !bullet);

function recast({ level, bullet, ...block }: Block, kind: Block["kind"]): Block {
  const keepsLevel = kind === "heading" && block.kind === "heading";
  return { ...block, kind, ...(keepsLevel && { level }) };
}

const listForms = new Set<Family>(["decimal", "comma", "bracket", "halfBracket"]);
const labels = new Set<Family>(["book", "chapter", "attachment"]);

/** Whether the next block is the rest of a heading: the title under a bare 第一章 or 3.1, or a title's second line. */
function isRestOf(evidence: HeadingEvidence, heading: Block, numbering: Numbering | undefined, next: Block): boolean {
  // Word lists a title in the outline once for each line that its author ended by hand.
  const listedTwice = heading.reader !== "native" && !!heading.look?.declared && heading.level === next.level;
  // A PDF's outline has the title, and leaves out the "Chapter 3" that is printed above it.
  const labelsNext =
    heading.reader !== "native" && !heading.look?.declared && numbering?.length === heading.text.length;
  if (!mayHead(next) || firstPageOf(next) !== firstPageOf(heading)) return false;
  if (next.look?.declared && !listedTwice && !(labelsNext && labels.has(numbering.family))) return false;
  if (parseNumbering(next.text) || nameOf(heading.text)) return false;
  const [look, nextLook] = [heading.look, next.look];
  const alike = look?.fontSize === nextLook?.fontSize && look?.bold === nextLook?.bold && heading.kind === next.kind;
  const bothHeadings = alike && next.kind === "heading";
  if (bothHeadings && look?.fullLastLine && /^\p{Ll}/u.test(next.text)) return true;
  if (heading.id === evidence.cover?.title?.id) return alike && isTitleLike(next.text) && !/[:：]/.test(next.text);
  if (!isTitleLike(next.text) || (/[:：]/.test(next.text) && !bothHeadings)) return false;
  if (numbering?.length === heading.text.length)
    return numbering.family !== "article" || standsOut(evidence, next) || evidence.articleTitles > 0;
  if (numbering?.family === "attachment" && !listedTwice)
    return /[(（].{3,5}[)）]$/.test(heading.text) && !!next.look?.centered;
  return (
    alike &&
    !!look?.centered &&
    !!nextLook?.centered &&
    (!look.declared || listedTwice) &&
    (nameOf(next.text) ?? "matter") === "matter" &&
    !/^[(（]/.test(next.text) &&
    heading.text.length > 7
  );
}

/** A chapter's heading that comes again within the chapter is a running head that the page's reader let through. */
function repeatsChapter(evidence: HeadingEvidence, { text, reader }: Block, { family, length }: Numbering): boolean {
  if (family === "book" || family === "division" || family === "attachment") delete evidence.chapter;
  if (family !== "chapter" || reader === "native" || text.length > 80) return false;
  const [before, key] = [evidence.chapter, keyOf(text)];
  evidence.chapter = key;
  return key === before && length < text.length;
}

/** In points. */
const headDepth = 85;

/** Whether a block opens its page, as high up as a running head stands. */
const isAboveText = ({ before }: HeadingEvidence, block: Block) =>
  block.reader !== "native" &&
  (block.places[0]?.box?.[3] ?? Infinity) < headDepth &&
  before?.page !== firstPageOf(block) &&
  !block.look?.bold;

function headingLength(
  evidence: HeadingEvidence,
  block: Block,
  numbering: Numbering | undefined,
  next?: Block,
): number {
  const { cover } = evidence;
  if (cover?.pages.includes(firstPageOf(block)) && !block.look?.declared)
    return block.id === cover.title?.id ? block.text.length : 0;
  const length = numbering
    ? numberedHeadingLength(evidence, block, numbering, next)
    : unnumberedHeadingLength(evidence, block, next);
  // What follows a list of references may have a heading with a number or a year, but that stands out.
  const isListed =
    !!evidence.inReferences && !standsOut(evidence, block) && (!numbering || listForms.has(numbering.family));
  return length > 0 && !block.look?.declared && isReference(block.text, isListed) ? 0 : length;
}

interface Decision {
  blocks: Block[];
  /** How many of the following blocks became part of them. */
  taken?: number;
}

const joinLines = (first: Block, second: Block): Block =>
  concatBlocks(first, hasHan(first.text.slice(-1) + second.text.charAt(0)) ? "" : " ", second);

function decide(evidence: HeadingEvidence, read: Block, next?: Block, third?: Block): Decision {
  if (evidence.contents && (mayHead(read) || read.kind === "list" || read.kind === "contents")) {
    if (takeEntry(evidence.contents, read, next)) return { blocks: [recast(read, "contents")] };
    delete evidence.contents;
  }
  if (!mayHead(read)) return { blocks: [read] };
  if (hasLeader(read.text) || isPagedEntry(read, evidence.before?.kind, next, third))
    return { blocks: [recast(read, "contents")] };
  if (evidence.peers && isAboveText(evidence, read) && echoesHeading(evidence.peers, read))
    return { blocks: [recast(read, "furniture")] };
  const block = evidence.peers ? weighAmongPeers(evidence.peers, read) : read;
  const numbering = parseNumbering(block.text);
  if (numbering && repeatsChapter(evidence, block, numbering)) return { blocks: [recast(block, "furniture")] };
  const length = headingLength(evidence, block, numbering, next);
  if (length === 0) return { blocks: [block.kind === "heading" ? recast(block, "paragraph") : block] };

  evidence.inArticle = numbering?.family === "article";
  if (nameOf(block.text) === "contents")
    evidence.contents = { opening: [], paged: false, titleSize: block.look?.fontSize };
  if (block.text.slice(length).trim()) {
    const { bold: _bold, declared: _declared, ...look } = block.look ?? {};
    const rest = { ...recast(sliceBlock(block, length), "paragraph"), ...(block.look && { look }) };
    return { blocks: [recast(sliceBlock(block, 0, length), "heading"), rest] };
  }
  if (!next || !isRestOf(evidence, block, numbering, next)) return { blocks: [recast(block, "heading")] };
  const isLabel = numbering?.length === length;
  const wraps = isLabel && third && next.kind === "heading" && isRestOf(evidence, next, undefined, third);
  const joined = isLabel ? concatBlocks(block, " ", wraps ? joinLines(next, third) : next) : joinLines(block, next);
  // A title says how important its chapter is, and the label over it may be in any size.
  if (isLabel && (next.look?.fontSize ?? 0) > (block.look?.fontSize ?? Infinity)) joined.look = next.look;
  const listed = next.look?.declared && { kind: next.kind, level: next.level, look: next.look };
  return { blocks: [recast({ ...joined, ...listed }, "heading")], taken: wraps ? 2 : 1 };
}

/** A heading is bold as a whole, if at all. */
function withoutBold({ marks = [], ...heading }: Block): Block {
  const kept = marks.filter((mark) => mark.type !== "strong");
  return kept.length > 0 ? { ...heading, marks: kept } : heading;
}

/** What a block turns out to be: itself, a line of contents, a heading, or a heading and its paragraph. */
export function findHeading(evidence: HeadingEvidence, block: Block, next?: Block, third?: Block): Decision {
  const { blocks, taken } = decide(evidence, block, next, third);
  for (const decided of blocks) observe(evidence, decided);
  if (evidence.peers && blocks[0]!.kind === "contents") noteEntry(evidence.peers, blocks[0]!);
  if (evidence.peers && blocks[0]!.kind === "heading") noteHeading(evidence.peers, blocks[0]!);
  return { blocks: blocks.map((part) => (part.kind === "heading" ? withoutBold(tidyTitle(part)) : part)), taken };
}
