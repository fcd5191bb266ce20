import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fillGrid } from "@/lib/grids/engine/fill";
import { type Column, emptyCell } from "@/lib/grids/grid";
import { contextOverflow } from "@/lib/models/model";
import { blocksOf } from "@/tests/review/support";
import { blocksFrom, cite, columnsOf, filler, scriptedModel, tableOf } from "./support";

async function cellOf(type: Column["type"], text: string, entry: unknown, more: Partial<Column> = {}) {
  const { model } = scriptedModel(() => ({ A: entry }));
  const blocks = /[|~]/.test(text) ? await blocksFrom(text) : blocksOf(...text.split("\n"));
  return (await fillGrid({ rows: "document", columns: [{ name: "A", type, ...more }] }, blocks, { model }))
    .rows[0]![0]!;
}

describe("code makes the value from the document's words", () => {
  test.each<[Column["type"], string, string, unknown, string?]>([
    ["amount", "全年营业收入1,703.6亿元。", "1,703.6亿元", 170_360_000_000, "元"],
    ["amount", "全年营业收入1,703.6亿元。", "1,703.6", 170_360_000_000, "元"],
    ["amount", "总价人民币壹佰贰拾万元整。", "壹佰贰拾万元", 1_200_000, "元"],
    ["amount", "Revenue was US$4.2 billion.", "US$4.2 billion", 4.2e9, "US$"],
    ["amount", "The fee is £3.5m a year.", "£3.5m", 3.5e6, "£"],
    ["amount", "It cost RMB 12 million.", "12 million", 12e6, "RMB"],
    ["amount", "The result was $(45) million.", "$(45) million", -45e6, "$"],
    ["amount", "Take 500 mg daily.", "500 mg", 500, "mg"],
    ["number", "Of the patients, 12 (40%) recovered.", "12", 12],
    ["number", "Notice takes thirty (30) days.", "thirty (30) days", 30],
    ["amount", "The fee is 1.234,50 EUR.", "1.234,50 EUR", 1_234.5, "EUR"],
    ["amount", "It cost CHF 1'200'000.", "CHF 1'200'000", 1_200_000, "CHF"],
    ["amount", "It cost 12 500 euros.", "12 500 euros", 12_500, "euro"],
    ["number", "The gain was 4.3 ± 1,4.", "1,4", 1.4],
    ["number", "The mean was 3·4.", "3·4", 3.4],
    ["number", "The ratio was .45 there.", ".45", 0.45],
    ["number", "There were 2000 staff.", "2000", 2000],
    ["number", "No deaths occurred.", "No", 0],
    ["date", "本合同于二〇二五年三月签订。", "二〇二五年三月", "2025-03"],
    ["date", "Made this 7th day of APRIL, 2017.", "7th day of April, 2017", "2017-04-07"],
    ["date", "于2026年3月2日签订。", "2026-03-02", "2026-03-02"],
    ["date", "Dated 12/31/19.", "12/31/19", "2019-12-31"],
    ["text", "The “Alder  Fund” signs.", '"alder fund"', "“Alder Fund”"],
  ])("%s in %s", async (type, text, words, value, unit) => {
    const cell = await cellOf(type, text, [1, words]);
    expect([cell.state, cell.value, cell.unit, cell.sources[0]?.quote]).toEqual(["found", value, unit, text]);
  });

  test.each(["5-10 mg", "5 mg to 10 mg", "3万至5万元"])("the range %s is kept as words, in doubt", async (words) =>
    expect(await cellOf("amount", `Dose: ${words}.`, [1, words])).toMatchObject({ value: words, state: "doubtful" }),
  );

  test("a table's scale applies to its amounts, and not to those per share", async () => {
    const text = `(In millions, except per share)\n\n${tableOf("Item|2024", "Net loss|$ (1,250)", "Loss per share|(0.42)")}`;
    expect(await cellOf("amount", text, [3, "1,250"])).toMatchObject({ value: -1.25e9, unit: "$" });
    expect(await cellOf("amount", text, [4, "(0.42)"])).toMatchObject({ value: -0.42 });
  });

  test("a date or a count that follows from stated ones is computed, and cites both", async () => {
    const end = await cellOf("date", "It starts on 31 August 2023.\nIt runs for six (6) months.", [
      1,
      "31 August 2023",
      2,
      "+six (6) months",
    ]);
    expect([end.value, end.sources.length]).toEqual(["2024-02-29", 2]);
    expect((await cellOf("number", "Of 60 women, 33.3% bled.", [1, "33.3%", "×60"])).value).toBe(20);
    expect(await cellOf("date", "It starts on 31 August 2023.", [1, "31 August 2023", "+two years"])).toMatchObject({
      value: null,
    });
  });
});

test.each([
  ["甲组二十一人，乙组一人。", "一人", 1],
  ["甲组二十一人，乙组二人。", "二", 2],
  ["甲组二十一人。", "一人", 21],
])("a Chinese number is taken where it stands whole: %s, %s", async (text, words, value) =>
  expect(await cellOf("number", text, [1, words])).toMatchObject({ value }),
);

describe("what the text does not bear out is not a value", () => {
  test.each<[Column["type"], string, unknown]>([
    ["number", "The dose is 130 or 30.5 mg.", [1, "30"]],
    ["text", "Give levofloxacin.", [1, "ofloxacin"]],
    ["date", "Signed on 4 May 2021.", [1, "5 May 2021"]],
    ["number", "Pay in ~~30~~ 45 days.", [1, "30"]],
    ["number", tableOf("a|b", "12|34"), [2, "1234"]],
    ["yes-no", "It renews.", ["yes"]],
  ])("%s in %s", async (type, text, entry) =>
    expect(await cellOf(type, text, entry)).toMatchObject({ value: null, state: "doubtful", doubt: "not_in_source" }),
  );

  test("whatever the model replies, every quote is the block's own text and holds its words", async () => {
    const blocks = blocksOf(
      "甲方应于2025年3月1日前支付12.5万元。逾期按日加收0.05%。",
      "Alder Ltd pays $300 on May 4, 2021.",
    );
    const columns = columnsOf({ a: "text", b: "amount", c: "date", d: "list", e: "yes-no" });
    const word = fc.constantFrom("甲方", "12.5万元", "+3 days", "×2", "May 4, 2021", "yes", "300", "");
    const entry = fc.oneof(fc.jsonValue(), fc.array(fc.oneof(fc.integer({ min: -1, max: 5 }), word, fc.string())));
    await fc.assert(
      fc.asyncProperty(fc.record({ a: entry, b: entry, c: entry, d: entry, e: entry }), async (reply) => {
        const { rows } = await fillGrid(
          { rows: "document", columns },
          blocks,
          scriptedModel(() => reply),
        );
        for (const cell of rows[0]!) {
          expect(cell.value === null || cell.sources.length > 0).toBe(true);
          for (const { blockId, start, end, quote, words = { start, end } } of cell.sources) {
            expect(blocks.find(({ id }) => id === blockId)!.text.slice(start, end)).toBe(quote);
            expect(start <= words.start && words.end <= end).toBe(true);
          }
        }
      }),
    );
  });
});

test("two differing values are both kept, and a rounded repeat is one value", async () => {
  const text = "Pay within 30 days.\nPay within 45 days.";
  expect(await cellOf("number", text, [1, "30", 2, "45"])).toMatchObject({
    state: "doubtful",
    value: 30,
    others: [{ value: 45 }],
  });
  const sums = await cellOf("amount", "收入1,703.6亿元。\n收入170,358,123,456元。", [
    1,
    "1,703.6亿元",
    2,
    "170,358,123,456元",
  ]);
  expect(sums).toMatchObject({ state: "found", value: 170_358_123_456 });
});

describe("a single value", () => {
  const long = (middle: string) => blocksOf(...`${filler(400)}\n\n${middle}\n\n${filler(400, 400)}`.split("\n\n"));
  const definition = { rows: "document", columns: columnsOf({ "Governing law": "text" }) };
  const reader = () => scriptedModel((prompt) => ({ "Governing law": cite(prompt, /(Ohio)/) }));

  test("is read where search points, and no further", async () => {
    const { model, prompts } = reader();
    const { rows } = await fillGrid(definition, long("The governing law is that of Ohio."), { model });
    expect([rows[0]![0]!.value, prompts.length]).toEqual(["Ohio", 1]);
  });

  test("is still found where search does not point", async () =>
    expect((await fillGrid(definition, long("Ohio's statutes apply."), reader())).rows[0]![0]!.value).toBe("Ohio"));

  test("is not stated only once every line has been read", async () => {
    const { model, prompts } = reader();
    expect((await fillGrid(definition, long("Nothing."), { model })).rows[0]![0]!.state).toBe("not_stated");
    expect(new Set(prompts.join().match(/Paragraph \d+/g)).size).toBe(800);
  });

  test("is not read, rather than not stated, when pages or replies are missing", async () => {
    expect((await fillGrid(definition, blocksOf("Text."), { ...reader(), incomplete: true })).rows[0]![0]!.state).toBe(
      "not_read",
    );
    const refused = await fillGrid(
      definition,
      blocksOf("Text."),
      scriptedModel(() => "Sorry."),
    );
    expect(refused).toMatchObject({ rows: [[{ state: "not_read" }]], problems: [{ code: "unusable_grid_reply" }] });
  });

  test("is not read when the model passes over its cell twice", async () => {
    const { model, prompts } = scriptedModel(() => ({ Other: [] }));
    const filled = await fillGrid(definition, blocksOf("Text."), { model });
    expect([filled.rows[0]![0]!.state, filled.problems.length, prompts.length]).toEqual(["not_read", 1, 2]);
  });

  test("is sought in halves when the model's context is small", async () => {
    const { model } = scriptedModel((prompt) => {
      if (prompt.length > 1_000) throw contextOverflow();
      return { "Governing law": cite(prompt, /(Ohio)/) };
    });
    const blocks = blocksOf(...filler(40).split("\n\n"), "Ohio's statutes apply.");
    expect((await fillGrid(definition, blocks, { model })).rows[0]![0]!.value).toBe("Ohio");
  });
});

describe("a row for each instance", () => {
  const columns = columnsOf({ Duty: "text", Penalty: "amount" });
  const paragraphs = [
    "Owners must license dogs.",
    filler(150),
    "Again, owners must license dogs.",
    "Owners must fence ponds.",
    filler(150, 150),
    "Failing to license dogs costs $200.",
  ];
  const blocks = blocksOf(...paragraphs.join("\n\n").split("\n\n"));
  const reader = () =>
    scriptedModel((prompt) => {
      const subjects = [...prompt.matchAll(/^(\d+)\. Duty: (.*)$/gm)];
      if (subjects.length > 0)
        return Object.fromEntries(
          subjects.map(([, key, duty]) => [key, { Penalty: cite(prompt, new RegExp(`${duty} costs (\\S+)\\.`)) }]),
        );
      const found = cite(prompt, /must (.*)\./);
      return { rows: found.flatMap((part, at) => (at % 2 ? { Duty: [found[at - 1], part] } : [])) };
    });

  test("merges repeats, and gathers a cell from another place", async () => {
    const { rows } = await fillGrid({ rows: "a duty", columns }, blocks, reader());
    expect(rows).toMatchObject([
      [
        { value: "license dogs", sources: [{}, {}] },
        { value: 200, sources: [{ quote: paragraphs.at(-1) }] },
      ],
      [{ value: "fence ponds" }, { state: "not_stated" }],
    ]);
  });

  test("follows a cross reference to a penalty that shares no word with its duty", async () => {
    const articles = [
      "# 第一条",
      "养犬人应当为犬只办理登记。",
      "# 第二条",
      filler(200),
      "# 第三条",
      "违反第一条规定的，处五百元。",
    ];
    const { model } = scriptedModel((prompt) =>
      prompt.includes("1. Duty")
        ? { 1: { Penalty: cite(prompt, /(五百元)/) } }
        : { rows: [{ Duty: cite(prompt, /应当(.*)。/) }] },
    );
    const { rows } = await fillGrid({ rows: "a duty", columns }, await blocksFrom(articles.join("\n\n")), { model });
    expect(rows).toMatchObject([[{ value: "为犬只办理登记" }, { value: 500, unit: "元" }]]);
  });

  test("asks only for a new column's cells", async () => {
    const { rows } = await fillGrid({ rows: "a duty", columns: columns.slice(0, 1) }, blocks, reader());
    const { model, prompts } = reader();
    const known = rows.map((row) => [...row, emptyCell("not_read")]);
    expect((await fillGrid({ rows: "a duty", columns }, blocks, { model, known })).rows[0]![1]!.value).toBe(200);
    expect(prompts).toHaveLength(1);
  });

  test("has exactly the rows whose keys are given", async () => {
    const { rows } = await fillGrid({ rows: "a duty", columns, keys: [{ Duty: "license dogs" }] }, blocks, reader());
    expect(rows).toMatchObject([[{ value: "license dogs", given: true }, { value: 200 }]]);
  });
});

describe("with no model", () => {
  const valuesOf = async (markdown: string, types: Record<string, Column["type"]>, rows = "document") => {
    const filled = await fillGrid({ rows, columns: columnsOf(types) }, await blocksFrom(markdown));
    return filled.rows.map((row) =>
      row.map(({ value, unit = "", state }) => (state === "found" ? value + unit : state)),
    );
  };

  test("a label gives the current period's figure, in the table's units", async () => {
    const table = tableOf(
      "项目|附注|2022年|2023年|同比增减",
      "一、营业收入|5|1,000.5|1,200.5|19.99%",
      "净利润（亿元）|6|0.01|0.02|100%",
    );
    expect(await valuesOf(`单位：万元\n\n${table}`, { 营业收入: "amount", 净利润: "amount", 董事长: "text" })).toEqual([
      ["12005000元", "2000000元", "not_read"],
    ]);
  });

  test("accounts' other names for a line count, and a parent company's figure yields", async () => {
    const report = `(In thousands)\n\n${tableOf("Year ended|2024|2023", "Total net sales|$ 900|$ 800", "Net cash provided by (used in) operating activities|(70)|60")}`;
    expect(await valuesOf(report, { Revenue: "amount", "Operating cash flow": "amount" })).toEqual([
      ["900000$", "-70000$"],
    ]);
    const both = ["母公司利润表", "合并利润表"].map(
      (title, at) => `# ${title}\n\n${tableOf("项目|本期金额|上期金额", `净利润|${at + 1}.50|9.00`)}`,
    );
    expect(await valuesOf(both.join("\n\n"), { 净利润: "amount" })).toEqual([["2.5"]]);
  });

  test("a quarter's figure is not outvoted by longer periods, nor an income statement by a note", async () => {
    const statement = tableOf(
      "Item|Three months ended 2024|Three months ended 2023",
      "Revenue|900.5|800.5",
      "Net profit|90.5|80.5",
    );
    const note = tableOf("Item|2024|2023", "Net profit|310.5|290.5", "Dividends|1.5|2.5");
    expect(await valuesOf([statement, note, note].join("\n\nMore follows.\n\n"), { "Net profit": "amount" })).toEqual([
      ["90.5"],
    ]);
  });

  test.each([
    ["应收账款", "2024年12月31日|2023年12月31日", "2023年12月31日|2024年1月1日"],
    ["Receivables", "31 December 2024|31 December 2023", "31 December 2023|1 January 2024"],
  ])("the opening balance of %s is no rival to the closing one", async (name, closing, opening) => {
    const tables = [
      tableOf(`Item|${closing}`, `${name}|620.50|540.25`),
      tableOf(`Item|${opening}`, `${name}|540.25|541.75`),
    ];
    const filled = await fillGrid(
      { rows: "document", columns: columnsOf({ [name]: "amount" }) },
      await blocksFrom(tables.join("\n\nRestated.\n\n")),
    );
    expect(filled.rows[0]![0]).toMatchObject({ value: 620.5, state: "found" });
    expect(filled.rows[0]![0]!.others ?? []).toEqual([]);
  });

  test("an associate's summary does not outvote the balance sheet", async () => {
    const balance = tableOf("项目|2024年12月31日|2023年12月31日", "负债合计|900.50|800.50");
    const associate = tableOf(
      "项目|期末余额|期初余额",
      "负债合计|70.50|60.50",
      "营业收入|30.50|20.50",
      "净利润|3.50|2.50",
    );
    const filled = await fillGrid(
      { rows: "document", columns: columnsOf({ 总负债: "amount" }) },
      await blocksFrom(`${balance}\n\n联营企业如下。\n\n${associate}`),
    );
    expect(filled.rows[0]![0]!.value).toBe(900.5);
  });

  test("the pages in a list of notes are no values, though counts that happen to rise are", async () => {
    const rows = ["Policies|62", "Inventories|67", "Equipment|67", "Goodwill|70", "Debt|72"];
    expect(await valuesOf(tableOf("Note|Page", ...rows), { Inventories: "amount" })).toEqual([["not_read"]]);
    expect(await valuesOf(tableOf("Item|2024", ...rows), { Inventories: "amount" })).toEqual([["67"]]);
  });

  test("a form's fields are read, in a table or on a line", async () => {
    const form = `合同编号：HT-7 签订日期：二〇二五年三月五日\n\n<table><tr><td>姓名<td>王芳<td>性别<td>女<tr><td>单位<td>青松公司<td>电话<td>010-1234</table>`;
    expect(await valuesOf(form, { 合同编号: "text", 签订日期: "date", 姓名: "text" })).toEqual([
      ["HT-7", "2025-03-05", "王芳"],
    ]);
  });

  test("a table whose headers are the columns gives a row for each of its own", async () => {
    const table = tableOf("Drug|Dose (mg)|Route", "Aspirin|100|oral", "Heparin||iv", "Aspirin|100|oral", "Total|200|");
    expect(await valuesOf(table, { Drug: "text", Dose: "number", Population: "text" }, "a regimen")).toEqual([
      ["Aspirin", "100", "not_read"],
      ["Heparin", "not_stated", "not_read"],
    ]);
  });
});

test("rows that name none of the columns are a problem, not an empty table", async () => {
  const { model } = scriptedModel(() => ({ rows: [{ column: ["Buyer"], values: [1, "Alder Fund"] }] }));
  const definition = { rows: "a purchase", columns: [{ name: "Buyer", type: "text" as const }] };
  const { problems } = await fillGrid(definition, blocksOf("Alder Fund buys the mill."), { model });
  expect(problems).toMatchObject([{ code: "unusable_grid_reply" }]);
});
