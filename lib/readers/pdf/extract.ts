import type * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { positionedPage } from "./lines";
import { watchDamage } from "./open";
import type { PlacedPicture } from "./placed-pictures";
import { readTaggedHeadings } from "./tags";
import { hidesContent } from "./trust";
import { findUnreadInk } from "./unread-ink";

export interface Extraction {
  positioned: PositionedPage;
  /** mupdf stepped over some of the page's data. */
  damaged: boolean;
  /** Where the page shows text that its layer lacks. */
  unreadInk: Box[];
}

/** The pages that the survey sampled wait here for their turn, for as long as their document is open. */
const sampled = new WeakMap<mupdf.Document, Map<number, Extraction>>();

export function extractPage(page: mupdf.Page, number: number): Extraction {
  const pictures: PlacedPicture[] = [];
  try {
    const { result, damaged } = watchDamage(() => positionedPage(page, number, pictures));
    // A page that is mostly a picture is read whole by OCR, so its ink need not be searched.
    return {
      positioned: { ...result, taggedHeadings: readTaggedHeadings(page) },
      damaged,
      unreadInk: hidesContent(result) ? [] : findUnreadInk(page, result, pictures),
    };
  } finally {
    for (const { image } of pictures) image.destroy();
  }
}

export function keepSample(document: mupdf.Document, extractions: Extraction[]): void {
  sampled.set(document, new Map(extractions.map((extraction) => [extraction.positioned.number, extraction])));
}

export function takeSampled(document: mupdf.Document, number: number): Extraction | undefined {
  const extraction = sampled.get(document)?.get(number);
  sampled.get(document)?.delete(number);
  return extraction;
}
