import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import { convertFile } from "@/lib/documents/pipeline/convert";
import { outlineOf } from "@/tests/sections/support";
import { buildPdf, flow, type PageSpec, saveFile, type TextSpec } from "@/tests/support/pdf";
import { prose } from "./support";

const bold = "Helvetica-Bold";
const blocksOf = async (pdf: Uint8Array) => (await convertFile(saveFile(pdf).path)).blocks;
const headingsOf = async (...spec: Parameters<typeof buildPdf>) => outlineOf(await blocksOf(buildPdf(...spec)));

/** Titles down a page, each over a paragraph. */
const sections = (...titles: (Partial<TextSpec> & { text: string })[]): PageSpec => ({
  texts: titles.flatMap((title, at) => [{ x: 72, y: 110 + 150 * at, ...title }, ...flow(prose, { y: 134 + 150 * at })]),
});

/** One page whose lines are each an element with the given tag. */
function tagged(lines: [tag: string, text: string][], roles: Record<string, string> = {}): Uint8Array {
  const operators = lines
    .map(
      ([tag, text], at) => `/${tag} <</MCID ${at}>> BDC BT /Helvetica 11 Tf 72 ${700 - 15 * at} Td (${text}) Tj ET EMC`,
    )
    .join("\n");
  const plain = buildPdf([{ texts: [{ text: " ", x: 0, y: 0 }], operators }]);
  const document = mupdf.Document.openDocument(plain).asPDF()!;
  const page = document.findPage(0);
  const root = document.addObject({ Type: "StructTreeRoot", RoleMap: roles });
  const elements = lines.map(([tag], at) => document.addObject({ S: tag, P: root, Pg: page, K: at }));
  root.put("K", elements);
  root.put("ParentTree", {
    Kids: [
      { Limits: [0, 0], Nums: [0, []] },
      { Limits: [3, 7], Nums: [3, [], 7, elements] },
    ],
  });
  page.put("StructParents", 7);
  document.getTrailer().get("Root").put("StructTreeRoot", root);
  return document.saveToBuffer("").asUint8Array().slice();
}

test("tags give headings and their levels, where the type shows neither", async () => {
  const text = "The kiln is fired for nine hours and then left to cool with its door shut.";
  const lines: [string, string][] = [
    ["H1", "Firing the kiln"],
    ["P", text],
    ["Subhead", "How long it takes"],
    ["P", text],
  ];
  expect(outlineOf(await blocksOf(tagged(lines, { Subhead: "H2" })))).toEqual([
    "# Firing the kiln",
    "## How long it takes",
  ]);
});

test("a heading is parted from the paragraph that stands right under it", async () => {
  const texts = [...flow(prose), { text: "Cooling the kiln", x: 72, y: 220, font: bold }, ...flow(prose, { y: 235.4 })];
  const blocks = await blocksOf(buildPdf([{ texts }]));
  expect(blocks.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
    `paragraph ${prose}`,
    "heading Cooling the kiln",
    `paragraph ${prose}`,
  ]);
});

test("a heading that wraps short of the margin is one, and two that are stacked stay two", async () => {
  const headed = (...lines: string[]) => ({
    texts: [
      ...flow(prose),
      ...lines.map((text, at) => ({ text, x: 72, y: 230 + 21 * at, size: 16, font: bold })),
      ...flow(prose, { y: 280 }),
    ],
  });
  expect(await headingsOf([headed("Rules for the Care of", "Kilns and Flues")])).toEqual([
    "# Rules for the Care of Kilns and Flues",
  ]);
  expect(await headingsOf([headed("2 Firing", "2.1 Fuel")])).toEqual(["# 2 Firing", "## 2.1 Fuel"]);
});

test("an outline's title is gathered from the lines that print it", async () => {
  const texts = [
    { text: "Glazes.", x: 72, y: 100 },
    { text: "Mixing Them", x: 72, y: 130 },
    ...flow(prose, { y: 160 }),
  ];
  expect(await headingsOf([{ texts }], { outline: [{ title: "Glazes. Mixing Them", page: 1 }] })).toEqual([
    "# Glazes. Mixing Them",
  ]);
});

test("the printed contents give the levels of headings that are all set alike", async () => {
  const entries = [
    ["Firing", 72],
    ["Fuel", 90],
    ["Draught", 90],
    ["Cooling", 72],
  ] as const;
  const contents = entries.map(([title, x], at) => ({ text: `${title} ${". ".repeat(40)}2`, x, y: 140 + 20 * at }));
  const style = { size: 14, font: bold };
  const pages = [
    { texts: [{ text: "Contents", x: 72, y: 100, ...style }, ...contents] },
    sections(...entries.map(([text]) => ({ text, ...style }))),
  ];
  expect(await headingsOf(pages)).toEqual(["# Contents", "# Firing", "## Fuel", "## Draught", "# Cooling"]);
});

test("each slide's title is a heading, though it is hardly larger than its text", async () => {
  const titles = ["Why kilns crack", "What we measured", "Three remedies", "Next winter"];
  const slides = titles.map((text) => ({
    width: 720,
    height: 405,
    texts: [
      { text, x: 40, y: 55, size: 26 },
      ...flow("The kiln is fired for nine hours.\nIt then cools with its door shut.", { x: 60, y: 150, size: 22 }),
    ],
  }));
  expect(await headingsOf(slides)).toEqual(titles.map((title) => `# ${title}`));
});
