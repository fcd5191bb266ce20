import { typeOfCell } from "@/lib/tables/cells";
import { groupBy } from "@/lib/lists";
import { boundsOf, centerOf, commonest, holdsCenter, middleOf, overlapX, widthOf } from "../boxes";
import type { Features } from "../fitted/scorer";
import type { Line, PositionedPage } from "../positioned";
import { bandsOf, emOf, gapBetween, quantile, shareOf } from "./bands";
import type { Cell, Draft } from "./draft";
import type { Strokes } from "./strokes";

// Any text that is scattered over a page can be put in a grid. These features say whether it was set in one.

/** In ems: how far the edges of cells that were set flush may differ. */
const flush = 0.2;
/** In ems. Anything further from a candidate says nothing of it. */
const farthest = 4;

const lengthOf = (lines: Line[]) => lines.reduce((sum, { text }) => sum + text.length, 0);

/** How many of a column's cells share a left edge, a right edge or a middle with at least one other. */
function countFlush(column: Cell[], em: number): number {
  const boxes = column.map(({ lines }) => boundsOf(lines));
  const counts = [boxes.map((box) => box[0]), boxes.map((box) => box[2]), boxes.map(centerOf)].map((edges) => {
    const middle = quantile(edges, 0.5);
    return edges.filter((edge) => Math.abs(edge - middle) < flush * em).length;
  });
  return Math.max(...counts) - 1;
}

export function regularityFeatures({ cells, rows, columns, lines, box }: Draft): Features {
  const em = emOf(lines);
  const filled = cells.filter((cell) => cell.lines.length > 0);
  const byColumn = [
    ...groupBy(
      filled.filter((cell) => cell.columns === 1),
      ({ column }) => column,
    ).values(),
  ];
  const bands = bandsOf(lines);
  const gutters = bands.flatMap((band) =>
    band.lines.slice(1).map((line, at) => (line.box[0] - band.lines[at]!.box[2]) / em),
  );
  const alike = byColumn.flatMap((column) => {
    const types = column.slice(1).map(({ lines }) => typeOfCell(lines[0]!.text));
    const usual = commonest(types, (type) => type);
    return types.map((type) => type === usual);
  });
  const crossing = filled.flatMap((cell) => (cell.columns > 1 ? cell.lines : []));
  return {
    rows: Math.min(12, rows.length),
    flush: byColumn.reduce((sum, column) => sum + countFlush(column, em), 0) / Math.max(1, filled.length - columns),
    emptiestColumn: byColumn.length < columns ? 0 : Math.min(...byColumn.map(({ length }) => length)) / rows.length,
    alikeInColumn: shareOf(alike, Boolean),
    crossingText: lengthOf(crossing) / lengthOf(lines),
    paragraphText: lengthOf(crossing.filter((line) => widthOf(line.box) > 0.75 * widthOf(box))) / lengthOf(lines),
    narrowGutter: Math.min(8, quantile(gutters, 0.2)),
    staggered: shareOf([...bands.keys()], (at) => at > 0 && gapBetween(bands[at - 1]!, bands[at]!) < -0.2 * em),
    crowdedCells: shareOf(filled, ({ lines }) => lines.length > 1 && bandsOf(lines).length < lines.length),
    cellLength: Math.min(60, lengthOf(lines) / filled.length),
  };
}

/** How a candidate sits on its page: a table stands clear of the text, and a chart has strokes and turned labels. */
export function settingFeatures({ box, lines, rows }: Draft, page: PositionedPage, strokes: Strokes): Features {
  const em = emOf(lines);
  const outside = page.lines.filter((line) => overlapX(line.box, box) > 0 && !holdsCenter(box, line.box));
  const clearance = (gaps: number[]) => Math.min(farthest, ...gaps.map((gap) => gap / em));
  const above = clearance(outside.flatMap((line) => (middleOf(line.box) < box[1] ? gapBetween(line, { box }) : [])));
  const below = clearance(outside.flatMap((line) => (middleOf(line.box) > box[3] ? gapBetween({ box }, line) : [])));
  const inner = strokes.across.filter(
    ({ at, from, to }) => at > box[1] && at < box[3] + em && from < box[2] && to > box[0],
  );
  const endsWithTable = ({ to }: { to: number }) => Math.abs(to - box[2]) < 1.5 * em;
  const fills = (page.fills ?? []).filter((fill) => holdsCenter(box, fill));
  return {
    leastClearance: Math.min(above, below),
    mostClearance: Math.max(above, below),
    rulesToEdge: Math.min(4, inner.filter(endsWithTable).length),
    otherRules: Math.min(3, inner.filter((rule) => !endsWithTable(rule)).length / rows.length),
    uprights: Math.min(
      3,
      strokes.down.filter(({ at, from, to }) => at > box[0] && at < box[2] && from < box[3] && to > box[1]).length /
        lines.length,
    ),
    shadedToEdge: Math.min(1, fills.filter((fill) => endsWithTable({ to: fill[2] })).length / rows.length),
    drawingsNear: Math.min(30, (page.drawings ?? []).filter((shape) => holdsCenter(box, shape, 2 * em)).length),
    turnedNear: page.lines.some((line) => line.angle && !line.faint && holdsCenter(box, line.box, farthest * em)),
    typeSize: (100 * em) / page.height,
  };
}
