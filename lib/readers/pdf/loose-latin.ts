import { isWide } from "./characters";
import { claimsEm } from "./em-wide-latin";
import { takesSpace } from "./full-width";
import type { Glyph } from "./glyphs";
import { charFlag } from "./heap";
import { isAlphanumeric, isDigit } from "./letter-spacing";

// Chinese journals store no spaces and place Western glyphs loosely, so a gap alone would part words and figures.

/** In ems: the widest gaps that are no space. */
const slack = { inWord: 0.195, beforeMark: 0.36, afterPoint: 0.22, afterFounderPoint: 0.35 };
/** In ems: a longer step from a stop to the next letter has a space in it. */
const stepOverSpace = 0.7;
/** In points. */
const roundingError = 0.01;
const fewestSteps = 12;
const leastWholeShare = 0.9;

const founderLatin = /^E-[A-Z][A-Z\d]/;

const isLetter = (glyph: Glyph) => isAlphanumeric(glyph) && !isDigit(glyph);
const isPoint = ({ code }: Glyph) => code === 0x2e || code === 0xff0e;
const isStop = ({ code }: Glyph) => code === 0x2e || code === 0x2c || code === 0x3a || code === 0x3b;

/** In ems. It is endless where the file has a space or the line ends. */
const gapBetween = (last: Glyph, glyph: Glyph) =>
  glyph.spaces || glyph.start < last.start || Math.abs(glyph.baseline - last.baseline) > 0.3 * glyph.size
    ? Infinity
    : (glyph.start - last.end) / Math.max(last.size, glyph.size);

const textOf = (glyphs: Glyph[], from: number, to: number) =>
  String.fromCodePoint(...glyphs.slice(Math.max(0, from), to).map(({ code }) => code));

function join(glyph: Glyph): void {
  glyph.flags = (glyph.flags & ~charFlag.spaced) | charFlag.joined;
}

const isWhole = (points: number) => Math.abs(points - Math.round(points)) < roundingError;

/** CNKI's older converter rounds every position to a whole point, which opens gaps of up to two points in a word. */
function isOnWholePoints(glyphs: Glyph[]): boolean {
  let [steps, whole] = [0, 0];
  for (let at = 1; at < glyphs.length; at++) {
    const [last, glyph] = [glyphs[at - 1]!, glyphs[at]!];
    if (!isAlphanumeric(last) || !isAlphanumeric(glyph) || isWhole(last.end - last.start)) continue;
    steps++;
    if (isWhole(glyph.start - last.start)) whole++;
    else if (steps - whole > fewestSteps && whole < steps / 2) return false;
  }
  return steps >= fewestSteps && whole >= leastWholeShare * steps;
}

/** A stop that claims an em covers the space after it. */
function followsCoveredSpace(glyphs: Glyph[], at: number): boolean {
  const [before, stop, glyph] = [glyphs[at - 2], glyphs[at - 1]!, glyphs[at]!];
  if (!before || isWide(before.code) || !claimsEm(stop)) return false;
  const isFar = glyph.start - stop.start > stepOverSpace * stop.size;
  return isFar || takesSpace(textOf(glyphs, at - 4, at), textOf(glyphs, at, at + 4));
}

function closeRoundedGaps(glyphs: Glyph[]): void {
  for (let at = 1; at < glyphs.length; at++) {
    const [last, glyph] = [glyphs[at - 1]!, glyphs[at]!];
    const gap = gapBetween(last, glyph);
    if (gap === Infinity || glyph.flags & charFlag.spaced) continue;
    if (isLetter(last) && isAlphanumeric(glyph) && gap < slack.inWord) join(glyph);
    else if ((isStop(glyph) || glyph.code === 0x25) && isAlphanumeric(last) && gap < slack.beforeMark) join(glyph);
    else if (isStop(last) && isLetter(glyph) && followsCoveredSpace(glyphs, at)) glyph.flags |= charFlag.spaced;
  }
}

/** In a list of references, the pages follow the year and its full stop. */
const endsInYear = /(?<![\d.])(?:19|20)\d\d$/;

/** The point is given half an em or more, and stands anywhere in that room. */
function closeDecimals(glyphs: Glyph[]): void {
  for (let at = 1; at < glyphs.length - 1; at++) {
    if (!isPoint(glyphs[at]!)) continue;
    const [last, point, next] = [glyphs[at - 1]!, glyphs[at]!, glyphs[at + 1]!];
    if (!isDigit(last) || !isDigit(next)) continue;
    const isFounder = founderLatin.test(point.face.name);
    const [before, after] = [gapBetween(last, point), gapBetween(point, next)];
    if (before > (isFounder || claimsEm(point) ? slack.beforeMark : slack.inWord)) continue;
    if (after > (isFounder ? slack.afterFounderPoint : slack.afterPoint)) continue;
    join(point);
    if (!endsInYear.test(textOf(glyphs, at - 5, at))) join(next);
  }
}

/** Flags the glyphs that carry on a word or a figure in spite of the gap before them. */
export function closeLooseLatin(glyphs: Glyph[]): void {
  const isRounded = isOnWholePoints(glyphs);
  if (isRounded) closeRoundedGaps(glyphs);
  if (isRounded || glyphs.some(({ code }) => isWide(code))) closeDecimals(glyphs);
}
