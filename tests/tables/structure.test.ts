import fc from "fast-check";
import { expect, test } from "vitest";
import { gridOf } from "@/lib/document/table";
import { typeOfCell } from "@/lib/tables/cells";
import { continueTable } from "@/lib/tables/continuation";
import { countHeaderRows } from "@/lib/tables/headers";
import { splitTable } from "@/lib/tables/parts";
import { gridFrom, tableFrom } from "./support";

test.each(
  Object.entries({
    date: ["2024年1月2日", "2024-1-2", "Jan 26, 2025"],
    period: ["2024年", "2024E", "第一季度"],
    number: ["-1,234.50", "(23)", "１２．５％", "$ 178"],
    quantity: ["3.5 mg", "100万元"],
    code: ["007", "110101199003071234", "ZL2009-1"],
    nil: ["—", "不适用"],
    label: ["营业收入", "Net income"],
  }),
)("cells of type %s are told apart", (type, cells) => expect(cells.map(typeOfCell)).toEqual(cells.map(() => type)));

test.each([
  ["words over figures", 1, ["项目|本期|上期", "收入|12|10", "成本|8|7"]],
  ["years over figures", 1, ["|2023|2024", "Sales|12|10", "Costs|8|7"]],
  ["words over words", 1, ["Name|Role", "Ann|Editor", "Bo|Author"]],
  [
    "two levels with gaps for merges",
    2,
    ["项目|本期||上期|", "|金额|比例|金额|比例", "收入|12|1%|10|2%", "成本|8|3%|7|4%"],
  ],
  ["a first row that says pending", 1, ["City|Score", "Oslo|pending", "Rome|7", "Bern|9"]],
  ["data from the first row", 0, ["收入|12.5|10.1", "成本|8.2|7.3"]],
  ["a thesis's form", 0, ["论文题目|窑温的控制||", "指导教师|张三|职称|教授", "题目来源|科研|题目类别|论文"]],
  ["a form", 0, ["姓名|张三|性别|男", "单位|某公司|电话|010-1234567"]],
])("%s make %i header rows", (_, count, rows) => expect(countHeaderRows(gridFrom(...rows), [])).toBe(count));

const first = tableFrom(["项目|本期|上期", "收入|12|10", "成本|8|7"], { caption: "表1 利润" });

test("a table carries on over the page with or without its header", () => {
  for (const rows of [
    ["税金|3|2", "利润|1|1"],
    ["项目|本期|上期", "税金|3|2", "利润|1|1"],
  ]) {
    const part = continueTable(first, tableFrom(rows, {}, 2));
    expect(part?.text).toBe("项目\t本期\t上期\n税金\t3\t2\n利润\t1\t1");
    expect(part?.table).toMatchObject({ headerRows: 1, continues: true, caption: "表1 利润" });
    expect(part?.places.map(({ page }) => page)).toEqual([2, 2, 2]);
  }
});

test("another header, caption or width starts another table", () => {
  expect(continueTable(first, tableFrom(["地区|人数|户数", "华东|3|2"], {}, 2))).toBeUndefined();
  expect(continueTable(first, tableFrom(["税金|3|2"], { caption: "表2 税金" }, 2))).toBeUndefined();
  expect(continueTable(first, tableFrom(["税金|3"], {}, 2))).toBeUndefined();
});

test("a merged label that the page cut through is repeated", () => {
  const before = tableFrom(["地区|城市|人数", "华东|上海|5", "|杭州|3"], {
    merges: [{ row: 1, column: 0, rows: 2, columns: 1 }],
  });
  expect(gridOf(continueTable(before, tableFrom(["|南京|4"], {}, 2))!)[1]).toEqual(["华东", "南京", "4"]);
});

test("parts hold every body row once, under the header, and repeat a merged cell that they cut", () => {
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 700 }), (count) => {
      const body = Array.from({ length: count }, (_, at) => `${at === 0 ? "all" : ""}|${at}`);
      const merges = [{ row: 1, column: 0, rows: count, columns: 1 }];
      const grids = splitTable(tableFrom(["Group|Value", ...body], { headerRows: 1, merges })).map(gridOf);
      expect(grids.every((grid) => grid.length <= 200 && grid[0]![0] === "Group" && grid[1]![0] === "all")).toBe(true);
      expect(grids.flatMap((grid) => grid.slice(1).map((row) => Number(row[1])))).toEqual(body.map((_, at) => at));
    }),
    { numRuns: 30 },
  );
});

test("the next page continues under the last header that the table gave", () => {
  const before = tableFrom(["项目|2024年|2023年", "收入|12.5|10.5", "|2024年末|2023年末", "总资产|90.5|80.5"]);
  expect(gridOf(continueTable(before, tableFrom(["净资产|40.5|30.5"], {}, 2))!)[0]).toEqual([
    "",
    "2024年末",
    "2023年末",
  ]);
});
