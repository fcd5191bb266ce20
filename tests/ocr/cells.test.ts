import fc from "fast-check";
import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, holdsCenter, middleOf, widthOf } from "@/lib/readers/layout/boxes";
import { type CellReaders, hasUnexplainedPrint, readCells } from "@/lib/readers/ocr/cell-reader";
import { findCells } from "@/lib/readers/ocr/cells";
import { findDashes } from "@/lib/readers/ocr/dashes";
import { findStrays } from "@/lib/readers/ocr/leftovers";
import { findRules } from "@/lib/readers/ocr/rules";
import { type Grey, sampleWindow } from "@/lib/readers/ocr/sampling";
import { measureSkew } from "@/lib/readers/ocr/skew";

type Paint = [box: Box, level: number];

const [paper, lineHeight] = [235, 32];
const [xs, ys] = [
  [60, 260, 460, 660],
  [60, 130, 200, 270, 340],
];
const cellAt = (row: number, column: number): Box => [xs[column]!, ys[row]!, xs[column + 1]!, ys[row + 1]!];
const slots = [0, 1, 2, 3].flatMap((row) => [0, 1, 2].map((column) => [row, column] as const));

const grid = (level: number): Paint[] => [
  ...ys.map((y): Paint => [[59, y - 1, 661, y + 1], level]),
  ...xs.map((x): Paint => [[x - 1, 59, x + 1, 341], level]),
];

/** Letters as hollow boxes, 24 high. */
const word = (left: number, top: number, letters: number, level = 30): Paint[] =>
  Array.from({ length: letters }, (_, at) => left + 16 * at).flatMap((x): Paint[] => [
    [[x, top, x + 12, top + 3], level],
    [[x, top + 21, x + 12, top + 24], level],
    [[x, top, x + 3, top + 24], level],
  ]);
const wordIn = (row: number, column: number, level?: number) => word(xs[column]! + 20, ys[row]! + 22, 5, level);
const frameIn = (row: number, column: number): Box => [
  xs[column]! + 16,
  ys[row]! + 18,
  xs[column]! + 100,
  ys[row]! + 50,
];

/** A page with a scanner's grain. */
function scanOf(paints: Paint[], seed = 1): Grey {
  const [width, height] = [720, 400];
  const levels = new Uint8Array(width * height).fill(paper);
  for (const [[left, top, right, bottom], level] of paints)
    for (let y = top; y < bottom; y++) levels.fill(level, y * width + left, y * width + right);
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647 - 0.5;
  return { data: levels.map((level) => Math.min(255, level + 12 * (random() + random() + random()))), width, height };
}

function cellsOf(page: Grey, seen: Box[]) {
  const { dark, pale } = findRules(page, seen, lineHeight);
  return findCells(page, [...dark, ...pale], seen, lineHeight);
}

const everyWord = slots.flatMap(([row, column]) => wordIn(row, column));
const everyFrame = slots.map(([row, column]) => frameIn(row, column));
const near = (box: Box) => box.map((side) => expect.toSatisfy((value: number) => Math.abs(value - side) <= 5));

test.each<[string, Paint[]]>([
  ["black rules", grid(40)],
  ["rules hardly darker than the grain", grid(paper - 14)],
  ["white rules on a tint", [[[60, 60, 660, 340], 205], ...grid(paper)]],
  ["shading alone", slots.map(([row, column]) => [cellAt(row, column), (row + column) % 2 ? 215 : 195])],
])("the cells of a table are found from %s, whatever the grain", (_, drawn) => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 1e6 }), (seed) => {
      const cells = cellsOf(scanOf([...drawn, ...everyWord], seed), everyFrame);
      expect(cells.map(({ box }) => box)).toEqual(slots.map(([row, column]) => near(cellAt(row, column))));
      expect(cells.map(({ pieces }) => pieces?.length)).toEqual(slots.map(() => 1));
    }),
    { numRuns: 4, seed: 18 },
  );
});

test("grain, text and a crease make no rules", () => {
  const page = scanOf([[[350, 0, 353, 400], paper - 15], ...everyWord]);
  expect(findRules(page, everyFrame, lineHeight)).toEqual({ dark: [], pale: [] });
});

test("a seam in the shading beside a rule makes no column", () => {
  const head: Paint[] = [
    [[60, 60, 660, 130], 150],
    [[275, 60, 276, 130], 190],
  ];
  const { pale } = findRules(scanOf([...head, ...grid(20), ...everyWord]), everyFrame, lineHeight);
  expect(pale.filter((rule) => heightOf(rule) > widthOf(rule))).toEqual([]);
});

test("brackets under one another are no rule, and a rule through the detector's line is one", () => {
  const brackets = [0, 1].map((line): Paint => [[600, 150 + 27 * line, 602, 174 + 27 * line], 30]);
  const rules: Paint[] = [
    [[60, 59, 660, 61], 30],
    [[60, 97, 660, 99], 30],
    [[299, 60, 301, 98], 30],
  ];
  const seen: Box[] = [
    [200, 60, 400, 98],
    [500, 146, 650, 178],
    [500, 173, 650, 205],
  ];
  const { dark } = findRules(scanOf([...brackets, ...rules]), seen, lineHeight);
  expect(dark.filter((rule) => heightOf(rule) > widthOf(rule)).map(centerOf)).toEqual([expect.closeTo(300, -0.5)]);
});

/** Reads wide print as "word" and narrow print as "0", but nothing in the `illegible` box. */
const scripted = (illegible?: Box): CellReaders => ({
  async readBox(box) {
    if (widthOf(box) < 40 || (illegible && holdsCenter(illegible, box)))
      return { lines: [], confidence: 0, isSure: false };
    return { lines: [{ text: "word", box, fontSize: 26, confidence: 1 }], confidence: 1, isSure: true };
  },
  readCharacter: async (box) => ({ text: "0", box, fontSize: 26, confidence: 0.9 }),
});

async function textsOf(paints: Paint[], seen: Box[], readers = scripted()) {
  const { lines, doubts } = await readCells(cellsOf(scanOf(paints), seen), seen, readers);
  const inCell = (box: Box) => lines.filter((line) => holdsCenter(box, line.box)).map(({ text }) => text);
  return { texts: slots.map(([row, column]) => inCell(cellAt(row, column)).join(" ")), doubts: doubts.size };
}

const firstRows = { words: everyWord.slice(0, everyWord.length * 0.75), frames: everyFrame.slice(0, 9) };

test("a lone digit and a dash that the detector passed over are read, and a shaded empty cell stays empty", async () => {
  const last: Paint[] = [...word(150, 292, 1), [[350, 304, 360, 307], 30]];
  const paints: Paint[] = [[cellAt(3, 2), 170], ...grid(40), ...firstRows.words, ...last];
  const { texts, doubts } = await textsOf(paints, firstRows.frames);
  expect([texts.slice(9), doubts]).toEqual([["0", "-", ""], 0]);
});

test("a line that the detector drew across a rule is read cell by cell, white on black too", async () => {
  const last = [0, 1, 2].flatMap((column) => wordIn(3, column, 240));
  const paints: Paint[] = [[[60, 270, 660, 340], 70], ...grid(10), ...firstRows.words, ...last];
  const { texts } = await textsOf(paints, [...firstRows.frames, [76, 288, 560, 320]]);
  expect(texts).toEqual(slots.map(() => "word"));
});

test("print that cannot be read is marked unread, and doubted", async () => {
  const { texts, doubts } = await textsOf([...grid(40), ...everyWord], everyFrame, scripted(cellAt(1, 1)));
  expect([texts[4], doubts]).toEqual(["\ufffd", 1]);
});

test("print that is no line of text is unexplained until something covers it", () => {
  const scrawl = Array.from({ length: 50 }, (_, at): Paint => [[500 + at, 280 + at, 504 + at, 282 + at], 30]);
  const cell = cellsOf(scanOf([...grid(40), ...firstRows.words, ...scrawl]), firstRows.frames).at(-1)!;
  expect([hasUnexplainedPrint(cell, []), hasUnexplainedPrint(cell, [[495, 275, 560, 335]])]).toEqual([true, false]);
});

test("each of two lines in a cell is read with the other out of sight", () => {
  const paints = [...grid(40), ...firstRows.words, ...word(80, 278, 5), ...word(80, 308, 3)];
  const [upper, lower] = cellsOf(scanOf(paints), firstRows.frames)[9]!.pieces!;
  expect([upper!.box, lower!.box].map(middleOf)).toEqual([290, 320]);
  expect([upper!.window[3] < 308, lower!.window[1] > 302]).toEqual([true, true]);
});

test("what lies outside a crop's window takes the colour of its ground", () => {
  const data = new Uint8Array(3 * 40 * 20).map((_, at) => (Math.floor(at / 3) % 40 < 8 ? 0 : 200));
  const frame = { x: 20, y: 10, width: 40, height: 20, angle: 0 };
  const strip = sampleWindow({ data, width: 40, height: 20 }, { ...frame, window: { ...frame, width: 20 } }, 40, 20);
  expect(new Set(strip.data)).toEqual(new Set([200]));
});

/** A rule that drops by a pixel every `run` pixels. */
const leaning = (y: number, run: number): Paint[] =>
  Array.from({ length: 600 / run }, (_, at) => [[60 + at * run, y + at, 60 + (at + 1) * run, y + at + 3], 40]);

test("a rule that bends into the cells is no print of theirs", async () => {
  const upright = grid(40).slice(ys.length);
  const { texts, doubts } = await textsOf(
    [...ys.flatMap((y) => leaning(y - 6, 50)), ...upright, ...everyWord],
    everyFrame,
  );
  expect([texts, doubts]).toEqual([slots.map(() => "word"), 0]);
});

test("the lean of a table is measured from its rules, and a level one has none", () => {
  const skewOf = (paints: Paint[]) => {
    const { data, width, height } = scanOf(paints);
    const image = { data: new Uint8Array(3 * data.length).map((_, at) => data[Math.floor(at / 3)]!), width, height };
    return measureSkew(image, { x: width / 2, y: height / 2, width, height, angle: 0 }, 0.05);
  };
  expect(skewOf(ys.flatMap((y) => leaning(y, 50)))).toBeCloseTo(1 / 50, 2);
  expect(skewOf(grid(40))).toBe(0);
});

test("a dash in a table with no rules is found in its row and column, and one in the margin is dirt", () => {
  const marks: Paint[] = [
    [[500, 302, 524, 305], 30],
    [[680, 302, 700, 305], 30],
  ];
  const lines = everyFrame.slice(0, 11).map((box) => ({ text: "12.5", box, fontSize: 26 }));
  const { flat } = findStrays(scanOf([...everyWord.slice(0, -15), ...marks]), everyFrame.slice(0, 11), [], 26);
  expect(findDashes(flat, lines, 26).map(({ box }) => centerOf(box))).toEqual([expect.closeTo(512, -1)]);
});
