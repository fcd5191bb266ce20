import { expect, test } from "vitest";
import { toMarkdown } from "@/lib/document/markdown";
import type { Box, PageReading } from "@/lib/document/model";
import { withPicturesNoted } from "@/lib/readers/layout/unread-pictures";
import { addPage, endAssembly, startAssembly } from "@/lib/sections/assemble";
import { flow } from "@/tests/support/pdf";
import { lineAt, pageOf } from "@/tests/tables/support";
import { prose, readPage, readPages, solidPng } from "./support";

const withPicture = (box: Box) => ({ texts: flow(prose), images: [{ bytes: solidPng(200), box }] });
const codesOf = ({ warnings }: PageReading) => warnings.map(({ code }) => code);

test("a picture that was not read is told of by its page, and where it stands in the Markdown", async () => {
  const reading = await readPage(withPicture([100, 300, 400, 500]));
  expect(codesOf(reading)).toEqual(["picture_unread"]);
  const assembly = startAssembly();
  const blocks = [...addPage(assembly, reading), ...endAssembly(assembly)];
  expect(toMarkdown(blocks).markdown).toBe(`${prose}\n\n<!-- picture: any text in it was not read -->\n`);
  expect(toMarkdown(blocks, { imageUrl: () => "a.png" }).markdown).toBe(`${prose}\n\n![](a.png)\n`);
});

test.each<[string, Box]>([
  ["a logo", [400, 20, 560, 70]],
  ["an icon", [72, 300, 122, 350]],
  ["the ground of a paragraph", [60, 80, 540, 180]],
])("%s gives no warning", async (_, box) => {
  expect(codesOf(await readPage(withPicture(box)))).toEqual([]);
});

test("art that every page has in one place gives no warning", async () => {
  const pages = await readPages(Array.from({ length: 3 }, () => withPicture([100, 300, 400, 500])));
  expect(pages.flatMap(codesOf)).toEqual([]);
});

test.each([
  ["outlined letters give a warning", [5, 7, 4, 6, 5], ["picture_unread"]],
  ["a plot's markers give none", [5, 5, 5, 5, 5], []],
])("%s", (_, widths, codes) => {
  const drawings = widths.map((width, at): Box => [100 + 8 * at, 400, 100 + 8 * at + width, 408]);
  const reading: PageReading = { number: 1, reader: "text-layer", blocks: [], confidence: 1, warnings: [] };
  expect(codesOf(withPicturesNoted(reading, { ...pageOf([]), drawings }))).toEqual(codes);
});

test("the text that another program laid over a scan is read, and said to be unchecked", async () => {
  const reading = await readPage({
    texts: flow(prose, { invisible: true }),
    images: [{ bytes: solidPng(240), box: [60, 80, 540, 200] }],
  });
  expect(reading.blocks.map(({ text }) => text)).toEqual([prose]);
  expect(codesOf(reading)).toEqual(["layer_unchecked"]);
});

test("a signature that is drawn in strokes gives a warning", async () => {
  const strokes = Array.from({ length: 12 }, (_, at): Box => [300 + 3 * at, 500 + at, 310 + 5 * at, 550 - at]);
  expect(codesOf(await readPage({ texts: flow(prose), strokes }))).toEqual(["picture_unread"]);
});

test("a small picture inside a sentence gives a warning", () => {
  const lines = [lineAt("The kiln warms by", 100, 400), lineAt("in each hour.", 199, 400)];
  const reading: PageReading = { number: 1, reader: "text-layer", blocks: [], confidence: 1, warnings: [] };
  const page = { ...pageOf(lines), images: [[187, 395, 197, 415] as Box] };
  expect(codesOf(withPicturesNoted(reading, page))).toEqual(["picture_unread"]);
});

test("a watermark across a picture does not make it the ground of a text", async () => {
  const page = withPicture([100, 300, 400, 500]);
  page.texts.push({ text: "DRAFT COPY", x: 100, y: 600, size: 70, angle: -45 });
  expect(codesOf(await readPage(page))).toEqual(["picture_unread"]);
});
