import type { Pixels } from "@/lib/readers/pdf/render";
import { detectLines } from "./detect";
import { frameAround, quarterTurn, turnFrame, weightedMedian, type Frame } from "./geometry";
import type { Models } from "./models";
import { recogniseLine } from "./recognise";
import { measureSkew } from "./skew";

/** The first look at a page is this wide, in pixels. Small print earns a second, closer one. */
const firstLook = 704;
const thinnestLine = 14;
const closerLine = 20;
/** Lines thinner than this, in the pixels of the usual image, are drawn again larger. */
const smallPrint = 28;

const lengthOf = (line: Frame) => Math.max(line.width, line.height);
const thicknessOf = (line: Frame) => Math.min(line.width, line.height);
const totalLength = (lines: Frame[]) => lines.reduce((sum, line) => sum + lengthOf(line), 0);

/** How well the middles of some lines read after a turn, from 0 to 1. */
async function legibility({ recogniser }: Models, image: Pixels, lines: Frame[], quarters: number): Promise<number> {
  let total = 0;
  for (const line of lines) {
    const turned = turnFrame(line, quarters);
    const middle = { ...turned, width: Math.min(turned.width, 6 * turned.height) };
    const { glyphs } = await recogniseLine(recogniser, image, middle, { core: 1 });
    total += glyphs.reduce((sum, glyph) => sum + glyph.confidence, 0) / Math.max(glyphs.length, 3);
  }
  return total / lines.length;
}

/** The shapes of the lines tell level from sideways, and the recogniser tells which way is up. */
async function findTurn(models: Models, image: Pixels, lines: Frame[]): Promise<number> {
  const level = lines.filter((line) => line.width > 1.5 * line.height);
  const tall = lines.filter((line) => line.height > 1.5 * line.width);
  const sideways = totalLength(tall) > totalLength(level);
  const longest = (sideways ? tall : level).sort((a, b) => lengthOf(b) - lengthOf(a));
  const probes = longest.filter((_, index) => index % Math.ceil(longest.length / 6) === 0).slice(0, 3);
  if (probes.length === 0) return 0;
  const [usual, opposite] = sideways ? [1, 3] : [0, 2];
  const score = await legibility(models, image, probes, usual);
  if (score > 0.95 && !sideways) return usual;
  return (await legibility(models, image, probes, opposite)) > score + (sideways ? 0 : 0.05) ? opposite : usual;
}

/** In radians: how far the lean that the detector saw may be off, with long lines to go by and without. */
const skewDoubt = { long: 0.012, short: 0.05 };

/** Short lines show their lean badly, and an error of half a degree parts the two ends of a row. The print settles it. */
function settleView(image: Pixels, lines: Frame[], angle: number): Frame {
  const square = frameAround(image, Math.round(angle / quarterTurn) * quarterTurn);
  const inner = { ...square, angle, width: 0.9 * square.width, height: 0.9 * square.height };
  const isSure = lines.some((line) => lengthOf(line) > 12 * thicknessOf(line));
  return frameAround(image, angle + measureSkew(image, inner, isSure ? skewDoubt.long : skewDoubt.short));
}

/** Draws the page, `zoom` times as large as usual. */
export type Draw = (zoom: number) => Promise<Pixels>;

/** Finds a page's lines, the image that they are on, and the frame in which they are level and the right way up. */
export async function findUprightLines(models: Models, draw: Draw) {
  const usual = await draw(1);
  const scale = Math.min(1, firstLook / Math.min(usual.width, usual.height));
  const first = await detectLines(models.detector, usual, frameAround(usual, 0), scale);
  const quarters = await findTurn(models, usual, first.lines);
  const angle = quarters * quarterTurn + first.skew;

  const thickness = weightedMedian(first.lines.map((line) => [thicknessOf(line), lengthOf(line)])) ?? Infinity;
  const closer = thickness * scale < thinnestLine ? Math.min(1.5, closerLine / thickness) : scale;
  if (closer === scale && quarters % 2 === 0 && Math.abs(first.skew) < 0.1) {
    const lines = first.lines.map((line) => turnFrame(line, quarters));
    return { image: usual, view: settleView(usual, lines, angle), lines };
  }
  const image = thickness < smallPrint ? await draw(1.6) : usual;
  const second = await detectLines(
    models.detector,
    image,
    frameAround(image, angle),
    (closer * usual.width) / image.width,
  );
  return { image, view: settleView(image, second.lines, angle + second.skew), lines: second.lines };
}
