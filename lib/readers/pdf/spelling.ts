import type { Mark } from "@/lib/document/model";
import type { Gap } from "@/lib/readers/layout/positioned";
import { circle, compose, isWide } from "./characters";
import { type Glyph, isBold, isPainted } from "./glyphs";
import { charFlag } from "./heap";
import { writeIndex } from "./indices";
import { isAlphanumeric, isDigit, isInWord, isSpreadProse, judgeSpacing } from "./letter-spacing";
import { isIndexOf, longestIndex, type Run, startRun, wordGap } from "./runs";

/** Gaps, in ems. */
const mathGap = 0.17;
const wideWordGap = 0.45;
/** The least that may part two cells. Chinese characters have no space between them, so there it is less. */
const narrowestCellGap = { latin: 0.42, wide: 0.24 };

const keepsPitch = (glyph: Glyph) => glyph.face.monospaced && isPainted(glyph);

/** In ems. Chinese typesetting gives a bracket or a hyphen half an em, which is more than its glyph claims. */
const slackOfMark = 0.4;
const [slackBeforeSlash, slackAfterSlash] = [0.21, 0.13];
const isOpening = ({ code }: Glyph) => code === 0x28 || code === 0x5b;
const isClosing = ({ code }: Glyph) => code === 0x29 || code === 0x5d;

/** Whether a narrow gap that the file has no space for is only the room around a mark. */
function isSlack(glyphs: Glyph[], at: number): boolean {
  const [first, last, glyph, next] = [glyphs[at - 2], glyphs[at - 1]!, glyphs[at]!, glyphs[at + 1]];
  if (isOpening(last) || isClosing(glyph)) return true;
  if (glyph.code === 0x2f && next && isAlphanumeric(last))
    return (
      glyph.start - last.end < slackBeforeSlash * last.size && next.start - glyph.end < slackAfterSlash * last.size
    );
  const isHyphenInFigure = last.code === 0x2d && first !== undefined && isDigit(first) && isDigit(glyph);
  return isHyphenInFigure && last.start - first.end < wordGap * last.size;
}

/** Whether a gap, in ems, parts two words. */
function partsWords(last: Glyph, glyph: Glyph, gap: number): boolean {
  if (glyph.flags & (charFlag.spaced | charFlag.joined)) return !(glyph.flags & charFlag.joined);
  if (last.text) return !",.;)]".includes(String.fromCodePoint(glyph.code));
  if (glyph.spaces) return gap > 0.04 || glyph.text !== undefined;
  if (gap <= wordGap) return false;
  // A Chinese stop owns a whole em, even in a font that gives it half.
  if (isWide(last.code)) return gap > wideWordGap + Math.max(0, 1 - (last.end - last.start) / last.size);
  return gap > (isWide(glyph.code) ? wideWordGap : glyph.face.math ? mathGap : wordGap);
}

/** Where the index that starts at a glyph ends. */
function endOfIndex(run: Run, from: number): number {
  const { glyphs, baseline, size } = run;
  const isRaised = glyphs[from]!.baseline < baseline;
  const carriesOn = (glyph: Glyph, last: Glyph) =>
    isIndexOf(glyph, run) && glyph.baseline < baseline === isRaised && glyph.start - last.end < 0.5 * size;
  let to = from + 1;
  while (to < glyphs.length && to - from < 2 * longestIndex && carriesOn(glyphs[to]!, glyphs[to - 1]!)) to++;
  return to;
}

function spellIndex(run: Run, glyphs: Glyph[]): string {
  const { text } = spell(Object.assign(startRun(glyphs[0]!), { glyphs, size: 0 }));
  const rise = (run.baseline - glyphs[0]!.baseline) / run.size;
  return rise > 0.2 || rise < 0 ? writeIndex(text, rise > 0) : text;
}

function addText(units: number[], text: string): void {
  for (let at = 0; at < text.length; at++) units.push(text.charCodeAt(at));
}

const writtenAs = ({ text, code }: Glyph) => text ?? String.fromCodePoint(code);

/** In pieces, since a call takes only so many arguments. */
const textOf = (units: number[]): string =>
  units.length <= 4096
    ? String.fromCharCode(...units)
    : textOf(units.slice(0, units.length >> 1)) + textOf(units.slice(units.length >> 1));

/** A run's text with its spaces, accents and indices, and the stretches of it in bold, italic or monospaced type. */
export function spell(run: Run): { text: string; marks: Mark[]; indices: number; gaps?: Gap[] } {
  const { glyphs } = run;
  const marks: Mark[] = [];
  // Adding to a string would make an object for each character.
  const units: number[] = [];
  let open: Mark | undefined;
  let gaps: Gap[] | undefined;
  let indices = 0;
  let isSpacing: ReturnType<typeof judgeSpacing> | undefined;
  let isSpread: boolean | undefined;
  let right = -Infinity;
  for (let at = 0; at < glyphs.length; at++) {
    const glyph = glyphs[at]!;
    const before = units.length;
    if (at > 0) {
      const last = glyphs[at - 1]!;
      const em = Math.max(run.size, glyph.size);
      const gap = (glyph.start - right) / em;
      const composed =
        (gap < -0.1 || glyph.code === circle) && compose(String.fromCharCode(units[before - 1]!), writtenAs(glyph));
      if (composed) {
        units.pop();
        addText(units, composed);
        right = Math.max(right, glyph.end);
        continue;
      }
      let isParted = partsWords(last, glyph, gap);
      if (isParted && gap > wordGap && !glyph.spaces && !last.text && !(glyph.flags & charFlag.spaced)) {
        if (isInWord(last) && isInWord(glyph)) isParted = !(isSpacing ??= judgeSpacing(run))(at, gap);
        else if (isWide(last.code) && isWide(glyph.code)) isParted = !(isSpread ??= isSpreadProse(run));
        else isParted = gap > slackOfMark || !isSlack(glyphs, at);
      }
      if (isParted) {
        const count = keepsPitch(last) && keepsPitch(glyph) ? Math.max(1, Math.round(gap / 0.6)) : 1;
        for (let space = 0; space < count; space++) units.push(32);
      }
      if (gap > narrowestCellGap.wide && (gap > narrowestCellGap.latin || (isWide(last.code) && isWide(glyph.code)))) {
        const length = run.end - run.start;
        const [from, to] = [(right - run.start) / length, (glyph.start - run.start) / length];
        (gaps ??= []).push({ index: units.length, from, to });
      }
    }
    const start = units.length;
    if (isIndexOf(glyph, run) && isPainted(glyph)) {
      const index = glyphs.slice(at, endOfIndex(run, at));
      const written = spellIndex(run, index);
      if (/[\p{L}\d]/u.test(written)) indices++;
      addText(units, written);
      at += index.length - 1;
    } else if (glyph.text === undefined && glyph.code <= 0xffff) units.push(glyph.code);
    else addText(units, writtenAs(glyph));
    right = Math.max(right, glyphs[at]!.end);
    const type = glyph.flags & charFlag.struck ? "struck" : (glyph.face.mark ?? (isBold(glyph) ? "strong" : undefined));
    if (!type || (type === "code" && !isPainted(glyph))) continue;
    if (open?.type === type && open.end >= before) open.end = units.length;
    else marks.push((open = { type, start, end: units.length }));
  }
  const text = textOf(units);
  return { text: text.includes("．") ? text.replace(/(?<=\d)．(?=\d)/g, ".") : text, marks, indices, gaps };
}
