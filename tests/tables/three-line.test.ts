import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, lineAt, pageOf, setRows } from "./support";

const blocksIn = (lines: Line[], rules: Box[], fills: Box[] = []) =>
  findTables({ ...pageOf(lines, rules), fills }).tables.map(({ block }) => block);
const tablesIn = (...page: Parameters<typeof blocksIn>) =>
  blocksIn(...page).map(({ text }) => text.replaceAll("\t", "|").split("\n"));
const threeLines = (foot: number) => [96, 113, foot].map((y) => across(y, 45, 480));
const centredAt = (text: string, x: number, y: number) => lineAt(text, x - 2.5 * text.length, y);

test("the rows of a group that shares one shade stay apart", () => {
  const rows = [
    "Cargo|Barges loaded",
    "Coal|30 (55.6)",
    "Timber|",
    "Oak|24 (44.4)",
    "Ash|17 (31.5)",
    "Elm|4 (7.4)",
    "Salt|9 (16.7)",
    "Grain|",
    "Rye|6 (11.1)",
    "Oats|5 (9.3)",
    "Sand|2 (3.7)",
  ];
  const top = (row: number) => 98 + 15 * row;
  const fills = [0, 1, 2, 6, 7, 10].flatMap((row, at, starts): Box[] => {
    const bottom = top(starts[at + 1] ?? rows.length);
    return [
      [45, top(row), 300, bottom],
      [300, top(row), 480, bottom],
    ];
  });
  expect(tablesIn(setRows(rows, [50, 350], 100, 15), threeLines(top(rows.length)), fills)).toEqual([rows]);
});

test("decimals that are grouped by spaces stay one figure", () => {
  const rows = ["Gauge|Drift|Error", "North|0.023 789|1.234 5", "South|0.118 204|2.871 3", "West|0.395 245|0.662 9"];
  expect(tablesIn(setRows(rows, [50, 200, 350]), threeLines(175))).toEqual([rows]);
});

const estimates = (first: string, second: string) => [
  "Measure|Spring|Autumn",
  "Barges loaded|64.0|60.0",
  `${first}|(54.9, 72.5)|(50.2, 69.1)`,
  "Barges cleared|78.9|75.0",
  `${second}|(70.6, 85.4)|(65.7, 82.5)`,
];

test("a label of two lines is one row with its estimates and their intervals", () => {
  const lines = setRows(estimates("within a day", "by customs"), [50, 200, 350], 100, 16);
  expect(tablesIn(lines, threeLines(180))).toEqual([
    [
      "Measure|Spring|Autumn",
      "Barges loaded within a day|64.0 (54.9, 72.5)|60.0 (50.2, 69.1)",
      "Barges cleared by customs|78.9 (70.6, 85.4)|75.0 (65.7, 82.5)",
    ],
  ]);
});

test("intervals with a label of their own keep their row", () => {
  const rows = estimates("95% CI", "range");
  expect(tablesIn(setRows(rows, [50, 200, 350], 100, 16), threeLines(180))).toEqual([rows]);
});

test("centred cells of unequal depth are whole, with no rule above the head", () => {
  const cell = (texts: string[], x: number, middle: number) =>
    texts.map((text, at) => centredAt(text, x, middle + 15 * (at - (texts.length - 1) / 2)));
  const row = (cells: string, middle: number) =>
    cells.split("|").flatMap((text, column) => cell(text.split(" "), 90 + 80 * column, middle));
  const rows = [
    "Barge|Twin 40t Deck crane|Light Deck crane|Twin 60t Quay crane|Light Quay crane",
    "Heron|18|16|20|36",
    "Otter|12|14|25|39",
    "Marten|11|13|27|31",
    "Grey Swan|22|24|35|49",
  ];
  const lines = rows.flatMap((cells, at) => row(cells, [100, 150, 175, 200, 232][at]!));
  expect(tablesIn(lines, [across(140, 45, 480)])).toEqual([rows]);
});

test("another table's caption above the top rule is no header, though a paragraph ends beside it", () => {
  const rows = ["Depot|Barges|Tons|Days", "North|12|80.1|70.5", "South|14|80.7|70.6", "West|19|80.6|71.2"];
  const above = [lineAt("locks.", 45, 78), lineAt("Table 6: Settings of the cranes on each quay.", 140, 78)];
  expect(tablesIn([...above, ...setRows(rows, [50, 150, 250, 350])], threeLines(175))).toEqual([rows]);
});

test("a centred title spans the table though the row under it has dashes", () => {
  const rows = ["Depot|May|June|July|August", "North|1.2|2.3|3.4|4.5", "", "South|1.5|–|–|4.1", "West|1.7|2.9|3.1|4.8"];
  const lines = [...setRows(rows, [50, 150, 220, 290, 400]), centredAt("Depots with their own cranes", 240, 140)];
  expect(blocksIn(lines, threeLines(195))[0]!.table!.merges).toEqual([{ row: 2, column: 0, rows: 1, columns: 5 }]);
});
