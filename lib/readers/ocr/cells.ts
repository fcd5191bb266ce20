import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, holdsCenter, middleOf, sharedArea, unite, widthOf } from "@/lib/readers/layout/boxes";
import { findCellBoxes } from "./cell-boxes";
import { type CellPrint, findPrint, linesOfPrint, stripesOf } from "./cell-print";
import { weightedMedian } from "./geometry";
import { type Grey, levelsAt } from "./sampling";

/** A stretch of print to be read by itself, and the part of the page that may be seen with it. */
export interface Piece {
  box: Box;
  window: Box;
}

export interface RuledCell extends CellPrint {
  /** The height of the usual line of print in its table. */
  size: number;
  /** All its print, where that falls into plain lines. Otherwise the detector has to find the lines. */
  pieces?: Piece[];
}

/** The grid of a chart has print in its squares too, but the detector sees text in fewer of them than this. */
const leastLettered = 0.3;
/** In heights of the usual line. Taller print is lines that touch, a picture or a diagonal. */
const tallestLine = 1.65;
/** More lines than this are a framed page, not a cell. */
const mostLines = 12;

/** In pixels, across and down. Print that touches a rule is better read with the rule than cut. */
const overRule = [2, 5];

function piecesOf(print: CellPrint, size: number, seen: Box[]): Piece[] | undefined {
  const lines = linesOfPrint(print, size);
  const boxes = lines.flat();
  const own = seen.filter((box) => holdsCenter(print.box, box));
  const isTurned = (box: Box) => heightOf(box) > 2.5 * widthOf(box) && heightOf(box) > 2.5 * size;
  // Print too pale to be measured may still be legible.
  const isMissed = (box: Box) => boxes.reduce((sum, piece) => sum + sharedArea(piece, box), 0) < 0.08 * areaOf(box);
  // Two lines of small type that touch are no taller than one of large type.
  const isDouble = (piece: Box) => {
    const middles = own.filter((box) => holdsCenter(piece, box)).map(middleOf);
    return Math.max(...middles) - Math.min(...middles) > 0.4 * heightOf(piece);
  };
  if (lines.length > mostLines || own.some((box) => isTurned(box) || isMissed(box))) return undefined;
  if (boxes.some((box) => heightOf(box) > tallestLine * size || isDouble(box))) return undefined;
  const bounds = lines.map((line) => line.reduce(unite));
  const [left, top, right, bottom] = print.inside.map((edge, side) =>
    bounds.some((box) => Math.abs(box[side]! - edge) <= 1) ? edge + (side < 2 ? -1 : 1) * overRule[side % 2]! : edge,
  ) as Box;
  return lines.flatMap((line, at) => {
    const window: Box = [left, (bounds[at - 1]?.[3] ?? top - 1) + 1, right, (bounds[at + 1]?.[1] ?? bottom + 1) - 1];
    return line.map((box) => ({ box, window }));
  });
}

/** The cells of a page's ruled tables, with the print in each. `seen` holds the lines that the detector found. */
export function findCells(page: Grey, rules: Box[], seen: Box[], lineHeight: number): RuledCell[] {
  const isOnPage = (box: Box) => box[0] >= 0 && box[1] >= 0 && box[2] <= page.width && box[3] <= page.height;
  return findCellBoxes(rules, lineHeight).flatMap((boxes) => {
    if (boxes.length === 1 && heightOf(boxes[0]!) > 3 * lineHeight) return [];
    const prints = boxes.filter(isOnPage).map((box) => findPrint(page, box, lineHeight));
    const lettered = prints.filter(({ box }) => seen.some((line) => holdsCenter(box, line)));
    if (lettered.length < leastLettered * prints.filter(({ blots }) => blots.length > 0).length) return [];
    const stripes = lettered.flatMap(stripesOf).filter((box) => Math.abs(Math.log2(heightOf(box) / lineHeight)) < 1.5);
    // A wide picture must not outweigh the text.
    const size = weightedMedian(stripes.map((box) => [heightOf(box), Math.min(widthOf(box), 4 * lineHeight)]));
    return size ? prints.map((print) => ({ ...print, size, pieces: piecesOf(print, size, seen) })) : [];
  });
}

/** The page with the cells that are read by their pieces wiped, and the shading taken out of the others. */
export function withoutCells(page: Grey, cells: RuledCell[]): Grey {
  if (cells.length === 0) return page;
  const [paper] = levelsAt(page, 0.6) as [number];
  const data = page.data.slice();
  for (const { box, inside, ground, pieces } of cells) {
    for (let y = box[1]; y < box[3]; y++) {
      const row = y * page.width;
      data.fill(paper, row + box[0], row + box[2]);
      if (pieces || y < inside[1] || y >= inside[3]) continue;
      for (let at = row + inside[0]; at < row + inside[2]; at++)
        data[at] = Math.max(0, paper - Math.abs(page.data[at]! - ground));
    }
  }
  return { ...page, data };
}
