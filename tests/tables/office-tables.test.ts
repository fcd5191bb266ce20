import { expect, test } from "vitest";
import type { Merge } from "@/lib/document/model";
import { gridOf } from "@/lib/document/table";
import { recordsOf } from "@/lib/tables/records";
import { tableFrom } from "./support";

const merge = (row: number, column: number, rows: number, columns: number): Merge => ({ row, column, rows, columns });

function read(rows: string[], ...merges: Merge[]) {
  const block = tableFrom(rows, { merges });
  return recordsOf(gridOf(block), block.table!).records;
}

const said = (rows: string[], ...merges: Merge[]) =>
  read(rows, ...merges).map(
    ({ group, fields }) => (group ? `${group}: ` : "") + fields.map(({ name, value }) => `${name}=${value}`).join(" "),
  );

test.each([
  [
    ["日期|白班||夜班|", "|领导|司机|领导|司机", "除夕|甲|乙|丙|丁"],
    "日期=除夕 白班／领导=甲 白班／司机=乙 夜班／领导=丙 夜班／司机=丁",
  ],
  [
    ["Buyer|Buyer|Seller|Seller", "Name|City|Name|City", "Ann|York|Bob|Bath"],
    "Buyer / Name=Ann Buyer / City=York Seller / Name=Bob Seller / City=Bath",
  ],
])("two header rows of words alone are read as a run: %j", (rows, fact) => expect(said(rows)).toEqual([fact]));

test("a column without a name, or one name over two columns, makes no second header row", () => {
  expect(said(["Fruit|Colour|", "Plum|Red|ripe", "Lime|Green|"])).toHaveLength(2);
  expect(
    said(["节次||周一|周二", "上午|第一节|语文|数学", "|第二节|美术|英语"], merge(0, 0, 1, 2), merge(1, 0, 2, 1)),
  ).toHaveLength(2);
});

test("a list with no header, and a table of definitions, keep their first row", () => {
  expect(said(["张三|男|财务部", "李四|女|人事部", "王五|男|销售部"])[0]).toBe("=张三 =男 =财务部");
  expect(said(["“Fees”|the sums due", "“Term”|three years"])).toEqual(["“Fees”=the sums due", "“Term”=three years"]);
});

test("the two sides of a statement are read apart, each under its own heading", () => {
  const rows = ["收入||支出|", "项目|预算|项目|预算", "拨款|120|教育|90", "||住房|30"];
  expect(said(rows, merge(0, 0, 1, 2), merge(0, 2, 1, 2))).toEqual([
    "收入: 项目=拨款 预算=120",
    "支出: 项目=教育 预算=90",
    "支出: 项目=住房 预算=30",
  ]);
});

test("a form keeps its pairs around the lists that it holds", () => {
  const rows = [
    "姓名|张三|性别|男",
    "籍贯|南京|学历|本科",
    "家庭成员|姓名|关系|单位",
    "|李梅|配偶|一中",
    "特长|书法||",
  ];
  expect(said(rows, merge(2, 0, 2, 1), merge(4, 1, 1, 3))).toEqual([
    "姓名=张三 性别=男",
    "籍贯=南京 学历=本科",
    "家庭成员: 姓名=李梅 关系=配偶 单位=一中",
    "特长=书法",
  ]);
});

test("signatures stay with their party", () =>
  expect(said(["甲方|乙方", "代表：王强|代表：李敏"])).toEqual(["甲方／代表=王强 乙方／代表=李敏"]));

test("a group named once, and a ditto mark, count in the rows below", () => {
  expect(said(["区域|城市|销量", "华东|上海|5", "|杭州|6", "华南|广州|7", "|深圳|8"])[3]).toBe(
    "区域=华南 城市=深圳 销量=8",
  );
  expect(said(["品名|部门|数量", "电脑|财务部|1", "桌子|同上|2", "椅子|〃|3"])[2]).toBe("品名=椅子 部门=财务部 数量=3");
});

test("column numbers and unused lines say nothing, and a total is no serial number", () => {
  expect(said(["科目|基本|项目", "栏次|1|2", "水利|70|31"])).toEqual(["科目=水利 基本=70 项目=31"]);
  expect(said(["序号|品名|金额", "1|电脑|50", "2||", "合计||50"])).toEqual([
    "序号=1 品名=电脑 金额=50",
    "=合计 金额=50",
  ]);
});

test("a label holds until the total that names it, and a title starts another table", () =>
  expect(
    said(["Line|Jan|Feb", "Sales||", "Tea|5|6", "Total sales|5|6", "Goals||", "Goal|Target|Saved", "Car|50|12"]),
  ).toEqual([
    "Sales: Line=Tea Jan=5 Feb=6",
    "Sales: Line=Total sales Jan=5 Feb=6",
    "Goals: Goal=Car Target=50 Saved=12",
  ]));

test("2000 among amounts is no year", () =>
  expect(read(["品名|单价", "桌子|350", "柜子|2000", "椅子|80"])[1]!.fields[1]!.type).toBe("number"));

test("a title and the issuer's line inside the frame name no column", () => {
  const rows = [
    "余额表|||",
    "编制单位：甲公司|||单位：元",
    "科目|期初|本期|期末",
    "现金|1|2|3",
    "负责人：王强||制表人：赵丽|",
  ];
  expect(said(rows)).toEqual(["科目=现金 期初=1 本期=2 期末=3", "负责人=王强 制表人=赵丽"]);
});

test("a form's value that reads like a label starts no list", () =>
  expect(
    said(["姓名|张三|性别|男", "籍贯|南京|学历|本科", "单位|一中|职务|负责人", "电话|12345|邮编|210000"]).at(-1),
  ).toBe("电话=12345 邮编=210000"));

test("words in a comparison's first row are no second header", () =>
  expect(said(["供应商|甲厂|乙厂|丙厂", "联系人|张三|李四|王五", "报价|12|11|13", "天数|15|20|10"])).toHaveLength(3));

test("a part of a bill of quantities holds its lines", () =>
  expect(said(["序号|名称|数量|单价", "一|土建||", "1|拆墙|12|35", "二|税金||9"])).toEqual([
    "土建: 序号=1 名称=拆墙 数量=12 单价=35",
    "序号=二 名称=税金 单价=9",
  ]));
