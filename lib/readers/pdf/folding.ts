import type { Box } from "@/lib/document/model";
import { isRightToLeft } from "@/lib/readers/layout/turning";
import { copyGlyph, type Glyph, level } from "./glyphs";
import { cutRuns, isIndexOf, type Run } from "./runs";
import { spell } from "./spelling";

// Formulas are set in two dimensions. Each stacked part is folded into one glyph, which then takes its place on the line.

/** Only the left and right edges are measured. */
export const extentOf = (glyphs: Glyph[]): Box => [
  glyphs.reduce((left, { start }) => Math.min(left, start), Infinity),
  0,
  glyphs.reduce((right, { end }) => Math.max(right, end), -Infinity),
  0,
];

/** In ems of the base: how far an index may start from its end, and lie below its baseline. */
const indexReach = { along: 0.2, down: 0.45 };

/** Whether a run opens with a subscript, which steps back under the superscript that ends the run before. */
const opensWithIndex = ({ glyphs: [first] }: Run, before: Run) =>
  before.glyphs.some(
    (base) =>
      isIndexOf(first!, base) &&
      Math.abs(first!.start - base.end) < indexReach.along * base.size &&
      Math.abs(first!.baseline - base.baseline) < indexReach.down * base.size,
  );

const separatorOf = (run: Run, before: Run | undefined) =>
  !before || opensWithIndex(run, before) ? "" : run.start < before.end ? "; " : " ";

const isLeftOf = (glyph: Glyph, other: Glyph) => 0.3 * glyph.start + 0.7 * glyph.end < other.start;

/** Equation editors draw a formula font by font, and browsers its indices last. TeX's own order is left as it is. */
function inWrittenOrder(glyphs: Glyph[]): Glyph[] {
  const size = glyphs.reduce((largest, glyph) => Math.max(largest, glyph.size), 0);
  const isBase = (glyph: Glyph) => glyph.size > 0.85 * size;
  const stepsBack = (glyph: Glyph, at: number) =>
    glyphs
      .slice(0, at)
      .some(
        (earlier) =>
          (isBase(earlier) || isBase(glyph)) &&
          isLeftOf(glyph, earlier) &&
          Math.abs(earlier.baseline - glyph.baseline) < size / 2,
      );
  if (!glyphs.some(stepsBack)) return glyphs;
  const bases = glyphs.filter(isBase).sort((a, b) => a.start - b.start);
  const rankOf = (glyph: Glyph) => {
    const at = isBase(glyph) ? bases.indexOf(glyph) : bases.findLastIndex(({ start }) => start < glyph.start);
    return 3 * at + (isBase(glyph) ? 0 : glyph.baseline < (bases[at] ?? bases[0]!).baseline ? 1 : 2);
  };
  return glyphs
    .map((glyph) => ({ glyph: copyGlyph(glyph, { spaces: 0 }), rank: rankOf(glyph) }))
    .sort((a, b) => a.rank - b.rank || a.glyph.start - b.glyph.start)
    .map(({ glyph }) => glyph);
}

/** Rows under one another, as in a matrix, are parted by semicolons. */
export const spellRows = (glyphs: Glyph[]): string =>
  cutRuns(inWrittenOrder(glyphs), () => false)
    .map((run, at, runs) => separatorOf(run, runs[at - 1]) + spell(run).text)
    .join("");

/** In brackets, unless it is one number, name or bracket already, with any exponent. */
export const grouped = (text: string): string =>
  /^√?(?:[\d.]+|\p{L}[\p{L}\d]*|\([^()]*\))[\p{No}\p{Lm}⁺⁻]*!?$/u.test(text) ? text : `(${text})`;

/** Replaces some glyphs by one that stands for them all, where the first of them was drawn. */
export function fold(glyphs: Glyph[], parts: Glyph[], whole: Partial<Glyph> & { text: string }): void {
  const [start, , end] = extentOf(parts);
  const [first, ...rest] = parts.map((part) => glyphs.indexOf(part)).sort((a, b) => a - b);
  glyphs[first!] = copyGlyph(glyphs[first!]!, { code: 0, start, end, ...whole });
  for (const at of rest.reverse()) glyphs.splice(at, 1);
}

/** In glyphs. */
const longestScramble = 40;

/** Puts the short runs that an equation editor drew out of order back in it. Scripts that run from the right step back by nature. */
export function unscramble(runs: Run[]): Run[] {
  const stepsBack = (glyph: Glyph, at: number, all: Glyph[]) => at > 0 && isLeftOf(glyph, all[at - 1]!);
  for (const run of runs) {
    const { glyphs, direction } = run;
    if (direction !== level || glyphs.length > longestScramble || !glyphs.some(stepsBack)) continue;
    if (!isRightToLeft(String.fromCodePoint(...glyphs.map(({ code }) => code)), 0)) run.glyphs = inWrittenOrder(glyphs);
  }
  return runs;
}

/** An equation editor draws even a lone variable after its index, in the middle of a line of prose. */
export function placeBasesFirst(runs: Run[]): Run[] {
  for (const { glyphs, direction } of runs)
    for (let at = 1; direction === level && at < glyphs.length; at++) {
      const base = glyphs[at]!;
      let first = at;
      while (first > 0 && base.start < glyphs[first - 1]!.start && isIndexOf(glyphs[first - 1]!, base)) first--;
      if (first === at) continue;
      [base.spaces, glyphs[first]!.spaces] = [glyphs[first]!.spaces, 0];
      glyphs.splice(first, 0, ...glyphs.splice(at, 1));
    }
  return runs;
}
