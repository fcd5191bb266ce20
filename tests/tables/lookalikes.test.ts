import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { lineAt, pageOf, setRows } from "./support";

/** The detector sees one table in all the lines, and the weights are sure of it. */
const tablesDespiteModels = (lines: Line[]) =>
  findTables(pageOf(lines.map((line) => ({ ...line, sighting: { table: 0 } }))), { judge: () => 9 }).tables;

const sentence = "State whether the vessel was inspected in the last twelve months, and by whom it was";

test("paragraphs around a few tick boxes are no table, whatever the models say", () => {
  const paragraph = (top: number) => [0, 1, 2].map((at) => lineAt(sentence, 50, top + 14 * at));
  const boxes = setRows(["Barge|☐|Ferry|☒", "Tug|☐|Dredger|☐", "Yacht|☐|Tanker|☐"], [50, 150, 280, 420], 150, 14);
  const tables = tablesDespiteModels([...paragraph(100), ...boxes, ...paragraph(200)]);
  expect(tables.filter(({ block }) => block.text.includes("inspected"))).toEqual([]);
});

test("sentences with hanging numbers are a list, and a table under a header", () => {
  const items = [1, 2, 3, 4].map((number) => `${number}.|${sentence} signed.`);
  expect(tablesDespiteModels(setRows(items, [50, 80]))).toEqual([]);
  expect(tablesDespiteModels(setRows(["No.|Question", ...items], [50, 80]))).toHaveLength(1);
});

test("the options of exam questions are no table", () => {
  const lines = [0, 1, 2].flatMap((at) => [
    lineAt(`${at + 1}. 下列哪一种货物应当存放在干燥的仓库之中（ ）。`, 50, 100 + 54 * at),
    ...setRows(["A. 木材|B. 绳索和帆布", "C. 焦油|D. 铁钉"], [50, 200], 118 + 54 * at, 18),
  ]);
  expect(findTables(pageOf(lines)).tables).toEqual([]);
});

test("the ticks and the legend of a chart are no table", () => {
  const ticks = ["400|8%", "300|6%", "200|4%", "100|2%", "0|0%"];
  const lines = [...setRows(["Timber|Rope"], [150, 250], 100), ...setRows(ticks, [50, 400], 100, 22)];
  const drawings = Array.from({ length: 30 }, (_, at): Box => [80 + 10 * at, 120, 90 + 10 * at, 125 + at]);
  expect(findTables({ ...pageOf(lines), drawings }).tables).toEqual([]);
});
