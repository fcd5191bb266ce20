import fc from "fast-check";
import { expect, test } from "vitest";
import { flow } from "@/tests/support/pdf";
import { readPage } from "./support";

const sentence = "窑炉点火以后要连续烧制九个小时，然后关闭窑门，让制品随炉自然冷却。";
const body = sentence.repeat(3);

test("a line in stroked type is a heading, though it has the font and size of the text", async () => {
  const texts = [
    ...flow(body, { indent: 22 }),
    { text: "冷却与出窑", x: 72, y: 170, stroked: true },
    ...flow(body, { y: 195, indent: 22 }),
  ];
  expect((await readPage({ texts })).blocks).toMatchObject([
    { kind: "paragraph", text: body },
    { kind: "heading", text: "冷却与出窑" },
    { kind: "paragraph", text: body },
  ]);
});

test("stroked words are bold wherever they stand", async () => {
  const halves = fc.integer({ min: 200, max: 600 }).map((value) => value / 2);
  await fc.assert(
    fc.asyncProperty(halves, halves, async (x, y) => {
      const texts = [
        { text: "点火以后", x, y },
        { text: "不得开门", x: x + 44, y, stroked: true },
        { text: "，直到冷却。", x: x + 88, y },
      ];
      expect((await readPage({ texts })).blocks).toMatchObject([{ marks: [{ type: "strong", start: 4, end: 8 }] }]);
    }),
    { numRuns: 20 },
  );
});

test("a page that is stroked throughout has no bold text", async () => {
  const { blocks } = await readPage({ texts: flow(`${body}\n${body}\n${body}`, { indent: 22, stroked: true }) });
  expect(blocks.map(({ kind, marks }) => [kind, marks])).toEqual(Array(3).fill(["paragraph", undefined]));
});

test("a bold lead that nearly fills its line stays in its paragraph", async () => {
  const [first, ...rest] = flow(body, { indent: 22 });
  const lead = { ...first!, text: first!.text.slice(0, 33), stroked: true };
  const after = { ...first!, text: first!.text.slice(33), x: first!.x + 33 * 11 };
  expect((await readPage({ texts: [lead, after, ...rest] })).blocks).toMatchObject([
    { kind: "paragraph", text: body, marks: [{ type: "strong", start: 0, end: 33 }] },
  ]);
});
