import * as mupdf from "mupdf";
import { isHan, unreadCode } from "./characters";
import type { Face } from "./fonts";
import { type GlyphShape, measureShape, outlineDistance } from "./glyph-shape";
import { type Glyph, isPainted } from "./glyphs";
import { isEverydayHan, isOutlandishHan } from "./trust-characters";
import { identifyByShape, originOf } from "./unknown-glyphs";

// A wrong map to Unicode mostly gives characters that nobody writes, so one of those has its shape checked. Founder keeps
// ornaments and accents under their codes, and Office's maps slip by a few codes: 癿 for 的, and then 不 for 与.

/** How many codes on a slipped map's true character may lie. */
const longestSlip = 12;

/** Distances of outline. Of 5,600 characters in common typefaces, none was further from its specimen than `unlike`. */
const distances = { alike: 0.25, unlike: 0.5, leastLead: 0.1 };
/** Brush faces can look more like a neighbour than like themselves, but not this many times more. */
const decisiveRatio = 4;

const specimens = new Map<number, GlyphShape | undefined>();
let specimenFont: mupdf.Font | undefined;

function specimenOf(code: number): GlyphShape | undefined {
  if (!specimens.has(code)) {
    const font = (specimenFont ??= new mupdf.Font("zh-Hans"));
    const glyphId = font.encodeCharacter(code);
    specimens.set(
      code,
      glyphId > 0 ? measureShape((text, placing) => text.showGlyph(font, placing, glyphId, code)) : undefined,
    );
  }
  return specimens.get(code);
}

/** The character that a glyph shows in place of the one given, which is the replacement character if it is unknown. */
function correctionOf(font: mupdf.Font, glyphId: number, given: number): string | undefined {
  const claimed = specimenOf(given);
  const shape = claimed && measureShape((text, placing) => text.showGlyph(font, placing, glyphId, 0));
  if (!shape) return undefined;
  const own = outlineDistance(shape, claimed);
  const later = Array.from({ length: longestSlip }, (_, step) => given + step + 1).filter(isEverydayHan);
  const others = later.map((code) => (specimenOf(code) ? outlineDistance(shape, specimenOf(code)!) : Infinity));
  const nearest = Math.min(...others);
  const isBeaten = own - nearest > distances.leastLead;
  const isDecided = nearest < distances.alike && decisiveRatio * nearest < own;
  if (isBeaten && isDecided) return String.fromCharCode(later[others.indexOf(nearest)]!);
  return isOutlandishHan(given) && (isBeaten || own > distances.unlike) ? String.fromCharCode(unreadCode) : undefined;
}

/** Corrects the glyphs that are in doubt, and gives the fonts whose maps had slipped. */
function correct(glyphs: Glyph[], page: mupdf.Page, isInDoubt: (code: number, face: Face) => boolean): Set<Face> {
  const shown = identifyByShape(page, isInDoubt, { identify: correctionOf });
  const slipped = new Set<Face>();
  for (const glyph of glyphs) {
    const code = isInDoubt(glyph.code, glyph.face) && shown.get(originOf(glyph))?.charCodeAt(0);
    if (!code) continue;
    if (code > glyph.code && code <= glyph.code + longestSlip) slipped.add(glyph.face);
    glyph.code = code;
  }
  return slipped;
}

/** More of them on a page are a dictionary or a classic, or else a garbled font, which is found by its statistics. */
const mostOutlandish = 40;

/** Corrects Chinese characters that are not what their codes say, or makes them unread. */
export function correctMiscodedHan(glyphs: Glyph[], page: mupdf.Page): void {
  const suspects = glyphs.filter((glyph) => isOutlandishHan(glyph.code) && isPainted(glyph));
  if (suspects.length === 0 || new Set(suspects.map(({ code }) => code)).size > mostOutlandish) return;
  const ordinary = new Set(glyphs.filter(({ code }) => !isOutlandishHan(code)).map(({ face }) => face));
  const slipped = correct(glyphs, page, isOutlandishHan);
  // A font of ornaments has no characters at all, even if one of its shapes passes for one.
  const ornamental = new Set(
    suspects.flatMap(({ code, face }) => (code === unreadCode && !ordinary.has(face) ? face : [])),
  );
  for (const glyph of suspects) if (ornamental.has(glyph.face) && !slipped.has(glyph.face)) glyph.code = unreadCode;
  if (slipped.size > 0) correct(glyphs, page, (code, face) => isHan(code) && slipped.has(face));
}

/** Founder's bold and italic Latin letters have the codes of GBK's row A0, so that "Abstract" is given as 犃犫狊狋狉犪犮狋. */
const founderLetters = new Map(
  [..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"].map((letter) => [
    new TextDecoder("gbk").decode(Uint8Array.of(0xa0, 0x80 + letter.charCodeAt(0))).charCodeAt(0),
    letter.charCodeAt(0),
  ]),
);

/** Restores them in the fonts that set no other Chinese character, and at least one that nobody writes. */
export function restoreFounderLetters(glyphs: Glyph[]): void {
  const suspects = glyphs.filter(({ code }) => code >> 8 === 0x72 && founderLetters.has(code));
  if (suspects.length === 0) return;
  const fonts = new Set(suspects.filter(({ code }) => isOutlandishHan(code)).map(({ face }) => face));
  for (const { code, face } of glyphs) if (isHan(code) && !founderLetters.has(code)) fonts.delete(face);
  for (const glyph of suspects) if (fonts.has(glyph.face)) glyph.code = founderLetters.get(glyph.code)!;
}
