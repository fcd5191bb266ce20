import { expect, test } from "vitest";
import { flow } from "@/tests/support/pdf";
import { bodyOf, readPage } from "./support";

const slide = { width: 960, height: 540 };

test("each key figure is read with its label, and is no heading", async () => {
  const tiles = [
    ["12.5亿", "营业收入"],
    ["35%", "毛利率"],
    ["2,300", "员工人数"],
  ] as const;
  const texts = tiles.flatMap(([figure, label], at) => [
    { text: figure, x: 100 + 250 * at, y: 240, size: 40 },
    { text: label, x: 100 + 250 * at, y: 275, size: 16 },
  ]);
  const lead = "全年的主要经营数据如下，均已经过审计。";
  const page = await readPage({ ...slide, texts: [{ text: lead, x: 100, y: 140, size: 16 }, ...texts] });
  expect(bodyOf(page)).toEqual([lead, ...tiles.flat()]);
  expect(page.blocks.filter(({ kind }) => kind === "heading")).toEqual([]);
});

test("a grid of short text boxes is read a box at a time", async () => {
  const boxes = ["制坯", "施釉", "烧成", "检验"].map((step) => [
    step,
    `${step}工序由当班的两名技师共同完成，完成以后在记录单上签字确认。`,
  ]);
  const texts = boxes.flatMap(([title, body], at) => {
    const [x, y] = [50 + 450 * (at % 2), 160 + 180 * Math.floor(at / 2)];
    return [{ text: title!, x, y, size: 20 }, ...flow(body!, { x, y: y + 30, width: 400, size: 16 })];
  });
  expect(bodyOf(await readPage({ ...slide, texts }))).toEqual(boxes.flat());
});
