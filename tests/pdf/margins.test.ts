import { expect, test } from "vitest";
import { flow, type TextSpec } from "@/tests/support/pdf";
import { bodyOf, prose, readPage, readPages } from "./support";

const numbered = (lines: TextSpec[], { every = 1, size = 11, x = 45 } = {}) =>
  lines.flatMap((line, at) => ((at + 1) % every ? [line] : [{ text: `${at + 11}`, x, y: line.y, size }, line]));

test.each([{}, { every: 5 }, { size: 6, x: 59 }, { x: 545 }])("line numbers set as %j are not text", async (style) => {
  const lines = flow([prose, prose, prose].join("\n"));
  expect(bodyOf(await readPage({ texts: numbered(lines, style) }))).toEqual([prose, prose, prose]);
});

test("the numbers down the side of pleading paper are not text", async () => {
  const numbers = Array.from({ length: 28 }, (_, at) => ({ text: `${at + 1}`, x: 45, y: 80 + 25 * at }));
  expect(bodyOf(await readPage({ texts: [...numbers, ...flow(prose)] }))).toEqual([prose]);
});

test.each([
  "Check that the door seals, the flue and the burner ports are all clear of ash",
  "清理窑门、烟道和燃烧器上的灰",
])("the numbers of a list of items such as %s stay", async (text) => {
  const lines = Array.from({ length: 30 }, (_, at) => ({ text, x: 72, y: 90 + 22 * at }));
  expect(bodyOf(await readPage({ texts: numbered(lines) })).join(" ")).toMatch(/11\s[^]*25\s[^]*40\s/);
});

test("a listing loses its line numbers and keeps its indents", async () => {
  const code = [0, 12, 0].map((indent, at) => ({
    text: "fire()",
    x: 90 + indent,
    y: 300 + 12 * at,
    size: 10,
    font: "Courier",
  }));
  const page = await readPage({ texts: [...flow(prose), ...numbered(code, { size: 10, x: 70 })] });
  expect(page.blocks.at(-1)).toMatchObject({ kind: "code", text: "fire()\n  fire()\nfire()" });
});

test("a running head that changes with the section is known by the page number beside it", async () => {
  const pages = await readPages(
    ["Clay", "Glaze", "Firing"].map((title, at) => ({
      texts: [{ text: title, x: 72, y: 105 }, { text: `${at + 41}`, x: 510, y: 105 }, ...flow(prose, { y: 130 })],
    })),
  );
  expect(pages.map(bodyOf)).toEqual([[prose], [prose], [prose]]);
});

test("a page number close under a full page of text is furniture", async () => {
  const pages = await readPages(
    [1, 2, 3].map((number) => ({ texts: [...flow(prose, { y: 670 }), { text: `${number} / 3`, x: 72, y: 745 }] })),
  );
  expect(pages.map(bodyOf)).toEqual([[prose], [prose], [prose]]);
});

test("an imprint far up a lone page is its footer, and a note there is not", async () => {
  const endingIn = async (text: string) =>
    bodyOf(await readPage({ texts: [...flow(prose), { text, x: 72, y: 690, size: 8 }] }));
  expect(await endingIn("Copyright 2026. All rights reserved")).toEqual([prose]);
  expect(await endingIn("Source: the log, page 4")).toHaveLength(2);
});

test("a running header is known on a landscape page too", async () => {
  const page = { texts: [{ text: "Annual kiln report", x: 250, y: 52 }, ...flow(prose, { y: 76 })] };
  const pages = await readPages([page, page, page, { ...page, width: 842, height: 595 }]);
  expect(bodyOf(pages[3]!)).toEqual([prose]);
});

test("a table keeps the numbers of rows that name commands", async () => {
  const texts = ["fire", "cool", "open"].flatMap((command, row) => [
    { text: `${row + 1}`, x: 72, y: 300 + 16 * row },
    { text: command, x: 92, y: 300 + 16 * row, font: "Courier" },
    { text: "Takes an hour", x: 160, y: 300 + 16 * row },
  ]);
  expect(bodyOf(await readPage({ texts })).join(" ")).toMatch(/1\sfire[^]*3\sopen/);
});

test.each([
  ["Unaudited figure.", false],
  ["Unaudited figure", true],
  ["未经审计的数据。", false],
])("the footnote %s, last on each page, is not taken for a numbered footer", async (text, ruled) => {
  const pages = await readPages(
    [1, 2].map((number) => ({
      texts: [...flow(prose), { text: `${number}`, x: 72, y: 812, size: 9 }, { text, x: 89, y: 812, size: 9 }],
      strokes: ruled ? [[72, 800, 200, 800]] : [],
    })),
  );
  expect(pages.map(({ blocks }) => blocks.at(-1))).toMatchObject(
    [1, 2].map((number) => ({ kind: "footnote", text: `${number} ${text}` })),
  );
});

test("a running head that changes with the chapter is known by its place, with no number beside it", async () => {
  const titles = ["Clay", "Glaze", "Firing", "Cooling", "Sorting"].flatMap((title) => Array(4).fill(title));
  const pages = await readPages(
    titles.map((title) => ({ texts: [{ text: title, x: 280, y: 60 }, ...flow(prose, { y: 100 })] })),
  );
  expect(pages.map(bodyOf)).toEqual(titles.map(() => [prose]));
});

test("a short first line stays, where other pages have their text at that height", async () => {
  const short: Record<number, string> = { 4: "Not applicable", 5: "Not applicable", 10: "Applicable" };
  const openings = Array.from({ length: 20 }, (_, at) => short[at + 1] ?? `${"So".padEnd(at + 2, "o")} ${prose}`);
  const pages = await readPages(
    openings.map((text) => ({ texts: [...flow(text, { y: 80 }), ...flow(prose, { y: 300 })] })),
  );
  expect(pages.map((page) => bodyOf(page)[0])).toEqual(openings);
});

test("heads that name a new section on every page are furniture, and a form's first line is not", async () => {
  const read = async (first: (at: number) => string) =>
    (
      await readPages(
        Array.from({ length: 12 }, (_, at) => ({
          texts: [{ text: first(at), x: 72, y: 60, size: 10 }, ...flow(prose, { y: 100 })],
        })),
      )
    ).map((page) => bodyOf(page)[0]);
  const names = [..."甲乙丙丁戊己庚辛壬癸子丑"];
  expect(new Set(await read((at) => `3.${at + 1} ${names[at]}号窑`))).toEqual(new Set([prose]));
  const owners = names.map((_, at) => `单位：${names[at >> 1]}号窑`);
  expect(await read((at) => owners[at]!)).toEqual(owners);
});

test("a chapter's own heading stays, just under the running head with its words", async () => {
  const pages = await readPages(
    [1, 2, 3].map((number) => ({
      texts: [
        { text: "Firing the kiln", x: 400, y: 45, size: 10 },
        ...(number === 1 ? [{ text: "Firing the kiln", x: 72, y: 85, size: 16 }] : []),
        ...flow(prose, { y: 130 }),
      ],
    })),
  );
  expect(pages.map(bodyOf)).toEqual([["Firing the kiln", prose], [prose], [prose]]);
});

test("large pale words are a watermark under the text, and text where they stand alone", async () => {
  const pale = (y: number) => `0.8 g BT /Helvetica 60 Tf 150 ${842 - y} Td (Sample) Tj ET`;
  const read = async (y: number) => bodyOf(await readPage({ texts: flow(prose, { y: 300 }), operators: pale(y) }));
  expect(await read(340)).toEqual([prose]);
  expect(await read(200)).toEqual(["Sample", prose]);
});

test("a lone page loses a head of two dated lines, and a numbered head far from the edge", async () => {
  const body = flow([prose, prose, prose, prose, prose].join("\n"), { y: 135, size: 10 });
  const dated = ["Version: 2.1", "Date: 3 June 2031"].map((text, at) => ({ text, x: 400, y: 42 + 11 * at, size: 9 }));
  const numbered = [
    { text: "14", x: 72, y: 105, size: 9 },
    { text: "Firing Times of Small Kilns", x: 130, y: 105, size: 9 },
  ];
  for (const head of [dated, numbered])
    expect(new Set(bodyOf(await readPage({ texts: [...head, ...body] })))).toEqual(new Set([prose]));
});

test("a cover keeps its first and last lines", async () => {
  const lines = [
    { text: "Office of Kiln Inspection", x: 200, y: 70, size: 14 },
    { text: "Annual Report", x: 160, y: 350, size: 40 },
    { text: "Prepared for the Board of Works", x: 190, y: 770, size: 14 },
  ];
  const [cover] = await readPages([{ texts: lines }, prose, prose]);
  expect(bodyOf(cover!)).toEqual(lines.map(({ text }) => text));
});

test("a lone page loses a large footer in three parts", async () => {
  const foot = ["Revision: 3.1", "Part K-204", "3 June 2031"].map((text, at) => ({
    text,
    x: 72 + 180 * at,
    y: 775,
    size: 13,
  }));
  expect(bodyOf(await readPage({ texts: [...flow(prose), ...foot] }))).toEqual([prose]);
});

const slidesTitled = (titles: string[]) =>
  readPages(
    titles.map((text, at) => ({
      width: 960,
      height: 540,
      texts: [
        { text, x: 60, y: 55, size: 28 },
        ...[0, 1, 2].map((row) => ({
          text: `Shelf ${at + row} is stacked with bowls`,
          x: 80,
          y: 170 + 50 * row,
          size: 28,
        })),
      ],
    })),
  );

test("a title that stays for several slides is kept", async () => {
  const titles = ["Pottery", "Clay", "Glaze", "Glaze", ...Array<string>(6).fill("Firing the kiln")];
  expect((await slidesTitled(titles)).map((page) => bodyOf(page)[0])).toEqual(titles);
});

test("a banner on every slide is furniture", async () => {
  const pages = await slidesTitled(Array<string>(10).fill("Pottery school"));
  expect(pages.slice(1).flatMap(bodyOf)).not.toContain("Pottery school");
});
