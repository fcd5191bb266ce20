import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { gridOf } from "@/lib/document/table";
import type { Line } from "@/lib/readers/layout/positioned";
import { findTables } from "@/lib/readers/layout/tables/find";
import { across, down, lattice, lineAt, pageOf, setRows } from "./support";

function read(lines: Line[], rules: Box[] = [], fills: Box[] = []) {
  const { tables, rest } = findTables({ ...pageOf(lines, rules), fills });
  return {
    tables: tables.map(({ block }) => gridOf(block).map((row) => row.join("|"))),
    merges: tables.flatMap(({ block }) => block.table!.merges.map((merge) => Object.values(merge).join())),
    rest: rest.map(({ text }) => text),
  };
}

const xs = [50, 300, 380, 460];
const stock = ["Timber|412|326|118", "Rope|706|118|254", "Tar|854|240|377"];

test("every line of a head is taken, up to the sentence that brings the table in", () => {
  const sentence = "The stock that the yard held at the end of each of the last three seasons was as follows, by kind:";
  const lines = [
    lineAt(sentence, 50, 48),
    lineAt("Held at the yard", 350, 66),
    lineAt("Opening", 300, 82),
    ...setRows(["|stock|Bought|Sold", ...stock], xs, 94, 14),
  ];
  const { tables, merges, rest } = read(lines, [across(78, 295, 490)]);
  expect(tables).toEqual([["|Held at the yard||", "|Opening stock|Bought|Sold", ...stock]]);
  expect(merges).toEqual(["0,1,1,3"]);
  expect(rest).toEqual([sentence]);
});

test("blank rows and titles of groups do not cut a statement from its head", () => {
  const lines = [
    ...setRows(["|2031|2030|2029"], xs, 100),
    ...setRows(["Goods kept dry:", stock[0]!], xs, 114, 14),
    ...setRows(["Goods kept outside:", ...stock.slice(1)], xs, 166, 14),
  ];
  expect(read(lines).tables).toEqual([
    ["|2031|2030|2029", "Goods kept dry:|||", stock[0], "Goods kept outside:|||", ...stock.slice(1)],
  ]);
});

test("rules under the figures alone do not leave their labels out", () => {
  const rows = ["|2031|2030|2029", ...stock, "Total|1,972|684|749"];
  const rules = [112, 154, 168].map((y) => across(y, 295, 490));
  expect(read(setRows(rows, xs, 100, 14), rules).tables).toEqual([rows]);
});

test("a row that rules happen to box is read with the rest of its table", () => {
  const rows = ["Kind|2031|2030|2029", ...stock, "Total|1,972|684|749"];
  expect(read(setRows(rows, xs), lattice([45, 295, 375, 455, 500], [115, 135])).tables).toEqual([rows]);
});

test("a head over one row of figures is a table", () => {
  const rows = ["|2031|2032|2033", "Rent falling due|$412|$326|$118"];
  expect(read(setRows(rows, xs, 100, 14), [across(112, 295, 490)]).tables).toEqual([rows]);
});

test("tables that stand one under another part at the second head, and leave their note out", () => {
  const [upper, lower] = [
    ["|Spring|Summer|Autumn", ...stock],
    ["|North|South|West", ...stock],
  ];
  const note = lineAt("(a) Counted at the end of the season.", 50, 212);
  const { tables, rest } = read([...setRows([...upper, ...lower], xs, 100, 14), note]);
  expect(tables).toEqual([upper, lower]);
  expect(rest).toEqual([note.text]);
});

test("a title centred over a group of rows spans the table, and is in no column", () => {
  const lines = [
    ...setRows(["Kind|Bought|Sold|Left"], [50, 200, 300, 400], 100),
    ...["North yard", "South yard"].flatMap((title, at) => [
      lineAt(title, 210, 120 + 80 * at),
      ...setRows(stock, [50, 200, 300, 400], 140 + 80 * at),
    ]),
  ];
  const { tables, merges } = read(lines);
  expect(tables).toEqual([["Kind|Bought|Sold|Left", "North yard|||", ...stock, "South yard|||", ...stock]]);
  expect(merges).toEqual(["1,0,1,4", "5,0,1,4"]);
});

test("uprights show which columns an upper header names, under a rule right across", () => {
  const columns = [50, 150, 210, 270, 330];
  const rows = ["Kind|Bought|Sold|Left|Price", ...stock.map((row) => `${row}|9.50`)];
  const lines = [lineAt("Tonnes", 150, 80), lineAt("Euros", 330, 80), ...setRows(rows, columns)];
  const rules = [...[75, 95, 115, 175].map((y) => across(y, 45, 380)), down(140, 75, 175), down(320, 75, 175)];
  expect(read(lines, rules).merges).toContain("0,1,1,3");
});

test("labels set between loosely spaced rows have a column of their own", () => {
  const rows = ["||收益|波动", "|甲因子|1.5|2.5", "|乙因子|1.6|2.6", "|甲因子|1.7|2.7", "|乙因子|1.8|2.8"];
  const lines = [...setRows(rows, [50, 130, 230, 330], 100, 26), lineAt("多头", 50, 139), lineAt("空头", 50, 191)];
  const rules = [92, 118, 170, 222].map((y) => across(y, 45, 380));
  const { tables, merges } = read(lines, rules);
  expect(tables[0]).toEqual([rows[0], `多头${rows[1]}`, rows[2], `空头${rows[3]}`, rows[4]]);
  expect(merges).toEqual(["1,0,2,1", "3,0,2,1"]);
});

test("stripes hold a table together whose cells are paragraphs", () => {
  const text = "and the count is checked against the ledger by a second clerk";
  const rows = ["Measure|Tonnes of rope in store", `Method|Each coil is weighed ${text}`, `|${text}`, `|${text}`];
  const lines = [
    ...setRows(rows.slice(0, 1), [55, 150], 104),
    ...setRows(rows.slice(1), [55, 150], 124, 12),
    ...setRows(["Frequency|Every quarter"], [55, 150], 168),
    ...setRows([`Limits|Wet rope weighs more ${text}`, `|${text}`], [55, 150], 188, 12),
    ...setRows(["Source|The ledger"], [55, 150], 220),
  ];
  const fills = [100, 164, 216].map((top): Box => [50, top, 570, top + 18]);
  const [table] = read(lines, [], fills).tables;
  expect(table!.map((row) => row.split("|")[0])).toEqual(["Measure", "Method", "Frequency", "Limits", "Source"]);
});

test("a table of words goes on past a cell that is a paragraph", () => {
  const text = "and the count is checked against the ledger by a second clerk";
  const rows = ["Term|Meaning", "Coil|Forty fathoms of rope", "Bolt|A roll of canvas", "Last|Twelve barrels of tar"];
  const more = [`Tally|Each coil is weighed ${text}`, `|${text}`, "Load|Fifty cubic feet"];
  const [table] = read(setRows([...rows, ...more], [50, 130], 100, 14), [across(112, 45, 560)]).tables;
  expect(table!.map((row) => row.split("|")[0])).toEqual(["Term", "Coil", "Bolt", "Last", "Tally", "Load"]);
});

test("a figure that only one row has keeps a column of its own", () => {
  const rows = ["|2031|2030|Change in the year|", "Tax|$2,945|$3,584|$(639)|(17.8)%", "Rate|13.0%|18.3%||"];
  const [table] = read(setRows(rows, [50, 250, 310, 370, 430], 100, 14), [across(112, 45, 470)]).tables;
  expect(table![1]).toBe(rows[1]);
});

test("figures between a table's first two rules are its head", () => {
  const rules = [95, 115, 177].map((y) => across(y, 45, 490));
  const { tables } = findTables(pageOf(setRows(["Dose|10|20|40", ...stock], xs), rules));
  expect(tables.map(({ block }) => block.table!.headerRows)).toEqual([1]);
});

test("a group's title that ends in its units does not end the table", () => {
  const rows = ["|2031|2030|2029", ...stock, "Stock abroad (in thousands)|||", ...stock];
  expect(read(setRows(rows, xs, 100, 14)).tables).toEqual([rows]);
});

test("headers that repeat show the columns of those above them, wherever these stand", () => {
  const columns = [50, 150, 210, 270, 330, 390, 450];
  const rows = [
    "|||Spring|||Autumn",
    "Kind|Bought|Sold|Left|Bought|Sold|Left",
    ...stock.map((row) => `${row}|11|22|33`),
  ];
  const rules = [95, 135, 197].map((y) => across(y, 45, 490));
  expect(read(setRows(rows, columns), rules).merges).toEqual(expect.arrayContaining(["0,1,1,3", "0,4,1,3"]));
});

test("figures that sit lower than the rest of their row stay in it", () => {
  const lower = ["11", "22", "33"].map((text, at) => lineAt(text, 520, 125 + 20 * at));
  const lines = [...setRows(["Kind|2031|2030|2029|Rank", ...stock], [...xs, 520]), ...lower];
  const [table] = read(
    lines,
    [95, 115, 180].map((y) => across(y, 45, 550)),
  ).tables;
  expect(table!.slice(1)).toEqual(stock.map((row, at) => `${row}|${lower[at]!.text}`));
});

test("labels set upright beside groups of rows span them", () => {
  const labels = ["North", "South"].map((text, at): Line => ({
    text,
    fontSize: 10,
    angle: 270,
    box: [30, 132 + 60 * at, 40, 158 + 60 * at],
  }));
  const rules = [95, 115, 175, 235].map((y) => across(y, 25, 490));
  const { tables, merges } = read([...setRows(["Kind|2031|2030|2029", ...stock, ...stock], xs), ...labels], rules);
  expect(tables[0]!.map((row) => row.split("|")[0])).toEqual(["", "North", "", "", "South", "", ""]);
  expect(merges).toEqual(["1,0,3,1", "4,0,3,1"]);
});

test("a ruled head and its first row join the rows that go on under them", () => {
  const rows = [
    "Boat|Crew|State|Owner",
    "Barge|Ada|Laid up for|Harbour",
    "||the winter|",
    ...["Tug", "Yacht", "Ferry", "Punt"].map((boat) => `${boat}|Ben and the two new hands|Afloat|Town`),
  ];
  const { tables } = read(
    setRows(rows, [50, 150, 240, 400], 100, 14).map((line) =>
      line.text === "Afloat" ? lineAt(line.text, 300, line.box[1]) : line,
    ),
    [97, 112].map((y) => across(y, 45, 490)),
  );
  expect(tables.map(({ length }) => length)).toEqual([6]);
});
