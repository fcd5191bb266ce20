import { fold, spellRows } from "./folding";
import type { Glyph } from "./glyphs";
import { writeIndex } from "./indices";

const isAmong = (signs: string, { code }: Glyph) => signs.includes(String.fromCodePoint(code));

/** In glyphs. */
const longestGroup = 200;

/** The small glyphs next to a sign, in one direction of drawing, for as long as they pass a test. */
function smallBeside(glyphs: Glyph[], at: number, step: 1 | -1, test: (glyph: Glyph, rise: number) => boolean) {
  const { size, baseline } = glyphs[at]!;
  const passes = (glyph?: Glyph) =>
    glyph && glyph.size < 0.85 * size && test(glyph, (baseline - glyph.baseline) / size);
  let end = at + step;
  while (passes(glyphs[end])) end += step;
  return step > 0 ? glyphs.slice(at + 1, end) : glyphs.slice(end + 1, at);
}

/** The limits of a sum are drawn before and after it, and those of an integral both after. */
function foldLimits(glyphs: Glyph[], at: number): void {
  const sign = glyphs[at]!;
  const isNear = ({ start }: Glyph) => start > sign.start - 3 * sign.size;
  const over = smallBeside(glyphs, at, -1, (glyph, rise) => rise > 0.9 && rise < 2 && isNear(glyph));
  const after = smallBeside(glyphs, at, 1, (_, rise) => Math.abs(rise) > 0.1 && Math.abs(rise) < 2);
  const upper = over.concat(after.filter(({ baseline }) => baseline < sign.baseline));
  const lower = after.filter(({ baseline }) => baseline > sign.baseline);
  const limits =
    (lower.length > 0 ? `_(${spellRows(lower)})` : "") + (upper.length > 0 ? `^(${spellRows(upper)})` : "");
  const { baseline, size, face } = sign;
  fold(glyphs, [...over, sign, ...after], { text: String.fromCodePoint(sign.code) + limits, baseline, size, face });
}

/** What stands in tall brackets may be in rows, and their exponent is too high to be taken for one. */
function foldBrackets(glyphs: Glyph[], at: number): void {
  const from = Math.max(0, at - longestGroup);
  const opening = from + glyphs.slice(from, at).findLastIndex((glyph) => glyph.face.tall && isAmong("([⌊⌈{⟨", glyph));
  if (opening < from || Math.abs(glyphs[opening]!.baseline - glyphs[at]!.baseline) > 1) return;
  const exponent = smallBeside(glyphs, at, 1, (_, rise) => rise > 0.3 && rise < 2);
  const [open, close] = [opening, at].map((index) => String.fromCodePoint(glyphs[index]!.code));
  const text = open + spellRows(glyphs.slice(opening + 1, at)) + close + writeIndex(spellRows(exponent), true);
  fold(glyphs, glyphs.slice(opening, at + 1 + exponent.length), { text });
}

/** Writes sums and integrals with their limits, and tall brackets with what they hold, on their line. */
export function foldTallSigns(glyphs: Glyph[]): void {
  for (const sign of glyphs.filter(({ face }) => face.tall).slice(0, 1000)) {
    const at = glyphs.indexOf(sign);
    if (at >= 0 && isAmong("∑∏∫⋃⋂", sign)) foldLimits(glyphs, at);
    else if (at >= 0 && isAmong(")]⌋⌉}⟩", sign)) foldBrackets(glyphs, at);
  }
}
