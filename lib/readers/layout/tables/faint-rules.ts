import { groupBy } from "@/lib/lists";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import type { Line } from "../positioned";
import { bandsOf, emOf } from "./bands";
import type { Cell, Draft } from "./draft";
import { frameOf, type Stroke, type Strokes } from "./strokes";

const isRecognised = (lines: Line[]) => lines.some(({ confidence }) => confidence !== undefined);

/** The rules of one direction, with those that fade out drawn on to the frame wherever no text is in the way. */
function mend(
  strokes: Stroke[],
  crossing: Stroke[],
  [start, end]: [number, number],
  texts: (at: number) => number[][],
  em: number,
): Stroke[] {
  const joints = [...new Set([start, ...crossing.map(({ at }) => at), end])].sort((a, b) => a - b);
  // A rule that is left out on purpose, at a merged cell, stops at another rule.
  const fades = (position: number) => joints.every((joint) => Math.abs(joint - position) > 0.7 * em);
  const isFading = ({ from, to }: Stroke) => fades(from) || fades(to);
  const tracks = [...groupBy(strokes, ({ at }) => at)].sort(([a], [b]) => a - b);
  return tracks.flatMap(([at, pieces], index) => {
    if (!pieces.some(isFading)) return pieces;
    const crossed = texts(at);
    const stretches = joints.slice(1).map((to, index) => ({ at, from: joints[index]!, to }));
    const isFree = ({ from, to }: Stroke) => !crossed.some(([left, right]) => left! < to && right! > from);
    const enters = (stretch: Stroke) => (piece: Stroke) => piece.from + em < stretch.to && stretch.from + em < piece.to;
    // Where a whole rule beside it is left out too, the cell is a merged one.
    const isMerged = (stretch: Stroke) =>
      !pieces.some(enters(stretch)) &&
      [tracks[index - 1]?.[1], tracks[index + 1]?.[1]].some(
        (beside) => beside && !beside.some(isFading) && !beside.some(enters(stretch)),
      );
    return [...pieces, ...stretches.filter((stretch) => isFree(stretch) && !isMerged(stretch))];
  });
}

/** A scan shows thin rules only in part. */
export function mendFaintRules(lattice: Strokes, pageLines: Line[]): Strokes {
  const [left, top, right, bottom] = frameOf(lattice);
  const lines = pageLines.filter(({ box }) => box[0] < right && box[2] > left && box[1] < bottom && box[3] > top);
  if (!isRecognised(lines)) return lattice;
  const em = emOf(lines);
  const through = (axis: 0 | 1) => (at: number) =>
    lines.flatMap(({ box }) =>
      box[axis] + 0.3 * em < at && at < box[axis + 2]! - 0.3 * em ? [[box[1 - axis]!, box[3 - axis]!]] : [],
    );
  return {
    across: mend(lattice.across, lattice.down, [left, right], through(1), em),
    down: mend(lattice.down, lattice.across, [top, bottom], through(0), em),
  };
}

/** In ems. Words further apart than this on a line are two cells. */
const widestSpace = 2.5;

/** Whether a scanned table's cells hold what a rule too faint to be seen would have parted. */
export function signsOfLostRules(
  { cells, lines, rows }: Draft,
  ruledRows: number,
): { betweenFigures: boolean; betweenWords: boolean } {
  const stacksFigures = (cell: Cell) =>
    bandsOf(cell.lines.filter(({ text }) => isAmount(typeOfCell(text)) && /^\d+\.\d/.test(text))).length > 1;
  const standsApart = (cell: Cell) =>
    bandsOf(cell.lines).some((band) =>
      band.lines.some(
        (line, at) =>
          at > 0 && line.text.length > 1 && line.box[0] - band.lines[at - 1]!.box[2] > widestSpace * line.fontSize,
      ),
    );
  // What is left of a row that was divided by its figures, if its other cells have fewer lines.
  const spansDividedRow = (cell: Cell) =>
    cell.rows > 1 && cell.column > 0 && bandsOf(cell.lines).length > 1 && rows.length > ruledRows;
  const scanned = isRecognised(lines) ? cells : [];
  // A text layer shows by its order of drawing that a body with no rules in it is many rows. A scan has only their number.
  const lineCounts = scanned.filter(({ row }) => row === rows.length - 1).map((cell) => bandsOf(cell.lines).length);
  const isBodyUnruled =
    rows.length <= 3 && lineCounts.length > 1 && lineCounts.every((count) => count > 3 && count === lineCounts[0]);
  return {
    betweenFigures: isBodyUnruled || scanned.some((cell) => stacksFigures(cell) || spansDividedRow(cell)),
    betweenWords: scanned.some(standsApart),
  };
}
