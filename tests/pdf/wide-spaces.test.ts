import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { extractPage } from "@/lib/readers/pdf/extract";
import { buildPdf } from "@/tests/support/pdf";

const font = new mupdf.Font("Helvetica");
const size = 10;
const widthOf = (word: string) =>
  [...word].reduce((sum, letter) => sum + size * font.advanceGlyph(font.encodeCharacter(letter)), 0);

/** Each word is placed by itself, with no space in the file. */
function justify(line: string, row: number) {
  const words = line.split(" ");
  const space = (230 - widthOf(words.join(""))) / (words.length - 1);
  return words.map((text, at) => ({
    text,
    size,
    x: 72 + widthOf(words.slice(0, at).join("")) + at * space,
    y: 200 + 13 * row,
  }));
}

async function linesOf(lines: string[]) {
  const document = mupdf.Document.openDocument(buildPdf([{ texts: lines.flatMap(justify) }]), "application/pdf");
  const { positioned } = await extractPage(document.loadPage(0), 1);
  return positioned.lines.map(({ text }) => text);
}

const full = "The kiln is fired for nine hours and then it is left";

test("a justified line with spaces wider than an em stays one line", async () => {
  const lines = [full, "undisturbed throughout the following night", full];
  expect(await linesOf(lines)).toEqual(lines);
});

test("evenly spaced heads of columns stay apart", async () => {
  const heads = "Temperature Atmosphere Hours Shrinkage";
  expect(await linesOf([full, heads])).toEqual([full, ...heads.split(" ")]);
});
