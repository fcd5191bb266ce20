import { expect, test } from "vitest";
import { settleLevels } from "@/lib/sections/levels";
import { assemble, type Line, outlineOf, pageOf } from "./support";

const body = { text: "The kiln is fired for nine hours, and then left to cool.", look: { fontSize: 10 } };
const head = (text: string, fontSize: number, listedAt?: number): Line => ({
  kind: "heading",
  text,
  level: listedAt ?? 1,
  look: { fontSize, bold: true, declared: listedAt !== undefined },
});
const outline = (...lines: Line[]) => outlineOf(assemble([pageOf(lines, 2, "text-layer")]));

test("the bold items of a list inside a section do not take the place of chapters with the same numbers", () => {
  const headings: [string, number][] = [
    ["1 Clay", 17],
    ["2 Firing", 17],
    ["2.1 Fuels", 14],
    ["1. Wood", 10],
    ["2. Gas", 10],
    ["2.2 Heat", 14],
    ["3 Glaze", 17],
  ];
  expect(outline(...headings.flatMap(([text, size]) => [head(text, size), body]))).toEqual([
    "# 1 Clay",
    "# 2 Firing",
    "## 2.1 Fuels",
    "### 1. Wood",
    "### 2. Gas",
    "## 2.2 Heat",
    "# 3 Glaze",
  ]);
});

test("a chapter's label is joined to the title that the outline lists", () => {
  expect(
    outline(
      head("Chapter 1", 20),
      head("Clay", 24, 1),
      body,
      head("CHAPTER TWENTYTWO", 12),
      head("Glaze", 24, 1),
      body,
    ),
  ).toEqual(["# Chapter 1 Clay", "# CHAPTER TWENTYTWO Glaze"]);
});

test("a chapter's own contents do not end it", () => {
  const entry: Line = { kind: "contents", text: "1.1 Digging ...... 3" };
  expect(outline(head("1 Clay", 24), head("Table of Contents", 16), entry, head("1.1 Digging", 17), body)).toEqual([
    "# 1 Clay",
    "## Table of Contents",
    "## 1.1 Digging",
  ]);
});

test.each(["2 Simple firings; their fuels and their temperatures", "2 kiln_control and its command-line options"])(
  "%s is a heading, being next in its sequence",
  (title) => expect(outline(head("1 Clay", 17), body, head(title, 17), body)).toEqual(["# 1 Clay", `# ${title}`]),
);

test("a figure's large label does not end the section that the next number carries on", () => {
  const lines = [
    head("1 Clay", 17),
    body,
    head("1.1 Digging", 14),
    body,
    head("BEFORE AND AFTER", 30),
    body,
    head("1.2 Drying", 14),
    body,
  ];
  const headings = assemble([pageOf(lines, 2, "text-layer")]).filter(({ kind }) => kind === "heading");
  expect([...settleLevels(headings).values()]).toEqual([1, 2, 2, 2]);
});

test("a chapter's heading that comes again within the chapter is furniture", () => {
  const page = (number: number, ...lines: Line[]) => pageOf([head("第一章 黏土", 16), ...lines], number, "vision");
  const blocks = assemble([page(2, "黏土要先晾干。"), page(3, "然后过筛。", head("第二章 烧制", 16), "烧九个小时。")]);
  expect(outlineOf(blocks)).toEqual(["# 第一章 黏土", "# 第二章 烧制"]);
  expect(blocks.filter(({ kind }) => kind === "furniture")).toHaveLength(1);
});

test("a chapter follows the front matter that the outline lists beside it, and § numbers its sections", () => {
  expect(
    outline(
      head("窑炉研究", 30),
      head("符号说明", 16, 1),
      body,
      head("第1章 黏土", 16, 1),
      head("§1.1 采掘", 14),
      body,
      head("1.1.1 工具", 14),
      body,
    ),
  ).toEqual(["# 窑炉研究", "## 符号说明", "## 第1章 黏土", "### §1.1 采掘", "#### 1.1.1 工具"]);
});

test("a sentence runs on past a page that holds only figures", () => {
  const page = (number: number, line: Line) => pageOf([line], number, "text-layer");
  const blocks = assemble([
    page(2, { text: "窑门关闭后，温度由三处测点记录，其中任何一处超过上限都会切", look: { fullLastLine: true } }),
    page(3, { kind: "caption", text: "图2 测点" }),
    page(4, "断燃气。"),
  ]);
  expect(blocks.map(({ text }) => text.slice(-5))).toEqual(["切断燃气。", "图2 测点"]);
});
