import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { centerOf, holdsCenter, middleOf, widthOf } from "../boxes";
import type { Gap, Line } from "../positioned";
import { type Band, bandsOf, shareOf } from "./bands";
import { tidyBand } from "./columns";
import type { Cell, Draft } from "./draft";
import { signsOfLostRules } from "./faint-rules";
import { cutAtGaps } from "./gutters";
import { isFigure } from "./roles";
import { holdsFigure } from "./slots";
import { reaches, slack, type Stroke, type Strokes } from "./strokes";
import { divideRows } from "./subrows";

/** No text fits between edges closer than this, in points: they are a double rule, or padding. */
const narrowest = 5;
/** A finer lattice is graph paper or a drawing. */
const mostCells = 20_000;
/** With fewer of its cells closed, a lattice may be a diagram, and its text must show whether it is a table. */
const leastClosed = 0.8;

interface Edge {
  at: number;
  strokes: Stroke[];
}

/** The edges that strokes make. A side left open ends where the crossing strokes do. */
function edgesOf(strokes: Stroke[], crossing: Stroke[]): Edge[] {
  const start = crossing.reduce((least, { from }) => Math.min(least, from), Infinity);
  const end = crossing.reduce((most, { to }) => Math.max(most, to), -Infinity);
  const edges: Edge[] = [];
  for (const stroke of strokes) {
    const last = edges.at(-1);
    if (last && stroke.at - last.at < narrowest) last.strokes.push(stroke);
    else edges.push({ at: stroke.at, strokes: [stroke] });
  }
  if (edges[0]!.at - start > narrowest + slack) edges.unshift({ at: start, strokes: [] });
  if (end - edges.at(-1)!.at > narrowest + slack) edges.push({ at: end, strokes: [] });
  return edges;
}

const isDrawn = (edge: Edge, from: Edge, to: Edge) =>
  edge.strokes.some((stroke) => reaches(stroke, (from.at + to.at) / 2));

function slotOf(edges: Edge[], position: number): number {
  let slot = 0;
  while (slot < edges.length - 2 && edges[slot + 1]!.at <= position) slot++;
  return slot;
}

/** The cell that covers each slot of the lattice, row by row. A cell grows until it meets a rule. */
function coverSlots(xs: Edge[], ys: Edge[]): Cell[][] {
  const slots = ys.slice(1).map((): Cell[] => []);
  slots.forEach((covered, row) => {
    for (let column = 0; column < xs.length - 1; column++) {
      if (covered[column]) continue;
      let [right, bottom] = [column + 1, row + 1];
      while (right < xs.length - 1 && !covered[right] && !isDrawn(xs[right]!, ys[row]!, ys[row + 1]!)) right++;
      const isOpenBelow = () =>
        xs.slice(column, right).every((x, at) => !isDrawn(ys[bottom]!, x, xs[column + at + 1]!));
      while (bottom < ys.length - 1 && isOpenBelow()) bottom++;
      const cell = { row, column, rows: bottom - row, columns: right - column, lines: [] };
      for (const cells of slots.slice(row, bottom)) for (let at = column; at < right; at++) cells[at] = cell;
    }
  });
  return slots;
}

/** Whether rules run along all of a cell's inner sides, and none into it. A diagram's boxes and arrows close few of theirs. */
function isClosed({ row, column, rows, columns }: Cell, xs: Edge[], ys: Edge[]): boolean {
  const closes = (edges: Edge[], start: number, count: number, along: Edge[]) =>
    edges.slice(start, start + count + 1).every((edge, at) => {
      const drawn = along.slice(1).map((to, index) => isDrawn(edge, along[index]!, to));
      if (at > 0 && at < count) return !drawn.includes(true);
      return edge === edges[0] || edge === edges.at(-1) || !drawn.includes(false);
    });
  return (
    closes(xs, column, columns, ys.slice(row, row + rows + 1)) &&
    closes(ys, row, rows, xs.slice(column, column + columns + 1))
  );
}

/** For each edge, how many of the kept slots lie before it. */
function countBefore(edges: Edge[], kept: Set<number>): number[] {
  let count = 0;
  return edges.map((_, at) => (kept.has(at) ? count++ : count));
}

/** Parts a line at those of its gaps that lie on an edge. */
function cutAtEdges(line: Line, edges: Edge[]): Line[] {
  const xOf = (share: number) => line.box[0] + share * widthOf(line.box);
  const isAtEdge = ({ from, to }: Gap) => edges.some(({ at }) => xOf(from) - slack < at && at < xOf(to) + slack);
  return cutAtGaps(line, line.gaps?.filter(isAtEdge) ?? []);
}

/** Some tables rule the columns of their head alone. A cell that spans them for want of rules is parted where its text is. */
function partAtMissingRules(cell: Cell, xs: Edge[]): Cell[] {
  if (cell.columns < 2 || cell.lines.length < 2) return [cell];
  const edges = xs.slice(cell.column + 1, cell.column + cell.columns).map(({ at }) => at);
  const lines = cell.lines.flatMap((line) => cutAtEdges(line, xs.slice(cell.column + 1, cell.column + cell.columns)));
  const byColumn = groupBy(lines, (line) => slotOf(xs, centerOf(line.box)));
  const isCrossed = (edge: number) => lines.some(({ box }) => box[0] < edge - slack && box[2] > edge + slack);
  const holdsFigures = lines.some((line) => isAmount(typeOfCell(line.text)));
  const starts = xs.flatMap((_, at) =>
    at === cell.column || (at > cell.column && at <= cell.column + edges.length && !isCrossed(xs[at]!.at)) ? at : [],
  );
  // The words of a form or a stretched label also stand apart, but in few of the columns and with no figures.
  const isStretched = lines.every(({ text }) => /^\p{sc=Han}$/u.test(text));
  const isRow = holdsFigures ? byColumn.size * 2 > cell.columns : byColumn.size === cell.columns && !isStretched;
  if (!isRow || starts.length * 2 <= cell.columns) return [cell];
  return starts.map((column, at) => {
    const end = starts[at + 1] ?? cell.column + cell.columns;
    const own = [...byColumn].flatMap(([slot, held]) => (column <= slot && slot < end ? held : []));
    return { ...cell, column, columns: end - column, lines: own };
  });
}

const wholeAmount = /^[-(]?[$¥]? ?\d{1,3}(?:,?\d{3})*(?:\.\d+)?[%)]?$/;

const holdsSeveralFigures = (line: Line) =>
  /^[-\d$(]/.test(line.text) &&
  /\S\S/.test(line.text) &&
  !!line.gaps?.length &&
  tidyBand({ lines: [line], box: line.box }).lines.length > 1;

/** Figures side by side, or a figure that stands far from words which are not its label. */
function holdsSeveralCells(band: Band): boolean {
  const { lines } = band.lines.length > 1 ? tidyBand(band) : band;
  if (lines.length < 2 || lines.some(({ text }) => /[:：]$/.test(text))) return false;
  const areApart = lines.slice(1).every(({ box, fontSize }, at) => box[0] - lines[at]!.box[2] > 3 * fontSize);
  return lines.every(isFigure) || (areApart && holdsFigure({ lines: lines.slice(1) }));
}

/** A number that wraps has one decimal point, not one in each line. */
const stacksDecimals = ({ lines }: Cell) => lines.filter(({ text }) => /^-?[\d,]+\.\d+%?$/.test(text)).length > 1;
/** With more of its cells than this holding such figures, a table's rules leave rows out. */
const mostStacked = 0.08;

/** Figures stacked in one cell alone, with nothing beside the lower ones, are that cell's own. */
function leavesRowsOut({ cells }: Draft): boolean {
  const filled = cells.filter(({ lines }) => lines.length > 0);
  const isBesideStack = (cell: Cell) =>
    filled.some((other) => other !== cell && other.row === cell.row && other.lines.length > 1);
  const stacked = filled.filter(stacksDecimals);
  return stacked.length > mostStacked * filled.length && (stacked.length > 1 || stacked.some(isBesideStack));
}

/** Whether the rules leave out lines that the text shows: cells hold whole columns, or runs of rows. */
function isPartlyRuled(cells: Cell[], lineCount: number): boolean {
  const crowded = cells.filter(({ lines }) => {
    if (lines.some(holdsSeveralFigures)) return true;
    if (lines.length > 1 && bandsOf(lines).some(holdsSeveralCells)) return true;
    if (lines.length < 3) return false;
    const split = bandsOf(lines).filter((band) => band.lines.filter((line) => line.text.length > 1).length > 1);
    const isGrid =
      split.length === 2 &&
      split.every((band) => band.lines.length > 2 && band.lines.some(({ text }) => wholeAmount.test(text)));
    return split.length > 2 || isGrid || shareOf(lines, (line) => wholeAmount.test(line.text)) > 0.8;
  });
  return crowded.reduce((sum, cell) => sum + cell.lines.length, 0) > lineCount * 0.3;
}

/** A chart's grid or a page's frame has rules too, but its text does not sit in cells. */
function holdsTable(cells: Cell[], filled: Cell[]): boolean {
  if (new Set(filled.map((cell) => cell.column)).size < 2 && filled.length < 3) return false;
  if (cells.length < 7 && filled.filter((cell) => cell.lines.length > 20).length > 1) return false;
  const isFilled = (cell: Cell) => cell.lines.length > 0;
  const top = cells.filter((cell) => cell.row === 0);
  const side = cells.filter((cell) => cell.column === 0);
  return (
    shareOf(cells, isFilled) > 0.45 ||
    (top.length > 1 && shareOf(top, isFilled) > 0.7) ||
    (side.length > 1 && shareOf(side, isFilled) > 0.7)
  );
}

/** The table that a lattice draws. Where its rules are too few, only its box: the text must show the cells. */
export function ruledTable({ across, down }: Strokes, pageLines: Line[]): Draft | Box | undefined {
  const [xs, ys] = [edgesOf(down, across), edgesOf(across, down)];
  if (xs.length < 3 || ys.length < 2 || xs.length * ys.length > mostCells) return undefined;
  const box: Box = [xs[0]!.at, ys[0]!.at, xs.at(-1)!.at, ys.at(-1)!.at];
  const lines = pageLines.filter((line) => holdsCenter(box, line.box));
  if (lines.length < 2) return undefined;
  const slots = coverSlots(xs, ys);
  const edgesAt = (y: number) => xs.filter(({ strokes }) => strokes.some((stroke) => reaches(stroke, y)));
  const pieces = lines.flatMap((line) => (line.gaps?.length ? cutAtEdges(line, edgesAt(middleOf(line.box))) : line));
  for (const line of pieces) slots[slotOf(ys, middleOf(line.box))]![slotOf(xs, centerOf(line.box))]!.lines.push(line);
  const covering = [...new Set(slots.flat())];
  const all = covering.flatMap((cell) => partAtMissingRules(cell, xs));
  const filled = all.filter((cell) => cell.lines.length > 0);
  if (isPartlyRuled(filled, lines.length)) return box;
  if (!holdsTable(all, filled)) return undefined;
  // The rules of a scan have gaps anyway.
  const isScanned = lines.some(({ confidence }) => confidence !== undefined);
  if (!isScanned && shareOf(covering, (cell) => isClosed(cell, xs, ys)) < leastClosed) return box;

  // An empty column stays, so that the parts of a table on different pages are equally wide.
  const isRoomy = (cell: Cell) => xs[cell.column + 1]!.at - xs[cell.column]!.at > 3 * narrowest;
  const keptColumns = new Set(all.filter((cell) => cell.lines.length > 0 || isRoomy(cell)).map((cell) => cell.column));
  const keptRows = new Set(filled.map((cell) => cell.row));
  const [columnAt, rowAt] = [countBefore(xs, keptColumns), countBefore(ys, keptRows)];
  const cells = all
    .filter((cell) => keptRows.has(cell.row) && keptColumns.has(cell.column))
    .map((cell) => ({
      row: rowAt[cell.row]!,
      column: columnAt[cell.column]!,
      rows: rowAt[cell.row + cell.rows]! - rowAt[cell.row]!,
      columns: columnAt[cell.column + cell.columns]! - columnAt[cell.column]!,
      lines: cell.lines,
      walls: [xs[cell.column]!.at, xs[cell.column + cell.columns]!.at] satisfies Cell["walls"],
    }));
  const spills = (cell: Cell) =>
    cell.lines.some(
      ({ box, fontSize }) =>
        box[0] < xs[cell.column]!.at - fontSize || box[2] > xs[cell.column + cell.columns]!.at + fontSize,
    );
  const spilling = shareOf(filled, spills);
  if (keptColumns.size < 2 || spilling > 0.4) return undefined;
  const rows = [...keptRows].map((row): [number, number] => [ys[row]!.at, ys[row + 1]!.at]);
  const lefts = [...keptColumns].sort((a, b) => a - b).map((column) => xs[column]!.at);
  const widthOfCell = ({ column, columns }: Cell) => (lefts[column + columns] ?? box[2]) - lefts[column]!;
  // A few small boxes with words in some of them are a diagram.
  if (rows.length < 4 && box[2] - box[0] < 250 && (rows.length < 2 || filled.length < all.length * 0.8))
    return undefined;
  const draft = divideRows(
    { box, cells, rows, columns: keptColumns.size, lines, unsure: spilling > 0.05 },
    widthOfCell,
  );
  if (leavesRowsOut(draft)) return box;
  const lost = signsOfLostRules(draft, rows.length);
  return lost.betweenFigures ? box : { ...draft, unsure: draft.unsure || lost.betweenWords };
}
