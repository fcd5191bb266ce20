import { expect, test } from "vitest";
import { createLineReader } from "@/lib/readers/ocr/line-reader";
import type { Recogniser } from "@/lib/readers/ocr/recognise";

const classes = ["", "$", "S", "2", "5", " "];
const blank = { data: new Uint8Array(3 * 100 * 40).fill(255), width: 100, height: 40 };

type Reply = [text: string, confidence: number];

/** Reads a line with a recogniser that gives one reply at its low height and another at its full one. */
async function read(low: Reply, full: Reply) {
  const heights: number[] = [];
  const run: Recogniser["run"] = async ({ height }) => {
    heights.push(height);
    const [text, confidence] = height === 32 ? low : full;
    const values = Float32Array.from(
      [...text].flatMap((sign) => classes.map((one) => (one === sign ? confidence : 0))),
    );
    return { values, shape: [1, text.length, classes.length] };
  };
  const recogniser = { height: 48, lowHeight: 32, classes, run } as Recogniser;
  const { glyphs } = await createLineReader(recogniser, blank)({ x: 50, y: 20, width: 60, height: 24, angle: 0 });
  return [glyphs.map(({ text }) => text).join(""), heights];
}

test("a line that is sure at the low height is read once", async () => {
  expect(await read(["25", 0.99], ["52", 1])).toEqual(["25", [32]]);
});

test("an unsure line is read again at full height, and the surer reading stands", async () => {
  expect(await read(["25", 0.7], ["52", 0.9])).toEqual(["52", [32, 48]]);
  expect(await read(["25", 0.7], ["52", 0.6])).toEqual(["25", [32, 48]]);
});

test("a letter before a figure is read again, however sure", async () => {
  expect(await read(["S25", 0.99], ["$25", 0.9])).toEqual(["$25", [32, 48]]);
});
