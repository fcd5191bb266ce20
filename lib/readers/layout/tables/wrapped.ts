import { groupBy } from "@/lib/lists";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { boundsOf, overlapX } from "../boxes";
import { type DrawnRow, drawnRows } from "../drawn";
import type { Line } from "../positioned";
import { gapBetween, shareOf } from "./bands";
import type { Draft } from "./draft";
import { reaches, type Stroke } from "./strokes";

/** Rows of several cells that follow one another down the page. */
function stacksOf(rows: DrawnRow[]): DrawnRow[][] {
  const stacks: DrawnRow[][] = [[]];
  for (const row of rows) {
    const last = stacks.at(-1)!.at(-1);
    const gap = last ? gapBetween(last, row) / row.piles[0]!.lines[0]!.fontSize : 0;
    if (row.piles.length < 2 || gap < -0.2 || gap > 3) stacks.push([]);
    if (row.piles.length > 1) stacks.at(-1)!.push(row);
  }
  return stacks.filter((stack) => stack.length > 1);
}

/** Two rows may line up by chance, unless each has a rule right across under it. */
function isLongOrRuled(stack: DrawnRow[], across: Stroke[]): boolean {
  const isUnderlined = ({ box, piles }: DrawnRow) =>
    across.some(
      (rule) =>
        Math.abs(rule.at - box[3]) < 1.5 * piles[0]!.lines[0]!.fontSize &&
        rule.at > box[3] - 1 &&
        reaches(rule, box[0]) &&
        reaches(rule, box[2]),
    );
  return stack.length > 2 || stack.every(isUnderlined);
}

/** Absent unless the first row has every column, and each cell keeps to one. */
function draftOf(stack: DrawnRow[]): Draft | undefined {
  const count = stack[0]!.piles.length;
  if (count < 3 || stack.some(({ piles }) => piles.length > count)) return undefined;
  const full = stack.filter(({ piles }) => piles.length === count);
  const columns = full[0]!.piles.map((_, at) => boundsOf(full.map(({ piles }) => piles[at]!)));
  const placed = stack.flatMap(({ piles }, row) =>
    piles.map(({ box, lines }) => ({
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
function mayHideRow({ piles: [first, ...rest] }: DrawnRow): boolean {
  const [, top, , bottom] = boundsOf(rest);
  const [line] = first!.lines;
  return line!.box[3] < top && Math.abs(first!.box[3] - bottom) < 0.3 * line!.fontSize;
}

/** Statements of figures have levels of headers and labels, which only their alignment shows. */
export const isWorded = ({ cells }: Draft): boolean =>
  shareOf(
    cells.flatMap(({ lines }) => lines[0] ?? []),
    ({ text }) => isAmount(typeOfCell(text)) || text.length < 2,
  ) < 0.5;

/** Tables with no rules between their columns, whose cells run over several lines that seldom line up. */
export function wrappedTables(lines: Line[], across: Stroke[]): Draft[] {
  return stacksOf(drawnRows(lines))
    .filter((stack) => isLongOrRuled(stack, across))
    .filter(
      (stack) => !stack.some(mayHideRow) && stack.some(({ piles }) => piles.some(({ lines }) => lines.length > 1)),
    )
    .flatMap((stack) => draftOf(stack) ?? [])
    .filter(isWorded);
}

/** Whether some of these lines are in a table's first row, none is below its second, and a rule runs under that row. */
export function hasHeaderAmong({ cells, rows, box }: Draft, lines: Line[], across: Stroke[]): boolean {
  const holding = cells.filter((cell) => cell.lines.some((line) => lines.includes(line)));
  const isUnderHeader = (rule: Stroke) =>
    rule.at > rows[0]![1] - 1 && rule.at < rows[1]![0] && reaches(rule, box[0]) && reaches(rule, box[2]);
  return holding[0]?.row === 0 && holding.every(({ row }) => row < 2) && across.some(isUnderHeader);
}

const firstRowOf = ({ cells }: Draft) =>
  cells.flatMap(({ row, lines }) => (row === 0 ? lines.map(({ text }) => text) : [])).join(" ");

/** Those that open with the same row as another. Each is a whole table under its own header. */
export const withRepeatedHeaders = (drafts: Draft[]): Draft[] =>
  [...groupBy(drafts, firstRowOf).values()].filter((alike) => alike.length > 1).flat();
