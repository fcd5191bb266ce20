import fc from "fast-check";
import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";

import { type Glyph, level } from "@/lib/readers/pdf/glyphs";
import { foldOperators, foldTallBrackets } from "@/lib/readers/pdf/operators";
import { bodyOf, readFirstPage, readPage } from "./support";

/** Courier is 6 points a letter at this size, which makes widths plain. */
const at = (text: string, x: number, y: number) => ({ text, x, y, size: 10, font: "Courier" });
const bar = (from: number, to: number, y: number): Box => [from, y, to, y];

test("a fraction is written on its line, with brackets where it needs them", async () => {
  const texts = [at("r =", 100, 300), at("a+b", 123, 293), at("2", 129, 307), at("+ 1", 146, 300)];
  expect(bodyOf(await readPage({ texts, strokes: [bar(123, 141, 297.5)] }))).toEqual(["r = (a+b)/2 + 1"]);
});

test("a whole number stays apart from the fraction after it", async () => {
  const texts = [at("x = 2", 100, 300), at("1", 130.5, 293), at("2", 130.5, 307)];
  expect(bodyOf(await readPage({ texts, strokes: [bar(130.5, 136.5, 297.5)] }))).toEqual(["x = 2 1/2"]);
});

test("an underlined title over a centred line is no fraction", async () => {
  const texts = [at("Kiln log", 100, 293), at("2026", 112, 307), at("t = 9", 100, 400)];
  expect(bodyOf(await readPage({ texts, strokes: [bar(100, 148, 297.5)] })).join(" ")).not.toContain("/");
});

function glyph(sign: string, start: number, baseline: number, size = 10): Glyph {
  const face = { name: "", bold: false, monospaced: false, math: true, tall: /[∑()]/.test(sign) };
  const painted = { flags: 16 << 16, color: 0xff000000, spaces: 0, text: undefined, direction: level };
  return { code: sign.charCodeAt(0), start, end: start + size / 2, baseline, size, face, ...painted };
}

test.each([
  ["∑_(i)^(n)", [glyph("n", 100, 287, 7), glyph("∑", 100, 300), glyph("i", 100, 312, 7)]],
  [
    "(n; k)²",
    [glyph("(", 95, 300), glyph("n", 100, 293), glyph("k", 100, 307), glyph(")", 105, 300), glyph("2", 110, 288, 7)],
  ],
])("tall signs are folded into %s", (text, glyphs) => {
  foldOperators(glyphs);
  foldTallBrackets(glyphs);
  expect(glyphs).toMatchObject([{ text, baseline: 300 }]);
});

test("no letter is lost or doubled, wherever small type and bars lie around it", async () => {
  const near = fc.integer({ min: 0, max: 40 });
  const glyphs = fc.array(fc.tuple(near, near, fc.constantFrom(6, 10)), { minLength: 1, maxLength: 14 });
  const bars = fc.array(fc.tuple(near, near, near), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(glyphs, bars, async (placed, lying) => {
      const letters = [..."abcdefghijklmn"].slice(0, placed.length);
      const texts = placed.map(([x, y, size], index) => ({ ...at(letters[index]!, 200 + x, 400 + y), size }));
      const strokes = lying.map(([x, y, width]) => bar(200 + x, 206 + x + width, 400 + y));
      const { blocks } = await readPage({ texts: [at("=", 190, 420), ...texts], strokes });
      const read = blocks
        .map(({ text }) => text)
        .join("")
        .normalize("NFKC");
      expect(read.match(/[a-z]/g)?.sort()).toEqual(letters);
    }),
    { numRuns: 40 },
  );
});

test("a subscript under a long superscript is no second row of a fraction", async () => {
  const texts = [
    { text: "y =", x: 200, y: 300 },
    { text: "1", x: 235, y: 292 },
    { text: "x", x: 226, y: 310 },
    { text: "n+10", x: 231.5, y: 306, size: 7 },
    { text: "k", x: 231.5, y: 313, size: 7 },
  ];
  const page = await readPage({ texts, strokes: [[225, 297, 249, 297]] });
  expect(bodyOf(page).join(" ")).toMatch(/1\/\(?xⁿ⁺¹⁰k/);
});

test("a fraction that was drawn font by font, as equation editors do, is read by its places", async () => {
  const texts = [at("b", 135, 293), at("2", 129, 307), at("r", 100, 300), at("a", 123, 293)];
  texts.push(at("=", 112, 300), at("+", 129, 293));
  expect(bodyOf(await readPage({ texts, strokes: [bar(123, 141, 297.5)] }))).toEqual(["r = (a+b)/2"]);
});

test("the limits of two sums in a row stay each with its own, whenever they were drawn", () => {
  const glyphs = [glyph("∑", 100, 300), glyph("∑", 106, 300), glyph("i", 101, 312, 7), glyph("j", 107, 312, 7)];
  glyphs.push(glyph("m", 107, 287, 7), glyph("n", 101, 287, 7));
  foldOperators(glyphs);
  expect(glyphs.map(({ text }) => text)).toEqual(["∑_(i)^(n)", "∑_(j)^(m)"]);
});

test("the cases after a brace follow the left side, and their page warns", async () => {
  const texts = [at("f(x) = {", 200, 300), at("1, x > 0", 250, 292), at("0, x < 0", 250, 308)];
  const { blocks, warnings } = await readPage({ texts: texts.map((text) => ({ ...text, font: "Times-Roman" })) });
  expect(bodyOf({ blocks })).toEqual(["f(x) = { 1, x > 0; 0, x < 0 }"]);
  expect(warnings).toMatchObject([{ code: "formula_flattened" }]);
});

test.each([
  ["with a part that stands over it warns", [at("v =", 100, 300), at("s", 124, 293)], 1],
  ["on one line does not", [at("v = s/t", 100, 300), at("t = 9", 100, 312)], 0],
])("an equation %s", async (_, texts, count) => {
  const { warnings } = await readPage({ texts: texts.map((text) => ({ ...text, font: "Times-Roman" })) });
  expect(warnings).toHaveLength(count);
});

test("an equation whose glyphs are all coded as spaces, as old versions of Word do, is read by their shapes", async () => {
  const document = new mupdf.PDFDocument();
  const times = new mupdf.Font("Times-Roman");
  const math = document.addFont(times);
  for (const font of [math, math.get("DescendantFonts", 0)]) font.put("BaseFont", document.newName("CambriaMath"));
  math.get("DescendantFonts", 0, "FontDescriptor").put("FontName", document.newName("CambriaMath"));
  const codes = [..."t=48"].map((sign) => times.encodeCharacter(sign).toString(16).padStart(4, "0"));
  const pairs = codes.map((code) => `<${code}> <0020>`).join(" ");
  const map = `1 begincodespacerange <0000> <ffff> endcodespacerange 4 beginbfchar ${pairs} endbfchar`;
  math.put("ToUnicode", document.addStream(map, {}));
  const Font = { M: math, T: document.addSimpleFont(new mupdf.Font("Helvetica")) };
  const content = `BT 72 600 Td /T 11 Tf (The kiln cools until ) Tj /M 11 Tf <${codes.join("")}> Tj /T 11 Tf ( hours.) Tj ET`;
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font }, content));
  expect(bodyOf(await readFirstPage(document))).toEqual(["The kiln cools until t=48 hours."]);
});

test("a variable that was drawn after its index comes before it", async () => {
  const index = { ...at("i", 142, 303), size: 6 };
  const texts = [at("where", 100, 300), index, at("w", 136, 300), at("is the weight", 152, 300)];
  expect(bodyOf(await readPage({ texts }))[0]).toMatch(/where +wi +is the weight/);
});

test("an enlarged sum takes no limits from the lines around it", () => {
  const sum = { ...glyph("∑", 100, 302, 16), face: glyph("x", 0, 0).face };
  const glyphs = [sum, glyph("w", 109, 300), glyph("m", 101, 285), glyph("≤", 101, 315)];
  foldOperators(glyphs);
  expect(glyphs[0]).toMatchObject({ text: "∑", baseline: 300 });
});
