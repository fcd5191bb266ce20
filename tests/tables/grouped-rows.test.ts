import { expect, test } from "vitest";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, gridFrom, lineAt, pageOf } from "./support";

const xs = [50, 220, 370, 440];
const head = "Cause|Effect|p|Adjusted";

/** A three-line table. Each group is drawn a column at a time, and a label's leading space indents it. */
function rowsRead(groups: string[][]): string[] {
  let top = 82;
  const lines = [[head], ...groups].flatMap((group, index) => {
    const [grid, start] = [gridFrom(...group), top];
    top += 11 * group.length + (index === 0 ? 7 : 0);
    return xs.flatMap((x, column) =>
      grid.flatMap(({ [column]: text }, row): Line | [] =>
        text ? { ...lineAt(text.trim(), x + (text.startsWith(" ") ? 12 : 0), start + 11 * row), font: "Serif" } : [],
      ),
    );
  });
  const rules = [78, 96, top + 4].map((y) => across(y, 48, 520));
  return findTables(pageOf(lines, rules)).tables.flatMap(({ block }) => block.text.replaceAll("\t", "|").split("\n"));
}

const trimmed = (groups: string[][]) => [head, ...groups.flat().map((row) => row.trim())];

test.each(["–0.42 (–0.71 to 0.13)", "4.2E-05 (–0.01 to 0.02)", "1.42 [0.71, 2.13]", "14 (9–21)"])(
  "the estimate %s does not join the reference row above it",
  (estimate) => {
    const groups = [
      [`Tonnage|${estimate}|0.031|–`],
      ["Hull|||", " Oak|1||–", ` Steel|${estimate}|0.412|–`],
      [`Draught|${estimate}|0.207|–`],
    ];
    expect(rowsRead(groups)).toEqual(trimmed(groups));
  },
);

test("a group's title keeps its own row, though it is drawn in one cell with the labels around it", () => {
  const groups = [
    ["Length|0.31|0.044|0.29"],
    ["Gross tonnage|0.52|0.031|0.48", "Home harbour|||", " Northern|1||–", " Southern|0.77|0.412|0.71"],
    ["Draught|0.18|0.207|0.16"],
  ];
  expect(rowsRead(groups)).toEqual(trimmed(groups));
});

test("a label that wraps for want of room stays whole over an indented row", () => {
  const groups = [
    ["Length|0.31|0.044|0.29"],
    ["Voyages made each year to the|0.52|0.031|0.48", "Northern Isles|||"],
    [" In winter|0.77|0.412|0.71"],
    ["Draught|0.18|0.207|0.16"],
  ];
  expect(rowsRead(groups)[2]).toBe("Voyages made each year to the Northern Isles|0.52|0.031|0.48");
});
