import type { Box } from "@/lib/document/model";
import { boundsOf, holdsCenter, middleOf, overlapX, widthOf } from "../boxes";
import { countAbreast } from "../drawn";
import type { Line } from "../positioned";
import { type Band, bandsOf, emOf, shareOf } from "./bands";
import { columnsOf, tidyBand, withDollarsMended } from "./columns";
import type { Cell, Draft } from "./draft";
import {
  settleFloatingLabels,
  settleOffsetFigures,
  spanCentredLabels,
  spanGroupTitles,
  spanRuledGroups,
} from "./group-labels";
import { cutAtGutters, withoutLeaders } from "./gutters";
import { headCells, measureHead } from "./head";
import { fittedRowJudge, gatherRows, type RowJudge } from "./row-breaks";
import { hasAmounts, linesIn, slotBand, type SlottedRow } from "./slots";
import type { Stroke, Strokes } from "./strokes";

/** What a page has besides the lines of a table. */
export interface Backdrop extends Strokes {
  fills: Box[];
  /** All its lines, in the order drawn. */
  lines: Line[];
}

/** The share of a table's width that a rule covers when it ends the head, and when it parts two rows. */
const ruleCover = { head: 0.85, rows: 0.4 };
/** With more of its cells than this run together or across columns, a table's columns are in doubt. */
const mostUntidyCells = 0.04;
/** With fewer of its lines than this drawn beside their neighbours, a table is not drawn a row at a time. */
const leastAbreast = 0.3;

/** For each band, the share of the table's width that rules cover between it and the band above. */
const coverAbove = (bands: SlottedRow[], rules: Stroke[], box: Box) =>
  bands.map((band, at) =>
    rules
      .filter((rule) => at > 0 && rule.at > middleOf(bands[at - 1]!.box) && rule.at < middleOf(band.box))
      .filter((rule, _, [first]) => rule.at === first!.at)
      .reduce((sum, { from, to }) => sum + overlapX(box, [from, 0, to, 0]) / widthOf(box), 0),
  );

/** Pieces that were cut from a line take its place in the order. */
function drawnOrderOf(lines: Line[], drawn: Line[]) {
  const own = new Set(lines);
  const ordered = drawn.filter((line) => own.has(line));
  if (countAbreast(ordered).size < leastAbreast * lines.length) return undefined;
  const places = new Map(ordered.map((line, at) => [line, at]));
  return (piece: Line) => places.get(piece) ?? ordered.findIndex(({ box }) => holdsCenter(box, piece.box));
}

/** A region's bands, with a line for each cell. */
export const tidyRows = (lines: Line[]): Band[] =>
  cutAtGutters(
    settleOffsetFigures(settleFloatingLabels(bandsOf(withDollarsMended(lines).flatMap(withoutLeaders)))),
  ).map(tidyBand);

/** A table's cells from how its text lines up, helped by whatever level rules and shading it has. */
export function alignedTable(lines: Line[], backdrop: Backdrop, judge: RowJudge = fittedRowJudge): Draft | undefined {
  const tidied = tidyRows(lines);
  const columns = columnsOf(tidied);
  if (columns.length < 2 || tidied.length < 2) return undefined;
  const [box, em] = [boundsOf(lines), emOf(lines)];
  const rules = backdrop.across.filter(
    ({ at, from, to }) => at > box[1] && at < box[3] && from < box[2] && to > box[0],
  );
  const naming = tidied.slice(0, 3).findIndex(({ lines }) => lines.length >= Math.max(2, columns.length - 1));
  const bands = tidied.map((band, at) => slotBand(band, columns, at <= naming && band.lines.length > 1));
  spanGroupTitles(bands, columns, em);
  const covers = coverAbove(bands, rules, box);
  const shaded = bands.map(({ slots }) => backdrop.fills.some((fill) => holdsCenter(fill, slots[0]!.lines[0]!.box)));
  // A shaded band that names every column is ruled off by its shading.
  const endsShadedHead = (at: number) =>
    at > 0 && shaded.indexOf(false) === at && bands[at - 1]!.slots.length === columns.length;
  const ruled = covers.flatMap((cover, at) =>
    cover > ruleCover.head || (endsShadedHead(at) && !hasAmounts(bands[at - 1]!)) ? at : [],
  );
  const head = measureHead(bands, ruled, columns.length);

  const orderOf = drawnOrderOf(lines, backdrop.lines);
  const down = backdrop.down.filter(({ at }) => at > box[0] - 2 * em && at < box[2] + 2 * em);
  const header = headCells(bands.slice(0, head.count), { columns, across: rules, down, orderOf });
  const headerRows = Math.max(0, ...header.map(({ row }) => row + 1));
  const parted = bands.map(
    (_, at) => at > head.count && (covers[at]! > ruleCover.rows || shaded[at] !== shaded[at - 1]),
  );
  const { rows, guesses } = gatherRows(bands.slice(head.count), {
    columns,
    em,
    orderOf,
    parted: parted.slice(head.count),
    judge,
  });
  const levels = Array.from({ length: headerRows }, (_, level) => {
    const starting = header.filter(({ row }) => row === level);
    const ending = starting.filter((cell) => cell.rows === 1);
    return boundsOf((ending.length > 0 ? ending : starting).flatMap((cell) => cell.lines));
  });
  const spans = [...levels, ...rows.map((row) => row.box)].map(([, top, , bottom]): [number, number] => [top, bottom]);
  const body = rows.flatMap(({ slots }, at) => slots.map((slot): Cell => ({ ...slot, row: headerRows + at, rows: 1 })));
  const isUntidy = (cell: Cell) =>
    (cell.columns > 1 && rows[cell.row - headerRows]!.slots.length > 1) ||
    bandsOf(cell.lines).length < cell.lines.length;
  const unsure = guesses > 0 || shareOf(body, isUntidy) > mostUntidyCells;
  spanCentredLabels(body, spans, headerRows, em, orderOf);
  // One band over a rule may also be a title, or the first of rows that all have rules.
  const hasTopRule = backdrop.across.some(
    ({ at, from, to }) =>
      at < middleOf(bands[0]!.box) &&
      at > box[1] - 2 * em &&
      overlapX(box, [from, 0, to, 0]) > ruleCover.head * widthOf(box),
  );
  // Doses, ranks and ranges head columns too. Money does not: that is a balance brought forward.
  const isThreeLine =
    hasTopRule && rows.length > 1 && !linesIn(bands[0]!).some(({ text }) => /[$¥€£]|\d,\d{3}/.test(text));
  const isWorded = bands[0]!.slots.length > 2 && !hasAmounts(bands[0]!);
  const namesColumns =
    bands[0]!.slots.length > 1 && shareOf(parted, Boolean) < (isWorded ? 0.5 : isThreeLine ? 0.2 : 0);
  const ruledTops = new Set(
    bands.flatMap(({ box }, at) => (at >= head.count && covers[at]! > ruleCover.head ? box[1] : [])),
  );
  const groupStarts = rows.flatMap(({ box }, at) => (at === 0 || ruledTops.has(box[1]) ? headerRows + at : []));
  return {
    box,
    cells: [...header, ...(groupStarts.length > 1 ? spanRuledGroups(body, spans, groupStarts, em) : body)],
    rows: spans,
    columns: columns.length,
    lines,
    unsure,
    ...(head.isRuled && (head.count > 1 || namesColumns) && { headerRows }),
  };
}
