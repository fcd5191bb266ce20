import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { heightOf, holdsCenter, middleOf, unite, widthOf } from "@/lib/readers/layout/boxes";
import { contentsOf } from "@/lib/readers/pdf/contents-drawing";
import { runDrawing } from "@/lib/readers/pdf/drawing";
import { boxOfSetting } from "@/lib/readers/pdf/glyphs";
import { blockField, blockType, boxAt, type Heap, vectorFlag } from "@/lib/readers/pdf/heap";
import { indexByBand } from "./nearby";
import type { Stretch } from "./stretches";

/** In ems: how far a slanted strike rises, how far it may run past its words, and how far it may miss their middle. */
const [leastRise, mostRise, longestOverhang, farthestFromMiddle] = [0.3, 1.6, 0.8, 0.25];
/** In points. */
const narrowestStrike = 6;
/** A page with more slanted or curved strokes than this holds a drawing, whose lines cross its labels by chance. */
const mostStrokes = 60;

/** Adds the box of a block that strokes a slanted or curved path. */
export function addSlantedStroke(strokes: Box[], heap: Heap, block: number): void {
  const flags = heap.words[block + blockField.vectorFlags]!;
  const isStroke = heap.words[block + blockField.type] === blockType.vector && flags & vectorFlag.stroked;
  if (isStroke && !(flags & vectorFlag.rectangle) && strokes.length <= mostStrokes)
    strokes.push(boxAt(heap, block + blockField.box));
}

function fitsWords(stroke: Box, { glyphs, size }: Stretch): boolean {
  const rise = heightOf(stroke) / size;
  if (rise < leastRise || rise > mostRise) return false;
  const crossed = glyphs.filter((glyph) => holdsCenter(stroke, boxOfSetting(glyph)));
  if (crossed.length < 2) return false;
  const words = crossed.map(boxOfSetting).reduce(unite);
  const overhang = Math.max(words[0] - stroke[0], stroke[2] - words[2]);
  return (
    overhang <= longestOverhang * size && Math.abs(middleOf(stroke) - middleOf(words)) <= farthestFromMiddle * size
  );
}

/** The boxes of the paths that are straight lines and nothing else. A ring around a word has the same box as a strike. */
function findStraightLines(page: mupdf.Page): Box[] {
  const lines: Box[] = [];
  const device = new mupdf.Device({
    strokePath(path, stroke, placing, colors) {
      let [starts, segments] = [0, 0];
      path.walk({ moveTo: () => starts++, lineTo: () => segments++, curveTo: () => (segments = Infinity) });
      if (segments === starts) lines.push(path.getBounds(null as never, placing));
      for (const lent of [path, stroke, colors]) lent.destroy();
    },
  });
  runDrawing(contentsOf(page), device);
  return lines;
}

/** The areas of words that a slanted line or a cross strikes out, as is done to an old price. */
export function findSlantedStrikes(page: mupdf.Page, strokes: Box[], stretches: Stretch[], pageHeight: number): Box[] {
  const long = strokes.filter((stroke) => widthOf(stroke) >= narrowestStrike);
  if (long.length === 0 || strokes.length > mostStrokes) return [];
  const stretchesNear = indexByBand(stretches, pageHeight);
  const fitting = long.filter((stroke) => stretchesNear(stroke).some((stretch) => fitsWords(stroke, stretch)));
  if (fitting.length === 0) return [];
  const lines = findStraightLines(page);
  const isDiagonalOf = (stroke: Box, line: Box) =>
    holdsCenter(stroke, line) && widthOf(line) <= widthOf(stroke) + 1 && heightOf(line) > heightOf(stroke) / 2;
  return fitting.filter((stroke) => lines.some((line) => isDiagonalOf(stroke, line)));
}
