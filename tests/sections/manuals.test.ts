import { expect, test } from "vitest";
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
