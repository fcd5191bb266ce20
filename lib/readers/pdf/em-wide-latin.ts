import { usualWidths } from "./characters";
import type { Face } from "./fonts";
import type { Glyph } from "./glyphs";
import { charFlag } from "./heap";
import { isDigit } from "./letter-spacing";

// Founder's typesetter and CNKI's converter give each Latin glyph a full em and set the glyphs over one another, so a
// space shows only in the step from one to the next.

/** In ems: by how much a step exceeds its letters where there is a space, and the step of letters that overlap. */
const leastSpace = 0.2;
const leastSpaceBeforeCapital = 0.06;
const overlappingStep = 0.7;

export const claimsEm = ({ code, start, end, size }: Glyph) => code < 128 && end - start > 0.9 * size;

const stepOf = (last: Glyph, glyph: Glyph) => (glyph.start - last.start) / glyph.size;

const areEmWide = (last: Glyph, glyph: Glyph) =>
  claimsEm(glyph) &&
  claimsEm(last) &&
  Math.abs(glyph.size - last.size) < 0.1 * glyph.size &&
  Math.abs(glyph.baseline - last.baseline) < 0.3 * glyph.size;

/** In ems: the blank between two letters, if each is drawn in the middle of its em and if at its left. */
function blanksBetween(last: Glyph, glyph: Glyph) {
  const [first, second] = [usualWidths.get(last.code), usualWidths.get(glyph.code)];
  if (first === undefined || second === undefined) return undefined;
  return { centred: stepOf(last, glyph) - (first + second) / 2, flush: stepOf(last, glyph) - first };
}

/** Flags the glyphs of such fonts that follow a space, and says whether the page has any. */
export function spaceEmWideLatin(glyphs: Glyph[]): boolean {
  const pairs: [Glyph, Glyph][] = [];
  for (let at = 1; at < glyphs.length; at++)
    if (areEmWide(glyphs[at - 1]!, glyphs[at]!)) pairs.push([glyphs[at - 1]!, glyphs[at]!]);
  const overlapping = new Set<Face>();
  /** How much better a font's steps fit letters that are flush left than centred ones. */
  const flushLeads = new Map<Face, number>();
  const misfit = (blank: number) => Math.min(Math.abs(blank), leastSpace);
  for (const [last, glyph] of pairs) {
    const blanks = blanksBetween(last, glyph);
    if (!blanks || stepOf(last, glyph) <= 0) continue;
    if (stepOf(last, glyph) < overlappingStep) overlapping.add(glyph.face);
    flushLeads.set(glyph.face, (flushLeads.get(glyph.face) ?? 0) + misfit(blanks.centred) - misfit(blanks.flush));
  }
  for (const [last, glyph] of pairs) {
    const lead = overlapping.has(glyph.face) ? flushLeads.get(glyph.face) : undefined;
    const blanks = blanksBetween(last, glyph);
    // The digits of a date in a running head are spread out as far as words.
    if (lead === undefined || !blanks || (isDigit(last) && isDigit(glyph) && !glyph.spaces)) continue;
    const least = lead > 0 && last.code > 0x60 && glyph.code < 0x5b ? leastSpaceBeforeCapital : leastSpace;
    if ((lead > 0 ? blanks.flush : blanks.centred) > least) glyph.flags |= charFlag.spaced;
  }
  return overlapping.size > 0;
}
