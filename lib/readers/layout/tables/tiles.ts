import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { heightOf, holdsCenter, middleOf, overlapX, overlapY, unite, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { type Band, bandsOf, emOf, shareOf } from "./bands";
import type { Cell, Draft } from "./draft";
import { holdsFigure } from "./slots";
import { reaches, slack, type Stroke } from "./strokes";
import { isWorded } from "./wrapped";

/** More fills than this are a chart or a map. */
const mostFills = 600;
/** In points: the tallest unshaded row between two shaded ones, and the thickest bar that parts rows. */
const tallest = { bareRow: 120, bar: 12 };

/** In points. */
const narrowestStripe = 150;

/** In ems: how near to a table an unshaded row of it starts. */
const rowReach = 1.5;

/** Of its cells. With fewer of several lines, a table shows its rows by its text. */
const leastWrapped = 0.15;

/** Of the cells of a lone row. With fewer of one line, it may be several rows that no rules part. */
const leastUnwrapped = 0.3;

const isNear = (a: number, b: number) => Math.abs(a - b) <= slack;

/** Fills of one height that touch side by side, top to bottom. */
function rowsOfTiles(fills: Box[]): Box[][] {
  const rows: Box[][] = [];
  for (const level of groupBy(fills, ([, top, , bottom]) => `${Math.round(top)} ${Math.round(bottom)}`).values())
    for (const [at, fill] of level.sort((a, b) => a[0] - b[0]).entries())
      if (at > 0 && isNear(level[at - 1]![2], fill[0])) rows.at(-1)!.push(fill);
      else rows.push([fill]);
  return rows.filter((row) => row.length > 1).sort(([a], [b]) => a![1] - b![1]);
}

const sidesOf = ([left, top, right, bottom]: Box): Box[] => [
  [left, top, right, top],
  [left, bottom, right, bottom],
  [left, top, left, bottom],
  [right, top, right, bottom],
];

/** Whether a paragraph runs across the columns between two shaded rows, which are then in different tables. */
function holdsParagraph(cells: Box[], lines: Line[]): boolean {
  const crosses = ({ box }: Line) =>
    cells.filter((cell) => overlapX(cell, box) > slack && overlapY(cell, box) > heightOf(box) / 2).length > 2;
  return lines.filter(crosses).length > 1;
}

/** The rules that shaded cells stand for, in a table whose design has few or none. */
export function rulesOfTiles(fills: Box[], lines: Line[]): Box[] {
  const rows = fills.length > mostFills ? [] : rowsOfTiles(fills);
  return rows.flatMap((row, at) => {
    const [left, , right, bottom] = row.reduce(unite);
    const next = rows[at + 1];
    const isAlike = next?.length === row.length && next.every((tile, column) => isNear(tile[0], row[column]![0]));
    const bare =
      isAlike && next[0]![1] - bottom < tallest.bareRow
        ? row.map((tile): Box => [tile[0], bottom, tile[2], next[0]![1]])
        : [];
    const bars = fills.filter(
      (fill) => heightOf(fill) < tallest.bar && isNear(fill[0], left) && isNear(fill[2], right),
    );
    // Uprights stop at a bar, so it carries them on.
    const underBars = bars.flatMap(([, top, , foot]) => row.map((tile): Box => [tile[0], top, tile[2], foot]));
    return [...row, ...(holdsParagraph(bare, lines) ? [] : bare), ...underBars].flatMap(sidesOf);
  });
}

/** Whether a shaded head has a single row under it, whose cells the page's own uprights part. */
function hasOneWalledRow({ rows, columns, cells }: Draft, uprights: Stroke[]): boolean {
  const row = cells.filter((cell) => cell.row === 1);
  if (rows.length !== 2 || columns < 3 || row.length < columns) return false;
  const middle = (rows[1]![0] + rows[1]![1]) / 2;
  const isWalled = ({ column, walls }: Cell) =>
    column === 0 || uprights.some((upright) => walls && isNear(upright.at, walls[0]) && reaches(upright, middle));
  const stacksFigures = ({ lines }: Cell) => lines.filter((line) => holdsFigure({ lines: [line] })).length > 1;
  return (
    row.every(isWalled) && !row.some(stacksFigures) && shareOf(row, ({ lines }) => lines.length === 1) >= leastUnwrapped
  );
}

/** Whether a cell lists figures that each have a label beside them: a group of rows may share one shade. */
function hidesRows({ cells }: Draft): boolean {
  return cells.some(({ row, column, lines }) => {
    const entries = column > 0 ? bandsOf(lines) : [];
    if (entries.length < 2 || !entries.every((entry) => holdsFigure(entry) && !/^[(（[]/.test(entry.lines[0]!.text)))
      return false;
    const labels = cells.find((cell) => cell.row === row && cell.column === 0)?.lines ?? [];
    return entries.every((entry) => labels.some(({ box }) => isNear(middleOf(box), middleOf(entry.box))));
  });
}

/**
 * Whether tiles show all of a table. Stripes leave its first or last row unshaded, and a statement of figures shades
 * its currency signs and gutters as cells too. Such tables are read from how their text lines up.
 */
export function isWholeTiledTable(draft: Draft, pageBands: Band[], uprights: Stroke[]): boolean {
  const { box, rows, lines, unsure } = draft;
  const isFurtherRow = (band: Band) =>
    (middleOf(band.box) < box[1] || middleOf(band.box) > box[3]) &&
    overlapY(band.box, box) > -rowReach * emOf(lines) &&
    band.lines.filter((line) => overlapX(line.box, box) > 0).length > 1;
  const wraps = shareOf(draft.cells, (cell) => bandsOf(cell.lines).length > 1) > leastWrapped;
  const showsRows = (wraps && rows.length > 2 && isWorded(draft)) || hasOneWalledRow(draft, uprights);
  return showsRows && !unsure && !hidesRows(draft) && !pageBands.some(isFurtherRow);
}

/** The upper and lower edges of shaded rows, which part rows as level rules do. */
export function edgesOfStripes(fills: Box[], lines: Line[]): Box[] {
  if (fills.length > mostFills) return [];
  const tiles = rowsOfTiles(fills);
  const tiled = new Set(tiles.flat());
  return [...tiles.map((row) => row.reduce(unite)), ...fills.filter((fill) => !tiled.has(fill))]
    .filter((stripe) => widthOf(stripe) > narrowestStripe && heightOf(stripe) < 2 * tallest.bareRow)
    .filter((stripe) => lines.filter(({ box }) => holdsCenter(stripe, box)).length > 1)
    .flatMap((stripe) => sidesOf(stripe).slice(0, 2));
}
