import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { gridOf } from "@/lib/document/table";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, down, gridFrom, lattice, pageOf, setRows } from "./support";

function scanned(rows: string[], rules: Box[], step = 20) {
  const lines = setRows(rows, [55, 155, 255], 100, step).map((line) => ({ ...line, confidence: 0.99 }));
  return findTables(pageOf(lines, rules)).tables.map(({ block }) => block);
}

test("a rule that fades is not drawn on through a merged cell", () => {
  const rows = ["Kiln|Ware|Count", "|Cups|12", "Gas|Jugs|40", "|Tiles|8"];
  const frame = [95, 115, 175].map((y) => across(y, 50, 350));
  const rules = [...frame, across(135, 150, 350), across(155, 200, 350)];
  const [table] = scanned(rows, [...rules, ...[50, 150, 250, 350].map((x) => down(x, 95, 175))]);
  expect(table!.table!.merges).toEqual([{ row: 1, column: 0, rows: 3, columns: 1 }]);
});

test("a scanned body with no rules between its rows is still many rows", () => {
  const rows = ["Kiln|Fuel|Ware", "North kiln|Dry pine|Tea cups", "Old kiln|Town gas|Wine jugs"];
  rows.push("Yard kiln|Hard coal|Roof tiles", "Pit kiln|Cut peat|Clay pipes");
  expect(scanned(rows, lattice([50, 150, 250, 350], [95, 112, 172]), 14).map(gridOf)).toEqual([gridFrom(...rows)]);
});
