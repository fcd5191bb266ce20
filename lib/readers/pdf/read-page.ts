import type * as mupdf from "mupdf";
import type { PageReading } from "@/lib/document/model";
import { layoutPage } from "@/lib/readers/layout/page";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { partlyDamaged } from "./errors";
import { type Extraction, extractPage } from "./extract";
import type { Survey } from "./survey";
import { judgeTextLayer } from "./trust";

/** About how many segments the outline of a letter has. */
const segmentsPerDrawing = 20;

export function toReading({ positioned, damaged }: Extraction, survey: Survey): PageReading {
  const trust = judgeTextLayer(positioned, () => segmentsPerDrawing * (positioned.drawings?.length ?? 0));
  const { blocks, need } = trust.need ? { blocks: [], need: trust.need } : layoutPage(positioned, survey);
  return {
    number: positioned.number,
    reader: "text-layer",
    size: { width: positioned.width, height: positioned.height },
    blocks,
    confidence: Math.min(trust.confidence, damaged ? 0.4 : need ? 0.75 : 1),
    warnings: damaged ? [partlyDamaged()] : [],
    ...(need && { need }),
  };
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
