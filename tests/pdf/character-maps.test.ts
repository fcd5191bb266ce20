import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { bodyOf, readFirstPage } from "./support";

const hex = (code: number) => code.toString(16).padStart(4, "0");
const codesOf = (text: string) => [...text].map((character) => hex(character.charCodeAt(0))).join("");

/** Replaces a TrueType font's table of characters with one that gives these to a row of glyphs. */
function withCharacters(font: Buffer, characters: string, firstGlyph: number): Buffer {
  const groups = [...characters].flatMap((one, at) => [one.charCodeAt(0), one.charCodeAt(0), firstGlyph + at]);
  const table = [1, 0x3000a, 12, 0xc0000, 16 + 4 * groups.length, 0, characters.length, ...groups];
  const offset = font.readUInt32BE(font.indexOf("cmap") + 8);
  table.forEach((word, at) => font.writeUInt32BE(word, offset + 4 * at));
  return font;
}

/** Reads `shown` from an embedded Chinese font, whose map is right but for the ranges that are given. */
function readMapped(
  shown: string,
  rangesOf: (glyph: (character: string) => string) => string[],
  onlyCharacters?: string,
) {
  const document = new mupdf.PDFDocument();
  const font = new mupdf.Font("zh-Hans");
  const glyph = (character: string) => hex(font.encodeCharacter(character));
  const right = [...new Set(shown)].map((one) => `<${glyph(one)}> <${glyph(one)}> <${codesOf(one)}>`);
  const ranges = [...right, ...rangesOf(glyph)];
  const map = `1 begincodespacerange <0000> <ffff> endcodespacerange
${ranges.length} beginbfrange\n${ranges.join("\n")}\nendbfrange`;
  const F0 = document.addFont(font);
  if (onlyCharacters) {
    const program = F0.get("DescendantFonts", 0, "FontDescriptor", "FontFile2");
    const bytes = Buffer.from(program.readStream().asUint8Array());
    program.writeStream(withCharacters(bytes, onlyCharacters, font.encodeCharacter(onlyCharacters)));
  }
  F0.put("ToUnicode", document.addStream(map, {}));
  const content = `BT 72 600 Td /F0 11 Tf <${[...shown].map(glyph).join("")}> Tj ET`;
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font: { F0 } }, content));
  return readFirstPage(document).then(bodyOf);
}

const readAs = (shown: string, given: Record<string, string>) =>
  readMapped(shown, (glyph) =>
    Object.entries(given).map(([one, codes]) => `<${glyph(one)}> <${glyph(one)}> [<${codesOf(codes)}>]`),
  );

test("a glyph that is mapped to all the forms of its character is read once", async () => {
  const shown = "人人都说这一行的质量好。";
  expect(await readAs(shown, { 人: "\u2f08人", 行: "\u2f8f行\ufa08", 量: "量\uf97e" })).toEqual([shown]);
});

test("a full stop that is mapped to a space and a stop does not part a figure", async () => {
  const shown = "The kiln holds 3.2 tons. It is full.";
  expect(await readAs(shown, { ".": " ." })).toEqual([shown]);
});

test("a range that runs over a character which the font lacks is corrected by the font", async () => {
  const read = (inFont: string) =>
    readMapped("下丌不", (glyph) => [`<${glyph("下")}> <${glyph("不")}> <${codesOf("下")}>`], inFont);
  expect(await read("下不与")).toEqual(["下不与"]);
  expect(await read("下丌不")).toEqual(["下丌不"]);
});

test("a map that has slipped is corrected by the shapes, its common characters too", async () => {
  const shown = "窑炉的温度与时间不同。";
  expect(await readAs(shown, { 的: "癿", 与: "不", 不: "丌" })).toEqual([shown]);
});

test("a rare character is kept if it looks like itself, and unread if it does not", async () => {
  expect(await readAs("作者王巧喆和杨宸祎。", {})).toEqual(["作者王巧喆和杨宸祎。"]);
  expect(await readAs("这个工厂里现在使用的窑炉一共三座。", { 三: "趲" })).toEqual([
    "这个工厂里现在使用的窑炉一共\ufffd座。",
  ]);
});

test("the obsolete code that Word gives for a shared glyph is read as the common one", async () => {
  expect(await readAs("窑炉的位置。", { 置: "臵" })).toEqual(["窑炉的位置。"]);
});

test("a rule made of one unknown glyph is no lost text, but different glyphs under one code are", async () => {
  const words = "这个工厂里现在使用的窑炉一共三座。";
  expect(await readAs(words + "鑫".repeat(14), { 鑫: "\ue123" })).toEqual([words]);
  const lost = "春夏秋冬东南西北金银铜铁山河";
  const given = Object.fromEntries([...lost].map((one) => [one, "\ufffd"]));
  expect(await readAs(words + lost, given)).toEqual([]);
});
