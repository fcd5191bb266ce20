import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { plainCode } from "@/lib/readers/pdf/characters";
import { bodyOf, readFirstPage } from "./support";

/** Reads a line in Helvetica whose odd parts are in Times, where the keys draw the glyphs that are named. */
function readWithSignFont(parts: string[], glyphNames: string[], keys = "B[V") {
  const document = new mupdf.PDFDocument();
  const Differences = [...keys].flatMap((key, at) => [key.charCodeAt(0), glyphNames[at]]);
  const map = "1 begincodespacerange <00> <ff> endcodespacerange 1 beginbfrange <20> <ff> <0020> endbfrange";
  const type = { Type: "Font", Subtype: "Type1" };
  const signs = { ...type, BaseFont: "Times-Roman", Encoding: { Differences }, ToUnicode: document.addStream(map, {}) };
  const Font = { F0: document.addObject({ ...type, BaseFont: "Helvetica" }), F1: document.addObject(signs) };
  const content = `BT 72 600 Td ${parts.map((part, at) => `/F${at % 2} 11 Tf (${part}) Tj`).join(" ")} ET`;
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font }, content));
  return readFirstPage(document).then(bodyOf);
}

const parts = ["The glaze called ", "B", "ox blood", "[", " is red", "V", "when it is fired well."];

test("quotes and dashes under the codes of letters are read by their shapes", async () => {
  expect(await readWithSignFont(parts, ["quotedblleft", "quotedblright", "emdash"])).toEqual([
    "The glaze called “ox blood” is red—when it is fired well.",
  ]);
});

test("lone letters in a font of their own stay letters", async () => {
  expect(await readWithSignFont(parts, ["B", "bracketleft", "V"])).toEqual([parts.join("")]);
});

test("a list's number under the code of a sign is read by its shape", async () => {
  expect(await readWithSignFont(["", "/.", " Close the kiln."], ["two"], "/")).toEqual(["2. Close the kiln."]);
});

test("a simplified radical is read as the character that it looks like", () => {
  expect(String.fromCharCode(...[0x2ed3, 0x2edb, 0x2ee2, 0x2ef3, 0x2e80].map(plainCode))).toBe("长风马龟\u2e80");
});

test("a sign under the code of a foreign letter is read by its shape, and the letter itself is kept", async () => {
  const parts = ["The kilns, n ", "\\274", " 12, are in ", "\\376", "orp."];
  expect(await readWithSignFont(parts, ["equal", "thorn"], "¼þ")).toEqual(["The kilns, n = 12, are in þorp."]);
});

/** Reads a line in one font, whose file says that some bytes are other characters than the glyphs that they draw. */
function readRecoded(
  line: string,
  recoded: Record<string, string>,
  { base = "Times-Roman", name = base, producer = "" }: Record<string, string> = {},
) {
  const document = new mupdf.PDFDocument();
  const hex = (character: string, digits: number) => `<${character.charCodeAt(0).toString(16).padStart(digits, "0")}>`;
  const font = new mupdf.Font(base);
  const glyphOf = (character: string) => hex(String.fromCharCode(font.encodeCharacter(character)), 4);
  const pairs = [...new Set(line)].map((one) => `${glyphOf(one)} ${hex(recoded[one] ?? one, 4)}`);
  const map = `1 begincodespacerange <0000> <ffff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(" ")} endbfchar`;
  const F0 = document.addFont(font);
  F0.put("ToUnicode", document.addStream(map, {}));
  for (const part of [F0, F0.get("DescendantFonts", 0)]) part.put("BaseFont", document.newName(name));
  document.setMetaData("info:Producer", producer);
  const content = `BT /F0 11 Tf 72 600 Td [${[...line].map(glyphOf).join("")}] TJ ET`;
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font: { F0 } }, content));
  return readFirstPage(document).then(bodyOf);
}

test("a ligature under the code of a capital is spelled out, and the capital itself is kept", async () => {
  const line = "In the ﬁrst ﬁring I left a Wide ﬂue full of ﬂames";
  expect(await readRecoded(line, { ﬁ: "I", ﬂ: "W" }, { producer: "macOS Quartz PDFContext" })).toEqual([
    "In the first firing I left a Wide flue full of flames",
  ]);
});

test("signs of a mathematical font under the codes of marks and digits are read by their shapes", async () => {
  const [text] = await readRecoded("a < b > c", { "<": "!", ">": "1" }, { name: "MathTechnicalP" });
  expect(text).toBe("a < b > c");
});

test("a sign that CNKI gives the code of a space is not lost", async () => {
  const [text] = await readRecoded("∂α = β", { "∂": " " }, { base: "Symbol", name: "CAJSymbolA" });
  expect(text).toBe("∂α = β");
});

test.each([
  [270, "The kiln is at 31°34′49.2″S on the map."],
  [500, "The kiln is at 31ᵒ34⁰49.2⁰⁰S on the map."],
])("a raised zero %i thousandths of an em wide is read as in %s", async (width, expected) => {
  const document = new mupdf.PDFDocument();
  const type = { Type: "Font", Subtype: "Type1" };
  const Widths = [width, ...Array<number>(63).fill(500)];
  const signs = { ...type, BaseFont: "Times-Roman", FirstChar: 48, LastChar: 111, Widths };
  const Font = { F0: document.addObject({ ...type, BaseFont: "Helvetica" }), F1: document.addObject(signs) };
  const parts = ["The kiln is at 31", "o", "34", "0", "49.2", "00", "S on the map."];
  const shown = parts.map((part, at) => `${at % 2 ? "/F1 7.7 Tf 4" : "/F0 11 Tf 0"} Ts (${part}) Tj`);
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font }, `BT 72 600 Td ${shown.join(" ")} ET`));
  expect(bodyOf(await readFirstPage(document))).toEqual([expected]);
});
