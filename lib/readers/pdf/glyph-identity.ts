import * as mupdf from "mupdf";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";
import { inCaseOf } from "./characters";
import { type GlyphShape, measureShape, outlineDistance, sizeDistance } from "./glyph-shape";

const signs = "0123456789-−–—+±×÷=≠≈<>≤≥%‰°.,:;!?/\\()[]{}*#&@§†‡©®™$€£¥•·…“”‘’→←↑↓√∞∑∫∂∈∀∃⊂⊆µμαβγδεθλπρστφχωΔΩ";
const latin = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZß";
const ligatures = ["ﬁ", "ﬂ", "fi", "fl", "ff", "ffi", "ffl", "ft", "ti", "tt", "Th"];
/** These are too like others to be named by shape. They are compared so that their look-alikes are not named instead. */
const rivals = "|¦àáâäãåąçćčďèéêëěęìíîïıłľńňñòóôöõőøřśšşťùúûüůűýźżžÁÄÅÇČÉÍŁÓÖØŘŠÜŽ";
const hanRivals = "一二三十丁七人入八口日曰工土士干千了卜丫厂广乙几儿上下大小山川不个中又";
const textFonts = ["Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Times-Roman", "Times-Bold", "Times-Italic"];

/** The fonts are those built into mupdf. */
const specimens: [fonts: string[], texts: string[]][] = [
  [textFonts, [...signs, ...latin, ...ligatures, ...rivals]],
  [["Courier"], [...signs, ...latin]],
  [["Symbol"], [...signs]],
  [["ZapfDingbats"], [..."✓✔✗✘●■◆▲▼★✩➢"]],
  [["zh-Hans"], [...signs, ...latin, ..."，。、《》【】□○△☆℃①②③④⑤⑥⑦⑧⑨", ...hanRivals]],
];

/** Signs that differ by less than typefaces do, and mean the same in a sentence. */
const sameSigns: Record<string, string> = {
  "\xb5": "μ",
  ﬁ: "fi",
  ﬂ: "fl",
  "−": "-",
  "–": "-",
  "✔": "✓",
  "✘": "✗",
  "✩": "☆",
  "●": "•",
  "，": ",",
};

/** One letter in two like typefaces is about 0.1 apart. A shape is named when it is this near to a specimen, and every other character is clearly further. */
const farthestMatch = 0.2;
const leastLead = { ratio: 1.35, distance: 0.015 };

let references: { text: string; shape: GlyphShape }[] | undefined;

function drawReferences() {
  return specimens.flatMap(([fonts, texts]) =>
    fonts.flatMap((name) => {
      const font = new mupdf.Font(name);
      const drawn = texts.flatMap((text) => {
        const shape =
          font.encodeCharacter(text) > 0 && measureShape((line, placing) => line.showString(font, placing, text));
        return shape ? { text: sameSigns[text] ?? text, shape } : [];
      });
      font.destroy();
      return drawn;
    }),
  );
}

/** In ems. A hyphen, a minus and a short dash are one flat bar, whose length varies too much for a specimen. */
const dash = { thickest: 0.16, longest: 0.72, lowest: 0.15, highest: 0.45 };

const isDash = ({ width, top, bottom }: GlyphShape) =>
  top - bottom < Math.min(dash.thickest, width / 2) &&
  width < dash.longest &&
  bottom > dash.lowest &&
  top < dash.highest;

function nearestText(shape: GlyphShape, isSign: boolean): string | undefined {
  if (isDash(shape)) return "-";
  const near: { text: string; distance: number }[] = [];
  // A specimen further off than this can be neither the match nor its rival.
  let reach = leastLead.ratio * farthestMatch + leastLead.distance;
  for (const reference of (references ??= drawReferences())) {
    const inSize = sizeDistance(shape, reference.shape);
    const distance = inSize + outlineDistance(shape, reference.shape, reach - inSize);
    if (distance > reach || (isSign && /[\p{sc=Latin}\d]/u.test(reference.text))) continue;
    near.push({ text: inCaseOf(reference.text, shape.top), distance });
    reach = Math.min(reach, leastLead.ratio * distance + leastLead.distance);
  }
  const ranked = near.sort((a, b) => a.distance - b.distance);
  const [best] = ranked;
  if (!best) return undefined;
  const second = ranked.find(({ text }) => text !== best.text);
  const isClear = !second || second.distance > leastLead.ratio * best.distance + leastLead.distance;
  return isClear && best.distance < farthestMatch && !(rivals + hanRivals).includes(best.text) ? best.text : undefined;
}

/** By shape, because neither the name nor the address of a font tells two subsets apart. */
const identified = new Map<string, string | undefined>();
const mostRemembered = 2000;

/** In ems. */
const largestGlyph = 8;

/** A Type 3 font may have any unit. A glyph that is many ems high would be slow to draw, and no specimen is like it. */
function isOutOfScale(font: mupdf.Font, glyphId: number): boolean {
  const text = new mupdf.Text();
  text.showGlyph(font, mupdf.Matrix.identity, glyphId, 0);
  const bounds = text.getBounds(null as never, mupdf.Matrix.identity);
  text.destroy();
  return Math.max(widthOf(bounds), heightOf(bounds)) > largestGlyph;
}

/** What a glyph shows: a sign, a digit, a letter or a ligature. Empty if it is blank, and undefined if unsure. */
function identifyGlyph(font: mupdf.Font, glyphId: number, lift: number, isSign: boolean): string | undefined {
  if (isOutOfScale(font, glyphId)) return undefined;
  const shape = measureShape((text, placing) => text.showGlyph(font, placing, glyphId, 0));
  if (!shape) return "";
  const key = `${lift} ${isSign} ${shape.width} ${shape.top} ${shape.bottom} ${Buffer.from(shape.edges.buffer).toString("latin1")}`;
  if (identified.size > mostRemembered) identified.clear();
  if (!identified.has(key)) {
    const lowered = lift
      ? nearestText({ ...shape, top: shape.top - lift, bottom: shape.bottom - lift }, isSign)
      : undefined;
    identified.set(key, lowered ?? nearestText(shape, isSign));
  }
  return identified.get(key);
}

export interface Naming {
  /** What a glyph shows: empty if it is blank, and undefined if unsure. */
  identify(font: mupdf.Font, glyphId: number, given: number): string | undefined;
  /** A font with more glyphs in doubt than this on a page is left alone. */
  mostInFont?: number;
  /** So is the rest of a page, once this many more of its glyphs have stayed unknown than were named. */
  mostUnknown?: number;
}

/** More unknown glyphs are running text, which OCR reads better and in context. */
const naming = (lift: number, isSign = false): Naming => ({
  identify: (font, glyphId) => identifyGlyph(font, glyphId, lift, isSign),
  mostInFont: 30,
  mostUnknown: 40,
});

export const usualNaming = naming(0);
/** Founder draws Western glyphs this many ems above their baseline. */
const founderLift = 0.15;
export const founderNaming = naming(founderLift);
/** For glyphs that cannot be letters or digits, since those have codes of their own. */
export const founderSignNaming = naming(founderLift, true);
