import type * as mupdf from "mupdf";
import type { DraftBlock, PageReading } from "@/lib/document/model";
import { layoutPage } from "@/lib/readers/layout/page";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { withPicturesNoted } from "@/lib/readers/layout/unread-pictures";
import { partlyDamaged } from "./errors";
import { type Extraction, extractPage } from "./extract";
import type { Survey } from "./survey";
import { judgeTextLayer, type Trust } from "./trust";
import { soundShareOf } from "./trust-garbling";
import { hasUnread, markUnread, withGapsShown } from "./unread-text";

/** About how many segments the outline of a letter has. */
const segmentsPerDrawing = 20;
/** A layer with less sound text than this has only digits and stops left, which are not worth keeping. */
const leastSoundShare = 0.15;

/** These give no facts, so an unread sign in one is marked but does not send the page to OCR. */
const asides = new Set<DraftBlock["kind"]>(["formula", "figure", "furniture"]);

/** An unread sign that stands by itself is an ornament or a piece of a brace. */
const lacksWords = (block: DraftBlock) =>
  hasUnread(block) && !asides.has(block.kind) && /[\p{L}\d]|\ufffd{3}/u.test(block.text);

/** Lays out a layer that is trusted as far as `trust` says. */
export function layOutLayer(extraction: Extraction, survey: Survey, trust: Trust): PageReading {
  const { positioned, damaged, unreadInk } = extraction;
  const laidOut = trust.need
    ? { blocks: [], need: trust.need, warnings: [] }
    : layoutPage({ ...positioned, lines: withGapsShown(positioned.lines, unreadInk) }, survey);
  const hasGaps = unreadInk.length > 0 || laidOut.blocks.some(lacksWords);
  const need = trust.need ?? (hasGaps ? "unread" : laidOut.need);
  const reading: PageReading = {
    number: positioned.number,
    reader: "text-layer",
    size: { width: positioned.width, height: positioned.height },
    blocks: laidOut.blocks.map(markUnread),
    confidence: Math.min(trust.confidence, damaged ? 0.4 : 1),
    warnings: [...(damaged ? [partlyDamaged()] : []), ...laidOut.warnings],
    ...(need && { need }),
  };
  return trust.need ? reading : withPicturesNoted(reading, positioned, survey.templateArt);
}

export function toReading(extraction: Extraction, survey: Survey): PageReading {
  const { positioned } = extraction;
  const trust = judgeTextLayer(positioned, () => segmentsPerDrawing * (positioned.drawings?.length ?? 0));
  return layOutLayer(extraction, survey, trust);
}

/** What is good in a layer that needs OCR and cannot have it. It has no blocks when nothing is. */
export function salvageLayer(extraction: Extraction, survey: Survey): PageReading {
  const reading = toReading(extraction, survey);
  const confidence = reading.need === "garbled" ? soundShareOf(extraction.positioned.lines.map(({ text }) => text)) : 0;
  return confidence < leastSoundShare ? reading : layOutLayer(extraction, survey, { confidence });
}

/** A page as its text layer gives it, with the lines that the reading was made from. */
export function readPage(
  source: mupdf.Page,
  number: number,
  survey: Survey,
): { reading: PageReading; positioned: PositionedPage } {
  const extraction = extractPage(source, number);
  return { reading: toReading(extraction, survey), positioned: extraction.positioned };
}
