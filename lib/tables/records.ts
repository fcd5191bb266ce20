import type { Merge, TableShape } from "@/lib/document/model";
import type { Grid } from "@/lib/document/table";
import { statesUnits } from "./captions";
import { isBlank, isValue, tidyLabel, typeOfCell, type CellType } from "./cells";
import { isForm, pairsOf } from "./forms";
import { columnNames, countLaterHeaderRows, joinLabels, mergesBetween } from "./names";
import { openRow, rankOf, withoutNumber } from "./outline";

export interface Field {
  /** The run of headers above the cell, or its label in a form. May be empty. */
  name: string;
  value: string;
  type: CellType;
}

/** What one body row says. */
export interface TableRecord {
  row: number;
  /** The label of the rows that it stands among, such as 流动资产. */
  group?: string;
  /** In a form, the fields describe whatever the whole table is about. */
  form: boolean;
  fields: Field[];
}

const total = /[合小总]\s*计|^(?:sub)?total\b/i;
export const grandTotal = /^(?:[合总]\s*计|total)$/i;
const fieldOf = (name: string, value: string): Field => ({ name, value, type: typeOfCell(value) });
const isFilled = ({ type }: Field) => !isBlank(type);

/** The grid with each merged cell of the body repeated in the rows that it covers. */
function carryDown(grid: Grid, { merges, headerRows }: TableShape): Grid {
  const cells = [...grid];
  for (const { row, column, rows } of merges.filter((merge) => merge.row >= headerRows))
    for (let at = row + 1; at < Math.min(row + rows, grid.length); at++)
      if (cells[at]![column] === "") cells[at] = cells[at]!.with(column, grid[row]![column] ?? "");
  return cells;
}

/** The rest of a header that a page break cut through. */
const endsHeader = (fields: Field[]) =>
  fields.every(({ name, value, type }) => !isValue(type) && value.length > 1 && name.endsWith(tidyLabel(value)));

const holdsPairs = (grid: Grid) =>
  isForm(grid) || (grid[0]?.length === 2 && grid.every(([label = ""]) => !isValue(typeOfCell(label))));

interface TableReading {
  /** What runs across the whole of the header. */
  titles: string[];
  records: TableRecord[];
  /** The rows that name the columns where the table ends. */
  lastHeader: { row: number; rows: number };
  openRows: string[];
}

/** A table's body rows as named fields. */
export function recordsOf(grid: Grid, shape: TableShape): TableReading {
  const { headerRows, merges } = shape;
  const width = grid[0]?.length ?? 0;
  const cells = carryDown(grid, shape);
  const mergeAt = new Map<number, Merge>(merges.map((merge) => [merge.row * width + merge.column, merge]));
  const isBanner = (row: number) => width > 1 && mergeAt.get(row * width)?.columns === width;
  const namesFrom = (start: number, count: number) =>
    columnNames(grid.slice(start, start + count), mergesBetween(merges, start, start + count));
  let names = namesFrom(0, headerRows);
  let lastHeader = { row: 0, rows: headerRows };
  let form = headerRows === 0 && holdsPairs(grid);
  let group: string | undefined;
  let openRows = shape.openRows ?? [];
  /** The names to go back to after a table that is nested beside a merged label. */
  let outer: string[] | undefined;

  function fieldsOf(row: number): Field[] {
    const values = cells[row]!;
    if (isBanner(row)) return [fieldOf("", values[0]!)];
    // A label and one text across all the other columns is a note, not a value for each of them.
    const isNote =
      width > 2 && mergeAt.get(row * width + 1)?.columns === width - 1 && typeOfCell(values[1]!) === "prose";
    if (form || isNote)
      return pairsOf(isNote ? values.slice(0, 2) : values).map(([label, value]) => fieldOf(tidyLabel(label), value));
    return values.map((value, column) => {
      const columns = column > 0 ? (mergeAt.get(row * width + column)?.columns ?? 1) : 1;
      return fieldOf(columns > 1 ? joinLabels(names.slice(column, column + columns)) : (names[column] ?? ""), value);
    });
  }

  const records: TableRecord[] = [];
  for (let row = headerRows; row < grid.length; row++) {
    if (outer && grid[row]![0]) [names, outer] = [outer, undefined];
    const fields = fieldsOf(row).filter(isFilled);
    const [first] = fields;
    if (!first || !grid[row]!.some(Boolean) || endsHeader(fields)) continue;
    const isNested = grid[row]![0] !== cells[row]![0];
    const hasValues = fields.slice(isNested ? 1 : 0).some(({ type }) => isValue(type));
    const later = hasValues ? 0 : countLaterHeaderRows(grid, merges, row, names, row > headerRows && isBanner(row - 1));
    const isWide = (mergeAt.get(row * width + cells[row]!.findIndex(Boolean))?.columns ?? 1) > 1;
    const isLabel = fields.length === 1 && width > 1 && (first.type === "label" || first.type === "period");
    const rank = form ? -1 : rankOf(grid[row]![0]);
    if (rank >= 0) openRows = openRow(openRows, grid[row]![0]!);
    const above = rank >= 0 ? openRows.slice(0, -1).map(withoutNumber) : [];
    if (later > 0) {
      openRows = [];
      if (isNested) outer ??= names;
      else lastHeader = { row, rows: later };
      [names, form] = [namesFrom(row, later).map((name, column) => name || (outer?.[column] ?? "")), false];
      row += later - 1;
    } else if (isLabel && rank >= 0 && rankOf(grid[row + 1]?.[0]) > rank) {
      group = undefined;
    } else if (isLabel && row < grid.length - 1 && (isWide || (!form && /[:：]$/.test(first.value)))) {
      // "Of which" opens a group whose end the grid does not show.
      if (!/^(?:其中|of which)/i.test(first.value)) group = tidyLabel(first.value);
    } else {
      const closes = !form && total.test(first.value);
      const labels = joinLabels(above.length > 0 ? above : [grandTotal.test(first.value) ? "" : (group ?? "")]);
      if (!(isLabel && closes)) records.push({ row, form, fields, ...(labels && { group: labels }) });
      if (closes) group = undefined;
    }
  }
  const titles = grid
    .slice(0, headerRows)
    .flatMap((texts, row) => (isBanner(row) || statesUnits(texts) ? texts.filter(Boolean) : []));
  return { titles, records, lastHeader, openRows };
}
