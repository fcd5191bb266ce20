import type * as mupdf from "mupdf";
import { groupBy } from "@/lib/lists";
import { isWord } from "@/lib/text/hyphens";
import { type Glyph, isPainted, spelledAs } from "./glyphs";
import { wordGap } from "./runs";
import { identifyByShape, originOf } from "./unknown-glyphs";

// Apple's systems give a ligature that Unicode lacks the code of whatever character has its place in the font's subset,
// so that "time" reads as "Ime". Its width, the words that it completes and its shape together show what it is.

const ligatures = ["ti", "tt", "tti", "ft", "tf", "ttf", "fft", "ff", "fi", "fl", "ffi", "ffl"];
/** A ligature's width, as a share of that of its letters. */
const fit = { least: 0.9, usual: 0.96, most: 1.02 };
/** Shorter words come about by chance. */
const shortestWord = 4;
const longestWord = 30;
const mostUsesTried = 8;

const widthOf = ({ start, end, size }: Glyph) => (end - start) / size;
const characterOf = ({ code }: Glyph) => String.fromCodePoint(code);

const touch = (left: Glyph, right: Glyph) =>
  !right.spaces && left.face === right.face && Math.abs(right.start - left.end) < wordGap * left.size;

/** The letters on one side of a glyph, as far as its word goes. */
function lettersBeside(glyphs: Glyph[], from: number, step: 1 | -1): string {
  let letters = "";
  for (let at = from + step; glyphs[at] && letters.length < longestWord; at += step) {
    const [glyph, inner] = [glyphs[at]!, glyphs[at - step]!];
    if (!/[a-z]/i.test(characterOf(glyph)) || !(step > 0 ? touch(inner, glyph) : touch(glyph, inner))) break;
    letters = step > 0 ? letters + characterOf(glyph) : characterOf(glyph) + letters;
  }
  return letters.toLowerCase();
}

/** The ligature of a glyph's width that makes words of its uses, where its own code makes none. */
function ligatureAt(glyphs: Glyph[], uses: number[], widths: Map<string, number>): string | undefined {
  const glyph = glyphs[uses[0]!]!;
  // An f that the page has only in ligatures is about as wide as a t.
  const shareOf = (ligature: string) =>
    widthOf(glyph) / [...ligature].reduce((sum, letter) => sum + (widths.get(letter) ?? widths.get("t") ?? NaN), 0);
  const fitting = ligatures
    .filter((ligature) => shareOf(ligature) > fit.least && shareOf(ligature) < fit.most)
    .sort((a, b) => Math.abs(shareOf(a) - fit.usual) - Math.abs(shareOf(b) - fit.usual));
  if (fitting.length === 0) return undefined;
  const sides = uses.slice(0, mostUsesTried).map((at) => [lettersBeside(glyphs, at, -1), lettersBeside(glyphs, at, 1)]);
  const countWords = (middle: string, shortest: number) =>
    sides.map((side) => side.join(middle)).filter((word) => word.length >= shortest && isWord(word)).length;
  const own = characterOf(glyph).toLowerCase();
  // A bracket or a stop beside a whole word is just that.
  const asCoded = countWords(/[a-z]/.test(own) ? own : "", 3);
  const [best] = fitting
    .map((ligature) => ({ ligature, words: countWords(ligature, shortestWord) }))
    .sort((a, b) => b.words - a.words);
  const isClear = best!.words > asCoded && 2 * best!.words >= sides.length;
  return isClear ? best!.ligature : undefined;
}

function findLigatures(glyphs: Glyph[], ofFont: number[]): [uses: number[], ligature: string][] {
  const byGlyph = groupBy(ofFont, (at) => glyphs[at]!.code * 1000 + Math.round(100 * widthOf(glyphs[at]!)));
  // Where a letter shares its code with a ligature, the letter is the commoner.
  const rarestFirst = [...byGlyph.values()].sort((a, b) => a.length - b.length);
  const widths = new Map(rarestFirst.map(([at]) => [characterOf(glyphs[at!]!), widthOf(glyphs[at!]!)]));
  return rarestFirst.flatMap((uses) => {
    const ligature = ligatureAt(glyphs, uses, widths);
    return ligature ? [[uses, ligature]] : [];
  });
}

/** Spells out the ligatures that have the codes of other characters. */
export function withMiscodedLigatures(glyphs: Glyph[], page: mupdf.Page): Glyph[] {
  if (!page.isPDF() || !(page as mupdf.PDFPage)._doc.getMetaData("info:Producer")?.includes("Quartz")) return glyphs;
  const plain = [...glyphs.keys()].filter((at) => glyphs[at]!.code < 0x7f && isPainted(glyphs[at]!));
  const byFont = groupBy(plain, (at) => glyphs[at]!.face);
  const found = [...byFont].flatMap(([face, ofFont]) => (face.math ? [] : findLigatures(glyphs, ofFont)));
  if (found.length === 0) return glyphs;
  const suspects = found.map(([[at]]) => glyphs[at!]!);
  const shown = identifyByShape(page, (code, face) => suspects.some((one) => one.code === code && one.face === face));
  const spellings = new Map(
    found.flatMap(([uses, ligature], index) => {
      const glyph = suspects[index]!;
      return shown.get(originOf(glyph)) === characterOf(glyph) ? [] : uses.map((at) => [at, ligature] as const);
    }),
  );
  return glyphs.flatMap((glyph, at) => (spellings.has(at) ? spelledAs(glyph, spellings.get(at)!) : glyph));
}
