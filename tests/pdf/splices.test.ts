import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { assemble } from "@/tests/sections/support";
import { flow } from "@/tests/support/pdf";
import { bodyOf, prose, readPage, readPages, solidPng } from "./support";

const long = `${prose} ${prose} ${prose}`;
const textsOf = (blocks: { kind: string; text: string }[], kind: string) =>
  blocks.filter((block) => block.kind === kind).map(({ text }) => text);

test("a sentence runs on past the title and the notes of a table that opens the next page", async () => {
  const lines = flow(long, { y: 690 });
  const rows = [
    ["Kiln", "Hours", "Heat"],
    ["North", "9", "1200"],
    ["South", "11", "1260"],
    ["East", "8", "980"],
  ];
  const second = [
    { text: "Table 1", x: 75, y: 110, size: 9, font: "Helvetica-Bold" },
    { text: "Firings of the three kilns.", x: 72, y: 123, size: 9, font: "Times-Bold" },
    ...rows.flatMap((row, at) =>
      row.map((text, column) => ({ text, x: 72 + 180 * column, y: 145 + 16 * at, size: 9 })),
    ),
    { text: "Heat is given in degrees.", x: 72, y: 215, size: 8 },
    ...lines.slice(4).map((line) => ({ ...line, y: line.y - 480 })),
  ];
  const strokes = [132, 150, 200].map((y): Box => [72, y, 523, y]);
  const blocks = assemble(await readPages([{ texts: lines.slice(0, 4) }, { texts: second, strokes }]));
  expect(textsOf(blocks, "paragraph")).toEqual([long, "Heat is given in degrees."]);
  expect(textsOf(blocks, "caption")).toEqual(["Table 1 Firings of the three kilns."]);
});

test("a sentence runs on past unmarked notes that fill the foot of its column", async () => {
  const lines = flow(long, { y: 500, width: 215, size: 10 });
  const note = `From the Guild of Potters. ${prose} ${prose}`;
  const texts = [
    ...lines.slice(0, 5),
    ...flow(note, { y: 590, width: 215, size: 8 }),
    ...lines.slice(5).map((line) => ({ ...line, x: 310, y: line.y - lines[5]!.y + 500 })),
  ];
  const { blocks } = await readPage({ texts });
  expect(textsOf(blocks, "paragraph")).toEqual([long]);
  expect(textsOf(blocks, "footnote")).toEqual([note]);
});

test("the labels of a figure of pictures and one drawing stay out of the text", async () => {
  const texts = [
    ...flow(prose),
    ...["Raw clay", "Fired clay", "Shrinkage"].map((text, at) => ({ text, x: 110 + 130 * at, y: 262, size: 8 })),
    ...["a", "b", "c"].map((text, at) => ({ text, x: 90 + 130 * at, y: 262, font: "Helvetica-Bold" })),
    { text: "Figure 1. Clay before and after firing.", x: 180, y: 400, size: 9 },
  ];
  const images = [90, 220].map((x) => ({ bytes: solidPng(120), box: [x, 270, x + 120, 380] as Box }));
  const strokes: Box[] = [[350, 380, 470, 270]];
  const { blocks } = await readPage({ texts, images, strokes });
  expect(textsOf(blocks, "paragraph")).toEqual([prose]);
  expect(textsOf(blocks, "figure")).toEqual([expect.stringMatching(/Raw clay\sFired clay\sShrinkage/)]);
});

test("a diagram with one large character keeps its labels out of the sentence beside it", async () => {
  const labels = ["inlet", "outlet", "burner", "flue"];
  const texts = [
    ...flow(prose, { y: 300, width: 280 }),
    ...labels.map((text, at) => ({ text, x: 410 + 50 * (at % 2), y: 300 + 45 * Math.floor(at / 2), size: 9 })),
    { text: "窑", x: 500, y: 330, size: 18 },
  ];
  const { blocks } = await readPage({ texts, images: [{ bytes: solidPng(230), box: [400, 280, 530, 370] }] });
  expect(textsOf(blocks, "paragraph")).toEqual([prose]);
  expect(textsOf(blocks, "figure")[0]!.split(/\s/).sort()).toEqual([...labels, "窑"].sort());
});

test("the top tick of a chart that opens the page is no page number", async () => {
  const texts = [
    ...[6, 3, 0].map((value, at) => ({ text: `${value}`, x: 111, y: 56 + 39 * at, size: 9 })),
    ...[0, 2, 4, 6].map((value, at) => ({ text: `${value}`, x: 118 + 120 * at, y: 146, size: 9 })),
    { text: "Figure 2. Fuel burnt in each hour.", x: 220, y: 175 },
    ...flow(prose, { y: 220 }),
  ];
  const strokes: Box[] = [
    [120, 45, 120, 132],
    [120, 132, 490, 132],
    [120, 132, 480, 53],
  ];
  const { blocks } = await readPage({ texts, strokes });
  expect(textsOf(blocks, "furniture")).toEqual([]);
  expect(textsOf(blocks, "figure")).toEqual([expect.stringMatching(/^6\s3\s0\s/)]);
});

test("a form's value does not run into the label of the next row", async () => {
  const rows = [
    "产品名称：青瓷茶具 工序名称：第二次高温烧成与冷却",
    "车间-班组：烧成一班 窑号：东三号 负责人：值班班长",
    "烧成日期：六月二日 检验结果：合格",
  ];
  const texts = rows.map((text, at) => ({ text, x: 72, y: 300 + 24 * at, size: 18 }));
  expect(bodyOf(await readPage({ texts }))).toEqual(rows);
});

test("the blanks in a form's rows are no gutters", async () => {
  const rows = [
    { 54: "产品名称：", 152: "青瓷茶具八件套装", 292: "工序名称：第二次高温烧成与冷却" },
    { 54: "车间-班组：", 155: "烧成一班", 248: "窑号：", 311: "东区三号", 394: "班长：", 464: "值班员" },
    { 54: "烧成日期：", 152: "二〇二三年六月二日", 340: "评分：" },
  ];
  const texts = rows.flatMap((row, at) =>
    Object.entries(row).map(([x, text]) => ({ text, x: Number(x), y: 298 + 31 * at, size: 14 })),
  );
  expect(bodyOf(await readPage({ texts }))).toEqual(rows.map((row) => Object.values(row).join(" ")));
});
