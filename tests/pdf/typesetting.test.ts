import sharp from "sharp";
import { expect, test } from "vitest";
import { sliceBlock } from "@/lib/document/slice";
import { gridOf } from "@/lib/document/table";
import { defaultLimits } from "@/lib/limits";
import { joinBlocks } from "@/lib/readers/layout/joining";
import { layoutPage } from "@/lib/readers/layout/page";
import { dropEchoes } from "@/lib/readers/ocr/tidy";
import { pageImage, readTextLayer, surveyPages } from "@/lib/readers/pdf";
import { plainBlock } from "@/lib/readers/office/rich-text";
import { assemble, outlineOf, pageOf as readingOf } from "@/tests/sections/support";
import { buildPdf, flow, saveFile } from "@/tests/support/pdf";
import { lineAt, pageOf, setRows } from "@/tests/tables/support";
import { bodyOf, prose, readPage } from "./support";

test.each(["\u2010", "\u2011", "\u00ad"])("a word broken at the hyphen %j is closed up", (hyphen) => {
  const join = (start: string, rest: string) =>
    joinBlocks(plainBlock("paragraph", start + hyphen, 1), plainBlock("paragraph", rest, 1)).text;
  expect(join("the environ", "ment is")).toBe("the environment is");
  expect(join("a well", "known")).toBe(`a well${hyphen}known`);
});

test("a soft hyphen after a dash is not printed", async () => {
  const softened = "/Span <</ActualText <FEFF002D00AD>>> BDC (-) Tj EMC";
  const operators = `BT /Helvetica 11 Tf 72 200 Td (An in) Tj ${softened} (depth study follows.) Tj ET`;
  expect((await readPage({ texts: flow(prose), operators })).blocks.at(-1)?.text).toBe("An in-depth study follows.");
});

test("words are parted in a font that gives each Latin letter a full em", async () => {
  let x = 72;
  const texts = [..."rules of curves"].flatMap((letter) => {
    const width = 12 * (/[ flr]/.test(letter) ? 0.33 : 0.5);
    x += width;
    // The font for Chinese, whose full-width letters read as plain ones.
    const text = String.fromCharCode(letter.charCodeAt(0) + 0xfee0);
    return letter === " " ? [] : [{ text, x: x - width / 2 - 6, y: 300, size: 12 }];
  });
  expect((await readPage({ texts: [...flow(prose), ...texts] })).blocks.at(-1)?.text).toBe("rules of curves");
});

test("a separator makes a footnote of a marked line in ordinary type, and an underline does not", async () => {
  const texts = [...flow(prose, { y: 600 }), { text: "(1) Figures are from the survey.", x: 72, y: 715 }];
  expect((await readPage({ texts, strokes: [[72, 702, 200, 702]] })).blocks.at(-1)?.kind).toBe("footnote");
  texts.push({ text: "Terms that apply", x: 72, y: 700.5 });
  expect((await readPage({ texts, strokes: [[72, 702, 160, 702]] })).blocks.at(-1)?.kind).toBe("list");
});

test("equations with indices ask for the vision model, whatever their font", async () => {
  const equation = (y: number) => [
    { text: "where q = 2", x: 72, y },
    { text: "m", x: 130, y: y - 4, size: 7 },
  ];
  expect((await readPage({ texts: [...flow(prose), ...equation(300), ...equation(330)] })).need).toBe("formula");
});

test("rows of labels and values do not run together", () => {
  const lines = setRows(["投资评级|优于大市并且维持", "合理估值|六元至七元之间的"], [72, 440], 300, 13);
  expect(layoutPage(pageOf(lines)).blocks).toHaveLength(2);
});

test("a long dash after a semicolon starts an item", () => {
  const items = ["增加了六个合金牌号并且规定了各自的化学成分;", "———增加了命名规则并且给出了新旧牌号对照;"];
  expect(layoutPage(pageOf(items.map((text, at) => lineAt(text, 72, 300 + 14 * at)))).blocks).toHaveLength(2);
});

test("a borderless table keeps cells that wrap over many lines, under a title", () => {
  const entry = (id: number) => [`${id}|东湖|${id}2.5|加固大坝，`, ...Array<string>(5).fill("|||更换闸门，")];
  const rows = setRows(["序号|名称|金额|内容", ...[1, 2, 3].flatMap(entry)], [72, 150, 250, 400], 200, 13);
  const { blocks } = layoutPage(pageOf([{ ...lineAt("投资计划", 250, 180), fontSize: 18 }, ...rows]));
  expect(blocks.map(({ kind }) => kind)).toEqual(["heading", "table"]);
  expect(gridOf(blocks[1]!).at(-1)).toEqual(["3", "东湖", "32.5", `加固大坝，${"更换闸门，".repeat(5)}`]);
});

test("a cover's translated title and issuer head nothing", () => {
  const large = (text: string, fontSize: number) => ({ kind: "heading" as const, text, look: { fontSize } });
  const cover = [
    large("陶瓷窑炉安全要求", 26),
    large("Safety requirements for ceramic kilns", 14),
    "2026-01-01发布",
    large("某某标准化委员会", 16),
  ];
  const pages = [
    readingOf(cover, 1, "text-layer"),
    readingOf([large("前言", 16), "本标准为首次发布。"], 2, "text-layer"),
  ];
  expect(outlineOf(assemble(pages))).toEqual(["# 陶瓷窑炉安全要求", "## 前言"]);
});

test("a heading and the text after it share out the box of their line", () => {
  const block = plainBlock("paragraph", "第五条　租赁期限不得过长", 1);
  block.places[0]!.box = [100, 50, 220, 60];
  expect(sliceBlock(block, 0, 3).places[0]?.box?.[2]).toBe(130);
  expect(sliceBlock(block, 3).places[0]?.box?.[0]).toBe(140);
});

test("a digit that two frames both recognised is kept once", () => {
  const lines = [lineAt("5", 100, 50), lineAt("548.50", 100, 50), lineAt("5", 20, 50)];
  expect(dropEchoes(lines)).toEqual(lines.slice(1));
});

test("a page with a picture over the limit is not drawn, but its text is read", async () => {
  const bytes = await sharp({ create: { width: 1200, height: 1000, channels: 3, background: "grey" } })
    .jpeg()
    .toBuffer();
  const pdf = buildPdf([{ texts: flow(prose), images: [{ bytes, box: [72, 400, 172, 480] }] }]);
  const file = saveFile(pdf, { limits: { ...defaultLimits, pageMegapixels: 1 } });
  await expect(pageImage(file, 1, { longestSide: 200 })).rejects.toThrow("FACTLOOM_MAX_PAGE_MEGAPIXELS");
  expect((await readTextLayer(file, await surveyPages(file), [1]))[0]?.blocks[0]?.text).toBe(prose);
});

test.each(["耐火材料和高温陶瓷窑炉的内衬每年检修一次并记录", "耐火材料和高温陶瓷窑炉的内衬"])(
  "the gaps of the justified line %s are not spaces",
  async (stretched) => {
    const full = "窑炉应当定期检修".repeat(5);
    const step = (39 * 11) / (stretched.length - 1);
    const texts = [
      { text: full, x: 72, y: 100 },
      { text: full, x: 72, y: 116 },
      ...[...stretched].map((text, at) => ({ text, x: 72 + at * step, y: 132 })),
      { text: full, x: 72, y: 148 },
      { text: "并且留存记录。", x: 72, y: 164 },
    ];
    expect((await readPage({ texts })).blocks.map(({ text }) => text)).toEqual([
      `${full}${full}${stretched}${full}并且留存记录。`,
    ]);
  },
);

test("a page on a wide character grid reads as prose, and not as a table", async () => {
  const text = "窑炉应当定期检修，并且留存记录。".repeat(4);
  const texts = [...text].map((text, at) => ({
    text,
    x: 80 + 32 * (at % 14),
    y: 100 + 30 * Math.floor(at / 14),
    size: 16,
  }));
  expect((await readPage({ texts })).blocks).toMatchObject([{ kind: "paragraph", text }]);
});

test("a signature and its date, set flush right, stay two lines", async () => {
  const texts = [
    ...flow(prose),
    { text: "The Board of the Kiln Company", x: 370, y: 300 },
    { text: "2 March 2026", x: 455, y: 315 },
  ];
  expect((await readPage({ texts })).blocks).toHaveLength(3);
});

test("an indented paragraph after the last line of another starts afresh", async () => {
  const [last] = flow(prose);
  const texts = [{ ...last!, text: `${last!.text.trim()}.` }, ...flow(prose, { y: 115.4, indent: 15 })];
  expect((await readPage({ texts })).blocks.at(-1)?.text).toBe(prose);
});

test("a reference that wraps after its abbreviation is no list item", () => {
  const texts = [
    "The kilns that were built first lose heat at a rate as high as three to one (Fig.",
    "4). Nevertheless they are in use.",
  ];
  const { blocks } = layoutPage(pageOf(texts.map((text, at) => lineAt(text, 72, 300 + 14 * at))));
  expect(blocks).toMatchObject([{ kind: "paragraph", text: texts.join(" ") }]);
});

test("a paragraph that is spaced more widely than the rest of its page stays whole", async () => {
  const line = "窑炉应当定期检修".repeat(5);
  const texts = [100, 114, 128, 142, 200, 221].map((y) => ({ text: line, x: 72, y }));
  texts.push({ text: "并且留存记录。", x: 72, y: 156 }, { text: "并且留存记录。", x: 72, y: 242 });
  expect((await readPage({ texts })).blocks.at(-1)?.text).toBe(`${line}${line}并且留存记录。`);
});

test("an underscore that TeX draws as a rule is read as one", async () => {
  // "read" is 22 points wide.
  const texts = [
    { text: "read", x: 72, y: 200 },
    { text: "value", x: 98.3, y: 200 },
  ];
  expect((await readPage({ texts, strokes: [[94.7, 200, 98, 200]] })).blocks[0]?.text).toBe("read_value");
  expect((await readPage({ texts })).blocks[0]?.text).toBe("read value");
});

test("a path in code type that breaks at a slash is closed up", () => {
  const code = (text: string) => ({
    ...plainBlock("paragraph", text, 1),
    marks: [{ type: "code" as const, start: 0, end: text.length }],
  });
  expect(joinBlocks(code("./kilns/"), code("north.conf")).text).toBe("./kilns/north.conf");
});

test("a numbered name in large code type is a heading", async () => {
  const title = { text: "4.1 kiln.conf", x: 72, y: 160, size: 15, font: "Courier-Bold" };
  const page = await readPage({ texts: [title, ...flow(prose, { y: 200 })] });
  expect(page.blocks[0]).toMatchObject({ kind: "heading", text: "4.1 kiln.conf" });
});

test("signs that are drawn apart from their line go back in the gaps that were left for them", async () => {
  const at = (text: string, place: number) => ({ text, x: 72 + 6.6 * place, y: 300, font: "Courier" });
  const texts = [...flow(prose), at("±", 8), at("°", 10), at("Hold 950", 0), at("5", 9), at("C for an hour.", 11)];
  expect(bodyOf(await readPage({ texts })).at(-1)).toBe("Hold 950±5°C for an hour.");
});

test("an article of one full line does not take in the next", async () => {
  const [short, long] = [
    "第一条 窑炉点火以前，应当检查烟道、闸板和各处测温仪表。",
    "装窑的时候，坯体之间应当留出两指宽的空隙，以免受热以后彼此粘连。",
  ];
  for (const next of [`第二条 ${long}`, long]) {
    const texts = flow([long.repeat(3), short, next].join("\n"), { width: 330, indent: 22 });
    expect(bodyOf(await readPage({ texts })).map((text) => text.slice(0, 3))).toEqual([
      "装窑的",
      "第一条",
      next.slice(0, 3),
    ]);
  }
});

test("a short bold line over running text is a heading, though it has no number and is no larger", async () => {
  const texts = [
    ...flow(prose),
    { text: "Cooling and Unloading", x: 72, y: 200, font: "Helvetica-Bold" },
    ...flow(prose, { y: 215.4 }),
  ];
  expect((await readPage({ texts })).blocks.map(({ kind }) => kind)).toEqual(["paragraph", "heading", "paragraph"]);
});

test("indents part paragraphs, and an article's first line runs on however few characters are left", async () => {
  const paragraphs = [
    "窑炉点火以前，应当检查烟道、闸板和各处测温仪表。".repeat(4),
    "第七条 烧成的器物，应当在窑内冷却到常温以后，才可以取出窑门。",
    "装窑的时候，坯体之间应当留出两指宽的空隙，以免受热以后彼此粘连，棚板和支柱也应当逐件检查，有裂纹的一律不得使用。",
    "违反前款规定的，应当重新装窑。",
  ];
  expect(bodyOf(await readPage({ texts: flow(paragraphs.join("\n"), { width: 330, indent: 22 }) }))).toEqual(
    paragraphs,
  );
});
