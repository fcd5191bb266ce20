import { expect, test } from "vitest";
import { flow, type TextSpec } from "@/tests/support/pdf";
import { prose, readPage } from "./support";

const setLines = (lines: string[], style: Partial<TextSpec> = {}) =>
  lines.flatMap((line, at) => {
    const text = line.trimStart();
    return text ? { text, x: 92 + 6 * (line.length - text.length), y: 300 + 14 * at, size: 10, ...style } : [];
  });

const readUnderProse = (texts: TextSpec[]) => readPage({ texts: [...flow(prose), ...texts] });
const codeOf = async (texts: TextSpec[]) =>
  (await readUnderProse(texts)).blocks.filter(({ kind }) => kind === "code").map(({ text }) => text);

function numbered(lines: string[]): TextSpec[] {
  const numbers = lines.map((_, at) => ({ text: `${41 + at}`, x: 66, y: 300 + 14 * at, size: 10, font: "Courier" }));
  return [...numbers, ...setLines(lines, { font: "Courier" })].sort((a, b) => a.y - b.y);
}

test("a listing loses its line numbers, though they are set in its own type", async () => {
  const lines = ["def cool(heat):", "    hours = 0", "    while heat > 40:", "        hours += 1", "", "    return 9"];
  expect(await codeOf(numbered(lines))).toEqual([lines.filter(Boolean).join("\n")]);
});

test("a column of data in fixed pitch keeps its numbers", async () => {
  const { blocks } = await readUnderProse(numbered(["feldspar", "kaolin", "quartz", "whiting"]));
  expect(blocks.map(({ text }) => text).join(" ")).toMatch(/41\s+feldspar\s+42\s+kaolin/);
});

test("code in the type of the text keeps its lines, and is no formula", async () => {
  const lines = ["int heat[9]={0};", "if (heat[0]==0)", "{", "  fire(heat);", "} // end if", "else", "  wait();"];
  expect(await codeOf(setLines(lines))).toEqual([lines.join("\n")]);
  expect(await readUnderProse(setLines(lines))).toMatchObject({ warnings: [] });
});

test("a Chinese comment does not swallow the next statement", async () => {
  const lines = ["Kiln k; // 每一次循环都要重新点火并且等待窑炉升温！", "k.fire(i);"];
  expect(await codeOf(setLines(lines))).toEqual([lines.join("\n")]);
});

test("a listing stays apart from the full line that leads into it", async () => {
  const lead = "The controller of the kiln takes its whole programme from a file, which begins with the lines:";
  const lines = ["heat = 1200", "hours = 9"];
  const texts = [{ text: lead, x: 72, y: 286 }, ...setLines(lines, { font: "Courier", x: 72, size: 11 })];
  expect(await codeOf(texts)).toEqual([lines.join("\n")]);
});

test.each([
  [["the tenant (or an agent);", "the landlord;", "any guarantor;"]],
  [["Smith and Jones (2003);", "Brown (2007);", "(P = 0.03);"]],
  [["where", "t = the time in hours;", "m = the mass of clay;", "c = its specific heat;"]],
])("items that end in semicolons are no code: %j", async (lines) => {
  expect(await codeOf(setLines(lines))).toEqual([]);
});
