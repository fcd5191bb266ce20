import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { layoutPage } from "@/lib/readers/layout/page";
import type { Line } from "@/lib/readers/layout/positioned";
import { across, lattice, lineAt, pageOf, setRows } from "@/tests/tables/support";
import { bodyOf } from "./support";

const kindsOf = ({ blocks }: ReturnType<typeof layoutPage>) => blocks.map(({ kind }) => kind);
const steps = ["Dig|Wash|Wedge", "Throw|Trim|Dry", "Glaze|Fire|Sell"];
const caption = lineAt("Figure 1: The making of a pot", 120, 300);

test("the boxes of a captioned flow chart are a figure, however well they line up, and the page says so", () => {
  const lines = setRows(steps, [110, 190, 270], 200, 30);
  const fills = lines.map(({ box: [x, y] }): Box => [x - 10, y - 5, x + 45, y + 15]);
  const drawings = lines.map(({ box: [x, y] }): Box => [x + 50, y, x + 62, y + 8]);
  const page = layoutPage({ ...pageOf([...lines, caption]), fills, drawings });
  expect(kindsOf(page)).toEqual(["figure", "caption"]);
  expect(page.blocks[0]!.text.split(/\s/).sort()).toEqual(lines.map(({ text }) => text).sort());
  expect(page.warnings).toMatchObject([{ code: "diagram_flattened" }]);
});

test("a table that is captioned as a figure stays a table", () => {
  const rules = lattice([100, 180, 260, 340], [190, 220, 250, 280]);
  const page = layoutPage(pageOf([...setRows(steps, [110, 190, 270], 200, 30), caption], rules));
  expect([kindsOf(page), page.warnings]).toEqual([["table", "caption"], []]);
});

test("a curve beside an axis makes a chart of its numbers, with no grid", () => {
  const ticks = ["900", "600", "300", "0"].map((text, at): Line => lineAt(text, 100 - 5 * text.length, 200 + 40 * at));
  const { blocks } = layoutPage({ ...pageOf(ticks), drawings: [[108, 210, 400, 325]] });
  expect(blocks).toMatchObject([{ kind: "figure", text: "900 600 300 0" }]);
});

test("two scales side by side are two charts, and no table", () => {
  const scaleAt = (x: number) => ["40", "30", "20", "10", "00"].map((text, at) => lineAt(text, x, 200 + 20 * at));
  const page = layoutPage(pageOf([...scaleAt(80), ...scaleAt(330)], [across(285, 95, 280), across(285, 345, 530)]));
  expect(kindsOf(page)).toEqual(["figure", "figure"]);
});

test("bars with their values at their ends make a page say that it has a chart", () => {
  const fills = [120, 90, 150, 60].map((length, at): Box => [150, 200 + 20 * at, 150 + length, 210 + 20 * at]);
  const lines = fills.map(([left, top, right]) => lineAt(String(right - left), right + 4, top));
  expect(layoutPage({ ...pageOf(lines), fills }).warnings).toMatchObject([{ code: "diagram_flattened" }]);
});

test("a doubtful character that OCR saw in a logo is no text, but one in a row is", () => {
  const doubtful = (text: string, x: number, y: number) => ({ ...lineAt(text, x, y), confidence: 0.7 });
  const page = pageOf([doubtful("ě", 300, 200), lineAt("Kilns fired", 100, 400), doubtful("7", 180, 400)]);
  expect(bodyOf(layoutPage(page))).toEqual(["Kilns fired 7"]);
});

test("a table in the column beside a diagram is no part of it", () => {
  const drawings = [100, 160, 220].map((x): Box => [x, 220, x + 55, 275]);
  const table = [...setRows(steps, [300, 380, 460], 200, 30), lineAt("Table 1: The steps", 320, 300)];
  const page = layoutPage({
    ...pageOf([caption, ...table], lattice([290, 370, 450, 530], [190, 220, 250, 280])),
    drawings,
  });
  expect(kindsOf(page)).toContain("table");
});

test("a table's column that falls evenly is no axis", () => {
  const rows = [50, 40, 30, 20, 10].map((heat, at) => `${heat}|${7 * at + 11}.5|${3 * at + 21}.2`);
  const rules = [190, 215, 235, 255, 275, 295, 312].map((y) => across(y, 115, 330));
  const { blocks } = layoutPage(pageOf(setRows(["Heat|Gas|Air", ...rows], [100, 200, 280], 200, 20), rules));
  expect(blocks.map(({ kind }) => kind)).not.toContain("figure");
});

test("a ruled column that falls evenly is no axis, even with one figure beside each of its own", () => {
  const rows = [50, 40, 30, 20, 10].map((heat, at) => `${heat}|${7 * at + 11}.5`);
  const rules = lattice([90, 180, 300], [195, 215, 235, 255, 275, 295, 315]);
  expect(kindsOf(layoutPage(pageOf(setRows(["Heat|Gas", ...rows], [100, 200], 200, 20), rules)))).toEqual(["table"]);
});
