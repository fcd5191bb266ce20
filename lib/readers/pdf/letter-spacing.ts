import { isWide } from "./characters";
import type { Glyph } from "./glyphs";
import { type Run, wordGap } from "./runs";

/** In ems: letters this far apart are spaced out, and further apart each is a word or a cell. */
const spacing = { least: 0.05, most: 0.22 };
/** In ems: how much a gap must exceed that spacing to part two words. */
const beyondSpacing = 0.16;
/** In ems. Letters stand this far apart where a font has the widths of a lighter face. */
const looseFit = 0.13;
/** In ems. Justifying a line of Chinese spreads its digits too, and a line that is spread throughout spreads them further. */
const amongChinese = { stretched: 0.2, mostSpread: 0.36 };

export const isDigit = ({ code }: Glyph) => code >= 0x30 && code <= 0x39;
export const isAlphanumeric = (glyph: Glyph) =>
  isDigit(glyph) || ((glyph.code | 32) > 0x60 && (glyph.code | 32) < 0x7b);
export const isInWord = (glyph: Glyph) => isAlphanumeric(glyph) || glyph.code === 0x5f;

/** In ems: the widest gaps of a run that may still lie between two letters of a word, and two digits of a figure. */
function widestGapsInWord({ glyphs, size }: Run): { letters: number; digits: number } {
  const spaced: number[] = [];
  let pairs = 0;
  let close = 0;
  let narrowest = Infinity;
  let hasChinese = isWide(glyphs[0]!.code);
  for (let at = 1; at < glyphs.length; at++) {
    const last = glyphs[at - 1]!;
    const glyph = glyphs[at]!;
    const gap = (glyph.start - last.end) / size;
    hasChinese ||= isWide(glyph.code);
    if (gap < narrowest) narrowest = gap;
    if (glyph.spaces || !isInWord(last) || !isInWord(glyph) || last.face.math || glyph.face.math) continue;
    pairs++;
    if (gap <= spacing.least) close++;
    else if (gap < spacing.most) spaced.push(gap);
  }
  const isSpacedOut = spaced.length >= 2 && 2 * spaced.length >= pairs && spaced.length > 2 * close;
  const letters = isSpacedOut ? spaced.sort((a, b) => a - b)[spaced.length >> 1]! + beyondSpacing : wordGap;
  if (!hasChinese) return { letters, digits: letters };
  const spread = narrowest < amongChinese.mostSpread ? narrowest + beyondSpacing : 0;
  return { letters, digits: Math.max(letters, amongChinese.stretched, narrowest > wordGap ? spread : 0) };
}

const areCloseDigits = (last: Glyph | undefined, glyph: Glyph | undefined) =>
  last && glyph && isDigit(last) && isDigit(glyph) && glyph.start - last.end <= spacing.least * glyph.size;

/** Tells whether a gap, in ems, before one of a run's letters or digits is only spacing within a word. */
export function judgeSpacing(run: Run): (at: number, gap: number) => boolean {
  const { glyphs } = run;
  const widest = widestGapsInWord(run);
  return (at, gap) => {
    const [last, glyph] = [glyphs[at - 1]!, glyphs[at]!];
    if (!isDigit(last) || !isDigit(glyph)) return gap <= widest.letters || (gap <= looseFit && glyph.code > 0x60);
    // The figures of two narrow cells may stand as near, but then their own digits are closer.
    return gap <= widest.digits && !areCloseDigits(glyphs[at - 2], last) && !areCloseDigits(glyph, glyphs[at + 1]);
  };
}

/** In ems. */
const evenness = 0.06;
const fewestInSpreadLine = 8;

/** Whether a run is Chinese prose that was spread evenly to fill its line. A row of cells has no stops. */
export function isSpreadProse({ glyphs, size }: Run): boolean {
  const gaps = glyphs.flatMap((glyph, at) => {
    const last = glyphs[at - 1];
    return last && isWide(last.code) && isWide(glyph.code) && last.code >= 0x4e00 && last.code < 0xa000
      ? (glyph.start - last.end) / size
      : [];
  });
  const hasStop = glyphs.some(({ code }) => "，。、；".includes(String.fromCodePoint(code)));
  return hasStop && gaps.length >= fewestInSpreadLine && gaps.every((gap) => Math.abs(gap - gaps[0]!) < evenness);
}
