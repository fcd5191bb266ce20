import type * as mupdf from "mupdf";
import type { PageReading } from "@/lib/document/model";
import { layoutPage } from "@/lib/readers/layout/page";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { partlyDamaged } from "./errors";
import { positionedPage } from "./lines";
import { watchDamage } from "./open";
import type { Survey } from "./survey";
import { judgeTextLayer } from "./trust";

/** About how many segments the outline of a letter has. */
const segmentsPerDrawing = 20;

/** A page as its text layer gives it, with the lines that the reading was made from. */
export function readPage(
  source: mupdf.Page,
  number: number,
  survey: Survey,
): { reading: PageReading; positioned: PositionedPage } {
  const { result: positioned, damaged } = watchDamage(() => positionedPage(source, number));
  const trust = judgeTextLayer(positioned, () => segmentsPerDrawing * (positioned.drawings?.length ?? 0));
  const { blocks, need } = trust.need ? { blocks: [], need: trust.need } : layoutPage(positioned, survey);
  const reading: PageReading = {
    number,
    reader: "text-layer",
    size: { width: positioned.width, height: positioned.height },
    blocks,
    confidence: Math.min(trust.confidence, damaged ? 0.4 : need ? 0.75 : 1),
    warnings: damaged ? [partlyDamaged()] : [],
    ...(need && { need }),
  };
  return { reading, positioned };
}
