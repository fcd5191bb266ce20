import { expect, test } from "vitest";
import type { DraftBlock, Look } from "@/lib/document/model";
import { settleLevels } from "@/lib/sections/levels";
import { assemble, type Line, outlineOf, pageOf } from "./support";

const prose = "The kiln is fired for nine hours and then left to cool with its door shut. ".repeat(3).trim();
const text = { text: prose, look: { fontSize: 10 } };

const set = (words: string, look: Look, kind: DraftBlock["kind"] = "heading") => ({
  kind,
  text: words,
  look: { face: "Sans 0", fontSize: 12, bold: true, ...look },
});
/** As a page's reader gives a line that could be a heading. */
const weighed = (words: string, odds: number, look: Look = {}) =>
  set(words, { odds, ...look }, odds > 0 ? "heading" : "paragraph");

function read(...pages: Line[][]) {
  const printed = pages.map((lines, at) => pageOf(lines, at + 1, "text-layer"));
  for (const { blocks } of printed) for (const { places } of blocks) places[0]!.box = [72, 100, 500, 112];
  const blocks = assemble(printed);
  const levels = settleLevels(blocks.filter(({ kind }) => kind === "heading"));
  return blocks.map((block) => ({ ...block, level: levels.get(block.id) }));
}

test("a line in doubt is a heading where its type heads other sections", () => {
  const titles = (look: Look) => [
    weighed("Clay", 4),
    weighed("Glaze", 4),
    weighed("Fuel", 4),
    weighed("Ash", -1, look),
  ];
  const found = (look: Look) => outlineOf(read(titles(look).flatMap((title) => [title, text])));
  expect(found({})).toEqual(["# Clay", "# Glaze", "# Fuel", "# Ash"]);
  expect(found({ face: "Serif 0" })).toEqual(["# Clay", "# Glaze", "# Fuel"]);
});

test("a line in doubt is a heading where the contents list it, once", () => {
  const doubtful = weighed("Mixing the glaze", -3);
  const blocks = read(
    [{ kind: "contents", text: "Mixing the glaze ........ 2" }],
    [text, doubtful, text],
    [doubtful, text],
  );
  expect(outlineOf(blocks)).toEqual(["# Mixing the glaze"]);
});

test("contents with no dots and a title in another language hold no headings", () => {
  const entries = ["1 Ton 3", "2 Glasur 4", "3 Brand 9"].map((entry) => set(entry, {}));
  const blocks = read([text, ...entries], [set("1 Ton", {}), text]);
  expect(outlineOf(blocks)).toEqual(["# 1 Ton"]);
});

test("the contents end at a page that opens with a large heading, though it ends in a number", () => {
  const large = { fontSize: 20 };
  const entry = { text: "Firing ........ 2", look: { fontSize: 10 } };
  expect(outlineOf(read([set("Contents", large), entry], [set("Problem 1", large), text]))).toEqual([
    "# Contents",
    "# Problem 1",
  ]);
});

test("the clauses of terms of service are headed by their first words, and the items of a list are not", () => {
  const clauses = [
    `1. Grant of Use. ${prose}`,
    "2. Duties of the Hirer.",
    `2.1. No Resale. ${prose}`,
    `3. Term. ${prose}`,
  ];
  const listed = (lines: string[]) => lines.map((line) => ({ kind: "list" as const, text: line }));
  expect(outlineOf(read([text, ...listed(clauses), text]))).toEqual([
    "# 1. Grant of Use.",
    "# 2. Duties of the Hirer.",
    "## 2.1. No Resale.",
    "# 3. Term.",
  ]);
  const steps = listed([`1. Drying. ${prose}`, `2. Firing. ${prose}`]);
  expect(outlineOf(read([set("1 Method", {}), text, ...steps, text]))).toEqual(["# 1 Method"]);
});

test("a number whose stops are spaced is closed up, and gives the level", () => {
  const blocks = read([set("4 . 2模型的建立", {}), text, set("4 . 2 . 1目标函数", {}), text]);
  expect(outlineOf(blocks)).toEqual(["# 4.2模型的建立", "## 4.2.1目标函数"]);
});

test("the marks of an axis head nothing", () => {
  expect(outlineOf(read([text, "0.1", "0.2", "0.3", "Hours", text]))).toEqual([]);
});

test("a line between two numbered sections stays in the first, if it is set like them or like nothing else", () => {
  const around = (look: Look) =>
    read([set("1 Clay", {}), text, set("Notes on ash", look), text, set("2 Glaze", {}), text]);
  for (const look of [{}, { fontSize: 18 }])
    expect(outlineOf(around(look))).toEqual(["# 1 Clay", "## Notes on ash", "# 2 Glaze"]);
});

test("the first heading is no title when numbered sections are set like it", () => {
  const pages = ["Summary", "1 Clay", "2 Glaze", "3 Fuel"].map((title) => [set(title, {}), text]);
  expect(outlineOf(read(...pages))).toEqual(["# Summary", "# 1 Clay", "# 2 Glaze", "# 3 Fuel"]);
});

test("titles that end in a count are no contents", () => {
  const titles = [1, 2, 3].map((count) => set(`4.${count} Trial ${count}`, {}));
  expect(outlineOf(read([text, ...titles, text]))).toHaveLength(3);
});

test("a chapter's words in small type, above the text of a later page, are a running head", () => {
  const kindAt = (top: number) => {
    const echo = weighed("Mixing the glaze", 1, { fontSize: 10, bold: false });
    const pages = [
      [set("Mixing the glaze", { fontSize: 20 }), text],
      [echo, text],
    ].map((lines, at) => pageOf(lines, at + 1, "text-layer"));
    pages[1]!.blocks[0]!.places[0]!.box = [72, top, 200, top + 10];
    return assemble(pages)[2]!.kind;
  };
  expect([kindAt(50), kindAt(120)]).toEqual(["furniture", "heading"]);
});

test("a chapter's opening list of its sections holds no headings", () => {
  const titles = ["2.1 Fuel", "2.2 Draught", "2.3 Ash"];
  const listed = titles.map((title) => ({ text: title, look: text.look }));
  const blocks = read([
    set("2 Firing", { fontSize: 18 }),
    ...listed,
    ...titles.flatMap((title) => [set(title, {}), text]),
  ]);
  expect(outlineOf(blocks)).toEqual(["# 2 Firing", ...titles.map((title) => `## ${title}`)]);
});

test("a list of titles inside a section does not take the sections after it", () => {
  const titles = ["4.1模型", "4.1.1约束", "1.天气", "2.容量", "3.物资", "4.资金", "4.2求解"];
  const blocks = read([set("四、建模", { fontSize: 15 }), ...titles.flatMap((title) => [set(title, {}), text])]);
  expect(blocks.flatMap(({ level }) => level ?? [])).toEqual([1, 2, 3, 4, 4, 4, 4, 2]);
});

test("capitals head the titles that are otherwise set like them, and an abstract heads no section", () => {
  const titles = ["MATERIALS", "Clay", "Ash", "RESULTS"].flatMap((title) => [set(title, {}), text]);
  expect(outlineOf(read([set("Abstract", { fontSize: 13 }), text, ...titles]))).toEqual([
    "# Abstract",
    "# MATERIALS",
    "## Clay",
    "## Ash",
    "# RESULTS",
  ]);
});
