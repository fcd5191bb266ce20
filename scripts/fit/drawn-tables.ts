import type { Box } from "@/lib/document/model";
import { boundsOf, middleOf } from "@/lib/readers/layout/boxes";
import type { Line, PositionedPage } from "@/lib/readers/layout/positioned";
import { alignedTable } from "@/lib/readers/layout/tables/aligned";
import { bandsOf, emOf, quantile, shareOf } from "@/lib/readers/layout/tables/bands";
import type { Draft } from "@/lib/readers/layout/tables/draft";
import { findTables } from "@/lib/readers/layout/tables/find";
import { ruledTable } from "@/lib/readers/layout/tables/ruled";
import { latticesOf, strokesOf } from "@/lib/readers/layout/tables/strokes";
import { isAmount, typeOfCell } from "@/lib/tables/cells";

// A table whose rules or shading show its rows is a free label: take those away, and the answer is still known.

const fewestRows = { ruled: 3, shaded: 6 };

/** Two figures under one another in a cell show that the rules leave rows out. */
const showsEveryRow = ({ cells }: Draft) =>
  cells.every(({ lines }) => lines.filter(({ text }) => isAmount(typeOfCell(text))).length < 2);

/** The tables of a page that have a rule, or a change of shading, between every two rows. */
export function drawnTables(page: PositionedPage): Draft[] {
  const strokes = strokesOf(page.rules());
  const level = page.lines.filter(({ angle }) => !angle);
  const ruled = latticesOf(strokes)
    .map((lattice) => ruledTable(lattice, level))
    .filter((found): found is Draft => !!found && !Array.isArray(found))
    .filter(
      ({ rows, unsure, cells }) =>
        rows.length >= fewestRows.ruled && !unsure && shareOf(cells, ({ lines }) => lines.length) > 0.6,
    );
  const shaded: Draft[] = [];
  const backdrop = { ...strokes, fills: page.fills ?? [], lines: page.lines };
  findTables(page, {
    judge(_, { lines }) {
      const draft = alignedTable(lines, backdrop, () => -1);
      const isDrawn = draft && draft.rows.length >= Math.max(fewestRows.shaded, bandsOf(lines).length / 2);
      return isDrawn && shaded.push(draft) ? Infinity : -Infinity;
    },
  });
  return [...ruled, ...shaded].filter(showsEveryRow);
}

export interface BareTable {
  /** In the order drawn. */
  lines: Line[];
  rowAt: (y: number) => number;
}

const rowFinder = (tops: number[]) => (y: number) => tops.findLastIndex((top) => top <= y);

export const asSet = ({ lines, rows }: Draft, page: PositionedPage): BareTable => ({
  lines: page.lines.filter((line) => lines.includes(line)),
  rowAt: rowFinder(rows.map(([top]) => top)),
});

/** The table with its rows no further apart than the lines of a cell, as tables without rules often are. */
export function closedUp({ lines, rowAt }: BareTable): BareTable {
  const rowOf = (line: Line) => rowAt(middleOf(line.box));
  const rows = [...new Set(lines.map(rowOf))]
    .sort((a, b) => a - b)
    .map((row) => lines.filter((line) => rowOf(line) === row));
  const gaps = lines.flatMap((line, at) => {
    const next = lines[at + 1];
    return next && rowOf(next) === rowOf(line) && next.box[1] >= line.box[3] && next.box[0] < line.box[2]
      ? next.box[1] - line.box[3]
      : [];
  });
  const gap = gaps.length > 0 ? quantile(gaps, 0.5) : 0.25 * emOf(lines);
  const moved = new Map<Line, Line>();
  let next = 0;
  const tops = rows.map((own) => {
    const [top, [, from, , to]] = [next, boundsOf(own)];
    for (const line of own)
      moved.set(line, { ...line, box: line.box.map((edge, side) => edge + (side % 2) * (top - from)) as Box });
    next += to - from + gap;
    return top;
  });
  return { lines: lines.map((line) => moved.get(line)!), rowAt: rowFinder(tops) };
}

/** The lines as OCR gives them: with no fonts, in no order of drawing, and with their edges a little off. */
export const asRecognised = (lines: Line[]): Line[] =>
  lines.map(({ text, box, fontSize, angle, gaps }, at) => ({
    text,
    fontSize,
    angle,
    gaps,
    box: box.map((edge, side) => edge + 0.08 * fontSize * Math.sin(at * 7 + (side % 2 ? 1 : side * 3))) as Box,
  }));
