import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { boundsOf, overlapX, overlapY, unite } from "../boxes";
import type { Line } from "../positioned";
import { type Band, gapBetween, shareOf } from "./bands";
import type { Draft } from "./draft";

/** Each cell is the lines that were drawn one under another. */
interface Row extends Pick<Band, "box"> {
  cells: Band[];
}

const isUnder = (above: Line, line: Line) =>
  overlapX(above.box, line.box) > 0 &&
  gapBetween(above, line) > -0.5 * line.fontSize &&
  gapBetween(above, line) < line.fontSize;

function cellsAsDrawn(lines: Line[]): Band[] {
  const cells: Band[] = [];
  for (const line of lines) {
    const cell = cells.at(-1);
    if (cell && isUnder(cell.lines.at(-1)!, line)) {
      cell.lines.push(line);
      cell.box = unite(cell.box, line.box);
    } else cells.push({ lines: [line], box: line.box });
  }
  return cells;
}

function rowsAsDrawn(cells: Band[]): Row[] {
  const rows: Row[] = [];
  for (const cell of cells) {
    const row = rows.at(-1);
    if (row && cell.box[0] > row.box[2] && overlapY(row.box, cell.box) > 0) {
      row.cells.push(cell);
      row.box = unite(row.box, cell.box);
    } else rows.push({ cells: [cell], box: cell.box });
  }
  return rows;
}

/** Rows of several cells that follow one another down the page. */
function stacksOf(rows: Row[]): Row[][] {
  const stacks: Row[][] = [[]];
  for (const row of rows) {
    const last = stacks.at(-1)!.at(-1);
    const gap = last ? gapBetween(last, row) / row.cells[0]!.lines[0]!.fontSize : 0;
    if (row.cells.length < 2 || gap < -0.2 || gap > 3) stacks.push([]);
    if (row.cells.length > 1) stacks.at(-1)!.push(row);
  }
  return stacks.filter((stack) => stack.length > 2);
}

/** Absent unless the first row has every column, and each cell keeps to one. */
function draftOf(stack: Row[]): Draft | undefined {
  const count = stack[0]!.cells.length;
  if (count < 3 || stack.some(({ cells }) => cells.length > count)) return undefined;
  const full = stack.filter(({ cells }) => cells.length === count);
  const columns = full[0]!.cells.map((_, at) => boundsOf(full.map(({ cells }) => cells[at]!)));
  const placed = stack.flatMap(({ cells }, row) =>
    cells.map(({ box, lines }) => ({
      row,
      under: columns.flatMap((column, at) => (overlapX(column, box) > 0 ? at : [])),
      lines,
    })),
  );
  const places = new Set(placed.map(({ row, under }) => `${row} ${under[0]}`));
  if (places.size < placed.length || placed.some(({ under }) => under.length !== 1)) return undefined;
  return {
    box: boundsOf(stack),
    cells: placed.map(({ row, under, lines }) => ({ row, column: under[0]!, rows: 1, columns: 1, lines })),
    rows: stack.map(({ box }) => [box[1], box[3]]),
    columns: count,
    lines: placed.flatMap(({ lines }) => lines),
    unsure: false,
  };
}

/** A first cell that starts above the rest of its row and ends with it may be two: a row with nothing else, and the next. */
function mayHideRow({ cells: [first, ...rest] }: Row): boolean {
  const [, top, , bottom] = boundsOf(rest);
  const [line] = first!.lines;
  return line!.box[3] < top && Math.abs(first!.box[3] - bottom) < 0.3 * line!.fontSize;
}

/** Statements of figures have levels of headers and labels, which only their alignment shows. */
const isWorded = ({ cells }: Draft) => shareOf(cells, ({ lines }) => isAmount(typeOfCell(lines[0]!.text))) < 0.5;

/**
 * Tables with no rules between their columns, whose cells run over several lines. Those lines seldom line up from cell
 * to cell, but a file draws all of one cell before the next.
 */
export function wrappedTables(painted: Line[]): Draft[] {
  return stacksOf(rowsAsDrawn(cellsAsDrawn(painted)))
    .filter(
      (stack) => !stack.some(mayHideRow) && stack.some(({ cells }) => cells.some(({ lines }) => lines.length > 1)),
    )
    .flatMap((stack) => draftOf(stack) ?? [])
    .filter(isWorded);
}
