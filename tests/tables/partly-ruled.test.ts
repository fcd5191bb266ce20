import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { gridOf } from "@/lib/document/table";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, down, lattice, lineAt, pageOf, setRows } from "./support";

const tablesOn = (lines: Line[], rules: Box[], margins: Line[] = []) =>
  findTables(pageOf(lines, rules), { margins }).tables.map(({ block }) => gridOf(block).map((row) => row.join("|")));

test("uprights that stop short of each level rule still make one table", () => {
  const rows = ["Code|State", "0|Idle", "1|Loading", "2|Under way"];
  const rules = [...[93, 115, 177].map((y) => across(y, 45, 220)), down(110, 95, 112.5), down(110, 118, 175)];
  expect(tablesOn(setRows(rows, [50, 130]), rules)).toEqual([rows]);
});

test("a body with no level rules parts where its figures are, and keeps wrapped cells whole", () => {
  const set = [
    "Clerk|Post|Voyages",
    "Ada|Master of|7",
    "|the harbour|",
    "Ben|Pilot|6",
    "Cy|Keeper of|12",
    "|the light|",
  ];
  const rules = lattice([45, 145, 215, 300], [97, 112, 186]);
  expect(tablesOn(setRows(set, [50, 150, 220], 100, 14), rules)).toEqual([
    ["Clerk|Post|Voyages", "Ada|Master of the harbour|7", "Ben|Pilot|6", "Cy|Keeper of the light|12"],
  ]);
});

test("ticks in an unruled body stay in their own rows", () => {
  const rows = ["Has|Barge|Tug|Yacht", "Sails|1.5|2.5|✓", "Oars|1.6|2.6|", "Engine|1.7|2.7|✓", "Crane|1.8|2.8|"];
  const rules = lattice([45, 145, 245, 345, 445], [97, 112, 170]);
  expect(tablesOn(setRows(rows, [50, 150, 250, 350], 100, 14), rules)).toEqual([rows]);
});

test("an upright between groups of columns does not make each group one column", () => {
  const rows = [
    "价格|种类|报价|价格|种类|报价",
    ...[1, 2, 3].map((at) => `2.${at}5|认购|0.0${at}7|3.${at}5|认沽|0.1${at}7`),
  ];
  const rules = lattice([45, 245, 445], [95, 115, 135, 155, 175]);
  expect(tablesOn(setRows(rows, [50, 120, 190, 250, 320, 390]), rules)).toEqual([rows]);
});

test("a head that was taken for a running head goes back to its table", () => {
  const rows = ["Kind|Bought|Sold|Left", "Timber|412|326|118", "Rope|706|118|254", "Tar|854|240|377"];
  const lines = setRows(rows, [50, 200, 300, 400], 40, 16);
  const title = lineAt("Harbour report", 50, 15);
  expect(tablesOn(lines.slice(4), [], [title, ...lines.slice(0, 4)])).toEqual([rows]);
});

test("rules between groups of people do not make each group one row", () => {
  const rows = [
    "姓名|电话",
    ...["甲乙", "丙丁", "戊己", "庚辛", "壬癸", "子丑"].map((name, at) => `${name}|010-5555000${at}`),
  ];
  const rules = [97, 112, 140, 168, 198].map((y) => across(y, 45, 250));
  expect(tablesOn(setRows(rows, [50, 150], 100, 14), rules)).toEqual([rows]);
});

test("short words under a group's title stay in their own rows", () => {
  const body = ["No|Yes|91.5|97.5", "No|No|87.5|96.5", "Yes|No|95.5|99.5"];
  const rows = ["Sails|Oars|Speed|Load", "Boats built here:|||", ...body, "Boats bought in:|||", ...body];
  const rules = [97, 112, 168, 226].map((y) => across(y, 45, 400));
  expect(tablesOn(setRows(rows, [50, 150, 250, 350], 100, 14), rules)).toEqual([rows]);
});
