import fc from "fast-check";
import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { layoutPage } from "@/lib/readers/layout/page";
import type { Line, PositionedPage } from "@/lib/readers/layout/positioned";
import { lineAt, pageOf } from "@/tests/tables/support";
import { bodyOf, readPage } from "./support";

/** Lines as a file draws a text box: one under another. */
const stack = (texts: string[], x: number, y: number, step = 12): Line[] =>
  texts.map((text, at) => ({ ...lineAt(text, x, y + at * step), font: "Sans" }));

const read = (lines: Line[], art: Partial<PositionedPage> = {}) => bodyOf(layoutPage({ ...pageOf(lines), ...art }));

test("two lists that are spaced differently are read one after the other", () => {
  const left = stack(["Kiln Makers", "Clay Board", "Glaze Guild"], 72, 200, 17);
  const right = [...stack(["National Office of", "Potteries"], 300, 200, 11), ...stack(["Brick Union"], 300, 228)];
  expect(read([...left, ...right]).join(" ")).toBe(
    "Kiln Makers Clay Board Glaze Guild National Office of Potteries Brick Union",
  );
});

test("values that were drawn after their labels stay beside them", () => {
  const lines = [...stack(["Kiln:", "Clay:"], 72, 200), ...stack(["number four", "stoneware"], 130, 200)];
  expect(read(lines).join(" ")).toMatch(/Kiln:\snumber four\sClay:\sstoneware/);
});

test("the wrapped labels of neighbouring boxes are each read whole", () => {
  const lines = [...stack(["窑炉温度", "曲线控制"], 105, 205), ...stack(["成品外观", "质量检验"], 205, 205)];
  const fills: Box[] = [100, 200].map((x) => [x, 200, x + 50, 232]);
  expect(read(lines, { fills })).toEqual(["窑炉温度曲线控制", "成品外观质量检验"]);
});

test("short lines of Chinese that make a list are not run together", () => {
  const texts = ["每日巡检窑炉外壁", "记录燃气压力", "清理窑车"];
  expect(read(stack(texts, 72, 200), { width: 200 })).toEqual(texts);
});

test("a narrow block of Chinese prose is one paragraph, however wide its column", () => {
  const texts = ["坯体入窑之前要充", "分干燥，否则升温", "时容易开裂，造成", "废品。"];
  const above = stack(["本节说明坯体从成型到入窑之间的各道工序以及每道工序应当注意的事项。"], 72, 150);
  expect(read([...above, ...stack(texts, 72, 200)]).at(-1)).toBe(texts.join(""));
});

test("a figure gives each of its labels whole, on a line of its own", () => {
  const lines = [...stack(["温度计", "算"], 210, 220), ...stack(["燃料供", "应"], 110, 220)];
  expect(read(lines, { images: [[100, 200, 300, 300]] })).toEqual(["燃料供应\n温度计算"]);
});

test("a slide's title on a banner is no label of a figure", () => {
  const title = { ...lineAt("窑炉的分类", 40, 30), fontSize: 20, box: [40, 30, 140, 50] as Box };
  const { blocks } = layoutPage({ ...pageOf([title]), images: [[30, 20, 200, 60]] }, { bodySize: 20 });
  expect(blocks.filter(({ kind }) => kind === "figure")).toEqual([]);
});

test("no word is lost or doubled, wherever text boxes lie", () => {
  const place = fc.record({
    x: fc.nat(450),
    y: fc.integer({ min: 200, max: 400 }),
    rows: fc.integer({ min: 1, max: 4 }),
  });
  fc.assert(
    fc.property(fc.array(place, { maxLength: 8 }), (places) => {
      const lines = places.flatMap(({ x, y, rows }, box) =>
        stack(
          Array.from({ length: rows }, (_, row) => `kiln${box}of${row}`),
          x,
          y,
        ),
      );
      const words =
        read(lines)
          .join(" ")
          .match(/kiln\dof\d/g) ?? [];
      expect([...words].sort()).toEqual(lines.map(({ text }) => text).sort());
    }),
  );
});

test("a paragraph that widens under a box goes on there, and not in the box", () => {
  const narrow = ["The kiln is loaded on Monday with all the ware", "that has dried, and then it is fired for about"];
  const box = ["Opening hours", "Monday to Friday", "from nine to five", "and by appointment"];
  const wide = "nine hours, after which it is left to cool down for two whole days with its door shut tight.";
  const lines = [...stack([...narrow, ...narrow, wide], 72, 200), ...stack(box, 400, 198)];
  expect(read(lines)[0]).toBe([...narrow, ...narrow, wide].join(" "));
});

test("the notes under an article's first page are no part of its last sentence", () => {
  const line = "窑炉的升温曲线应当根据坯体的厚度和含水率来确";
  const columns = [50, 320].flatMap((x) => stack(Array<string>(8).fill(line), x, 560));
  const note = { ...lineAt(`作者简介：${line}${line}定。`, 50, 700), fontSize: 9, font: "Sans" };
  const { blocks } = layoutPage(pageOf([...columns, note]));
  expect(blocks.at(-1)).toMatchObject({ kind: "footnote", text: note.text });
});

test("a Chinese word that a ragged line cuts is not cut by a paragraph", () => {
  const texts = ["装窑之前，应当逐件检查坯体是否干透，并把有裂纹的挑出来放在仓", "库里。"];
  const longer = stack(["这一行更长".repeat(9)], 72, 150);
  expect(read([...longer, ...stack(texts, 72, 200, 18)]).at(-1)).toBe(texts.join(""));
});

const sentence = [
  "The kiln is loaded on Monday with all of the ware",
  "that has dried, and then it is fired for nine and",
  "a half hours before it is left to cool.",
];

test("a number in the margin stays out of the sentence beside it", () => {
  expect(read([...stack(sentence, 150, 300), ...stack(["168"], 60, 312)])).toEqual(["168", sentence.join(" ")]);
});

test("a tab that runs down the page's side stays out of the text beside it", () => {
  const texts = ["装窑之前应当逐件检查坯体是否已经完全干", "透，并且把有裂纹的坯体挑出来，放在库房", "里等待回收。"];
  expect(read([...stack(texts, 100, 300), ...stack([..."专题报告"], 20, 300)])).toEqual(["专题报告", texts.join("")]);
});

test("a bullet that is centred on its item opens it", () => {
  const { blocks } = layoutPage(pageOf([...stack(["•"], 80, 312), ...stack(sentence, 100, 300)]));
  expect(blocks).toMatchObject([{ kind: "list", text: sentence.join(" ") }]);
});

test("a sentence goes on in a line that an icon pushes down", () => {
  expect(read([...stack(sentence.slice(0, 2), 180, 300), ...stack(sentence.slice(2), 180, 345)])).toEqual([
    sentence.join(" "),
  ]);
});

test("a figure that was drawn after its sentence goes into the gap that was left for it", async () => {
  const texts = [
    { text: "拆下", x: 100, y: 300, size: 10 },
    { text: "颗螺钉，再移开支架。", x: 127, y: 300, size: 10 },
    { text: "然后装上底座。", x: 100, y: 330, size: 10 },
    { text: "4", x: 120.5, y: 301.5, size: 10 },
  ];
  expect(bodyOf(await readPage({ texts }))[0]).toMatch(/^拆下4颗螺钉，再移开支架。/);
});

test("a listing's line with a Chinese comment stays in the listing", () => {
  const lines = stack(["heat = 0", "step = 5 # 每小时升温", "heat += step"], 72, 300).map((line): Line => {
    const end = line.text.search(/ ?\p{sc=Han}|$/u);
    return { ...line, monospaced: end === line.text.length, marks: [{ type: "code", start: 0, end }] };
  });
  expect(layoutPage(pageOf(lines), { typewritten: false }).blocks).toMatchObject([{ kind: "code" }]);
});

const columnOf = (name: string, x: number, y: number) =>
  stack(
    Array.from({ length: 5 }, (_, row) => `${name}${row} is fired for nine hours and left to cool`),
    x,
    y,
  );
const namesIn = (texts: string[]) =>
  texts
    .join(" ")
    .match(/[A-D]\d/g)!
    .map(([name]) => name)
    .join("");

test("a line that sticks out of its column does not cut the page in two", () => {
  const lines = [
    ...columnOf("A", 50, 200),
    ...columnOf("B", 50, 260),
    ...columnOf("C", 290, 200),
    ...columnOf("D", 290, 260),
  ];
  lines[5]!.box[2] = 292;
  expect(namesIn(read(lines))).toBe("AAAAABBBBBCCCCCDDDDD");
});

test("a rule across the columns ends them", () => {
  const lines = [
    ...columnOf("A", 50, 200),
    ...columnOf("C", 50, 272),
    ...columnOf("B", 290, 200),
    ...columnOf("D", 290, 272),
  ];
  expect(namesIn(read(lines, { rules: () => [[50, 265, 500, 265.5]] }))).toBe("AAAAABBBBBCCCCCDDDDD");
});

test("a centred label keeps its lines apart from a flush one on the same baselines", () => {
  const centred = [...stack(["Kiln and glaze shop"], 100, 300), ...stack(["(north)"], 130, 312)];
  expect(read([...centred, ...stack(["Clay store", "Tool shed"], 240, 300)]).join(" ")).toBe(
    "Kiln and glaze shop (north) Clay store Tool shed",
  );
});

test("a date that is set to the right does not open the next entry", () => {
  const lines = [...stack(["《窑炉升温曲线的制定与调整方法》"], 100, 300), ...stack(["2026-05-08"], 210, 312)];
  lines.push(...stack(["《耐火材料的选择和检验方法汇编》"], 100, 324));
  expect(read(lines).at(-1)).toBe("《耐火材料的选择和检验方法汇编》");
});

test("the star of a note stays, where a value has it too", () => {
  const lines = [...stack(["The yield rose by 4.2* in May."], 72, 200), ...stack(["* Before breakage."], 72, 260)];
  expect(read(lines).at(-1)).toBe("* Before breakage.");
});

const hanLine = "窑炉的升温曲线应当根据坯体的厚度和含水率来确";
const hanColumn = (x: number, y: number) => stack(Array<string>(14).fill(hanLine), x, y);

test("a journal's row of codes above two columns is no part of either", () => {
  const codes = [...stack(["中图分类号：TQ174"], 50, 200), ...stack(["文章编号：1000-0001"], 380, 200)];
  expect(read([...codes, ...hanColumn(50, 225), ...hanColumn(300, 225)])).toEqual([
    "中图分类号：TQ174 文章编号：1000-0001",
    hanLine.repeat(28),
  ]);
});

test("a citation that is raised far goes into its own line", () => {
  const [above, host] = stack([hanLine, "定升温的快慢 。"], 72, 300) as [Line, Line];
  Object.assign(host, { box: [72, 312, 157, 322], gaps: [{ index: 7, from: 0.7, to: 0.88 }] });
  const raised: Line = { text: "[2]", box: [133, 306, 145, 312], fontSize: 6, font: "Sans" };
  expect(read([above, raised, host]).join("")).toBe(`${hanLine}定升温的快慢[2]。`);
});
