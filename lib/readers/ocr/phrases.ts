import type { Box } from "@/lib/document/model";
import { middleOf } from "@/lib/readers/layout/boxes";
import type { Gap, Line } from "@/lib/readers/layout/positioned";
import { isWide } from "@/lib/readers/pdf/characters";
import { weightedMedian } from "./geometry";
import type { Ink } from "./ink";
import { shortestLeader } from "./leaders";
import { confidenceOf, type Glyph } from "./recognise";
import { withExponents, withStop } from "./shapes";

export const hasWide = (text: string) => [...text].some((character) => isWide(character.codePointAt(0)!));
/** Full-width marks that fill only the left, or only the right, of their square. */
const emptyAfter = /[，。、；：？！）》】」』”]/;
const emptyBefore = /[（《【「『“]/;

/** Gaps, in ems. */
const cellGap = 1.5;
const wideWordGap = 0.6;

/** The size of the type, from the height of its print and from which letters reach up or down. */
function sizeOf(text: string, { top, bottom }: Ink): number {
  if (/\p{sc=Han}/u.test(text)) return (bottom - top) / 0.95;
  const above = /[^acegmnopqrsuvwxyz.,:;-]/.test(text) ? 0.72 : 0.5;
  return (bottom - top) / (above + (/[gjpqy()[\]/@]/.test(text) ? 0.22 : 0));
}

const widen = (mark: string) => String.fromCharCode(mark.charCodeAt(0) + 0xfee0);

/** The recogniser picks the width of a mark almost at random. Beside Chinese, it is the full-width one. */
function widenMarks(text: string): string {
  return text
    .replace(/(?<=[\p{sc=Han}）》”])[,;:?!]|[,;:?!](?=\p{sc=Han})/gu, widen)
    .replace(/[(（]([^()（）]*)[)）]/g, (whole, inner: string) => (hasWide(whole) ? `（${inner}）` : whole));
}

/** The thin stroke of 一 and the long dash come out as several dashes. */
const mendDashes = (text: string) =>
  text
    .replace(/(?<=\p{sc=Han})(?:一-|-一|--)(?=\p{sc=Han})/gu, "一")
    .replace(/(?<=\d) ?(?:—+|--) ?(?=\d)/g, "—")
    .replace(/—{3,}/g, "——");

/** The widest gap in the print between each glyph and the one before it. */
function gapsBefore(glyphs: Glyph[], { gaps }: Ink): Ink["gaps"] {
  const widest = glyphs.map(({ x }, index): [number, number] => {
    const between = (x + (glyphs[index - 1]?.x ?? 0)) / 2;
    return [between, between];
  });
  let index = 0;
  for (const gap of gaps.slice(1, -1)) {
    while (index < glyphs.length && glyphs[index]!.x < (gap[0] + gap[1]) / 2) index++;
    const known = widest[index];
    if (known && gap[1] - gap[0] > known[1] - known[0]) widest[index] = gap;
  }
  return widest;
}

/** Models trained mostly on Chinese drop spaces between Latin words, so a hint from the model and a gap will do. */
function isSpaced(before: Glyph, glyph: Glyph, gap: number, letterGap: number, em: number): boolean {
  // The stroke of 一 may be too faint to count as print.
  if (before.text === "一" || glyph.text === "一") return gap > wideWordGap && glyph.x - before.x > 1.7 * em;
  if (hasWide(before.text) || hasWide(glyph.text)) return gap > wideWordGap;
  // An underscore lies below the print, and leaves a gap in it.
  if (before.text === "_" || glyph.text === "_") return gap > 2 * wideWordGap;
  if (glyph.spaceChance > 0.5) return true;
  if (/[.,;:!?)\]%]/.test(glyph.text) || /[([]/.test(before.text)) return false;
  const inNumber = /[\d.,:-]/.test(before.text) && /[\d-]/.test(glyph.text);
  return gap - letterGap > (glyph.spaceChance > 0.06 && !inNumber ? 0.14 : 0.6);
}

/**
 * Turns the glyphs of one strip into lines, with spaces, parted at wide gaps and wherever `isRuled` says that a rule
 * stands between two positions. Boxes and sizes are in the strip's pixels.
 */
export function toPhrases(read: Glyph[], ink: Ink, isRuled: (left: number, right: number) => boolean): Line[] {
  const em = sizeOf(read.map((glyph) => glyph.text).join(""), ink);
  const glyphs = withExponents(withStop(read, ink, em), ink, em);
  const gaps = gapsBefore(glyphs, ink);
  const letterGap = (weightedMedian(gaps.map(([start, end]) => [end - start, 1])) ?? 0) / em;
  const middle = (ink.top + ink.bottom) / 2;
  const phrases: Line[] = [];
  let [text, first, left] = ["", 0, Math.min(ink.gaps[0]![1], glyphs[0]?.x ?? 0)];
  /** The wide spaces of the phrase in hand, in pixels. */
  let spaces: Gap[] = [];

  function close(end: number, right: number) {
    const own = glyphs.slice(first, end);
    // Print far beyond the glyphs is a row of dots.
    if (own[0]!.x - left > shortestLeader * em) left = own[0]!.x - em / 2;
    if (right - own.at(-1)!.x > shortestLeader * em) right = own.at(-1)!.x + em / 2;
    const box: Box = [left, middle - em / 2, Math.max(right, left + 1), middle + em / 2];
    if (emptyBefore.test(own[0]!.text) && hasWide(text)) box[0] -= 0.5 * em;
    if (emptyAfter.test(own.at(-1)!.text) && hasWide(text)) box[2] += 0.5 * em;
    const mended = mendDashes(widenMarks(text)).replace(/^[〇○●◆■] /, "• ");
    const shareAt = (x: number) => (x - box[0]) / (box[2] - box[0]);
    const gaps = spaces.map(({ index, from, to }) => ({ index, from: shareAt(from), to: shareAt(to) }));
    spaces = [];
    phrases.push({
      text: mended,
      ...(gaps.length > 0 && mended.length === text.length && { gaps }),
      box,
      fontSize: em,
      confidence: confidenceOf(own),
    });
  }

  glyphs.forEach((glyph, index) => {
    const before = glyphs[index - 1];
    if (before) {
      const [start, end] = gaps[index]!;
      const wide = hasWide(before.text) || hasWide(glyph.text);
      const slack = wide ? [before, glyph].filter(({ text }) => /\p{P}/u.test(text)).length * 0.7 : 0;
      const gap = (end - start) / em - slack;
      if (glyph.x - before.x > (shortestLeader + 1.5) * em && gap <= cellGap) {
        close(index, before.x + em / 2);
        [text, first, left] = ["", index, glyph.x - em / 2];
      } else if (gap > cellGap || isRuled(before.x, glyph.x)) {
        close(index, start);
        [text, first, left] = ["", index, end];
      } else if (isSpaced(before, glyph, gap, letterGap, em)) {
        text += " ";
        if (gap > wideWordGap) spaces.push({ index: text.length, from: start, to: end });
      }
    }
    text += glyph.text;
  });
  if (text) close(glyphs.length, Math.max(ink.gaps.at(-1)![0], glyphs.at(-1)!.x));
  return phrases;
}

export const bodySizeOf = (lines: Line[]) => weightedMedian(lines.map((line) => [line.fontSize, line.text.length]));

/** A line of type `em` high, centred on the print in a box. */
export const lineAt = (box: Box, text: string, em: number, confidence: number): Line => ({
  text,
  box: [box[0], middleOf(box) - em / 2, box[2], middleOf(box) + em / 2],
  fontSize: em,
  confidence,
});
