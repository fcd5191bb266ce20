import type { Box, DraftBlock } from "@/lib/document/model";
import { boundsOf, centerOf, overlapX, overlapY, widthOf } from "./boxes";
import { hasBars } from "./charts";
import { holds } from "./frames";
import type { PositionedPage } from "./positioned";

/** Fewer labels are understood without their places. */
const fewestLabels = 6;
/** In characters, and in ems. */
const longestLabel = { text: 30, width: 14 };
/** In ems. */
const leastShift = 2;
const mostLabels = 100;

const countLabels = ({ text }: DraftBlock) => text.split(/\n| (?=[-−]?\d)/).length;

/** Short texts that lie among shapes, each at a place of its own. Those of a list or a cover line up instead. */
function countScattered(blocks: DraftBlock[], page: PositionedPage): number {
  const labels = blocks.flatMap(({ kind, text, places, look }) => {
    const boxes = places.flatMap(({ box }) => (box ? { box } : []));
    const em = look?.fontSize ?? 0;
    const isShort = text.length < longestLabel.text && boxes.every(({ box }) => widthOf(box) < longestLabel.width * em);
    const isLabel = isShort && kind !== "contents" && kind !== "formula" && !/[:：]/.test(text);
    return isLabel && boxes.length > 0 ? [{ box: boundsOf(boxes), em }] : [];
  });
  if (labels.length < fewestLabels) return 0;
  const shapes = [...(page.drawings ?? []), ...(page.fills ?? []), ...page.images, ...page.rules()];
  const isAtShape = (box: Box, em: number) =>
    shapes.some(
      (shape) => widthOf(shape) < page.width / 2 && Math.min(overlapX(shape, box), overlapY(shape, box)) > -em,
    );
  return labels.slice(0, mostLabels).filter(({ box, em }, at) => {
    const before = labels[at - 1]?.box ?? box;
    const shift = Math.min(Math.abs(box[0] - before[0]), Math.abs(centerOf(box) - centerOf(before)));
    return shift > leastShift * em && isAtShape(box, em);
  }).length;
}

/** How many rounded or pictured boxes hold a few words each. A table's cells are plain rectangles. */
function countBoxed({ drawings = [], images, lines, width }: PositionedPage): number {
  const shapes = [...drawings, ...images].filter((box) => widthOf(box) < width / 2);
  if (shapes.length < fewestLabels - 1) return 0;
  const labels = lines.filter(({ text }) => text.length > 1 && text.length < longestLabel.text).slice(0, mostLabels);
  return new Set(labels.map(({ box }) => shapes.find((shape) => holds(shape, box))).filter(Boolean)).size;
}

/** Whether a page has a chart or a diagram, whose meaning lies in where its labels stand as much as in their words. */
export const holdsDiagram = (blocks: DraftBlock[], page: PositionedPage): boolean =>
  blocks.some((block) => block.kind === "figure" && countLabels(block) >= fewestLabels) ||
  countScattered(blocks, page) >= fewestLabels - 1 ||
  countBoxed(page) >= fewestLabels - 1 ||
  hasBars(page);
