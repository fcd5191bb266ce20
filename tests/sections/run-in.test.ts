import { expect, test } from "vitest";
import { blocksOf, outlineOf } from "./support";

const text = "窑内的温度是否影响釉色还有一些争议，有些记录认为釉色随着温度的升高而变深。";

test.each(["1.0版本", "2.0 系统", "3.1版本"])("a version that opens a sentence stays in it: %s", (version) => {
  expect(blocksOf(version + text)).toMatchObject([{ kind: "paragraph", text: version + text }]);
});

test("a title that a space parts from its text goes with its number", () => {
  const blocks = blocksOf(`1.1 温度 ${text}`, `1.2 其他因素 ${text}`);
  expect(blocks.map((block) => block.text)).toEqual(["1.1 温度", text, "1.2 其他因素", text]);
});

test.each(["租赁期自 年 月 日起", "每窑装入 件瓷坯和 件匣钵"])("a blank to fill in ends no title: %s", (opening) => {
  expect(outlineOf(blocksOf(`1.1 ${opening}，${text}`))).toEqual(["# 1.1"]);
});
