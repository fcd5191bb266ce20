import { isHan } from "./characters";
import type { Face } from "./fonts";
import type { Glyph } from "./glyphs";

/** As shares of a character's width. A shorter step overprints for bold, and a longer one is only tight setting. */
const overlappingStep = { least: 0.3, most: 0.7 };
/** Of a font's pairs of neighbouring Han characters, so many must overlap. */
const leastOverlapping = 0.6;
/** Justified lines stretch their steps, so a low quantile is the true one. */
const unstretchedQuantile = 0.2;

/** The step from the glyph before, as a share of that one's width, if both are Han characters of one font on one line. */
function stepTo(glyphs: Glyph[], index: number): number {
  const before = glyphs[index - 1]!;
  const glyph = glyphs[index]!;
  const isPair =
    isHan(glyph.code) && isHan(before.code) && glyph.face === before.face && glyph.baseline === before.baseline;
  return isPair ? (glyph.start - before.start) / (before.end - before.start) : NaN;
}

const overlaps = (step: number) => step > overlappingStep.least && step < overlappingStep.most;

/**
 * Some of Founder's fonts draw in half of their em, and are set at twice the size to make up for it. Han characters
 * never overlap, so their steps give the size that is seen.
 */
export function correctOverstatedSizes(glyphs: Glyph[]): void {
  const suspects = new Set<Face>();
  for (let index = 1; index < glyphs.length; index++)
    if (overlaps(stepTo(glyphs, index))) suspects.add(glyphs[index]!.face);
  for (const face of suspects) {
    const steps = glyphs
      .map((glyph, index) => (index > 0 && glyph.face === face ? stepTo(glyphs, index) : NaN))
      .filter((step) => step > overlappingStep.least);
    if (steps.filter(overlaps).length < leastOverlapping * steps.length) continue;
    const scale = steps.sort((a, b) => a - b)[Math.floor(steps.length * unstretchedQuantile)]!;
    for (const glyph of glyphs) {
      if (glyph.face !== face) continue;
      glyph.size *= scale;
      glyph.end = glyph.start + (glyph.end - glyph.start) * scale;
    }
  }
}
