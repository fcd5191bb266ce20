import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { usualWidths } from "@/lib/readers/pdf/characters";
import { flow } from "@/tests/support/pdf";
import { bodyOf, readFirstPage, readPage, solidPng } from "./support";

/** Han characters that claim twice the size that their steps show, as Founder sets them. */
const overstated = (text: string, y: number) =>
  [...text].map((character, at) => ({ text: character, x: 72 + 11 * at, y, size: 22 }));

test("a sentence does not break where a font that overstates its size gives way to another", async () => {
  const han = "窑炉应当定期检修并且留存记录".repeat(2);
  const latin = "under the rules for inspection and repair of all the ceramic kilns";
  const texts = [...overstated(han, 100), { text: latin, x: 72, y: 116, size: 11 }, ...overstated(han, 132)];
  const { blocks } = await readPage({ texts });
  expect(blocks).toMatchObject([{ kind: "paragraph", text: han + latin + han, look: { fontSize: 11 } }]);
});

const hex = (code: number) => code.toString(16).padStart(4, "0");
const fullWidth = (character: string) => character.charCodeAt(0) + 0xfee0;
const narrow = (character: string) => usualWidths.get(character.charCodeAt(0)) ?? 0.3;

/** Reads Western text whose glyphs all claim an em and overlap, with no spaces, under the codes that `codeOf` gives. */
function readEmWide(shown: string, codeOf = fullWidth, isCentred = true) {
  const document = new mupdf.PDFDocument();
  const characters = [...new Set(shown.replaceAll(" ", ""))];
  const pairs = characters.map((one) => `<${hex(one.charCodeAt(0)).slice(2)}> <${hex(codeOf(one))}>`);
  const map = `1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar ${pairs.join(" ")} endbfchar`;
  const F0 = document.addSimpleFont(new mupdf.Font("Times-Roman"));
  const entries = {
    FirstChar: 32,
    LastChar: 126,
    Widths: Array(95).fill(1000),
    ToUnicode: document.addStream(map, {}),
  };
  for (const [key, value] of Object.entries(entries)) F0.put(key, value);
  let x = 72;
  const content = [...shown].map((one) => {
    const start = isCentred ? x - (10 * (1 - narrow(one))) / 2 : x;
    x += 10 * narrow(one);
    return one === " " ? "" : `BT /F0 10 Tf ${start} 600 Td <${hex(one.charCodeAt(0)).slice(2)}> Tj ET`;
  });
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font: { F0 } }, content.join("\n")));
  return readFirstPage(document).then(bodyOf);
}

test("Western text under full-width codes gets its spaces and its own punctuation", async () => {
  const shown = "Wood-fired kilns, in brief: write to kiln@example.org (any day)";
  expect(await readEmWide(shown)).toEqual([shown]);
});

test("letters at the left of their ems are parted into words too", async () => {
  const shown = "School of Metallurgical Engineering";
  expect(await readEmWide(shown, fullWidth, false)).toEqual([shown]);
});

test("two figures do not become one when their comma is full-width", async () => {
  expect(await readEmWide("fired in batches 100,200")).toEqual(["fired in batches 100，200"]);
});

test("a slash under the code of a question mark is read by its shape", async () => {
  const shown = "the limit is 5 mg/L";
  expect(await readEmWide(shown, (one) => (one === "/" ? 0x3f : fullWidth(one)))).toEqual([shown]);
});

test("italic letters under the codes of rare Chinese characters are letters", async () => {
  const inRowA0 = (one: string) =>
    new TextDecoder("gbk").decode(Uint8Array.of(0xa0, 0x80 + one.charCodeAt(0))).charCodeAt(0);
  expect(await readEmWide("Abstract of the paper", inRowA0)).toEqual(["Abstract of the paper"]);
});

test("full-width punctuation that was typed so is kept", async () => {
  const text = "型号A－1，B－2（GB／T标准）";
  expect(bodyOf(await readPage({ texts: [{ text, x: 72, y: 100 }] }))).toEqual([text]);
});

/** Sets pieces in a row, each with the gap in ems that follows it. */
function spaced(pieces: [text: string, gap: number][]) {
  const font = new mupdf.Font("Helvetica");
  const widthOf = (one: string) => (one > "ÿ" ? 1 : font.advanceGlyph(font.encodeCharacter(one)));
  let x = 72;
  const texts = pieces.map(([text, gap]) => {
    const piece = { text, x, y: 100, size: 10 };
    x += 10 * ([...text].reduce((sum, one) => sum + widthOf(one), 0) + gap);
    return piece;
  });
  return readPage({ texts }).then(bodyOf);
}

const each = (text: string, gap: number) => [...text].map((one): [string, number] => [one, gap]);

test("digits that a justified line spreads out are one figure, and two close figures stay two", async () => {
  expect(await spaced([["会议至少有", 0.2], ...each("25", 0.15), ["次", 0]])).toEqual(["会议至少有25次"]);
  expect(await spaced(each("2012年11月", 0.33))).toEqual(["2012年11月"]);
  const close: [string, number][] = [["合计", 0], ...["123", "456"].map((figure): [string, number] => [figure, 0.15])];
  expect(await spaced(close)).toEqual(["合计123 456"]);
});

test("letters that are spaced out are words, and letters a space apart are not", async () => {
  expect(await spaced([...each("fo", 0.15), ["r", 0.7], ...each("total", 0.15)])).toEqual(["for total"]);
  expect(await spaced(each("ABCD", 0.28))).toEqual(["A B C D"]);
});

test("the room around a bracket or a hyphen is no space", async () => {
  const pieces = ["1002-", "8331(", "2007", ")"].map((text): [string, number] => [text, 0.2]);
  expect(await spaced(pieces)).toEqual(["1002-8331(2007)"]);
});

test("a scan whose layer has lost its stops and figures goes to OCR", async () => {
  const needOf = async (stop: string) => {
    const text = `窑炉应当定期检修,检修以后留存记录,记录保存的时间不得少于三年${stop}`.repeat(14);
    const images = [{ bytes: solidPng(230), box: [0, 0, 595, 842] as [number, number, number, number] }];
    return (await readPage({ images, texts: flow(text, { invisible: true }) })).need;
  };
  expect([await needOf(""), await needOf("。")]).toEqual(["poor-ocr", undefined]);
});

test("a line of Chinese that is spread to the margin has no spaces", async () => {
  expect(await spaced(each("统一认证以及资源授权的问题。项目", 0.6))).toEqual(["统一认证以及资源授权的问题。项目"]);
});
