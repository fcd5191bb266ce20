import fc from "fast-check";
import { expect, test } from "vitest";
import { parseReply } from "@/lib/readers/vision/replies";
import { tidyMarkdown } from "@/lib/readers/vision/tidy";
import { block, read, settleAgainst, textsOf } from "./support";

const rent = "The tenant pays 1200 dollars on the first day of each month, without any deduction.";

test("a header that the model wrote too appears once, as furniture", () => {
  const printed = [block("Lease terms", "furniture"), block("7", "furniture"), block(rent)];
  expect(read(`Lease terms 7\n${rent}`, printed).map(({ kind }) => kind)).toEqual([
    "furniture",
    "furniture",
    "paragraph",
  ]);
});

test.each([`${rent}\n![A chart](page_1_2_3_4.png)`, rent])("a figure gets its box from the page", (reply) => {
  const figures = read(reply, [block(rent), block("", "figure")]).filter(({ kind }) => kind === "figure");
  expect(figures).toMatchObject([{ places: [{ box: [50, 70, 50, 80] }] }]);
});

test("single newlines part headings and articles, with no text layer to help", () => {
  const lines = [
    "第一章 租赁",
    "第一节 一般规定",
    "第一条 承租人应当按期支付租金。",
    "第二条 押金应当退还。",
    "Terms",
    rent,
  ];
  expect(textsOf(read(lines.join("\n"), []))).toEqual(lines);
  expect(textsOf(read(rent.replace(" day", "\nday"), []))).toEqual([rent]);
});

test("a Chinese numeral and a line that ends inside a word are restored", () => {
  const article = "第十二条 承租人应当在每月五日之前向出租人支付租金。";
  expect(textsOf(read(article.replace("五", "七"), [block(article)]))).toEqual([article]);
  expect(textsOf(read(rent.replace("of each month, with", ""), [block(rent)]))).toEqual([rent]);
});

test("a formula stays, though the layer has its digits in another order", () => {
  const blocks = read(`${rent}\n\\[\\frac{1}{6} n^2\\]`, [block(rent), block("1 n² 6", "formula")]);
  expect(blocks[1]!.text).toBe("\\frac{1}{6} n^2");
});

test("another program's OCR corrects nothing", () => {
  expect(textsOf(read(rent, [block(rent.replace("1200", "1700"))], { invisible: true }))).toEqual([rent]);
});

test("a reading that has little to do with a trustworthy layer gives way to it", () => {
  const article = "第十二条 承租人应当在每月五日之前向出租人支付租金。";
  expect(textsOf(read("- 全体\n- 全体", [block(article)]))).toEqual([article]);
});

test("printed text that a model wraps in chatter, twice, is not removed with it", () => {
  const chatter = `Here comes your requested transcription, formatted nicely for easier reading: ${rent} Again: ${rent}`;
  expect(textsOf(read(chatter, [block(rent)])).join()).toContain(rent);
});

test("TeX's text styles are left out of running text, unless the page prints them", () => {
  const styled = rent.replace("tenant", "\\textit{tenant}");
  expect(textsOf(read(styled, [block(rent)]))).toEqual([rent]);
  expect(textsOf(read(styled, [block(styled)]))).toEqual([styled]);
});

const pieces = fc.constantFrom(
  "\n",
  "\n\n",
  " ",
  "\\",
  "$$",
  "\\[",
  "|",
  "---",
  '"',
  "{",
  "```",
  "1",
  "租",
  "tenant pays ",
);
const noise = fc.array(pieces, { maxLength: 40 }).map((parts) => parts.join(""));

test("any text comes back from a JSON reply and from under front matter", () => {
  fc.assert(
    fc.property(fc.oneof(noise, fc.string({ unit: "grapheme" })), (text) => {
      expect(parseReply(JSON.stringify({ natural_text: text }), "json")?.markdown).toBe(text);
      expect(parseReply(`---\nis_table: False\n---\n${text}`, "front-matter")?.markdown).toBe(text.trimEnd());
    }),
  );
});

test("any reply is parsed or refused, keeps its characters, and has its places inside its text", () => {
  fc.assert(
    fc.property(noise, (text) => {
      expect(parseReply(text, "json")).toBeUndefined();
      expect(tidyMarkdown(text).replaceAll("\n", "")).toBe(text.replaceAll("\n", ""));
      for (const { text: own, places } of read(text, [block(rent), block("", "figure")]))
        expect(places.length > 0 && places.every(({ start, end }) => start <= end && end <= own.length)).toBe(true);
    }),
  );
});

test("a reading with a hole in every paragraph gives way to the page's own text", () => {
  const printed = Array.from({ length: 20 }, (_, at) => block(`Flat ${at + 1}: ${rent}`));
  const readerOf = (holes: number) => {
    const reply = printed.map(({ text }, at) =>
      at < holes ? text.replace("on the first day of each month, ", "") : text,
    );
    return settleAgainst(reply.join("\n\n"), printed).reader;
  };
  expect([readerOf(5), readerOf(20)]).toEqual(["vision", "text-layer"]);
});
