import type { Box } from "@/lib/document/model";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";
import { copyGlyph, type Glyph, level } from "./glyphs";

/** A page with more such strokes has dashed lines. */
const mostStrokes = 200;
const underscore = "_".charCodeAt(0);

const isShortStroke = (rule: Box) => heightOf(rule) < 1 && widthOf(rule) < 10;

/** TeX's text fonts have no underscore, so it draws a short rule in the gap between two letters. */
export function restoreUnderscores(glyphs: Glyph[], rules: Box[]): void {
  const strokes = rules.filter(isShortStroke);
  if (strokes.length === 0 || strokes.length > mostStrokes) return;
  for (let at = glyphs.length - 1; at > 0; at--) {
    const before = glyphs[at - 1]!;
    const { start, baseline, size, direction, spaces } = glyphs[at]!;
    const gap = (start - before.end) / size;
    if (gap < 0.25 || gap > 0.6 || spaces || direction !== level || Math.abs(before.baseline - baseline) > 0.1)
      continue;
    const fillsGap = (rule: Box) =>
      rule[0] > before.end - 0.5 && rule[2] < start + 0.5 && Math.abs(rule[3] - baseline) < 0.12 * size;
    if (strokes.some(fillsGap))
      glyphs.splice(at, 0, copyGlyph(before, { code: underscore, start: before.end, end: start, spaces: 0 }));
  }
}
