import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, down, gridFrom, lineAt, pageOf } from "./support";

/** A data sheet: a rule under each row, and uprights only between values. A slash wraps a cell. */
function sheet(rows: string[], top = 100) {
  const [lines, rules]: [Line[], Box[]] = [[], []];
  for (const [label, ...values] of gridFrom(...rows)) {
    const bottom = top + 6 + 12 * Math.max(...[label!, ...values].map((text) => text.split("/").length));
    const width = 360 / values.length;
    label!.split("/").forEach((text, at) => text && lines.push(lineAt(text, 50, top + 4 + 12 * at)));
    values.forEach((value, column) => {
      const left = 130 + column * width;
      if (column > 0) rules.push(down(left, top, bottom));
      for (const [at, text] of value.split("/").entries())
        lines.push(lineAt(text, left + (width - 5 * text.length) / 2, top + 4 + 12 * at));
    });
    rules.push(across(bottom, 50, 490));
    top = bottom;
  }
  return { lines, rules, bottom: top };
}

const tablesOn = (lines: Line[], rules: Box[]) => findTables(pageOf(lines, rules)).tables.map(({ block }) => block);
const rowsOf = ({ text }: { text: string }) => text.replaceAll("\t", "|").split("\n");

const head = "|Skiff|Sloop|Ketch|Yawl";
const shared = ["Hull|Larch on oak", "Keel and/ballast|Cast iron", "Warranty|5 years"];
const own = ["Sail area|12 m²|24 m²|36 m²|40 m²", "Fresh water/tank|20 l|60 l|90 l|120 l", "Berths|0|2|4|5"];
const read = (row: string) => (row.split("|").length === 2 ? `${row}|||` : row).replaceAll("/", " ");

test.each([
  ["under the head", [head, ...shared, ...own]],
  ["at the foot", [head, ...own, ...shared]],
  ["among the others", [head, ...own.flatMap((row, at) => [shared[at]!, row])]],
])("rows with one value for all columns, %s, stay in their table", (_, rows) => {
  const { lines, rules } = sheet(rows);
  const tables = tablesOn(lines, rules);
  expect(tables.map(rowsOf)).toEqual([rows.map(read)]);
  expect(tables[0]!.table!.merges).toEqual(
    shared.map((row) => ({ row: rows.indexOf(row), column: 1, rows: 1, columns: 4 })),
  );
});

test("wrapped labels stay apart from the first values, with no upright between them", () => {
  const { lines, rules } = sheet([head, ...own]);
  expect(tablesOn(lines, rules).map(rowsOf)).toEqual([[head, ...own].map(read)]);
});

test("two sheets with a title between them stay two", () => {
  const upper = sheet([head, ...own]);
  const lower = sheet([head, ...own], upper.bottom + 30);
  const lines = [...upper.lines, lineAt("Last year's boats", 50, upper.bottom + 12), ...lower.lines];
  expect(tablesOn(lines, [...upper.rules, across(upper.bottom + 30, 50, 490), ...lower.rules])).toHaveLength(2);
});
