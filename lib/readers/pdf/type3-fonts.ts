import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { heightOf } from "@/lib/readers/layout/boxes";
import { unreadCode } from "./characters";
import { contentsOf } from "./contents-drawing";
import { runDrawing } from "./drawing";
import { type Face, faceAt } from "./fonts";
import { type GlyphShape, measureShape, outlineDistance } from "./glyph-shape";
import type { Glyph } from "./glyphs";

// A Type 3 font is a set of drawings. Without a map to Unicode, its codes are letters only if its maker kept them so.

const specimenFonts = ["Times-Roman", "Times-Bold", "Times-Italic", "Helvetica", "Helvetica-Oblique", "Courier"];
/** An outline further than this from every specimen of a letter shows something else. */
const farthestLikeness = 0.25;
/** In different glyphs: how many of a font are looked at, and how many it takes to judge it. */
const judged = { most: 10, fewest: 4 };
/** Script and fraktur letters are unlike the specimens too, but seldom all of a font's. */
const leastAlikeShare = 0.25;
/** In ems: about how tall the tallest of a few letters is. */
const tallestLetter = 0.75;

/** The fonts of a page that are of Type 3 and have no map to Unicode, by the names that mupdf gives them. */
function unmappedFontNames(page: mupdf.Page): Set<string> {
  const names = new Set<string>();
  if (!(page instanceof mupdf.PDFPage)) return names;
  const fonts = page.getObject().getInheritable("Resources").get("Font");
  if (fonts.isDictionary())
    fonts.forEach((font) => {
      if (!font.isDictionary() || font.get("Subtype").asName() !== "Type3" || !font.get("ToUnicode").isNull()) return;
      names.add(font.get("Name").asName() || `Type3 (${font.asIndirect()} 0 R)`);
    });
  return names;
}

interface Letter {
  face: Face;
  font: mupdf.Font;
  glyphId: number;
  text: string;
  /** Turns and scales the glyph as the page does. */
  placing: mupdf.Matrix;
}

/** A few of the glyphs that each font gives out as letters or digits. The caller destroys their fonts. */
function sampleLetters(page: mupdf.Page, names: Set<string>): Letter[] {
  const samples = new Map<Face, Map<number, Letter>>();
  const device = new mupdf.Device({
    fillText(text, onPage, colors) {
      let [face, sample]: [Face?, Map<number, Letter>?] = [];
      text.walk({
        beginSpan({ pointer }) {
          face = faceAt(pointer);
          if (names.has(face.name) && !samples.has(face)) samples.set(face, new Map());
          sample = samples.get(face);
        },
        showGlyph({ pointer }, inText, glyphId, code) {
          if (!sample || sample.size >= judged.most || sample.has(glyphId) || glyphId < 0 || code < 0) return;
          const text = String.fromCodePoint(code);
          if (!/[A-Za-z\d\xc0-\xff]/.test(text)) return;
          const [a, b, c, d] = mupdf.Matrix.concat(inText, onPage);
          sample.set(glyphId, {
            face: face!,
            font: new mupdf.Font(pointer),
            glyphId,
            text,
            placing: [a, b, c, d, 0, 0],
          });
        },
      });
      for (const lent of [text, colors]) lent.destroy();
    },
  });
  runDrawing(contentsOf(page), device);
  return [...samples.values()].flatMap((sample) => [...sample.values()]);
}

const specimens = new Map<string, GlyphShape[]>();

function specimensOf(text: string): GlyphShape[] {
  const draw = (name: string) => {
    const font = new mupdf.Font(name);
    const shape = measureShape((line, placing) => line.showString(font, placing, text));
    font.destroy();
    return shape ?? [];
  };
  if (!specimens.has(text)) specimens.set(text, specimenFonts.flatMap(draw));
  return specimens.get(text)!;
}

function boundsOnPage({ font, placing, glyphId }: Letter): Box {
  const text = new mupdf.Text();
  text.showGlyph(font, placing, glyphId, 0);
  const bounds = text.getBounds(null as never, mupdf.Matrix.identity);
  text.destroy();
  return bounds;
}

/** For each letter of one font, whether it looks like what its code says. The font may have any unit. */
function likenessOf(letters: Letter[]): boolean[] {
  const em = Math.max(...letters.map((letter) => heightOf(boundsOnPage(letter)))) / tallestLetter;
  return letters.map(({ font, glyphId, placing, text }) => {
    const inEms = mupdf.Matrix.concat(placing, mupdf.Matrix.scale(1 / em, -1 / em));
    const shape = measureShape((line, onCanvas) =>
      line.showGlyph(font, mupdf.Matrix.concat(inEms, onCanvas), glyphId, 0),
    );
    if (!shape) return true;
    // Small capitals have the codes of small letters.
    const own = [...new Set([text, text.toUpperCase()])].flatMap(specimensOf);
    return own.some((specimen) => outlineDistance(shape, specimen) < farthestLikeness);
  });
}

const isLevel = ({ placing: [, b, c] }: Letter) => Math.abs(b * c) < 1e-9;

/** Makes unread the glyphs of Type 3 fonts whose shapes are not the letters that their codes stand for. */
export function voidMiscodedType3(glyphs: Glyph[], page: mupdf.Page): void {
  const names = glyphs.some(({ face }) => face.nameless) ? unmappedFontNames(page) : undefined;
  if (!names?.size) return;
  const letters = sampleLetters(page, names);
  try {
    const fonts = [...groupBy(letters.filter(isLevel), ({ face }) => face)].map(([face, own]) => ({
      face,
      alike: likenessOf(own),
    }));
    const isMiscoded = (alike: boolean[]) =>
      alike.length >= judged.fewest && alike.filter(Boolean).length < leastAlikeShare * alike.length;
    // TeX splits a Chinese font into dozens of subsets, each with a glyph or two on the page. They are judged together.
    const areSmallMiscoded = isMiscoded(fonts.flatMap(({ alike }) => (alike.length < judged.fewest ? alike : [])));
    const verdicts = new Map(
      fonts.map(({ face, alike }) => [
        face,
        alike.length < judged.fewest ? areSmallMiscoded && !alike.every(Boolean) : isMiscoded(alike),
      ]),
    );
    for (const glyph of glyphs)
      if (verdicts.get(glyph.face) ?? (areSmallMiscoded && names.has(glyph.face.name))) glyph.code = unreadCode;
  } finally {
    for (const { font } of letters) font.destroy();
  }
}
