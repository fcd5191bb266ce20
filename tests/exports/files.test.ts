import { buffer } from "node:stream/consumers";
import { read, utils } from "@e965/xlsx";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { toCsv } from "@/lib/exports/csv";
import { toXlsx, xlsxOf } from "@/lib/exports/xlsx";
import { zipOf } from "@/lib/exports/zip";

const awkward = fc.constantFrom("a", "中", "😀", " ", '"', "'", ",", ";", "<", "&", "\n", "\t", "\u0001", "_x0041_");
const text = fc.array(awkward, { maxLength: 6 }).map((parts) => `a${parts.join("")}`);
const grid = fc.array(fc.array(text, { minLength: 1, maxLength: 30 }), { minLength: 1, maxLength: 4 });

const gridsOf = (bytes: Uint8Array) =>
  Object.entries(read(bytes).Sheets).map(([name, sheet]) => [name, utils.sheet_to_json(sheet, { header: 1 })]);

test("any text comes back from a CSV as it was", () =>
  fc.assert(
    fc.property(grid, (rows) => void expect(parse(toCsv(rows), { bom: true, relaxColumnCount: true })).toEqual(rows)),
  ));

test("any text comes back from a workbook as it was", () =>
  fc.assert(
    fc.asyncProperty(grid, async (rows) => {
      expect(gridsOf(await toXlsx([{ name: "R&D <1>", rows }]))).toEqual([["R&D <1>", rows]]);
    }),
  ));

test("a workbook escapes only what XML cannot hold, and marks a cell that it cuts", async () => {
  const rows = [["a\rb\x85", "_x0041", "_x0041\x01", NaN, `a${"𠮷".repeat(20_000)}`]];
  const xml = strFromU8(unzipSync(await toXlsx([{ name: "", rows }]))["xl/worksheets/sheet1.xml"]!);
  const texts = Array.from(xml.matchAll(/<t>([^<]*)/g), ([, text]) => text);
  expect(texts).toEqual(["a&#13;b\x85", "_x0041", "_x005F_x0041_x0001_", "NaN", `a${"𠮷".repeat(16_381)}[…]`]);
});

test("a table that is too wide for Excel is refused", () =>
  expect(toXlsx([{ name: "", rows: [Array(16_385).fill("a")] }])).rejects.toMatchObject({ status: 409 }));

test("a list that is too long for one sheet goes on in the next, under its column names", async () => {
  const numbers = Array.from({ length: 1_300 }, (_, at) => [at]);
  async function* more() {
    for (let at = 0; at < numbers.length; at += 100) yield numbers.slice(at, at + 100);
  }
  const sheets = [
    { name: "Long", rows: [["n"]], more: more(), list: true },
    { name: "Last", rows: [["end"]] },
  ];
  expect(gridsOf(await buffer(xlsxOf(sheets, 651)))).toEqual([
    ["Long", [["n"], ...numbers.slice(0, 650)]],
    ["Long (3)", [["n"], ...numbers.slice(650)]],
    ["Last", [["end"]]],
  ]);
});

test("a workbook keeps merged cells and links between its sheets", async () => {
  const { Sheets } = read(
    await toXlsx([
      { name: "Contents", rows: [[{ text: "Costs", sheet: 1 }]] },
      { name: "A & B", rows: [["Title"], ["a", "b"]], merges: [{ row: 0, column: 0, rows: 1, columns: 2 }] },
    ]),
  );
  expect(Sheets.Contents!.A1.l.Target.replace("&#38;", "&")).toBe("#'A & B'!A1");
  expect(Sheets["A & B"]!["!merges"]!.map((range) => utils.encode_range(range))).toEqual(["A1:B1"]);
});

test("an archive holds its entries, and fails where one of them does", async () => {
  const entries = [
    { name: "报告.md", content: ["甲", "", "乙".repeat(200_000)] },
    { name: "empty.png", content: [] },
  ];
  const files = Object.entries(unzipSync(await buffer(zipOf(entries))));
  expect(files.map(([name, bytes]) => [name, strFromU8(bytes)])).toEqual(
    entries.map(({ name, content }) => [name, content.join("")]),
  );
  async function* broken() {
    yield "start";
    throw new Error("unreadable");
  }
  await expect(buffer(zipOf([{ name: "a", content: broken() }]))).rejects.toThrow("unreadable");
});
