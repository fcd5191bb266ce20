import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { extendBlock } from "@/lib/readers/layout/joining";
import { bodyOf, readFirstPage, readPage } from "./support";

const times = new mupdf.Font("Times-Roman");
const size = 10.46;
const widthOf = (character: string) => size * times.advanceGlyph(times.encodeCharacter(character));

/** Sets each glyph by itself with no spaces, as CNKI does. Wide letters and stops get more room than they claim. */
function readRounded(text: string) {
  const document = new mupdf.PDFDocument();
  const Widths = Array.from({ length: 95 }, (_, at) => (1000 * widthOf(String.fromCharCode(32 + at))) / size);
  Widths[".".charCodeAt(0) - 32] = 1000;
  const type = { Type: "Font", Subtype: "Type1", BaseFont: "Times-Roman" };
  const F0 = document.addObject({ ...type, FirstChar: 32, LastChar: 126, Widths });
  let x = 72;
  const content = [...text].map((one) => {
    if (one === ".") x += 2;
    const start = x;
    x += one === " " ? 3 : one === "." ? 4 : Math.floor(widthOf(one) + (/[wMZ]/.test(one) ? 2 : 0.5));
    return one === " " ? "" : `BT /F0 ${size} Tf ${start} 600 Td (${one}) Tj ET`;
  });
  document.insertPage(-1, document.addPage([0, 0, 595, 842], 0, { Font: { F0 } }, content.join("\n")));
  return readFirstPage(document).then(bodyOf);
}

test("words and decimals whose glyphs are rounded to whole points stay whole", async () => {
  const text = "The MZL kiln was fired with 84.62 kg of wood. Then it cooled for 0.5 h";
  expect(await readRounded(text)).toEqual([text]);
});

/** Reads a Chinese line in which a gap, in ems, follows the point of a figure. */
async function readWithGap(figure: string, gap: number) {
  const end = 122 + 5.56 * figure.length + 2.78;
  const texts = [
    { text: "窑壁厚度为", x: 72, y: 100, size: 10 },
    { text: `${figure}.`, x: 122, y: 100, size: 10 },
    { text: "35", x: end + 10 * gap, y: 100, size: 10 },
  ];
  return bodyOf(await readPage({ texts }))[0]!.slice(5);
}

test("a wide point in Chinese text is a decimal point, unless a year or a full space says otherwise", async () => {
  expect(await readWithGap("0", 0.18)).toBe("0.35");
  expect(await readWithGap("1990", 0.18)).toBe("1990. 35");
  expect(await readWithGap("2", 0.3)).toBe("2. 35");
});

test.each([
  ["开裂率上升到51.", "1%。", ""],
  ["窑已修好。壁厚为0.", "35 mm。", ""],
  ["窑已修好.结果见图3.", "5座窑都合格.", " "],
  ["窑已修好。结果见图3.", "2)冷却", " "],
  ["It is shown in Table 3.", "5% of the pots broke.", " "],
])("a line that ends in %s goes on with %s", (before, after, glue) => {
  const block = { kind: "paragraph" as const, text: before, places: [] };
  extendBlock(block, { text: after, places: [] });
  expect(block.text).toBe(before + glue + after);
});
