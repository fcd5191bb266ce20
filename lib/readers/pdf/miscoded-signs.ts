import type * as mupdf from "mupdf";
import { unreadCode } from "./characters";
import { claimsEm } from "./em-wide-latin";
import type { Face } from "./fonts";
import { founderSignNaming } from "./glyph-identity";
import { type Glyph, isPainted } from "./glyphs";
import { isAlphanumeric, isDigit } from "./letter-spacing";
import { wordGap } from "./runs";
import { identifyByShape, originOf } from "./unknown-glyphs";

// Typesetting programs keep quotes, dashes and hyphens in small fonts of their own, under the codes of other characters.

/** A font that sets this many glyphs in a row sets words. */
const shortestWord = 3;
/** In ems. A Chinese character is never so narrow. */
const narrowHan = 0.6;

const codeOf = (character: string) => character.charCodeAt(0);

const mayBeMiscoded = ({ code, start, end, size }: Glyph) =>
  code < 0x7b ? code === 0x3f || code > 0x40 : code >= 0x4e00 && code < 0xa000 && end - start < narrowHan * size;

const areInOneWord = (left: Glyph, right: Glyph) =>
  Math.abs(left.baseline - right.baseline) < 0.05 * left.size && Math.abs(right.start - left.end) < wordGap * left.size;

/** The plain fonts that set only lone glyphs, of which one or more touch a word in another font. */
function findSignFonts(glyphs: Glyph[]): Set<Face> {
  const [suspects, cleared] = [new Set<Face>(), new Set<Face>()];
  for (let from = 0, to = 1; from < glyphs.length; from = to++) {
    const glyph = glyphs[from]!;
    const { face } = glyph;
    while (glyphs[to]?.face === face) to++;
    if (to - from >= shortestWord) cleared.add(face);
    if (to - from > 1 || face.math || face.mark || face.nameless || !mayBeMiscoded(glyph) || !isPainted(glyph))
      continue;
    const [before, after] = [glyphs[from - 1], glyphs[to]];
    const endsWord = before && isAlphanumeric(before) && areInOneWord(before, glyph);
    if (endsWord || (after && isAlphanumeric(after) && areInOneWord(glyph, after))) suspects.add(face);
  }
  return new Set([...suspects].filter((face) => !cleared.has(face)));
}

/** Gives such a glyph the sign that it shows, where no letter could be mistaken for that. A slanted l looks like a slash. */
export function correctMiscodedSigns(glyphs: Glyph[], page: mupdf.Page): void {
  const fonts = findSignFonts(glyphs);
  if (fonts.size === 0) return;
  const shown = identifyByShape(page, (_, face) => fonts.has(face));
  for (const glyph of glyphs) {
    const sign = fonts.has(glyph.face) && mayBeMiscoded(glyph) && shown.get(originOf(glyph));
    if (sign && (/^[“”‘’—-]$/.test(sign) || (sign === "/" && !isAlphanumeric(glyph)))) glyph.code = codeOf(sign);
  }
}

/** Publishers' fonts give signs the codes of these: 12ś15 for a range at the ACM, and n ¼ 12 at Elsevier. */
const standIns = new Set([..."łžśÐğ¼þðÞ½Š"].map(codeOf));
const stoodFor = /^[“”‘’—§=+()[\]-]$/;

/** Gives such a glyph the sign that it shows. One that shows its own letter keeps it. */
export function correctStandIns(glyphs: Glyph[], page: mupdf.Page): void {
  const suspects = glyphs.filter((glyph) => glyph.code > 0xbb && standIns.has(glyph.code) && isPainted(glyph));
  if (suspects.length === 0) return;
  const shown = identifyByShape(page, (code) => standIns.has(code));
  for (const glyph of suspects) {
    const sign = shown.get(originOf(glyph));
    if (!sign || !stoodFor.test(sign)) continue;
    // A shape cannot tell a short em dash from a hyphen.
    glyph.code = codeOf(sign === "-" && glyph.code === codeOf("Ð") ? "—" : sign);
  }
}

/** Publishers' fonts of mathematical signs, which have no digits and none of these marks: ! is < and 1 is >. */
const piFont = /MathTechnical|MathematicalPi-|GreekwithMathPi/i;
const isPiKey = (code: number, { name }: Face) =>
  code < 0x60 && /[\d!"#$%&?@^]/.test(String.fromCharCode(code)) && piFont.test(name);

/** Gives such a glyph the sign that it shows, or leaves it unread. */
export function correctPiFonts(glyphs: Glyph[], page: mupdf.Page): void {
  const keys = glyphs.filter((glyph) => glyph.face.math && isPiKey(glyph.code, glyph.face) && isPainted(glyph));
  if (keys.length === 0) return;
  const shown = identifyByShape(page, isPiKey);
  for (const key of keys) {
    const sign = shown.get(originOf(key));
    key.code = sign?.length === 1 ? codeOf(sign) : unreadCode;
  }
}

/** Founder gives a question mark for a sign that it has no code for, such as the slash in mg/L. */
export function correctQuestionMarks(glyphs: Glyph[], page: mupdf.Page): void {
  const marks = glyphs.filter((glyph) => glyph.code === codeOf("?") && claimsEm(glyph) && isPainted(glyph));
  if (marks.length === 0) return;
  const shown = identifyByShape(page, (code) => code === codeOf("?"), founderSignNaming);
  for (const mark of marks) {
    const sign = shown.get(originOf(mark));
    mark.code = sign?.length === 1 ? codeOf(sign) : unreadCode;
  }
}

/**
 * Browsers number a list with figures of equal width, which a font may give under the codes of other characters. A
 * marker such as "-." gives that away, and then the digits that mark the other items are in doubt too.
 */
export function correctMiscodedMarkers(glyphs: Glyph[], page: mupdf.Page): void {
  const markers = glyphs.filter((glyph, at) => {
    const [before, stop] = [glyphs[at - 1], glyphs[at + 1]];
    if (stop?.code !== codeOf(".") || glyph.code > codeOf("@") || glyph.code === stop.code) return false;
    return areInOneWord(glyph, stop) && (!before || Math.abs(before.baseline - glyph.baseline) > glyph.size);
  });
  const fonts = new Set(markers.flatMap((glyph) => (isAlphanumeric(glyph) ? [] : glyph.face)));
  if (fonts.size === 0) return;
  const shown = identifyByShape(page, (code, face) => fonts.has(face) && markers.some((one) => one.code === code));
  for (const glyph of markers) {
    const digit = fonts.has(glyph.face) && shown.get(originOf(glyph));
    if (digit && /^\d$/.test(digit)) glyph.code = codeOf(digit);
  }
}

/** In ems. Only a condensed typeface has digits this narrow, and then all of them are. */
const widestPrime = 0.3;

const isNarrow = ({ start, end, size }: Glyph) => end > start && end - start < widestPrime * size;

/** Fonts made after TeX's symbols keep the prime under the code of a zero. Their ring, raised after a number, is a degree. */
export function correctPrimes(glyphs: Glyph[]): void {
  const isRaised = (glyph: Glyph, before?: Glyph) =>
    !!before && before.face !== glyph.face && glyph.size < before.size && glyph.baseline < before.baseline;
  const isNarrowZero = (glyph: Glyph) => glyph.code === codeOf("0") && isNarrow(glyph);
  const fonts = new Set(
    glyphs.filter((glyph, at) => isNarrowZero(glyph) && isRaised(glyph, glyphs[at - 1])).map(({ face }) => face),
  );
  if (fonts.size === 0) return;
  for (const glyph of glyphs) if (isDigit(glyph) && isNarrow(glyph) && !isNarrowZero(glyph)) fonts.delete(glyph.face);
  for (const [at, glyph] of glyphs.entries()) {
    if (!fonts.has(glyph.face)) continue;
    const before = glyphs[at - 1];
    if (isNarrowZero(glyph)) glyph.code = codeOf("′");
    else if (glyph.code === codeOf("o") && isRaised(glyph, before) && isDigit(before!)) glyph.code = codeOf("°");
  }
  for (let at = glyphs.length - 1; at > 0; at--) {
    const [left, right] = [glyphs[at - 1]!, glyphs[at]!];
    if (left.code !== codeOf("′") || right.code !== left.code || !areInOneWord(left, right)) continue;
    glyphs.splice(at - 1, 2, { ...left, code: codeOf("″"), end: right.end });
  }
}
