import type { Pixels } from "@/lib/readers/pdf/render";
import { weightsDamaged } from "./errors";
import type { Models } from "./models";
import { type Crop, sampleWindow } from "./sampling";

export interface Glyph {
  text: string;
  /** Roughly its middle, in the strip's pixels. */
  x: number;
  confidence: number;
  /** The best chance that the model gave to a space between the glyph before and this one. */
  spaceChance: number;
}

export interface RecognisedLine {
  glyphs: Glyph[];
  confidence: number;
  /** The line, level and at the height that the model reads. */
  strip: Pixels;
}

export type Recogniser = Models["recogniser"];

const widestInput = 4800;

/** The chances add up to one, so the search ends at any that passes a half. Most steps are the blank, which is first. */
function likeliest(chances: Float32Array, start: number, count: number): number {
  let best = start;
  for (let at = start, top = 0, end = start + count; at < end && top <= 0.5; at++) {
    if (chances[at]! > top) top = chances[(best = at)]!;
  }
  return best - start;
}

/** Greedy CTC decoding: a class held over several steps is one glyph, and the blank parts two equal glyphs. */
export function decodeGlyphs(chances: Float32Array, classes: string[], stepWidth: number): Glyph[] {
  const glyphs: Glyph[] = [];
  const space = classes.length - 1;
  let [previous, spaceChance] = [0, 0];
  for (let step = 0, start = 0; start < chances.length; step++, start += classes.length) {
    const best = likeliest(chances, start, classes.length);
    const confidence = chances[start + best]!;
    if (best === 0 || !classes[best]!.trim()) {
      spaceChance = Math.max(spaceChance, best === 0 ? chances[start + space]! : 1);
    } else if (best === previous) {
      const held = glyphs.at(-1)!;
      held.confidence = Math.max(held.confidence, confidence);
      held.x += stepWidth / 2;
    } else {
      const text = classes[best]!.replace(/[０-９Ａ-Ｚａ-ｚ]/, (wide) => wide.normalize("NFKC"));
      glyphs.push({ text, x: (step + 0.5) * stepWidth, confidence, spaceChance });
      spaceChance = 0;
    }
    previous = best;
  }
  return glyphs;
}

export const confidenceOf = (glyphs: Glyph[]): number =>
  glyphs.reduce((sum, glyph) => sum + glyph.confidence, 0) / Math.max(1, glyphs.length);

/** How sure the least sure letter or digit is. Marks are left out, since the model wavers between their two widths. */
export const weakestOf = (glyphs: Glyph[]): number =>
  glyphs.reduce((least, { text, confidence }) => (/[\p{L}\d]/u.test(text) ? Math.min(least, confidence) : least), 1);

/** The recogniser's time goes with the pixels that it is given. */
export interface Economy {
  /** The share of its width that the line is narrowed to. */
  squeeze?: number;
  /** The middle share of the frame's height that is read, at the recogniser's lower height if it has one. */
  core?: number;
}

/** Reads one line. Lines go one at a time, because a batch pads them all to the longest and is no faster on a CPU. */
export async function recogniseLine(
  recogniser: Recogniser,
  image: Pixels,
  line: Crop,
  { squeeze = 1, core }: Economy = {},
): Promise<RecognisedLine> {
  const { height, lowHeight, classes } = recogniser;
  const strip = sampleWindow(image, line, Math.max(8, Math.round((height * line.width) / line.height)), height);
  const width = Math.min(widestInput, Math.max(32, Math.round((strip.width * squeeze) / 8) * 8));
  const { values, shape } = await recogniser.run(
    core && lowHeight
      ? sampleWindow(image, { ...line, height: core * line.height }, width, lowHeight)
      : sampleWindow(image, line, width, height),
  );
  if (shape[2] !== classes.length) throw weightsDamaged(recogniser.folder, "inference.yml ≠ inference.onnx");
  const glyphs = decodeGlyphs(values, classes, strip.width / shape[1]!);
  return { glyphs, confidence: confidenceOf(glyphs), strip };
}
