import fc from "fast-check";
import { expect, test } from "vitest";
import { createCheck } from "@/lib/facts/check";
import { statementsOf } from "@/lib/facts/statements";
import { findDates } from "@/lib/text/dates";
import { findQuantities } from "@/lib/text/quantities";
import { chunkOf } from "./fixtures";

const statements = statementsOf(
  chunkOf(
    [
      "Skerra Works joined Nordkran on 4 May 2011.",
      "It holds fourteen patents but has never worked in Chile.",
      "The crane weighs 12 tonnes and lifts 40 tonnes.",
      "承租人应当在三十日内支付租金一万二千元，不得转租或者改建房屋。",
      "2031年3月，明川公司的收入增长百分之十五。",
      "患者每次服用5毫克。",
    ],
    ["青岚片"],
  ),
);
const check = createCheck(statements);

test.each([
  [0, "Skerra Works joined Nordkran in May 2011", undefined],
  [0, "Skerra Works joined Nordkran on 4 June 2011", "fact_date"],
  [0, "Skerra Works joined Sydkran in 2011", "fact_name"],
  [0, "Skerra Works did not join Nordkran", "fact_negation"],
  [1, "Skerra Works holds 14 patents", undefined],
  [1, "Skerra Works holds 15 patents", "fact_number"],
  [1, "Skerra Works hasn't worked in Chile", undefined],
  [1, "Skerra Works has worked in Chile", "fact_negation"],
  [1, "Skerra Works has never worked in Nordkran", "fact_name"],
  [2, "The crane weighs 12 kg", "fact_unit"],
  [2, "The crane weighs 40 tonnes", "fact_number"],
  [2, "Penguins enjoy cold water", "fact_not_in_source"],
  [3, "承租人应当在30天内支付租金1.2万元", undefined],
  [3, "承租人应当在六十日内支付租金", "fact_number"],
  [3, "出租人应当在三十日内支付租金", "fact_name"],
  [3, "承租人不得改建房屋", undefined],
  [3, "承租人可以改建房屋", "fact_negation"],
  [3, "承租人不应当支付租金", "fact_negation"],
  [3, "The tenant must pay the rent", "fact_language"],
  [4, "明川公司的收入增长15%", undefined],
  [4, "明川公司的收入下降15%", "fact_opposite"],
  [4, "2032年3月，明川公司的收入增长15%", "fact_date"],
  [5, "患者每次服用青岚片5mg", undefined],
  [5, "患者每次服用5克", "fact_unit"],
])("against sentence %i, “%s” gets the doubt %s", (index, fact, code) => {
  expect(check(fact, statements.slice(index, index + 1)).doubt?.code).toBe(code);
});

test("a wrong citation is repaired", () => {
  expect(check("The crane lifts 40 tonnes", statements.slice(0, 1))).toEqual({ support: [statements[2]] });
});

test("a sentence always supports itself", () => {
  const word = fc.constantFrom(
    ..."Oslo|not|or|never|12 kg|in 1990|Skerra Works|ships|sells|3 May|,|不得|合同|三十日|或者".split("|"),
  );
  fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 12 }), (words) => {
      const own = statementsOf(chunkOf([`Nordkran builds ${words.join(" ")}.`]));
      for (const statement of own) expect(createCheck(own)(statement.text, [statement]).doubt).toBeUndefined();
    }),
  );
});

test.each([
  ["1,250.5万元", 12_505_000, "yuan"],
  ["百分之三点五", 3.5, "%"],
  ["五千克", 5, "kg"],
  ["twenty-five years", 25, "year"],
  ["$3 billion", 3e9, "dollar"],
  ["４００ μg/L", 400, "μg/l"],
  ["-1.1百分点", -1.1, "pp"],
  ["240 square metres", 240, "m²"],
  ["-5 ℃", -5, "°C"],
])("%s is read as a quantity", (text, value, unit) => {
  expect(findQuantities(text)).toEqual([{ start: 0, end: text.length, value, unit, vague: false }]);
});

test("a date reads the same in every form, and is no quantity", () => {
  fc.assert(
    fc.property(fc.date({ min: new Date("1900"), max: new Date("2099"), noInvalidDate: true }), (date) => {
      const [year, month, day] = [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()];
      const spelled = ["en-US", "en-GB", "zh-CN"].map((locale) =>
        date.toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" }),
      );
      for (const text of [...spelled, date.toISOString().slice(0, 10)]) {
        expect(findDates(text)).toEqual([{ start: 0, end: text.length, year, month, day }]);
        expect(findQuantities(text)).toEqual([]);
      }
    }),
  );
});

test.each([
  [1, "Marie Curie was born in Warsaw", undefined],
  [1, "She was born in Paris", "fact_name"],
  [2, "She joined the Paris Radium Institute", "fact_name"],
  [2, "The Warsaw Radium Institute is in Marie Curie", "fact_name"],
  [3, "Polonium is an element", undefined],
  [3, "Marie Curie is an element", "fact_name"],
  [1, "Marie Curie is in Warsaw", "fact_not_in_source"],
  [0, "Marie Curie's parents are unknown", "fact_not_in_source"],
  [4, "Marie Curie is a journal", "fact_not_in_source"],
  [4, "Marie Curie was an editor", undefined],
  [4, "Marie Curie was an editor in Australian", "fact_name"],
])("a name from the same passage: against sentence %i, “%s” gets the doubt %s", (index, fact, code) => {
  const life = statementsOf(
    chunkOf(
      [
        "Marie Curie worked in Paris.",
        "She was born in Warsaw, and loved it.",
        "She joined the Warsaw Radium Institute.",
        "She found elements such as Polonium.",
        "She was an editor, and wrote for a journal in Australia.",
      ],
      ["Marie Curie"],
    ),
  );
  expect(createCheck(life)(fact, life.slice(index, index + 1)).doubt?.code).toBe(code);
});

test("a subject that the tagger takes for no name is still compared", () => {
  const own = statementsOf(chunkOf(["Marie Curie was a Polish chemist."]));
  expect(createCheck(own)("Under was a Polish chemist", own).doubt?.code).toBe("fact_name");
  expect(createCheck(own)("Curie was a chemist", own).doubt).toBeUndefined();
});

test.each([
  ["如果仓库漏水，保管人需要通知存货人", undefined],
  ["保管人应当通知存货人", "fact_condition"],
  ["保管人未通知造成存货人损失的，保管人应当赔偿", undefined],
  ["拆除仓库的，保管人应当通知存货人", "fact_not_in_source"],
  ["仓库漏水的，保管人应当通知存货人和车辆", "fact_name"],
  ["The valve opens when the pressure exceeds 4 bar", undefined],
  ["The valve opens", "fact_condition"],
])("a rule keeps its condition and its parties: “%s” gets the doubt %s", (fact, code) => {
  const rules = statementsOf(
    chunkOf([
      "仓库漏水的，保管人应当通知存货人；未通知，造成存货人损失的，应当赔偿。",
      "The valve opens if the pressure exceeds 4 bar.",
    ]),
  );
  expect(createCheck(rules)(fact, []).doubt?.code).toBe(code);
});

test.each([
  ["2022年营业收入增长15%，净利润下降8%。", "2022年净利润增长15%", "2022年净利润下降8%"],
  ["2022年营业收入增长15%，净利润下降8%。", "营业收入下降8%", "营业收入增长15%"],
  ["明川公司负责施工，青岚公司负责工程监理。", "青岚公司负责施工", "青岚公司负责工程监理"],
  [
    "Nordkran is the chief supplier and Skerra Works is the buyer.",
    "Skerra Works is the chief supplier",
    "Skerra Works is the buyer",
  ],
  ["成人每次口服200毫克，每日两次。", "成人每日口服200毫克", "成人每天口服两次"],
  ["Adults take 200 mg twice a day.", "Adults take 200 mg a day", "Adults take 200 mg"],
  ["Patients may take up to 400 mg.", "Patients must take up to 400 mg", "Patients can take at most 400 mg"],
  ["Patients may take up to 400 mg.", "Patients may take 400 mg", "Patients may take up to 400 mg"],
  [
    "Nordkran is known for its cranes in Oslo.",
    "Nordkran has dominated Oslo cranes for decades",
    "Nordkran is famous for its cranes",
  ],
  ["明川台的标清广播使用卫星。", "明川台的标 Steiner广播使用卫星", "明川台的广播使用卫星"],
  ["Oslo and Bergen are Norway's main ports.", "Bergen is the main port of Norway", "Bergen is a main port of Norway"],
  ["水库向两座城镇供水。", "水库（别名：向两座城镇供水", "水库向城镇供水"],
  ["员工可以申请远程办公。", "员工必须申请远程办公", "员工有权申请远程办公"],
  ["公司拟在成都设立分公司。", "公司已在成都设立分公司", "公司计划在成都设立分公司"],
  ["The board plans to open a terminal.", "The board opened a terminal", "The board intends to open a terminal"],
  ["The yard opened before the war ended.", "The yard opened after the war ended", "The war ended"],
  [
    "Critics claimed that the harbour was polluted.",
    "The harbour was polluted",
    "Critics said the harbour was polluted",
  ],
  ["明川厂是全省最大的陶瓷厂之一。", "明川厂是全省最大的陶瓷厂", "明川厂是陶瓷厂"],
  ["对于高龄患者，医生应当减少剂量。", "医生应当减少剂量", "高龄患者应当减少剂量"],
  ["保管人以自有仓库保管的，应当投保。", "仓库保管人应当投保车辆", "保管人保管的，应当投保"],
  ["工会认为工资过低，而厂方的观点是成本已经过高。", "工会认为成本已经过高", "工会认为工资过低"],
  [
    "The canal crosses the yard, which was designed by Ida Lund.",
    "The canal designed the yard",
    "Ida Lund designed the yard",
  ],
  ["The ferry is not always safe in winter.", "The ferry is not safe in winter", "The ferry is not always safe"],
  ["The crew left the ship or were rescued.", "The crew left the ship", "The crew left the ship or were rescued"],
  [
    "Ida Lund writes on the merger of the yards.",
    "Ida Lund writes against the merger",
    "Ida Lund writes on the merger",
  ],
  ["Ida Lund of Britain was an engineer.", "Ida Lund was a Spanish engineer", "Ida Lund was a British engineer"],
  ["According to Lund, the dam is unsafe.", "The dam is unsafe", "Lund says the dam is unsafe"],
  ["Salt is associated with raised pressure.", "Salt raises pressure", "Salt is linked to raised pressure"],
  ["Moss was tried as a potential filter for cleaning water.", "Moss cleans water", "Moss may clean water"],
  ["水位下降与水库渗漏有关。", "水库渗漏导致水位下降", "水库渗漏与水位下降有关"],
  ["两家学会有巨大的影响力，能够资助远行的旅行者。", "两家银行能够资助远行的旅行者", "这些学会能够资助远行的旅行者"],
  [
    "She takes Skerrol 500 mg twice a day for seven days.",
    "She takes Skerrol for ten days",
    "She is to take Skerrol for seven days",
  ],
  ["Skerrol may be given for fever.", "Skerrol is administered for fever", "Skerrol can be used for fever"],
  [
    "Skerrol may be given, but must not exceed 4 g a day.",
    "The maximum daily dose of Skerrol is 6 g",
    "The maximum daily dose of Skerrol is 4 g",
  ],
  ["青岚片被欧盟和日本批准用于治疗鼻炎。", "欧盟批准", "欧盟批准青岚片用于治疗鼻炎"],
  ["两厂产量相同，但能耗方面青岚厂具有优势。", "青岚厂具有优势", "青岚厂在能耗方面具有优势"],
  ["Ida Lund is a former editor of the paper.", "Ida Lund is an editor", "Ida Lund was an editor"],
  [
    "Ida Lund ran the yard from 2006 to 2008.",
    "Ida Lund was at the yard from 2008",
    "Ida Lund ran the yard until 2008",
  ],
  [
    "She made Cold Harbour (2003) and Late Ferry (2005).",
    "Cold Harbour was made in 2005",
    "Cold Harbour was made in 2003",
  ],
  ["保管人应当书面通知或者当面告知存货人。", "保管人应当书面通知存货人", "保管人应书面通知或当面告知存货人"],
  [
    "仓库内的货物发生毁损，保管人不能说明原因的，应当赔偿损失。",
    "仓库内的货物发生毁损，应赔偿损失",
    "货物毁损，保管人不能说明原因，应赔偿损失",
  ],
  [
    "In 1998, Nordkran opened the yard, and in 2004, Sydkran closed the canal.",
    "Nordkran opened the yard in 2004",
    "Nordkran opened the yard in 1998",
  ],
  [
    "Planned in 1986, the dam opened in May 1987, and by September it was full.",
    "The dam was full by September 1986",
    "The dam was full by September 1987",
  ],
  ["The crane sways as if it were loose.", "The crane does not sway", "The crane sways"],
  ["The ferry sails in summer.", "The ferry only sails in summer", "The ferry sails in summer"],
  ["Tests showed that welding is safe in winter.", "Riveting is safe in winter", "Welding is safe in winter"],
  ["In winter, tugs are kept in the inner dock.", "Ships are kept in the inner dock", "Tugs are kept in the dock"],
  ["年满18周岁的居民可以领取补贴。", "居民可以领取补贴", "居民年满18周岁可以领取补贴"],
])("“%s” does not support “%s”", (sentence, wrong, right) => {
  const own = statementsOf(chunkOf([sentence]));
  expect([wrong, right].map((fact) => Boolean(createCheck(own)(fact, own).doubt))).toEqual([true, false]);
});

test.each([
  ["展会在威廉斯堡郡举行", undefined],
  ["展会在汉密尔顿郡举行", "fact_name"],
  ["汉密尔顿的港口停用", undefined],
])("a name from the same passage may replace a reference and no other name: “%s” gets %s", (fact, code) => {
  const own = statementsOf(chunkOf(["汉密尔顿是一座海港城市。", "该市的港口停用，展会在威廉斯堡郡举行。"]));
  expect(createCheck(own)(fact, own.slice(1)).doubt?.code).toBe(code);
});

test("a sentence that a fact quotes is found, even when the cited one has some of its words", () => {
  const own = statementsOf(chunkOf(["Ida Lund is an Oslo-born engineer.", "She was born in Oslo, Norway in 1951."]));
  expect(createCheck(own)("Ida Lund was born in Oslo, Norway in 1951", own.slice(0, 1))).toEqual({ support: [own[1]] });
});

test("a rare noun finds a fact's sentence, where common words and a verb point to another", () => {
  const own = statementsOf(
    chunkOf([
      "The yard supports the town and the port.",
      "The yard pays for the lighthouse.",
      "The port serves the town.",
    ]),
  );
  expect(createCheck(own)("The yard supports the lighthouse", own.slice(0, 1))).toEqual({ support: [own[1]] });
});

test.each([
  ["公司沒有義務為臨時人員辦理保險", undefined],
  ["公司没有义务为临时人员办理保险", undefined],
  ["違者罰款兩萬元", undefined],
  ["公司有義務為臨時人員辦理保險", "fact_negation"],
  ["違者罰款三萬元", "fact_number"],
])("traditional text is checked like simplified: %s", (fact, code) => {
  const source = statementsOf(
    chunkOf(["員工不得攜帶設備離開廠區，違者罰款兩萬元。", "公司沒有義務為臨時人員辦理保險。"]),
  );
  expect(createCheck(source)(fact, []).doubt?.code).toBe(code);
});
