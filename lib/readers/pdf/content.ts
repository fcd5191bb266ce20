import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { heightOf } from "@/lib/readers/layout/boxes";
import { sizeBitmapFonts } from "./bitmap-fonts";
import { contentsOf } from "./contents-drawing";
import { readGlyphs } from "./glyphs";
import { addGraphic, type Graphics } from "./graphics";
import { blockField, blockType, follow, type Heap, lineField, pageField, viewHeap } from "./heap";
import { restoreFounderLetters } from "./miscoded-han";
import { correctOverstatedSizes } from "./overstated-sizes";
import { addPicture, type PlacedPicture } from "./placed-pictures";
import { foldClusters } from "./right-to-left";
import { addPaint, mayHaveClearGroup, type Paint, readAnnotations } from "./seen/paints";
import { proveUnseen } from "./seen/proof";
import { seenGlyphs } from "./seen/seen-glyphs";
import { addSlantedStroke, findSlantedStrikes } from "./seen/slanted-strikes";
import type { Witness } from "./seen/unseen";
import { markStrokedBold, mayHaveStrokedBold } from "./stroked-bold";

const witnessOf = (page: mupdf.Page, bounds: Box, strokes: Box[]): Witness => ({
  annotations: readAnnotations(page),
  doubtsAll: mayHaveClearGroup(page),
  proveUnseen: (glyphs, doubtful, mayBeCovered) => proveUnseen(page, glyphs, doubtful, mayBeCovered),
  findSlantedStrikes: (stretches) => findSlantedStrikes(page, strokes, stretches, heightOf(bounds)),
});

function readBlocks(heap: Heap, page: number, bounds: Box, pictures?: PlacedPicture[]) {
  const graphics: Graphics = { images: [], rules: [], fills: [], drawings: [] };
  const paints: Paint[] = [];
  const strokes: Box[] = [];
  const sourceLines: Parameters<typeof readGlyphs>[1] = [];
  for (let block = follow(heap, page + pageField.firstBlock); block; block = follow(heap, block + blockField.next)) {
    if (heap.words[block + blockField.type] !== blockType.text) {
      addGraphic(graphics, heap, block, bounds);
      addPaint(paints, heap, block);
      addSlantedStroke(strokes, heap, block);
      if (pictures) addPicture(pictures, heap, block);
    } else
      for (let line = follow(heap, block + blockField.firstLine); line; line = follow(heap, line + lineField.next))
        sourceLines.push({ line, order: paints.length });
  }
  return { graphics, paints, strokes, glyphs: readGlyphs(heap, sourceLines) };
}

/** The glyphs that a page shows, and its graphics. The glyphs are valid until the next call. Its pictures are added to `pictures`. */
export function readContent(page: mupdf.Page, bounds: Box, pictures?: PlacedPicture[]) {
  let text: mupdf.StructuredText | undefined;
  // Colours only tell ink from a watermark here, so they are spared the cost of colour management.
  mupdf.disableICC();
  try {
    const drawing = mayHaveStrokedBold(page) ? contentsOf(page) : undefined;
    text = (drawing ?? page).toStructuredText(
      "preserve-images,preserve-whitespace,vectors,use-cid-for-unknown-unicode",
    );
    const { graphics, paints, strokes, glyphs } = readBlocks(viewHeap(), text.pointer >>> 2, bounds, pictures);
    sizeBitmapFonts(glyphs);
    restoreFounderLetters(glyphs);
    correctOverstatedSizes(glyphs);
    if (drawing) markStrokedBold(glyphs, drawing);
    return { graphics, glyphs: seenGlyphs(witnessOf(page, bounds, strokes), bounds, foldClusters(glyphs), paints) };
  } finally {
    text?.destroy();
    mupdf.enableICC();
  }
}
