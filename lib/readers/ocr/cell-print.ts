import type { Box } from "@/lib/document/model";
import { heightOf, unite, widthOf } from "@/lib/readers/layout/boxes";
import { extentOf, regionsOf } from "./regions";
import { cropGrey, type Grey, levelsAt } from "./sampling";

/** In grey levels from the cell's own ground. */
const leastContrast = 48;
/** In pixels: how far a thick or bent rule reaches into a cell, and the largest speck. */
const rim = 5;
const speck = 3;

/** In heights of the table's usual line of print. */
const tallestCharacter = 1.3;
const pieceGap = 1.5;

/** What is printed in a cell. */
export interface CellPrint {
  box: Box;
  /** The part of the box that is clear of its rules. */
  inside: Box;
  ground: number;
  /** The boxes of its connected strokes. */
  blots: Box[];
}

/** The box without the rows and columns at its sides that its rules fill, nor their blurred edges. */
function insideRules(page: Grey, box: Box, isPrint: (level: number) => boolean): Box {
  const isRuled = (side: number, depth: number) => {
    const edge = box[side]! + (side < 2 ? depth : -1 - depth);
    const { data } = cropGrey(page, side % 2 ? [box[0], edge, box[2], edge + 1] : [edge, box[1], edge + 1, box[3]]);
    return data.filter(isPrint).length > (depth < 2 ? 0.7 : 0.9) * data.length;
  };
  const depths = Array.from({ length: Math.min(2 * rim, widthOf(box) / 5, heightOf(box) / 5) }, (_, depth) => depth);
  return box.map((edge, side) => {
    // Deeper in, only what carries on from the rule is part of it: a line of text can fill a row too.
    let deepest = -1;
    for (const depth of depths) if ((depth < rim || depth === deepest + 1) && isRuled(side, depth)) deepest = depth;
    return edge + (side < 2 ? 1 : -1) * (deepest + 2);
  }) as Box;
}

/** Clears the runs that are too long for a letter: underlines, and rules that bend into the cell. */
function eraseRules({ data, width, height }: Grey, lineHeight: number): void {
  const runs: [start: number, step: number, length: number][] = [];
  const collect = (origin: number, step: number, count: number, shortest: number) => {
    for (let at = 0, length = 0; at <= count; at++) {
      const isInk = at < count && data[origin + at * step];
      if (!isInk && length >= shortest) runs.push([origin + (at - length) * step, step, length]);
      length = isInk ? length + 1 : 0;
    }
  };
  const shortestAt = (lane: number, lanes: number, count: number) =>
    Math.min(lane, lanes - 1 - lane) < rim ? Math.min(0.95 * count, 1.2 * lineHeight) : 2 * lineHeight;
  for (let y = 0; y < height; y++) collect(y * width, 1, width, shortestAt(y, height, width));
  for (let x = 0; x < width; x++) collect(x, width, height, shortestAt(x, width, height));
  // A rule that leans leaves a sliver on either side of its longest runs.
  for (const [start, step, length] of runs) {
    const across = step === 1 ? width : 1;
    for (let at = start; at < start + length * step; at += step) data[at - across] = data[at] = data[at + across] = 0;
  }
}

/** Finds the print in a cell, dark or light, against the cell's own ground. */
export function findPrint(page: Grey, box: Box, lineHeight: number): CellPrint {
  const [darkest, ground, lightest] = levelsAt(cropGrey(page, box), 0.005, 0.5, 0.995) as [number, number, number];
  const contrast = Math.max(leastContrast, 0.3 * Math.max(ground - darkest, lightest - ground));
  const inside = insideRules(page, box, (level) => Math.abs(level - ground) > leastContrast / 2);
  if (widthOf(inside) <= 0 || heightOf(inside) <= 0) return { box, inside: box, ground, blots: [] };
  const { data, width, height } = cropGrey(page, inside);
  for (let at = 0; at < data.length; at++) data[at] = Math.abs(data[at]! - ground) > contrast ? 1 : 0;
  const depthOf = (at: number) => {
    const x = at % width;
    const y = (at - x) / width;
    return Math.min(x, y, width - 1 - x, height - 1 - y);
  };
  const isOfRule = (pixels: number[]) => pixels.every((at) => depthOf(at) < rim) && pixels.some((at) => !depthOf(at));
  eraseRules({ data, width, height }, lineHeight);
  const blots = [...regionsOf(data, width)]
    .filter((pixels) => pixels.length > speck && !isOfRule(pixels))
    .map((pixels) => extentOf(pixels, width).map((side, at) => side + inside[at % 2]!) as Box);
  return { box, inside, ground, blots };
}

/** Unites the boxes that lie no more than `gap` apart along an axis. */
function gather(boxes: Box[], axis: 0 | 1, gap: number): Box[] {
  const groups: Box[] = [];
  for (const box of boxes.toSorted((a, b) => a[axis] - b[axis])) {
    const last = groups.at(-1);
    if (last && box[axis] - last[axis + 2]! <= gap) groups[groups.length - 1] = unite(last, box);
    else groups.push(box);
  }
  return groups;
}

/** The stretches of rows that hold print. */
export const stripesOf = ({ blots }: CellPrint): Box[] => gather(blots, 1, 0);

/** The lines of print in a cell, each as the pieces that wide gaps part it into. `size` is the usual line's height. */
export function linesOfPrint(print: CellPrint, size: number): Box[][] {
  const stripes = stripesOf(print);
  // The strokes of 三 and the dot of an i are stripes of their own. The nearest join first.
  for (;;) {
    const [nearest] = stripes
      .slice(1)
      .map((stripe, at) => ({ at, gap: stripe[1] - stripes[at]![3], whole: unite(stripes[at]!, stripe) }))
      .filter(({ whole }) => heightOf(whole) <= tallestCharacter * size)
      .sort((a, b) => a.gap - b.gap);
    if (!nearest) break;
    stripes.splice(nearest.at, 2, nearest.whole);
  }
  return stripes.map(([, top, , bottom]) =>
    gather(
      print.blots.filter((blot) => blot[1] >= top && blot[3] <= bottom),
      0,
      pieceGap * size,
    ),
  );
}
