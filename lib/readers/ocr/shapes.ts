import { isWide } from "@/lib/readers/pdf/characters";
import type { Ink } from "./ink";
import type { Glyph } from "./recognise";

export const ring = /^[0oO°〇]$/;

/** A full stop is a ring too, and the recogniser does not heed that it is small. */
export function withStop(glyphs: Glyph[], { gaps, heights }: Ink, em: number): Glyph[] {
  const [before, last] = glyphs.slice(-2);
  if (!last || !ring.test(last.text) || (last.text === "°" && /\d/.test(before!.text))) return glyphs;
  const isSmall = heights.subarray(gaps.at(-2)![1]).every((height) => height < 0.42 * em);
  return isSmall && glyphs.some(({ text }) => isWide(text.codePointAt(0)!))
    ? glyphs.with(-1, { ...last, text: "。" })
    : glyphs;
}

/** The recogniser writes exponents level, which would make 104 of 10⁴. A digit that stands well above its neighbour is one. */
export function withExponents(glyphs: Glyph[], { gaps, heights, feet, bottom }: Ink, em: number): Glyph[] {
  const highest = (values: Uint8Array, run: number) =>
    values.subarray(gaps[run]![1], gaps[run + 1]![0]).reduce((most, value) => Math.max(most, value), 0);
  let [run, baseline] = [0, 0];
  return glyphs.map((glyph) => {
    while (gaps[run + 2] && glyph.x > (gaps[run + 1]![0] + gaps[run + 1]![1]) / 2) run++;
    const foot = highest(feet, run);
    const isRaised = baseline - foot > 0.22 * em && bottom - foot > 0.3 * em && highest(heights, run) > 0.25 * em;
    if (/\d/.test(glyph.text) && isRaised) return { ...glyph, text: "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(glyph.text)]! };
    baseline = /[\dA-Za-z]/.test(glyph.text) ? foot : 0;
    return glyph;
  });
}
