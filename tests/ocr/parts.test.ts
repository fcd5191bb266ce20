import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import type { Line } from "@/lib/readers/layout/positioned";
import { fromFrame, intoFrame } from "@/lib/readers/ocr/geometry";
import { toPhrases } from "@/lib/readers/ocr/phrases";
import { decodeGlyphs } from "@/lib/readers/ocr/recognise";
import { defaultRecognition, parseDetection, parseRecognition } from "@/lib/readers/ocr/settings";
import { attachStops, restoreDashes } from "@/lib/readers/ocr/tidy";

const recognitionSteps = `
PreProcess:
  transform_ops:
  - DecodeImage: {channel_first: false, img_mode: BGR}
  - MultiLabelEncode: {gtc_encode: NRTRLabelEncode}
  - RecResizeImg: {image_shape: [3, 48, 320]}
`;

test("the detector takes its parameters from inference.yml", () => {
  const settings = `
Hpi:
  shapes: &id001 {x: [[1, 3, 32, 32]]}
  again: *id001
PreProcess:
  transform_ops:
  - DecodeImage: {channel_first: false, img_mode: BGR}
  - DetResizeForTest: null
  - NormalizeImage: {mean: [0.1, 0.2, 0.3], std: [0.4, 0.5, 0.6], scale: 1./255., order: hwc}
PostProcess: {name: DBPostProcess, thresh: 0.2, box_thresh: 0.45, unclip_ratio: 1.4}`;
  expect(parseDetection(settings)).toEqual({
    input: { bgr: true, mean: [0.1, 0.2, 0.3], deviation: [0.4, 0.5, 0.6] },
    pixelThreshold: 0.2,
    boxThreshold: 0.45,
    unclipRatio: 1.4,
  });
});

test("dictionary entries that look like other YAML values stay characters", () => {
  const dictionary = ["\u3000", "~", "1", "''''", "\\", "y", "="].map((entry) => `  - ${entry}\r\n`).join("");
  const { classes, height } = parseRecognition(`${recognitionSteps}PostProcess:\n  character_dict:\n${dictionary}`);
  expect([height, classes]).toEqual([48, ["", "\u3000", "~", "1", "'", "\\", "y", "=", " "]]);
});

test("any dictionary is read back in its order", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: "grapheme", minLength: 1, maxLength: 1 }), { minLength: 1 }), (entries) => {
      const text = recognitionSteps + stringify({ PostProcess: { character_dict: entries } });
      expect(parseRecognition(text).classes.slice(1, -1)).toEqual(entries);
    }),
  );
});

test("the default recogniser is freed of its fixed height, unless its graph is another", () => {
  const dictionary = "\n\tcharacter\x12\x03a\nb";
  const graph = Buffer.from(`\n\tceil_mode\x18\0\n\x02\b\x03\n\x02\b0${dictionary}`);
  expect(defaultRecognition(graph)).toMatchObject({ lowHeight: 32, classes: ["", "a", "b", " "] });
  expect(graph.toString()).toBe(`\n\tceil_mode\x18\x01\n\x02\b\x03\n\x02\x12\0${dictionary}`);
  expect(defaultRecognition(Buffer.from(dictionary)).lowHeight).toBeUndefined();
});

test("decoding merges a held class, keeps a doubled letter and notes a space", () => {
  const classes = ["", "a", "l", " "];
  const chances = Float32Array.from(
    [1, 1, 2, 0, 2, 3, 1].flatMap((best) => classes.map((_, at) => (at === best ? 0.4 : 0.2))),
  );
  const glyphs = decodeGlyphs(chances, classes, 8);
  expect(glyphs.map(({ text, spaceChance }) => (spaceChance > 0.5 ? ` ${text}` : text)).join("")).toBe("all a");
  expect(glyphs.map(({ x }) => x)).toEqual([8, 20, 36, 52]);
});

test("a point taken out of a frame and back is where it was", () => {
  const size = fc.integer({ min: 1, max: 5000 });
  const frames = fc.record({ x: size, y: size, width: size, height: size, angle: size });
  fc.assert(
    fc.property(frames, size, size, (frame, x, y) => {
      expect(intoFrame(frame, fromFrame(frame, [x, y]))).toEqual([expect.closeTo(x), expect.closeTo(y)]);
    }),
  );
});

test("a small ring at the end of a Chinese line is a full stop, and a tall one a zero", () => {
  const glyphs = [..."金额0"].map((text, at) => ({ text, x: 15 + 30 * at, confidence: 1, spaceChance: 0 }));
  const read = (ringHeight: number) => {
    const heights = new Uint8Array(90).fill(28, 0, 60).fill(ringHeight, 66, 80);
    const gaps: [number, number][] = [
      [0, 0],
      [60, 66],
      [80, 90],
    ];
    return toPhrases(glyphs, { top: 10, bottom: 38, gaps, heights, feet: new Uint8Array(90).fill(38) }, () => false)[0]!
      .text;
  };
  expect([read(9), read(22)]).toEqual(["金额。", "金额0"]);
});

test("the gap over an underscore is no space", () => {
  const glyphs = [..."A_B"].map((text, at) => ({ text, x: 10 + 20 * at, confidence: 1, spaceChance: 0.2 }));
  const gaps: [number, number][] = [
    [0, 0],
    [20, 38],
    [60, 60],
  ];
  const ink = { top: 10, bottom: 32, gaps, heights: new Uint8Array(60).fill(22), feet: new Uint8Array(60).fill(32) };
  expect(toPhrases(glyphs, ink, () => false)[0]!.text).toBe("A_B");
});

test("a full stop that was found apart ends its line, and a cell's zero stays", () => {
  const read = (fontSize: number) =>
    attachStops([
      { text: "合同生效", box: [0, 0, 80, 20], fontSize: 20 },
      { text: "0", box: [90, 20 - fontSize, 98, 20], fontSize },
    ]).map(({ text }) => text);
  expect([read(8), read(19)]).toEqual([["合同生效。"], ["合同生效", "0"]]);
});

test("a lone 一 is a dash, unless the page counts on to 二, and so is any on a page with no Chinese", () => {
  const restored = (...texts: string[]) => {
    const lines = texts.map((text): Line => ({ text, box: [0, 0, 9, 9], fontSize: 9 }));
    restoreDashes(lines);
    return lines.map((line) => line.text);
  };
  expect(restored("0.15", "一", "一般")).toEqual(["0.15", "—", "一般"]);
  expect(restored("Kiln", "gas一fired")).toEqual(["Kiln", "gas—fired"]);
  expect(restored("一", "二")).toEqual(["一", "二"]);
});
