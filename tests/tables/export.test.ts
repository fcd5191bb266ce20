import { read } from "@e965/xlsx";
import { expect, test } from "vitest";
import { toCsv } from "@/lib/exports/csv";
import { tableSheets } from "@/lib/exports/tables";
import { toXlsx } from "@/lib/exports/xlsx";
import { plainBlock } from "@/lib/readers/office/rich-text";
import { splitTable } from "@/lib/tables/parts";
import { tableFrom } from "./support";

const cells = ["中文", "=1+1", "@SUM(A1)", "-2+3", "-1,234.50", "12.5%", "110101199003071234", "007"];

test("CSV has a byte order mark, and guards what Excel would run or round", () => {
  expect(toCsv([cells])).toBe(`\ufeff中文,'=1+1,'@SUM(A1),'-2+3,"-1,234.50",12.5%,'110101199003071234,'007\r\n`);
});

test("XLSX shows every cell as it was, with figures as numbers and no formula", async () => {
  const [row] = read(await toXlsx([{ name: "表", rows: [cells] }]), { dense: true }).Sheets["表"]!["!data"]!;
  expect(row!.map((cell) => cell.w)).toEqual(cells);
  expect(row!.map((cell) => cell.f ?? cell.t).join("")).toBe("ssssnnss");
});

test("sheet names are made acceptable to Excel", async () => {
  const names = ["a/b", "A B", "x".repeat(40), ""];
  expect(read(await toXlsx(names.map((name) => ({ name, rows: [] })))).SheetNames).toEqual([
    "a b",
    "A B (2)",
    "x".repeat(31),
    "Sheet",
  ]);
});

test("the parts of a table export as one sheet under its caption", () => {
  const body = Array.from({ length: 450 }, (_, at) => `row|${at}`);
  const sheets = tableSheets(splitTable(tableFrom(["Name|Value", ...body], { caption: "Table 1 Rows" })));
  expect(sheets.map(({ name, rows }) => [name, rows.map((row) => row.join("|"))])).toEqual([
    ["Table 1 Rows", ["Table 1 Rows", "Name|Value", ...body]],
  ]);
});

test("a sheet is named by its table's caption, or else by its section", () => {
  const rows = ["Name|Value", "kiln|3"];
  const blocks = [
    tableFrom(rows),
    plainBlock("heading", "Plant", 1),
    tableFrom(rows),
    tableFrom(rows, { caption: "Kilns" }),
  ];
  expect(tableSheets(blocks).map(({ name }) => name)).toEqual(["p1", "Plant", "Kilns"]);
});
