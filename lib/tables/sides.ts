import type { TableShape } from "@/lib/document/model";
import type { Grid } from "@/lib/document/table";
import { isAmount, isBlank, typeOfCell } from "./cells";
import { columnNames } from "./names";
import { mergesBetween } from "./rows";

/**
 * The halves of a table that is two lists side by side, as a balance sheet is, or a long list folded to fit a page.
 * A row's left half then says nothing about its right.
 */
export function sidesOf(grid: Grid, shape: TableShape): { grid: Grid; shape: TableShape }[] | undefined {
  const { headerRows, merges } = shape;
  const half = (grid[0]?.length ?? 0) / 2;
  const lowest = grid[headerRows - 1];
  if (!lowest || half < 2 || !Number.isInteger(half)) return undefined;
  if (!lowest.slice(1, half).every((name, at) => name && name === lowest[half + 1 + at])) return undefined;
  if (merges.some(({ column, columns }) => column < half && column + columns > half)) return undefined;
  const names = columnNames(grid.slice(0, headerRows), mergesBetween(merges, 0, headerRows));
  const typesIn = (column: number) =>
    grid
      .slice(headerRows)
      .map((row) => typeOfCell(row[column]!))
      .filter((type) => !isBlank(type));
  const isStatement = [0, half].every(
    (start) => !typesIn(start).some(isAmount) && typesIn(start + half - 1).some(isAmount),
  );
  if (!isStatement && (!names[0] || names[0] !== names[half])) return undefined;
  return [0, half].map((start) => ({
    grid: grid.map((row) => row.slice(start, start + half)),
    shape: {
      ...shape,
      merges: merges
        .filter(({ column }) => column >= start && column < start + half)
        .map((merge) => ({ ...merge, column: merge.column - start })),
    },
  }));
}
