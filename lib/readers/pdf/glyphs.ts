import type { Box } from "@/lib/document/model";
import { areHanVariants, isSpace, plainCode } from "./characters";
import { type Face, faceAt } from "./fonts";
import { charField, charFlag, follow, type Heap, lineField } from "./heap";
import { tallSigns } from "./tall-signs";

/** Positions run along and across the direction of writing. */
export interface Glyph {
  code: number;
  /** The code that the file gives, or its number in the font where it gives none. */
  given: number;
  /** Where it stands for a whole fraction or the like. */
  text: string | undefined;
  start: number;
  end: number;
  baseline: number;
  size: number;
  direction: { cos: number; sin: number };
  face: Face;
  flags: number;
  color: number;
  /** How many spaces the file has just before it. */
  spaces: number;
  /** How many of the page's pictures and paths were drawn before it. */
  order: number;
}

/** Where a glyph or a row of glyphs is set. */
export type Setting = Pick<Glyph, "start" | "end" | "baseline" | "size" | "direction">;

/** In ems: how far the middle of a line of type is from its baseline. */
export const centerAboveBaseline = 0.32;
/** In ems: how far the top of a Chinese character is from its baseline. */
export const verticalAscent = 0.88;

export function boxOfSetting({ direction, start, end, baseline, size }: Setting): Box {
  const [top, bottom] = [baseline - 0.82 * size, baseline + 0.18 * size];
  if (direction === level) return [start, top, end, bottom];
  const { cos, sin } = direction;
  const xs = [start, end].flatMap((along) => [along * cos - top * sin, along * cos - bottom * sin]);
  const ys = [start, end].flatMap((along) => [along * sin + top * cos, along * sin + bottom * cos]);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

export const isBold = ({ face, flags }: Glyph) => !face.math && (face.bold || (flags & charFlag.bold) !== 0);

/** The layer that OCR software puts over a scan is not, and its sizes and fonts are only guesses. */
export const isPainted = ({ flags, color }: Glyph) => (flags & charFlag.painted) !== 0 && color >>> 24 > 0;

/** All level text shares this one direction. */
export const level = { cos: 1, sin: 0 };
export const downward = { cos: 0, sin: 1 };

function directionOf({ words, floats }: Heap, line: number): Glyph["direction"] {
  if ((words[line + lineField.vertical]! & 255) === 1) return downward;
  const cos = floats[line + lineField.direction]!;
  return cos > 0.999 ? level : { cos, sin: floats[line + lineField.direction + 1]! };
}

const plainFace: Face = {
  name: "",
  bold: false,
  monospaced: false,
  math: false,
  tall: false,
  signs: false,
  nameless: false,
  mark: undefined,
};

/** Every glyph is made here, so that the loops over them meet objects of one shape. */
const blankGlyph = (): Glyph => ({
  code: 0,
  given: 0,
  text: undefined,
  start: NaN,
  end: NaN,
  baseline: NaN,
  size: NaN,
  direction: level,
  face: plainFace,
  flags: 0,
  color: 0,
  spaces: 0,
  order: 0,
});

export const copyGlyph = (glyph: Glyph, changes: Partial<Glyph>): Glyph => Object.assign(blankGlyph(), glyph, changes);

/** Glyphs for the characters that one glyph shows, which share its width. */
export function spelledAs(glyph: Glyph, text: string): Glyph[] {
  const characters = [...text];
  const width = (glyph.end - glyph.start) / characters.length;
  return characters.map((character, at) =>
    copyGlyph(glyph, {
      code: character.codePointAt(0)!,
      start: glyph.start + at * width,
      end: glyph.start + (at + 1) * width,
      spaces: at === 0 ? glyph.spaces : 0,
    }),
  );
}

/** A new glyph takes five allocations, one for each fraction in it, so a page fills in those of the page before. */
const spares: Glyph[] = [];
const mostSpares = 20_000;
const spareGlyph = (index: number) => (index < mostSpares ? (spares[index] ??= blankGlyph()) : blankGlyph());

const fullStop = 0x2e;
const softHyphen = 0xad;
const isDash = (code: number) => /\p{Pd}/u.test(String.fromCharCode(code));
/** In points. Where one glyph stands for several characters, mupdf gives all its width to the first. */
const noWidth = 0.001;

/** The code of a space is given to every glyph of an equation by Word 2007 and 2010, and to rarer signs such as ∂ by CNKI. */
export const mayBeSign = (code: number, face: Face): boolean =>
  code === 32 && (face.math ? /cambria/i : /CAJ ?Symbol/).test(face.name);

/** In ems: the width of a real space in Word's font for equations. */
const mathSpace = { width: 0.22, slack: 0.008 };

function isSpaceWide(floats: Heap["floats"], char: number): boolean {
  const quad = char + charField.quad;
  const width = (floats[quad + 6]! - floats[quad + 4]!) / floats[char + charField.size]!;
  return Math.abs(width - mathSpace.width) < mathSpace.slack;
}

/** The glyphs of mupdf's lines, in the order drawn. They are valid until the next call. */
export function readGlyphs(heap: Heap, sourceLines: { line: number; order: number }[]): Glyph[] {
  const { words, floats } = heap;
  const glyphs: Glyph[] = [];
  const faces = new Map<number, Face>();
  let font = 0;
  let face = plainFace;
  let spaces = 0;
  for (const { line, order } of sourceLines) {
    const direction = directionOf(heap, line);
    const { cos, sin } = direction;
    const vertical = direction === downward;
    const firstChar = follow(heap, line + lineField.firstChar);
    for (let char = firstChar, before = 0; char; before = char, char = follow(heap, char + charField.next)) {
      const flags = words[char + charField.flags]!;
      const given = words[char + charField.code]!;
      if (words[char + charField.font] !== font && !(flags & charFlag.synthetic && isSpace(given))) {
        font = words[char + charField.font]!;
        faces.set(font, (face = faces.get(font) ?? faceAt(font)));
      }
      // In TeX's bitmap fonts, the code of a carriage return is the ligature fl.
      const isLost =
        flags & charFlag.unmapped ||
        (given === 13 && face.nameless) ||
        (mayBeSign(given, face) && !isSpaceWide(floats, char));
      const code = isLost && !(flags & charFlag.synthetic) ? 0xfffd : plainCode(given);
      if (isSpace(code)) {
        if (!(flags & charFlag.synthetic)) spaces++;
        continue;
      }
      // InDesign marks where a line may break with a soft hyphen, which it does not draw after a dash.
      if (given === softHyphen && before && isDash(words[before + charField.code]!)) continue;
      const tall = code === 0xfffd && face.tall ? tallSigns.get(given) : undefined;
      // The pieces that the tallest brackets are built from have no characters.
      if (code === 0xfffd && face.tall && !tall) continue;
      const quad = char + charField.quad;
      const x = floats[char + charField.origin]!;
      const y = floats[char + charField.origin + 1]!;
      // mupdf hangs a vertical glyph's box from its baseline, though the glyph stands on it.
      const from = vertical ? floats[quad + 1]! - verticalAscent * floats[char + charField.size]! : x * cos + y * sin;
      const advance =
        (floats[quad + 6]! - floats[quad + (vertical ? 0 : 4)]!) * cos +
        (floats[quad + 7]! - floats[quad + (vertical ? 1 : 5)]!) * sin;
      const width = Math.abs(advance);
      let start = Math.min(from, from + advance);
      const end = start + width;
      if (before && width < noWidth) {
        const codeBefore = words[before + charField.code]!;
        // Apple's systems map a glyph to every code that shares it.
        if (areHanVariants(codeBefore, given)) continue;
        // InDesign maps the full stop to a space and a stop, once a row of leaders has used it.
        if (code === fullStop && spaces > 0 && isSpace(codeBefore) && !vertical) {
          start = floats[before + charField.origin]! * cos + floats[before + charField.origin + 1]! * sin;
          spaces--;
        }
      }
      const nominal = floats[char + charField.size]!;
      const glyph = spareGlyph(glyphs.length);
      glyph.code = tall?.code ?? code;
      glyph.given = given;
      glyph.text = undefined;
      glyph.start = start;
      glyph.end = end;
      glyph.baseline = vertical
        ? centerAboveBaseline * nominal - (floats[quad]! + floats[quad + 6]!) / 2
        : y * cos - x * sin + (tall?.drop ?? 0) * nominal;
      glyph.size = nominal;
      glyph.direction = direction;
      glyph.face = face;
      glyph.flags = flags;
      glyph.color = words[char + charField.color]!;
      glyph.spaces = spaces;
      glyph.order = order;
      glyphs.push(glyph);
      spaces = 0;
    }
  }
  return glyphs;
}
