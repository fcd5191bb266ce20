import { expect, test } from "vitest";
import { flow } from "@/tests/support/pdf";
import { bodyOf, prose, readPage } from "./support";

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
  const title = "关键指标";
  const page = await readPage({ ...slide, texts: [{ text: title, x: 390, y: 100, size: 44 }, ...texts] });
  expect(bodyOf(page)).toEqual([title, ...tiles.flat()]);
  expect(page.blocks.slice(1).filter(({ kind }) => kind === "heading")).toEqual([]);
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

const paragraph = prose.slice(0, 224);

test("a label beside the middle of a paragraph is read before it", async () => {
  const texts = ["Firing", "Cooling"].flatMap((label, at) => [
    { text: label, x: 72, y: 115 + 70 * at },
    ...flow(paragraph, { x: 150, y: 100 + 70 * at, width: 380 }),
  ]);
  expect(bodyOf(await readPage({ texts }))).toEqual(["Firing", paragraph, "Cooling", paragraph]);
});

test("a paragraph keeps the short last line that has got past a box on its left", async () => {
  const sentence = "窑炉点火以后要连续烧制九个小时，然后关闭窑门，让制品随炉自然冷却，";
  const note = "出窑以前应当先测量窑内温度，确认低于六十度以后方可开门。";
  const beside = flow(sentence.repeat(4).slice(0, 125), { x: 245, y: 100, width: 278 });
  const texts = [
    ...flow(note, { y: 100, width: 150 }),
    ...beside,
    { text: "自然冷却。", x: 72, y: beside.at(-1)!.y + 15.4 },
    ...flow(`${sentence}${note}`, { y: 210 }),
  ];
  expect(bodyOf(await readPage({ texts }))).toEqual([
    note,
    `${sentence.repeat(4).slice(0, 125)}自然冷却。`,
    sentence + note,
  ]);
});

test("the addresses over an invoice's items are read in turn, and are no part of its header", async () => {
  const addresses = [
    ["From", "The pottery", "Mill Lane", "North side"],
    ["Bill to", "The shop", "Dock Road", "South side"],
  ];
  const items = ["Description|Qty|Amount", "Shelves|20|700.00", "Glaze|5|90.00", "Delivery|1|40.00"];
  const xs = [72, 300, 450];
  const texts = [
    ...addresses.flatMap((lines, side) =>
      lines.map((text, at) => ({
        text,
        x: xs[2 * side]!,
        y: 150 + 15 * at,
        font: at ? "Helvetica" : "Helvetica-Bold",
      })),
    ),
    ...items.flatMap((row, at) => row.split("|").map((text, column) => ({ text, x: xs[column]!, y: 228 + 24 * at }))),
  ];
  const body = bodyOf(await readPage({ texts }));
  expect(body.slice(0, -1).join(" ")).toBe(addresses.flat().join(" "));
  expect(body.at(-1)).toBe(items.join("\n").replaceAll("|", "\t"));
});
