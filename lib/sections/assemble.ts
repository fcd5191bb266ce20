import { lastPageOf, preambleId, type Block, type PageReading } from "@/lib/document/model";
import { sliceBlock } from "@/lib/document/slice";
import { hasHan } from "@/lib/text/language";
import { noteCover } from "./cover";
import { noEvidence, type HeadingEvidence } from "./heading-evidence";
import { isFlowing, isMarginal, isPrinted, joinAcrossPages, linkTables } from "./flow";
import { lendUnits, unitsInHead } from "./head-units";
import { noPeers, noteTypes } from "./heading-peers";
import { findHeading } from "./headings";
import { addsIdentifier, noteIdentifiers } from "./identifiers";
import { placeHeading, type Outline } from "./levels";
import { parseNumbering } from "./numbering";
import { gapTitle } from "./titles";

/** The state between pages: plain JSON, and small whatever the length of the document. */
export interface Assembly {
  /** The end of the pages so far, which the next page may continue or explain. */
  held: Block[];
  sectionId: string;
  evidence: HeadingEvidence;
  outline: Outline;
  /** The last page that was added. */
  lastPage?: number;
  /** The numbers and dates that the text has given, so that a running head need not. */
  identifiers?: string[];
}

const mostHeld = { blocks: 24, characters: 40_000, pagesOfFigures: 2 };
const mostParts = 400;

export const startAssembly = (): Assembly => ({
  held: [],
  sectionId: preambleId,
  evidence: noEvidence(),
  outline: { open: [] },
});

/** Cuts a paragraph at the line breaks that come before a number, and after a numbered title or an empty line. */
function splitAtNumbers(block: Block): Block[] {
  if (block.kind !== "paragraph" || !block.text.includes("\n")) return [block];
  const cuts = [0];
  let [start, ended] = [0, false];
  for (const line of block.text.split("\n")) {
    const numbering = parseNumbering(line.trimStart());
    if (start > 0 && line.trim() && (numbering || ended) && cuts.length < mostParts) cuts.push(start);
    ended = !line.trim() || (!!numbering && line.length < 30 && !/[，。；,.;]$/.test(line));
    start += line.length + 1;
  }
  if (cuts.length === 1) return [block];
  // Even parts, so that each can be split once more into a heading and its text.
  return cuts.map((cut, at) => ({ ...sliceBlock(block, cut, cuts[at + 1]), id: partId(block.id, at * 2) }));
}

function partId(id: string, step: number): string {
  const [page, index, part = 0] = id.split(".");
  return step === 0 ? id : `${page}.${index}.${Number(part) + step}`;
}

function blocksOf({ number, reader, confidence, blocks }: PageReading): Block[] {
  return blocks.flatMap((draft, index) => {
    const block = { confidence, ...draft, id: `${number}.${index}`, revision: 0, reader, sectionId: preambleId };
    if (draft.kind === "figure" || draft.kind === "table" || draft.kind === "code") return block;
    const trimmed = draft.text.trim();
    if (!trimmed) return [];
    return splitAtNumbers(trimmed.length === draft.text.length ? block : sliceBlock(block, 0));
  });
}

/**
 * A running head joins the text wherever it states units, and the first time that it gives the document's number or
 * date, unless it would part a table.
 */
function marginOrText(assembly: Assembly, index: number, next: Block | undefined): Block {
  const block = assembly.held[index]!;
  if (block.look?.masthead) return { ...block, kind: "paragraph" };
  if (block.kind !== "furniture" || next?.table?.continues) return block;
  if (unitsInHead(block)) return { ...block, kind: "paragraph" };
  const around = () => assembly.held.slice(Math.max(0, index - mostHeld.blocks), index + mostHeld.blocks);
  return addsIdentifier((assembly.identifiers ??= []), block, around) ? { ...block, kind: "paragraph" } : block;
}

/** Decides and lets go the first `count` held blocks. */
function release(assembly: Assembly, count: number): Block[] {
  const { held, evidence, outline } = assembly;
  const released: Block[] = [];
  let [index, ahead] = [0, 0];
  for (; index < count; index++) {
    const block = held[index]!;
    for (ahead = Math.max(ahead, index + 1); held[ahead] && isMarginal(held[ahead]!);) ahead++;
    const { blocks, taken } = isMarginal(block)
      ? { blocks: [marginOrText(assembly, index, held[ahead])] }
      : findHeading(evidence, block, held[ahead], held[ahead + 1]);
    if (taken) blocks.push(...held.slice(index + 1, ahead));
    for (const [at, part] of blocks.entries()) {
      if (part.kind === "heading") {
        part.level = placeHeading(outline, part);
        assembly.sectionId = part.id;
      }
      released.push({ ...part, id: partId(part.id, part.id === block.id ? at : 0), sectionId: assembly.sectionId });
    }
    if (taken) index = ahead + taken - 1;
  }
  assembly.held = held.slice(index);
  return released;
}

/** Where the blocks start that the next page could change: the last paragraph if it is near, or else the last table. */
function openFrom(held: Block[], page: PageReading): number {
  const starts = [held.findLastIndex(isFlowing), held.findLastIndex((block) => !isMarginal(block))];
  const isWorthHolding = (start: number) => {
    if (start < 0 || held.length - start > mostHeld.blocks) return false;
    const reach = held.some(({ kind }, at) => at >= start && kind === "table") ? 1 : mostHeld.pagesOfFigures + 1;
    if (lastPageOf(held[start]!) < page.number - reach) return false;
    const characters = held.slice(start).reduce((sum, { text }) => sum + text.length, 0);
    return characters < (isPrinted(held[start]!) ? mostHeld.characters : 200);
  };
  return starts.find(isWorthHolding) ?? held.length;
}

/** A heading that closes the open sections when several pages are missing, since any of them may have ended there. */
function closeAtGap(assembly: Assembly, { number, reader, confidence }: PageReading, blocks: Block[]): Block[] {
  if (number - (assembly.lastPage ?? number) <= 2) return [];
  const released = skipPage(assembly);
  const first = blocks.find((block) => !isMarginal(block));
  const opensAfresh = reader === "native" && first?.kind === "heading" && first.level === 1;
  if (assembly.sectionId === preambleId || opensAfresh) return released;
  const text = gapTitle(
    number,
    first ? blocks.some((block) => hasHan(block.text)) : !!assembly.outline.open[0]?.chinese,
  );
  // The page before has no blocks, so its first id is free and sorts in the right place.
  const id = `${number - 1}.0`;
  const places = [{ start: 0, end: text.length, page: number }];
  const heading: Block = { kind: "heading", text, places, id, sectionId: id, revision: 0, reader, confidence };
  assembly.sectionId = id;
  return [...released, { ...heading, level: placeHeading(assembly.outline, heading) }];
}

/** Takes the next page, and returns the blocks that nothing later can change. */
export function addPage(assembly: Assembly, page: PageReading): Block[] {
  const blocks = blocksOf(page);
  const closed = closeAtGap(assembly, page, blocks);
  if (assembly.lastPage === undefined) noteIdentifiers((assembly.identifiers ??= []), blocks);
  assembly.lastPage = page.number;
  noteCover((assembly.evidence.cover ??= { pages: [] }), page.number, blocks);
  noteTypes((assembly.evidence.peers ??= noPeers()), blocks);
  const from = assembly.held.length;
  joinAcrossPages(assembly.held, blocks);
  assembly.held = assembly.held.concat(blocks);
  linkTables(assembly.held, from);
  lendUnits(assembly.held, from);
  return closed.concat(release(assembly, openFrom(assembly.held, page)));
}

export const endAssembly = (assembly: Assembly): Block[] => release(assembly, assembly.held.length);

/** Steps over a page that could not be read. Nothing is joined across the gap. */
export function skipPage(assembly: Assembly): Block[] {
  const released = endAssembly(assembly);
  assembly.evidence.items = {};
  assembly.evidence.quoting = false;
  return released;
}
