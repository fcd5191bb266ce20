import type * as mupdf from "mupdf";
import { withTexLigatures } from "./bitmap-fonts";
import { spaceEmWideLatin } from "./em-wide-latin";
import { isNarrowMark, narrowWesternMarks } from "./full-width";
import { founderNaming, usualNaming } from "./glyph-identity";
import type { Glyph } from "./glyphs";
import { closeLooseLatin } from "./loose-latin";
import { correctMiscodedHan } from "./miscoded-han";
import { withMiscodedLigatures } from "./miscoded-ligatures";
import {
  correctMiscodedMarkers,
  correctMiscodedSigns,
  correctPiFonts,
  correctPrimes,
  correctQuestionMarks,
  correctStandIns,
} from "./miscoded-signs";
import { withoutOrnamentRows } from "./ornament-rows";
import { voidGarbledFonts } from "./trust-fonts";
import { voidMiscodedType3 } from "./type3-fonts";
import { identifyUnknownGlyphs } from "./unknown-glyphs";

/** Gives glyphs the characters that they show, whatever the file's codes say. Those that stay in doubt become unread. */
export function withCharactersShown(coded: Glyph[], page: mupdf.Page): Glyph[] {
  const hasEmWideLatin = spaceEmWideLatin(coded);
  const named = identifyUnknownGlyphs(withTexLigatures(coded), page, hasEmWideLatin ? founderNaming : usualNaming);
  const glyphs = withMiscodedLigatures(named, page);
  correctPrimes(glyphs);
  correctPiFonts(glyphs, page);
  correctMiscodedSigns(glyphs, page);
  correctMiscodedMarkers(glyphs, page);
  correctStandIns(glyphs, page);
  voidGarbledFonts(glyphs);
  voidMiscodedType3(glyphs, page);
  correctMiscodedHan(glyphs, page);
  if (hasEmWideLatin) correctQuestionMarks(glyphs, page);
  if (hasEmWideLatin || glyphs.some(isNarrowMark)) narrowWesternMarks(glyphs);
  closeLooseLatin(glyphs);
  return withoutOrnamentRows(glyphs, page);
}
