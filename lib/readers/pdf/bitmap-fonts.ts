import { groupBy } from "@/lib/lists";
import { unreadCode, usualWidths } from "./characters";
import type { Face } from "./fonts";
import { type Glyph, spelledAs } from "./glyphs";
import { wordGap } from "./runs";

// Papers that went through dvips have Type 3 fonts of bitmaps. Their unit is a pixel, and their codes are TeX's own.

/** In ems: a glyph that is wider than this has a font with another unit, and the width of a glyph of no known kind. */
const widestGlyph = 4;
const meanWidth = 0.55;

/** Gives the glyphs of each font with another unit one size, from how wide they are together. */
export function sizeBitmapFonts(glyphs: Glyph[]): void {
  const outOfScale = glyphs.filter(({ start, end, size }) => end - start > widestGlyph * size);
  for (const own of groupBy(outOfScale, ({ face, size }) => `${face.name} ${size}`).values()) {
    const known = own.filter(({ code }) => usualWidths.has(code));
    const sample = known.length > 0 ? known : own;
    const width = sample.reduce((sum, { start, end }) => sum + end - start, 0);
    const size = width / sample.reduce((sum, { code }) => sum + (usualWidths.get(code) ?? meanWidth), 0);
    for (const glyph of own) glyph.size = size;
  }
}

/** By their codes in TeX's two encodings of text, OT1 and T1. */
const ligatures = new Map(
  ["ff", "fi", "fl", "ffi", "ffl"].flatMap((text, at) => [[0x0b + at, text] as const, [0x1b + at, text] as const]),
);
/** OT1 has these where ASCII has others. */
const marks = new Map(Object.entries({ "\\": "“", '"': "”", "{": "–", "|": "—" }));
/** So have the mathematical fonts, where 0.5 is coded as 0:5. Their exclamation mark is an arrow or an omega. */
const mathMarks = new Map(Object.entries({ ":": ".", ";": ",", "!": "\ufffd" }));
const shortestWord = 5;

const isSmallLetter = (glyph: Glyph) => glyph.code > 0x60 && glyph.code < 0x7b;

const touch = (left: Glyph | undefined, right: Glyph | undefined) =>
  left && right && left.face === right.face && Math.abs(right.start - left.end) < wordGap * left.size;

/** TeX's mathematical fonts have Greek letters under the same codes, but they set no words. */
function findTextFonts(glyphs: Glyph[]): Set<Face> {
  const fonts = new Set<Face>();
  let length = 0;
  for (const [at, glyph] of glyphs.entries()) {
    length = !glyph.face.nameless || !isSmallLetter(glyph) ? 0 : touch(glyphs[at - 1], glyph) ? length + 1 : 1;
    if (length >= shortestWord) fonts.add(glyph.face);
  }
  return fonts;
}

/** Spells out the ligatures of such fonts. One that has them in OT1's places has OT1's quotes and dashes too. */
export function withTexLigatures(glyphs: Glyph[]): Glyph[] {
  const mayBeLigature = ({ code, given, face }: Glyph) => code === unreadCode && face.nameless && ligatures.has(given);
  if (!glyphs.some(mayBeLigature)) return glyphs;
  const fonts = findTextFonts(glyphs);
  const isInWord = (glyph: Glyph, at: number) =>
    (touch(glyphs[at - 1], glyph) && usualWidths.has(glyphs[at - 1]!.code)) ||
    (touch(glyph, glyphs[at + 1]) && isSmallLetter(glyphs[at + 1]!));
  const found = new Set(
    glyphs.filter((glyph, at) => mayBeLigature(glyph) && fonts.has(glyph.face) && isInWord(glyph, at)),
  );
  const inOt1 = new Set([...found].flatMap(({ given, face }) => (given < 0x10 ? face : [])));
  return glyphs.flatMap((glyph) => {
    const isMath = inOt1.size > 0 && glyph.face.nameless && !fonts.has(glyph.face);
    const ownMarks = inOt1.has(glyph.face) ? marks : isMath ? mathMarks : undefined;
    const text = found.has(glyph) ? ligatures.get(glyph.given) : ownMarks?.get(String.fromCharCode(glyph.code));
    return text ? spelledAs(glyph, text) : glyph;
  });
}
