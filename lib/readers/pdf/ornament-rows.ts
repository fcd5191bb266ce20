import type * as mupdf from "mupdf";
import { unreadCode } from "./characters";
import type { Glyph } from "./glyphs";
import { identifyByShape, originOf } from "./unknown-glyphs";

/** In glyphs. No word repeats a letter so often, and no figure a digit. */
const shortestRow = 12;

/** The runs of unread glyphs that are long enough, and whose neighbours are all alike. */
function findRows(glyphs: Glyph[], areAlike: (one: Glyph, other: Glyph) => boolean): Glyph[][] {
  const rows: Glyph[][] = [];
  for (let from = 0, to = 1; from < glyphs.length; from = to++) {
    if (glyphs[from]!.code !== unreadCode) continue;
    while (glyphs[to]?.code === unreadCode && areAlike(glyphs[from]!, glyphs[to]!)) to++;
    if (to - from >= shortestRow) rows.push(glyphs.slice(from, to));
  }
  return rows;
}

const shareCode = (one: Glyph, other: Glyph) => one.face === other.face && one.given === other.given;

/** Journals draw wavy rules and borders by repeating a glyph that has no character. Such a row is no lost text. */
export function withoutOrnamentRows(glyphs: Glyph[], page: mupdf.Page): Glyph[] {
  const suspects = findRows(glyphs, shareCode).flat();
  if (suspects.length === 0) return glyphs;
  // A broken map can give one code to a whole alphabet, so the glyphs' numbers in the font must agree too.
  const fonts = new Set(suspects.map(({ face }) => face));
  const numbers = identifyByShape(page, (_, face) => fonts.has(face), {
    identify: (_, glyphId) => `#${glyphId}`,
  });
  const numberOf = (glyph: Glyph) => numbers.get(originOf(glyph));
  const rows = findRows(suspects, (one, other) => numberOf(one) !== undefined && numberOf(one) === numberOf(other));
  const ornaments = new Set(rows.flat());
  return glyphs.filter((glyph) => !ornaments.has(glyph));
}
