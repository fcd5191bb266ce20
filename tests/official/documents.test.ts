import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { officialCheck } from "@/lib/review/official";
import { documentTypes, officialRules } from "@/lib/review/official/rules";
import type { CustomRule } from "@/lib/review/review";
import { runCheck } from "@/tests/review/run-check";
import { blocksOf, blocksOfFile, review } from "./fixtures/review";
import { plant } from "./fixtures/sample";
import { samples, textNamed } from "./fixtures/samples";

const notice = textNamed("notice with attachments");
const rulesOf = async (text: string) => (await review(text)).findings.map(({ rule }) => rule);

describe.each(samples)("$name", ({ type, text, faults }) => {
  it("is recognised, and has no finding", async () => {
    const { findings, documentType } = await review(text);
    expect(documentType).toEqual(documentTypes.find(({ id }) => id === type)?.title);
    expect(findings).toEqual([]);
  });

  it("has each planted fault found, and cleared by its replacement", async () => {
    for (const [rule, right, wrong] of faults) {
      const blocks = blocksOf(plant(text, right, wrong));
      const find = async () =>
        (await runCheck(officialCheck, blocks)).findings.filter((finding) => finding.rule === `official.${rule}`);
      const found = await find();
      expect(found, `${rule}: ${wrong}`).not.toEqual([]);
      const { at, replacement } = found[0]!;
      if (!at || replacement === undefined) continue;
      const block = blocks.find(({ id }) => id === at.blockId)!;
      block.text = block.text.slice(0, at.start) + replacement + block.text.slice(at.end);
      expect((await find()).length, `${rule}: ${replacement}`).toBeLessThan(found.length);
    }
  });
});

it("plants a fault for every rule", () => {
  const planted = new Set(samples.flatMap(({ faults }) => faults.map(([rule]) => `official.${rule}`)));
  expect(planted).toEqual(new Set(officialRules.map(({ id }) => id)));
});

it.each(["docx", "pdf"] as const)("finds the same in a %s file as in text", async (extension) => {
  const text = plant(plant(notice, "〔2025〕18号", "[2025]18号"), "^隐患登记办法", "^整改清单");
  const { findings } = await runCheck(officialCheck, await blocksOfFile(text, extension));
  expect(findings.map(({ rule }) => rule)).toEqual(["official.number", "official.attachment-match"]);
});

it("finds a number that was read as furniture", async () => {
  const blocks = blocksOf(plant(notice, "〔2025〕18号", "〔2025〕第18号"));
  blocks.find(({ text }) => text.includes("第18号"))!.kind = "furniture";
  expect((await runCheck(officialCheck, blocks)).findings).toMatchObject([{ replacement: "〔2025〕18号" }]);
});

it.each([
  "某公司2025年年度报告\n本公司全年收入增长3-5%。",
  "采购合同\n甲方：某公司\n一、标的\n办公桌十张。\n2025年03月01日",
  "Annual report\nRevenue rose.",
  "发展党员工作细则\n第一条 集中培训时间一般不少于三天。预备期为一年。",
  "",
])("says so when a document is of no known type: %j", async (text) => {
  const { findings, unchecked } = await review(text);
  expect(findings).toEqual([]);
  expect(unchecked.map(({ code }) => code)).toEqual(["official_unrecognised"]);
});

it("holds an older document to no later rule, and says so", async () => {
  const old = "某局关于调整工时的通知\n某发[2008]3号\n各单位：\n现予调整。\n某局\n二〇〇八年一月三日";
  const { findings, unchecked } = await review(old);
  expect(findings).toEqual([]);
  expect(unchecked.map(({ code }) => code)).toContain("official_before_rules");
  expect(await rulesOf(old.replace("2008", "2018").replace("〇八", "一八"))).toEqual([
    "official.number",
    "official.date",
  ]);
});

it("lists attachments that are not in the file as not checked", async () => {
  const { unchecked } = await review(textNamed("request"));
  expect(unchecked.map(({ en }) => en).join()).toContain("The attachments are not in this file");
});

it("leaves exactly half present to a person at a general meeting, but not at an admission", async () => {
  const severityOf = async (text: string, rule: string) =>
    (await review(text)).findings.find((finding) => finding.rule === rule)?.severity;
  expect(
    await severityOf(plant(textNamed("general meeting"), "实到10人，缺席2人", "实到6人，缺席6人"), "official.quorum"),
  ).toBe("hint");
  expect(
    await severityOf(plant(textNamed("admission resolution"), "实到会9名", "实到会6名"), "official.admission-quorum"),
  ).toBe("error");
});

describe("an organisation's settings", () => {
  const rule: CustomRule = {
    id: "ours",
    title: "用语",
    kind: "forbid",
    phrases: ["专人"],
    severity: "warning",
    types: [],
  };
  const findingsOf = async (changes: Partial<CustomRule>, text = notice) =>
    (await review(text, { custom: [{ ...rule, ...changes }] })).findings;

  it("turn a rule off", async () => {
    const text = plant(notice, "〔2025〕18号", "[2025]18号");
    expect((await review(text, { off: ["official.number"] })).findings).toEqual([]);
  });

  it("forbid or require a phrase, for some types and from some day", async () => {
    expect(await findingsOf({ replacement: "责任人", clause: "细则第3条" })).toMatchObject([
      { rule: "ours", replacement: "责任人", clause: { zh: "细则第3条" } },
    ]);
    expect(await findingsOf({ kind: "require" })).toEqual([]);
    expect(await findingsOf({ kind: "require", phrases: ["联系人"] })).toHaveLength(1);
    expect(await findingsOf({ types: ["request"] })).toEqual([]);
    expect(await findingsOf({ from: "2026-01-01" })).toEqual([]);
    expect(await findingsOf({ replacement: "专人负责" })).toEqual([]);
  });

  it("take a phrase literally, and cap what it finds", async () => {
    const text = `${"a".repeat(5000)}!`;
    expect(await findingsOf({ phrases: ["(a+)+$", ""] }, text)).toEqual([]);
    expect(await findingsOf({ phrases: ["a"] }, text)).toHaveLength(201);
  });
});

it("points only at real text, however a document is cut up and shuffled", async () => {
  const pieces = samples.flatMap(({ text, faults }) => [
    ...text.split(/(?<=[\n，：\t])/),
    ...faults.map(([, , wrong]) => wrong),
  ]);
  const documents = fc.tuple(
    fc.constantFrom(...samples),
    fc.nat(400),
    fc.array(fc.constantFrom(...pieces), { maxLength: 40 }),
  );
  await fc.assert(
    fc.asyncProperty(documents, async ([{ text }, length, more]) => {
      const blocks = blocksOf(text.slice(0, length) + more.join(""));
      for (const { at, message } of (await runCheck(officialCheck, blocks)).findings) {
        expect(message.en + message.zh).not.toMatch(/undefined|NaN/);
        if (!at) continue;
        expect(at.end).toBeGreaterThan(at.start);
        expect(at.end).toBeLessThanOrEqual(blocks.find(({ id }) => id === at.blockId)!.text.length);
      }
    }),
    { numRuns: 400 },
  );
});
