import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { usualWidths } from "@/lib/readers/pdf/characters";
import { buildPdf, flow } from "@/tests/support/pdf";
import { bodyOf, prose, readFirstPage } from "./support";

/** The bars of some capitals, in a box 60 units wide and 70 high. */
const bars: Record<string, string> = {
  T: "2 61 56 9 re 25 0 10 70 re",
  H: "4 0 10 70 re 46 0 10 70 re 4 32 52 9 re",
  L: "6 0 10 70 re 6 0 46 9 re",
  F: "6 0 10 70 re 6 61 48 9 re 6 32 42 9 re",
  I: "25 0 10 70 re",
};

/** A page of prose, and under it a word in a Type 3 font that gives its letters these codes. */
function readWord(word: string, codes: string) {
  const document = new mupdf.PDFDocument(
    buildPdf([{ texts: flow(prose), operators: `BT /T3 11 Tf 72 500 Td (${codes}) Tj ET` }]),
  );
  const glyphs = [...word].map((letter, at) => ({ code: codes.charCodeAt(at), drawing: bars[letter]! }));
  const font = document.addObject({
    Type: "Font",
    Subtype: "Type3",
    FontBBox: [0, -5, 64, 75],
    FontMatrix: [0.01, 0, 0, 0.01, 0, 0],
    CharProcs: Object.fromEntries(
      glyphs.map(({ code, drawing }) => [`a${code}`, document.addStream(`64 0 0 -5 64 75 d1 ${drawing} f`, {})]),
    ),
    Encoding: { Differences: glyphs.flatMap(({ code }) => [code, `a${code}`]) },
    FirstChar: 32,
    LastChar: 126,
    Widths: Array<number>(95).fill(64),
  });
  document.loadPage(0).getObject().get("Resources", "Font").put("T3", font);
  return readFirstPage(document);
}

test("a Type 3 font whose codes are its letters is read", async () => {
  const page = await readWord("FILTH", "FILTH");
  expect([page.need, bodyOf(page).at(-1)]).toEqual([undefined, "FILTH"]);
});

test("one whose codes are other letters and digits is not taken at its word", async () => {
  const page = await readWord("FILTH", "80So6");
  expect([page.need, bodyOf(page).at(-1)]).toEqual(["unread", "\ufffd".repeat(5)]);
});

/** Reads lines in two fonts of bitmaps as dvips writes them: in pixels, ten to a point, with no map to Unicode. */
function readBitmaps(content: string) {
  const document = new mupdf.PDFDocument(buildPdf([{ texts: flow(prose), operators: `BT 72 500 Td ${content} ET` }]));
  const widthOf = (code: number) => Math.round(100 * (usualWidths.get(code) ?? (code < 32 ? 0.56 : 0.3)));
  const codes = Array.from({ length: 116 }, (_, at) => 11 + at);
  for (const name of ["T1", "T2"]) {
    // Blank glyphs, so that no shape speaks for or against a code.
    const blanks = codes.map((code) => [`a${code}`, document.addStream(`${widthOf(code)} 0 0 0 0 0 d1`, {})]);
    const font = document.addObject({
      Type: "Font",
      Subtype: "Type3",
      FontBBox: [0, -20, 100, 75],
      FontMatrix: [1, 0, 0, 1, 0, 0],
      CharProcs: Object.fromEntries(blanks),
      Encoding: { Differences: [11, ...codes.map((code) => `a${code}`)] },
      FirstChar: 11,
      LastChar: 126,
      Widths: codes.map(widthOf),
    });
    document.loadPage(0).getObject().get("Resources", "Font").put(name, font);
  }
  return readFirstPage(document).then((page) => bodyOf(page).at(-1));
}

test("a font of bitmaps keeps its words whole, with TeX's ligatures, dashes and decimal points", async () => {
  const text = String.raw`/T1 0.1 Tf (The minimum is de\014ned by the \015ow on pages 6{13 as 0) Tj`;
  expect(await readBitmaps(`${text} /T2 0.1 Tf (:) Tj /T1 0.1 Tf (5 litres.) Tj`)).toBe(
    "The minimum is defined by the flow on pages 6–13 as 0.5 litres.",
  );
});
