import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, holdsCenter, middleOf, overlapX, overlapY, widthOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Piece, RuledCell } from "./cells";
import { dashOf } from "./dashes";
import { leastConfidence } from "./line-reader";
import { isSureCharacter } from "./lone-characters";
import { bodySizeOf, lineAt } from "./phrases";

/** What was read in a frame, and whether every glyph is sure and all its print has one. */
export interface FrameText {
  lines: Line[];
  confidence: number;
  isSure: boolean;
}

export interface CellReaders {
  /** Reads a box of the page, with all that lies outside `window` painted over. */
  readBox(box: Box, window: Box): Promise<FrameText>;
  readCharacter(box: Box, em: number): Promise<Line | undefined>;
}

/** In heights of the table's usual line: print lower than this is a dash or a speck. */
const flattestLetter = 0.35;
/** In the same heights. Where a table has only capitals and figures, a W is this wide. */
const widestCharacter = 1.5;
/** How much higher than its print the detector would frame a line. */
const frameHeight = 1.3;
/** A scrap of a character or two that reads less surely than this is an icon or a tick. */
const leastScrapConfidence = 0.8;

function frameOf(box: Box, size: number): Box {
  const half = (frameHeight * Math.max(heightOf(box), 0.85 * size)) / 2;
  return [box[0] - half / 4, middleOf(box) - half, box[2] + half / 4, middleOf(box) + half];
}

/** The parts of the detector's lines that lie in a cell. */
const partsIn = ({ inside }: RuledCell, seen: Box[]): Box[] =>
  seen
    .filter((box) => {
      const thickness = Math.min(widthOf(box), heightOf(box));
      return overlapX(box, inside) > 0.5 * thickness && overlapY(box, inside) > 0.5 * thickness;
    })
    .map((box) => box.map((side, at) => (at < 2 ? Math.max : Math.min)(side, inside[at]!)) as Box);

function isLegible({ lines, confidence }: FrameText, size: number): boolean {
  if (lines.reduce((sum, { text }) => sum + text.length, 0) > 2) return confidence >= leastConfidence;
  const isOversize = lines.some(({ fontSize }) => fontSize > 1.5 * size);
  return confidence >= (isOversize ? 0.98 : leastScrapConfidence);
}

/**
 * Reads each cell from its own print. What cannot be read is marked unread, and is never left out.
 * `lone` holds the lines of one character, and `doubts` the cells in which a reading is unsure.
 */
export async function readCells(cells: RuledCell[], seen: Box[], { readBox, readCharacter }: CellReaders) {
  const [lines, lone, doubts]: [Line[], Line[], Set<RuledCell>] = [[], [], new Set()];
  const add = (cell: RuledCell, box: Box, text: FrameText) => {
    if (!isLegible(text, cell.size)) lines.push(lineAt(box, "\ufffd", cell.size, 0));
    else lines.push(...text.lines);
    if (!text.isSure) doubts.add(cell);
  };
  const small: (Piece & { cell: RuledCell })[] = [];
  for (const cell of cells) {
    const { size, pieces, inside } = cell;
    for (const box of pieces ? [] : partsIn(cell, seen)) add(cell, box, await readBox(box, inside));
    for (const { box, window } of pieces ?? []) {
      if (widthOf(box) <= widestCharacter * size || heightOf(box) < flattestLetter * size)
        small.push({ box, window, cell });
      else add(cell, box, await readBox(frameOf(box, size), window));
    }
  }
  const bodySize = bodySizeOf(lines);
  for (const { box, window, cell } of small) {
    const em = bodySize && Math.abs(bodySize / cell.size - 1.15) < 0.35 ? bodySize : cell.size / 0.9;
    if (heightOf(box) < flattestLetter * cell.size) {
      // What is left of a bent rule lies at the cell's edge.
      const isClear = Math.min(box[1] - cell.inside[1], cell.inside[3] - box[3]) > 0.2 * em;
      const dash = isClear && (cell.pieces!.length === 1 || widthOf(box) > 0.6 * em) && dashOf(box, em);
      if (dash) lines.push(dash);
      continue;
    }
    const text = await readBox(frameOf(box, cell.size), window);
    const [first] = text.lines;
    const isSettled = first && text.isSure && (first.text.length > 1 || isSureCharacter(first));
    const character = isSettled ? undefined : await readCharacter(box, em);
    if (!character) add(cell, box, text);
    else [lines, lone].forEach((list) => list.push(character));
    if (character && character.confidence! < leastScrapConfidence) doubts.add(cell);
  }
  return { lines, lone, doubts };
}

/** Whether a cell holds print, as much as a character, that none of the `explained` boxes covers. */
export function hasUnexplainedPrint({ blots, size, pieces }: RuledCell, explained: Box[]): boolean {
  if (pieces) return false;
  const left = blots.filter((blot) => !explained.some((box) => holdsCenter(box, blot, 0.3 * size)));
  return left.reduce((sum, blot) => sum + areaOf(blot), 0) > 0.25 * size ** 2;
}
