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
