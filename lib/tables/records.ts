import type { Merge, TableShape } from "@/lib/document/model";
import type { Grid } from "@/lib/document/table";
import { statesUnits } from "./captions";
import { isAmount, isBlank, isValue, tidyLabel, typeOfCell, type CellType } from "./cells";
import { headsList, isForm, pairsOf, splitLabelled } from "./forms";
import { withImpliedCells } from "./implied";
import { columnNames, countLaterHeaderRows, joinLabels, mergesBetween } from "./names";
import { openRow, rankOf, withoutNumber } from "./outline";
import { sidesOf } from "./sides";
import { grandTotal, summedIn, sumsGroups, total } from "./totals";

export { grandTotal };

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

const fieldOf = (name: string, value: string): Field => ({ name, value, type: typeOfCell(value) });
const isFilled = ({ type }: Field) => !isBlank(type);

/** Statutory forms number their columns in a row under the header. */
const numbersColumns = (fields: Field[]) =>
  /^栏\s*[次号]$/.test(fields[0]!.value) ||
  (fields.length > 2 &&
    fields.every(({ value }, at) => new RegExp(`^[(（]${at + 1}[)）]`).test(value) && value.length < 5));

/** In a block of signatures each cell brings its own label, which goes under the party's name. */
function withOwnLabels(fields: Field[]): Field[] {
  const pairs = fields.map(({ value, type }) => (type === "prose" ? undefined : splitLabelled(value)));
  if (fields.length < 2 || !pairs.every((pair) => pair !== undefined)) return fields;
  return pairs.map(([label, value], at) => fieldOf(joinLabels([fields[at]!.name, label]), value));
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

function readRows(grid: Grid, shape: TableShape): TableReading {
  const { headerRows, merges } = shape;
  const width = grid[0]?.length ?? 0;
  const cells = withImpliedCells(grid, shape);
  const mergeAt = new Map<number, Merge>(merges.map((merge) => [merge.row * width + merge.column, merge]));
  const isBanner = (row: number) => width > 1 && mergeAt.get(row * width)?.columns === width;
  const namesFrom = (start: number, count: number) =>
    columnNames(grid.slice(start, start + count), mergesBetween(merges, start, start + count));
  let names = namesFrom(0, headerRows);
  let lastHeader = { row: 0, rows: headerRows };
  const opensAsForm = headerRows === 0 && holdsPairs(grid);
  const summed = summedIn(grid);
  let form = opensAsForm;
  let group: string | undefined;
  let openRows = shape.openRows ?? [];
  /** The names to go back to after a table that is nested beside a merged label. */
  let outer: string[] | undefined;

  /** 2000 is a year, unless the figures around it are none. */
  const isAmongAmounts = (row: number, column: number) =>
    /^\d+$/.test(cells[row]![column]!) &&
    grid.slice(Math.max(headerRows, row - 2), row + 3).some((other) => typeOfCell(other[column]!) === "number");

  function fieldsOf(row: number): Field[] {
    const values = cells[row]!;
    if (isBanner(row)) return [fieldOf("", values[0]!)];
    // A label and one text across all the other columns is a note, not a value for each of them.
    const isNote =
      width > 2 &&
      mergeAt.get(row * width + 1)?.columns === width - 1 &&
      (opensAsForm || typeOfCell(values[1]!) === "prose");
    if (form || isNote)
      return pairsOf(isNote ? values.slice(0, 2) : values).map(([label, value]) => fieldOf(tidyLabel(label), value));
    const fields = values.map((value, column) => {
      const columns = column > 0 ? (mergeAt.get(row * width + column)?.columns ?? 1) : 1;
      const field = fieldOf(
        columns > 1 ? joinLabels(names.slice(column, column + columns)) : (names[column] ?? ""),
        value,
      );
      return field.type === "period" && isAmongAmounts(row, column) ? { ...field, type: "number" as const } : field;
    });
    // Words that open a row in a column of figures, as a total's do, are no value of that column.
    const first = values.findIndex(Boolean);
    const isUnderFigures = row > headerRows && isAmount(typeOfCell(grid[headerRows]![first] ?? ""));
    const opensFigures = fields.slice(first + 1).every(({ type }) => isAmount(type) || isBlank(type));
    if (isUnderFigures && opensFigures && fields[first]!.type === "label") fields[first]!.name = "";
    return withOwnLabels(fields.filter(isFilled));
  }

  /** A line of a printed list that has its number and nothing else. */
  const isUnused = (row: number, fields: Field[]) =>
    width > 2 &&
    fields.length === 1 &&
    /^\d+$/.test(grid[row]![0]!) &&
    +grid[row]![0]! === Number(grid[row - 1]?.[0]) + 1;
  const isTitle = (row: number) =>
    row >= headerRows && (isBanner(row) || (!!grid[row]![0] && !grid[row]!.slice(1).some(Boolean)));
  /** The label that a form sets beside one of its lists, merged down the list's rows. */
  const listLabelAt = (row: number) =>
    opensAsForm && (mergeAt.get(row * width)?.rows ?? 1) > 1 ? grid[row]![0] : undefined;
  let listEnd = -1;

  const records: TableRecord[] = [];
  for (let row = headerRows; row < grid.length; row++) {
    if (outer && grid[row]![0]) [names, outer] = [outer, undefined];
    if (row === listEnd) [form, group] = [true, undefined];
    if (form && headsList(grid[row]!.slice(listLabelAt(row) ? 1 : 0), grid[row + 1]?.slice(listLabelAt(row) ? 1 : 0))) {
      [names, form, lastHeader] = [namesFrom(row, 1), false, { row, rows: 1 }];
      if (listLabelAt(row)) [group, listEnd] = [tidyLabel(grid[row]![0]!), row + mergeAt.get(row * width)!.rows];
      continue;
    }
    const fields = fieldsOf(row)
      .filter(isFilled)
      .slice(row < listEnd ? 1 : 0);
    const [first] = fields;
    if (!first || !grid[row]!.some(Boolean) || endsHeader(fields) || isUnused(row, fields)) continue;
    if (row === headerRows && headerRows > 0 && numbersColumns(fields)) continue;
    const isNested = grid[row]![0] !== cells[row]![0];
    const hasValues = fields.slice(isNested ? 1 : 0).some(({ type }) => isValue(type));
    const later = hasValues ? 0 : countLaterHeaderRows(grid, merges, row, names, isTitle(row - 1));
    const isWide = (mergeAt.get(row * width + cells[row]!.findIndex(Boolean))?.columns ?? 1) > 1;
    const isLabel = fields.length === 1 && width > 1 && (first.type === "label" || first.type === "period");
    const rank = form ? -1 : rankOf(grid[row]![0]);
    if (rank >= 0) openRows = openRow(openRows, grid[row]![0]!);
    const above = rank >= 0 ? openRows.slice(0, -1).map(withoutNumber) : [];
    if (later > 0) {
      openRows = [];
      if (isTitle(row - 1) && records.at(-1)?.row === row - 1 && records.at(-1)!.fields[0]!.type === "label")
        group = tidyLabel(records.pop()!.fields[0]!.value);
      if (isNested) outer ??= names;
      else lastHeader = { row, rows: later };
      [names, form] = [namesFrom(row, later).map((name, column) => name || (outer?.[column] ?? "")), false];
      row += later - 1;
    } else if (isLabel && rank >= 0 && rankOf(grid[row + 1]?.[0]) > rank) {
      group = undefined;
    } else if (
      isLabel &&
      row < grid.length - 1 &&
      (isWide || (!form && (/[:：]$/.test(first.value) || summed.has(first.value.toLowerCase()))))
    ) {
      // "Of which" opens a group whose end the grid does not show.
      if (!/^(?:其中|of which)/i.test(first.value)) group = tidyLabel(first.value);
    } else {
      const closes = !form && total.test(first.value);
      const labels = joinLabels(above.length > 0 ? above : [sumsGroups.test(first.value) ? "" : (group ?? "")]);
      if (!(isLabel && closes)) records.push({ row, form, fields, ...(labels && { group: labels }) });
      if (closes) group = undefined;
    }
  }
  const titles = grid
    .slice(0, headerRows)
    .flatMap((texts, row) => (isBanner(row) || statesUnits(texts) ? texts.filter(Boolean) : []));
  return { titles, records, lastHeader, openRows };
}

/** A table's body rows as named fields. */
export function recordsOf(grid: Grid, shape: TableShape): TableReading {
  const [left, right] = sidesOf(grid, shape)?.map((side) => readRows(side.grid, side.shape)) ?? [];
  if (!left || !right) return readRows(grid, shape);
  const records = [left, right].flatMap(({ titles, records }) =>
    records
      .filter(({ fields }) => fields.length > 1)
      .map((record) => ({ ...record, group: joinLabels([...titles, record.group ?? ""]) || undefined })),
  );
  return { ...left, titles: [], openRows: [], records: records.sort((a, b) => a.row - b.row) };
}
