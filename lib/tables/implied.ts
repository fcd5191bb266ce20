import type { TableShape } from "@/lib/document/model";
import type { Grid } from "@/lib/document/table";
import { typeOfCell } from "./cells";
import { grandTotal } from "./totals";

const ditto = /^(?:同上|〃|ditto|same as above)$/i;

/** Whether the first column names each group once, beside its first member, as a pivot table does. */
function namesGroupsOnce(body: Grid): boolean {
  const rows = body.filter(([group = ""]) => !grandTotal.test(group));
  const groups = rows.map(([group]) => group!).filter(Boolean);
  return (
    !!rows[0]?.[0] &&
    groups.length > 1 &&
    groups.length <= rows.length * 0.6 &&
    new Set(groups).size === groups.length &&
    groups.every((group) => typeOfCell(group) === "label" || typeOfCell(group) === "period") &&
    rows.every(([, member = "", ...rest]) => /^(?:label|period)$/.test(typeOfCell(member)) && rest.some(Boolean))
  );
}

/** The grid with what its body leaves to be understood: merged cells, ditto marks and the names of groups. */
export function withImpliedCells(grid: Grid, { merges, headerRows }: TableShape): Grid {
  const cells = [...grid];
  const bodyMerges = merges.filter((merge) => merge.row >= headerRows);
  const isGrouped =
    headerRows > 0 &&
    !bodyMerges.some(({ rows }) => rows > 1) &&
    grid.some((row, at) => at > headerRows && !row[0]) &&
    namesGroupsOnce(grid.slice(headerRows));
  for (const { row, column, rows } of bodyMerges)
    for (let at = row + 1; at < Math.min(row + rows, grid.length); at++)
      if (cells[at]![column] === "") cells[at] = cells[at]!.with(column, grid[row]![column] ?? "");
  const repeats = (cell: string, column: number) => (cell ? ditto.test(cell) : isGrouped && column === 0);
  for (let at = headerRows + 1; at < cells.length; at++)
    if (cells[at]!.some(repeats))
      cells[at] = cells[at]!.map((cell, column) => (repeats(cell, column) && cells[at - 1]![column]) || cell);
  return cells;
}
