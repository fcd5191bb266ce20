import fc from "fast-check";
import { expect, test } from "vitest";
import { tableFacts } from "@/lib/facts/table";
import { continueTable } from "@/lib/tables/continuation";
import { countHeaderRows } from "@/lib/tables/headers";
import { tableFrom } from "./support";

const textsOf = (...table: Parameters<typeof tableFrom>) =>
  tableFacts(tableFrom(...table), ["概况"]).map(({ text }) => text);

test("a row is one fact with its run of headers, its caption and units, its triples and its span", () => {
  const merges = [
    { row: 0, column: 0, rows: 2, columns: 1 },
    { row: 0, column: 1, rows: 1, columns: 2 },
  ];
  const block = tableFrom(["项目|2024年|", "|金额|占比", "营业收入|1,200|60%"], {
    merges,
    caption: "表1 收入 单位：万元",
  });
  const [fact, ...others] = tableFacts(block, []);
  expect(others).toEqual([]);
  expect(fact?.text).toBe("表1 收入（单位：万元）：营业收入，2024年／金额为1,200；2024年／占比为60%。");
  expect(fact?.triples?.[0]).toEqual({ subject: "营业收入", relation: "2024年／金额", object: "1,200" });
  expect(block.text.slice(fact?.sources[0]?.start, fact?.sources[0]?.end)).toBe("营业收入\t1,200\t60%");
});

test.each([
  [
    ["城市|部门负责人|其他人员", "北京|650|500"],
    "表1 住宿费标准（单位：元/天）",
    "表1 住宿费标准（单位：元/天），城市：北京，部门负责人为650；其他人员为500。",
  ],
  [
    ["项目|本期|上期", "流动资产：||", "存货|650|500"],
    "资产表 单位：元",
    "资产表（单位：元），流动资产：存货，本期为650；上期为500。",
  ],
  [["项目（万元）|本期|上期", "存货|650|500"], "资产表", "资产表（万元）：存货，本期为650；上期为500。"],
  [["In millions|Plan|Actual", "Sales|5|6"], "Budget", "Budget (In millions) — Sales, Plan: 5; Actual: 6."],
  [["Region (€ million)|Plan", "North|5"], "Budget", "Budget (€ million) — Region: North; Plan: 5."],
  [["Capital (in millions)|Staff", "none|5", "12|7"], "Firms", "Firms — Capital (in millions): none; Staff: 5."],
])("the units of the figures never follow the name of the labels: %j", (rows, caption, expected) => {
  expect(textsOf(rows, { caption })[0]).toBe(expected);
});

test("a merged label is carried down", () => {
  const merges = [{ row: 1, column: 0, rows: 2, columns: 1 }];
  expect(textsOf(["Region|City|Staff", "North|Oslo|5", "|Bergen|3"], { merges, caption: "Offices" })[1]).toBe(
    "Offices — Region: North; City: Bergen; Staff: 3.",
  );
});

test("a group's label holds until its total, and a blank line says nothing", () => {
  expect(textsOf(["项目|期末", "流动资产：|", "现金|5", "票据|", "流动资产合计|5", "资产总计|9"])).toEqual([
    "概况，流动资产：现金，期末为5。",
    "概况，流动资产：流动资产合计，期末为5。",
    "概况：资产总计，期末为9。",
  ]);
});

test("a form pairs each label with the value beside it", () => {
  const facts = tableFacts(tableFrom(["姓 名|张三|出生日期|1990年3月7日", "单位|星河科技有限公司|电话|010-1234567"]), [
    "申请表",
  ]);
  expect(facts[0]?.text).toBe("申请表：姓名为张三；出生日期为1990年3月7日。");
  expect(facts.flatMap(({ elements }) => elements.map(({ type }) => type))).toEqual([
    "person",
    "date",
    "organisation",
    "term",
  ]);
});

test("every element and every triple's object occurs in its fact", () => {
  const cell = fc.constantFrom("", "—", "项目", "姓名", "2024年", "12.5", "合计", "Oslo", "其中：", "2024-01-02");
  const rows = fc.array(
    fc.array(cell, { minLength: 3, maxLength: 3 }).map((row) => row.join("|")),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(rows, (table) => {
      for (const { text, elements, triples = [] } of tableFacts(tableFrom(table), []))
        for (const part of [...elements.map((each) => each.text), ...triples.map((each) => each.object)])
          expect(text).toContain(part);
    }),
    { numRuns: 400 },
  );
});

test("a header part-way down renames the columns under it", () => {
  const rows = ["项目|2024年|2023年", "收入|12.5|10.5", "|2024年末|2023年末", "总资产|90.5|80.5"];
  expect(textsOf(rows)).toEqual([
    "概况：收入，2024年为12.5；2023年为10.5。",
    "概况：总资产，2024年末为90.5；2023年末为80.5。",
  ]);
});

test("a header that the page cut through is made whole", () => {
  const after = tableFrom(["||增减", "收入|12.5|3.5"], {}, 2);
  const part = { ...after, ...continueTable(tableFrom(["项目|本期|比上年"]), after) };
  expect(tableFacts(part, []).map(({ text }) => text)).toEqual(["收入，本期为12.5；比上年增减为3.5。"]);
});

test("a titled table inside the same frame brings its own header", () => {
  const rows = ["股东|持股|比例", "甲方|500|5%", "质押情况||", "出质人|质押股数|质权人", "乙方|200|某银行"];
  const merges = [{ row: 2, column: 0, rows: 1, columns: 3 }];
  expect(textsOf(rows, { merges })[1]).toBe("概况，质押情况：出质人为乙方；质押股数为200；质权人为某银行。");
});

test("a row of a glossary reads as its definition", () => {
  const facts = tableFacts(tableFrom(["公司|指|星河科技", "集团|指|星河控股", "元|指|人民币元"]), []);
  expect(facts[0]).toMatchObject({ text: "公司指星河科技。", triples: [{ subject: "公司", object: "星河科技" }] });
});

test("a cell of prose gives its own key elements", () => {
  const [fact] = tableFacts(tableFrom(["序号|事项|结果", "1|公司于2024年3月5日支付了500万元。|完成"]), []);
  expect(fact?.elements).toContainEqual({ text: "2024年3月5日", type: "date" });
});

test("a second header at the foot of a page names the rows on the next page", () => {
  const before = tableFrom(["项目|2024年|2023年", "收入|12.5|11.5", "|2024年末|2023年末"]);
  const after = tableFrom(["总资产|80.5|70.5"], {}, 2);
  const facts = [before, { ...after, ...continueTable(before, after) }].flatMap((part) => tableFacts(part, []));
  expect(facts.map(({ text }) => text)).toEqual([
    "收入，2024年为12.5；2023年为11.5。",
    "总资产，2024年末为80.5；2023年末为70.5。",
  ]);
});

test("a row with one figure or a worded change reads like the others, under a title said once", () => {
  const table = tableFrom(["经营数据|本期|增减", "产量|12.5|3.5", "销量|9.5|", "毛利率|8.5|增加1.5个百分点"]);
  expect(tableFacts(table, ["(一) 经营数据"]).map(({ text }) => text)).toEqual([
    "经营数据：产量，本期为12.5；增减为3.5。",
    "经营数据：销量，本期为9.5。",
    "经营数据：毛利率，本期为8.5；增减为增加1.5个百分点。",
  ]);
});

test("a corner that names the periods is not taken for the rows' name", () =>
  expect(textsOf(["年度|2020年度|2019年度", "研发投入|2.07|1.53"])).toEqual([
    "概况：研发投入，2020年度为2.07；2019年度为1.53。",
  ]));

test("a line of a statement that was left blank states nothing", () =>
  expect(textsOf(["损益项目|本期|上期", "政府补助|12|9", "债务重组损益||"])).toHaveLength(1));

test("a file's name gives its parts as key elements, without its extension", () => {
  const [fact] = tableFacts(tableFrom(["文件名|行业", "2021-04-02__星河新材料股份有限公司.txt|化工"]), []);
  expect(fact?.elements.map(({ text }) => text)).toEqual(["2021-04-02", "星河新材料股份有限公司", "化工"]);
});

test("a row of units under the header belongs to it", () => {
  const rows = ["Order|Date|Count|Price", "||-|$", "007|2024-03-01|3|12.50", "012|2024-03-15|10|19.99"];
  const headerRows = countHeaderRows(
    rows.map((row) => row.split("|")),
    [],
  );
  expect(textsOf(rows, { headerRows })[0]).toContain("Count: 3; Price / $: 12.50");
});

test("a numbered line names the numbered lines that it stands under, also after a page break", () => {
  const first = tableFrom([
    "项目|房屋|设备",
    "一、账面原值：||",
    "1.期初余额|9|8",
    "二、累计折旧||",
    "1.期初余额|3|2",
    "2.本期增加|1|1",
  ]);
  const rest = tableFrom(["（1）计提|1|1", "3.期末余额|4|3"], { headerRows: 0 });
  const next = continueTable(first, { ...rest, places: rest.places.map((place) => ({ ...place, page: 2 })) })!;
  const texts = [first, { ...rest, ...next }].flatMap((block) =>
    tableFacts(block, []).map(({ text }) => text.split("，")[0]),
  );
  expect(texts).toEqual([
    "账面原值：1.期初余额",
    "累计折旧：1.期初余额",
    "累计折旧：2.本期增加",
    "累计折旧／本期增加：（1）计提",
    "累计折旧：3.期末余额",
  ]);
});

test("a list in a form ends at the next fields, and its total stands under no date", () => {
  const rows = [
    "姓名|林川|日期|2025/1/8",
    "日期|用途|数量|金额",
    "2025/1/2|纸张|2|80",
    "合计|捌拾元整||80",
    "经办人|何青|财务|周平",
  ];
  expect(textsOf(rows, { merges: [{ row: 3, column: 1, rows: 1, columns: 2 }] }).slice(2)).toEqual([
    "概况：合计，捌拾元整；金额为80。",
    "概况：经办人为何青；财务为周平。",
  ]);
});

test("a break in a timetable labels nothing, and a row that opens a group does", () => {
  const across = (row: number) => ({ merges: [{ row, column: 0, rows: 1, columns: 3 }] });
  expect(
    textsOf(["Time|Talk|Room", "9:00 to 10:00|Kilns|Hall", "Lunch||", "13:00 to 14:00|Glazes|Hall"], across(2)).at(-1),
  ).not.toContain("Lunch");
  expect(textsOf(["Time|Talk|Room", "Monday||", "9:00 to 10:00|Kilns|Hall"], across(1)).at(-1)).toContain("Monday");
});

test.each(["in $ thousands", "in EUR millions", "US$ in millions", "in £'000"])(
  "(%s) states a table's units",
  (units) => {
    expect(textsOf(["Item|Plan", "Sales|5"], { caption: `Budget (${units})` })).toEqual([
      `Budget (${units}) — Sales, Plan: 5.`,
    ]);
  },
);

test("a block of signatures is not filed under the clause before it", () => {
  expect(textsOf(["甲方：青岚厂|乙方：星河公司", "代表：林川|代表：何青"])).toEqual([
    "甲方：青岚厂／代表为林川；乙方：星河公司／代表为何青。",
  ]);
});

test("a label with its figure is no header, though the values under it are blank", () => {
  expect(textsOf(["本期授予总额|1,200.00", "本期行权总额|", "本期失效总额|", "剩余期限|两年"])).toEqual([
    "概况：本期授予总额为1,200.00。",
    "概况：剩余期限为两年。",
  ]);
});

test("a blank line under any corner says nothing, and a summary takes no column's name", () => {
  const merges = [0, 2].map((column) => ({ row: 3, column, rows: 1, columns: 2 }));
  expect(
    textsOf(["减值准备|甲类|乙类|丙类", "本期计提|1|2|3", "本期转回|||", "三类平均||2|"], { merges }).slice(1),
  ).toEqual(["概况：三类平均为2。"]);
});

test("a header that comes again under a second title leaves the first title behind", () => {
  const merges = [0, 3].map((row) => ({ row, column: 0, rows: 1, columns: 3 }));
  const texts = textsOf(["按行业||", "项目|收入|成本", "制造|5|3", "按地区||", "项目|收入|成本", "华南|4|2"], {
    merges,
  });
  expect(texts.map((text) => text.split("：")[0])).toEqual(["概况，按行业", "概况，按地区"]);
});

test("a measure holds for the years after it, and a change names the row above", () => {
  expect(
    textsOf(["|Sales 2023|2024|Cost 2023|2024", "North|5|6|3|4", "(+/-%)|1%|20%|2%|33%"], { caption: "Plan" })[1],
  ).toBe("Plan, North — (+/-%), Sales 2023: 1%; Sales 2024: 20%; Cost 2023: 2%; Cost 2024: 33%.");
});

test("a cell of options gives the ticked one, and an unanswered question gives no fact", () => {
  const rows = ["Item|Insured", "Van|☒ Yes ☐ No", "Crane|☐ Yes ☒ No", "Barge|☐ Yes ☐ No", "Tug|☒"];
  expect(textsOf(rows, { headerRows: 1, caption: "Fleet" })).toEqual([
    "Fleet — Van, Insured: Yes.",
    "Fleet — Crane, Insured: No.",
    "Fleet — Tug, Insured: ☒.",
  ]);
  expect(textsOf(["名称|是否审计", "甲公司|□是 √否"], { headerRows: 1, caption: "子公司" })[0]).toMatch(
    /是否审计为否。$/,
  );
});
