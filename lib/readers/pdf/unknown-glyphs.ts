import * as mupdf from "mupdf";
import { groupBy } from "@/lib/lists";
import { symbolFontOf, symbolOf } from "@/lib/readers/runs/symbols";
import { isSpace, plainCode, unreadCode } from "./characters";
import { contentsOf } from "./contents-drawing";
import { runDrawing } from "./drawing";
import { type Face, faceAt } from "./fonts";
import { type Naming, usualNaming } from "./glyph-identity";
import { type Glyph, isPainted, mayBeSign, spelledAs } from "./glyphs";

const isUnknown = (code: number) => code >= 0xe000 && (code < 0xf900 || code === unreadCode || code >> 16 === 0xf);

/** Latin letters and Western signs, except those that the Symbol font really has. */
const typedCode = /(?![¬°±×÷µ®©·])[A-Za-z\xa1-\xff]/;

/** A font of signs has no Latin letters, so such a code is only the key that was typed: `m` for μ. */
function isTypedSign(code: number, { signs, name }: Face): boolean {
  if (!signs || !typedCode.test(String.fromCodePoint(code))) return false;
  // Publishing programs give the rarer fonts of ornaments codes of their own, so only a tick box is believed there.
  return !/[23]$|^webdings/.test(symbolFontOf(name) ?? "") || /[☐☑☒✓✗]/.test(symbolOf(name, code) ?? "");
}

const needsName = (code: number, face: Face) => isTypedSign(code, face) || isUnknown(code);

/** Adobe's private codes for the pieces that tall brackets are built from. */
const isBracketPiece = (code: number) => code >= 0xf8e5 && code <= 0xf8fe;

const extensionFont = /ex|size/i;

/** Word's bullets and tick boxes, which keep their private codes under a font of any name. */
const wordBullets = new Set([0xf0b7, 0xf0a7, 0xf06c, 0xf06e, 0xf075, 0xf076, 0xf0d8, 0xf0b2, 0xf09f]);
const wordChecks: Record<number, string> = { 0xf0fc: "✓", 0xf0a8: "☐", 0xf0fe: "☑" };

function signByFontName({ code: given, face }: Glyph): string | undefined {
  const code = isTypedSign(given, face) && symbolFontOf(face.name) ? 0xf000 + given : given;
  // Wingdings has no brackets, though some files give its tick boxes their codes.
  if (
    (isBracketPiece(code) && !/dings/i.test(face.name)) ||
    (code === unreadCode && face.math && extensionFont.test(face.name))
  )
    return "";
  if (code >> 8 !== 0xf0) return undefined;
  const font = symbolFontOf(face.name);
  if (font && code === 0xf020) return " ";
  const wordSign = wordBullets.has(code) ? "•" : wordChecks[code];
  return font === "wingdings" ? (wordSign ?? symbolOf(font, code)) : font ? symbolOf(font, code) : wordSign;
}

/** In quarter points. mupdf's own sums have single precision, so a place is looked up with some slack. */
const placeOf = (x: number, y: number) => Math.round(4 * x) * 2 ** 20 + Math.round(4 * y);
const slacks = [-0.01, 0.01];

/** What the glyphs that are in doubt show, by the place of their origin. */
export function identifyByShape(
  page: mupdf.Page,
  isInDoubt = needsName,
  { identify, mostInFont = Infinity, mostUnknown = Infinity } = usualNaming,
): Map<number, string> {
  const drawn: { pointer: number; glyphId: number; code: number; x: number; y: number }[] = [];
  const fonts = new Map<number, mupdf.Font>();
  const shown = new Map<number, string>();
  const show = (x: number, y: number, text: string) => {
    for (const across of slacks) for (const down of slacks) shown.set(placeOf(x + across, y + down), text);
  };
  function collect(text: mupdf.Text, placing: mupdf.Matrix, ...others: { destroy(): void }[]) {
    let followsUnmapped = false;
    let face: Face;
    text.walk({
      beginSpan: ({ pointer }) => void (face = faceAt(pointer)),
      showGlyph({ pointer }, glyphPlacing, glyphId, given) {
        const code = mayBeSign(given, face) ? unreadCode : plainCode(given);
        followsUnmapped ||= code === unreadCode;
        if (glyphId < 0 || !(followsUnmapped || isInDoubt(code, face))) return;
        const [, , , , x, y] = mupdf.Matrix.concat(glyphPlacing, placing);
        // mupdf's structured text flags as unmapped not only such a glyph, but the rest of its span too.
        if (!isInDoubt(code, face)) return show(x, y, isSpace(code) ? " " : String.fromCodePoint(code));
        if (!fonts.has(pointer)) fonts.set(pointer, new mupdf.Font(pointer));
        drawn.push({ pointer, glyphId, code, x, y });
      },
    });
    for (const lent of [text, ...others]) lent.destroy();
  }
  try {
    runDrawing(
      contentsOf(page),
      new mupdf.Device({
        fillText: (text, placing, colors) => collect(text, placing, colors),
        strokeText: (text, stroke, placing, colors) => collect(text, placing, stroke, colors),
      }),
    );
    let unknown = 0;
    for (const [pointer, ofFont] of groupBy(drawn, (glyph) => glyph.pointer)) {
      const byId = groupBy(ofFont, (glyph) => glyph.glyphId);
      for (const [glyphId, uses] of byId.size > mostInFont || unknown > mostUnknown ? [] : byId) {
        const text = identify(fonts.get(pointer)!, glyphId, uses[0]!.code);
        unknown += text === undefined ? 1 : -1;
        // Glyph 0 stands for a character that the font lacks, so it is no space even if it is blank.
        if (text === undefined || glyphId === 0) continue;
        for (const { x, y } of uses) show(x, y, text || " ");
      }
    }
  } finally {
    for (const font of fonts.values()) font.destroy();
  }
  return shown;
}

export const originOf = ({ start, baseline, direction: { cos, sin } }: Glyph) =>
  placeOf(start * cos - baseline * sin, start * sin + baseline * cos);

/** An icon in a font of its own that stands a little before the first word of a line. */
function isBullet(glyph: Glyph, before: Glyph | undefined, after: Glyph | undefined): boolean {
  const isBeside = (other: Glyph) => Math.abs(other.baseline - glyph.baseline) < 0.5 * glyph.size;
  if (!after || after.face === glyph.face || !isBeside(after) || (before && isBeside(before))) return false;
  const gap = (after.start - glyph.end) / after.size;
  return gap > 0.2 && gap < 3 && !/[\d.]/.test(String.fromCodePoint(after.code));
}

/** In ems. */
const pitchSlack = 0.02;
const fewestLettersForPitch = 5;

/** Tells whether all the letters of a font are equally wide, by its name or by those on the page. */
function findFixedPitch(glyphs: Glyph[]): (face: Face) => boolean {
  const known = new Map<Face, boolean>();
  function measure(face: Face): boolean {
    const letters = glyphs.filter((glyph) => glyph.face === face && /[a-z]/i.test(String.fromCodePoint(glyph.code)));
    const widths = letters.map(({ start, end, size }) => (end - start) / size);
    const isSample = new Set(letters.map(({ code }) => code)).size >= fewestLettersForPitch;
    return isSample && widths.every((width) => Math.abs(width - widths[0]!) < pitchSlack);
  }
  return (face) => face.monospaced || (known.get(face) ?? known.set(face, measure(face)).get(face)!);
}

/** Gives private-use and unmapped glyphs their characters, by their font's name or their shape. The rest become unread. */
export function identifyUnknownGlyphs(glyphs: Glyph[], page: mupdf.Page, naming: Naming): Glyph[] {
  if (!glyphs.some(({ code, face }) => needsName(code, face))) return glyphs;
  let byShape: Map<number, string> | undefined;
  const fixedPitch = findFixedPitch(glyphs);
  const signByShape = (glyph: Glyph) => {
    const text = isPainted(glyph)
      ? (byShape ??= identifyByShape(page, needsName, naming)).get(originOf(glyph))
      : undefined;
    // Only their widths tell a zero from the letter O.
    return (text === "0" || text === "O") && fixedPitch(glyph.face) ? undefined : text;
  };
  let spacesOwed = 0;
  return glyphs.flatMap((glyph, at) => {
    glyph.spaces += spacesOwed;
    spacesOwed = 0;
    if (!needsName(glyph.code, glyph.face)) return glyph;
    const text = signByFontName(glyph) ?? signByShape(glyph);
    if (text !== " ")
      return spelledAs(glyph, text ?? (isBullet(glyph, glyphs[at - 1], glyphs[at + 1]) ? "•" : "\ufffd"));
    spacesOwed = glyph.spaces + 1;
    return [];
  });
}
