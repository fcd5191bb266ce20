import type { TableShape } from "@/lib/document/model";
import type { Grid } from "@/lib/document/table";
import { statesUnits } from "./captions";
import { isBlank, isValue, tidyLabel, typeOfCell } from "./cells";
import { type Field, fieldOf, fillTable, namedFields, pairedFields } from "./fields";
import { countFields, headsList, isForm } from "./forms";
import { opensWithOwnHeader } from "./headers";
import { columnNames, countLaterHeaderRows, joinLabels } from "./names";
import { openRow, rankOf, withoutNumber } from "./outline";
import { mergesBetween } from "./rows";
import { summedIn, sumsGroups, total } from "./totals";

/** What one body row says. */
export interface TableRecord {
  row: number;
  /** The label of the rows that it stands among, such as 流动资产. */
  group?: string;
  /** In a form, the fields describe whatever the whole table is about. */
  form: boolean;
  fields: Field[];
}

/** A row that gives the change in the row above it. */
const change = /^[(（]?(?:[+±/%-]{3,}|[同环]比.{0,7}|yoy.{0,10})[)）]?$/i;
const partNumber = /^[一二三四五六七八九十]+$/;

/** Statutory forms number their columns in a row under the header. */
const numbersColumns = (fields: Field[]) =>
  /^栏\s*[次号]$/.test(fields[0]!.value) ||
  (fields.length > 2 && fields.every(({ value }, at) => value.normalize("NFKC") === `(${at + 1})`));

/** The rest of a header that a page break cut through. */
const endsHeader = (fields: Field[]) =>
  fields.every(({ name, value, type }) => !isValue(type) && value.length > 1 && name.endsWith(tidyLabel(value)));

const holdsPairs = (grid: Grid) =>
  isForm(grid) || (grid[0]?.length === 2 && grid.every(([label = ""]) => !isValue(typeOfCell(label))));

/** Whether one count runs through both rows, as 第2节 and 第3节 or 10:00 and 10:30 do. */
function countsOn(above: string[], below: string[]): boolean {
  const shapeOf = (cell = "") => cell.replace(/[\d一二三四五六七八九十]+/g, "1");
  return above
    .slice(0, 2)
    .some(
      (cell, at) => !isValue(typeOfCell(cell)) && shapeOf(cell).includes("1") && shapeOf(cell) === shapeOf(below[at]),
    );
}

export interface TableReading {
  /** What runs across the whole of the header. */
  titles: string[];
  records: TableRecord[];
  /** The rows that name the columns where the table ends. */
  lastHeader: { row: number; rows: number };
  openRows: string[];
}

/** Walks down one table, keeping track of the header, the group and the numbered rows that each row stands under. */
export function readBody(grid: Grid, shape: TableShape): TableReading {
  const { headerRows, merges } = shape;
  const table = fillTable(grid, shape);
  const { cells, width, mergeAt } = table;
  const isBanner = (row: number) => width > 1 && mergeAt(row, 0)?.columns === width;
  const namesFrom = (start: number, count: number) =>
    columnNames(grid.slice(start, start + count), mergesBetween(merges, start, start + count));
  let names = namesFrom(0, headerRows);
  let lastHeader = { row: 0, rows: headerRows };
  const opensAsForm = headerRows === 0 && holdsPairs(grid);
  let summed: Set<string> | undefined;
  let form = opensAsForm;
  let group: string | undefined;
  let openRows = shape.openRows ?? [];
  /** The names to go back to after a table that is nested beside a merged label. */
  let outer: string[] | undefined;

  function fieldsOf(row: number): Field[] {
    const values = cells[row]!;
    if (isBanner(row)) return [fieldOf("", values[0]!)].filter(({ type }) => !isBlank(type));
    // A label and one text across all the other columns is a note, not a value for each of them.
    const isNote =
      width > 2 && mergeAt(row, 1)?.columns === width - 1 && (opensAsForm || typeOfCell(values[1]!) === "prose");
    // So is a summary, whose label and figure each span columns that are about something else.
    const span = mergeAt(row, 0)?.columns ?? 1;
    const isSummary = span > 1 && mergeAt(row, span)?.columns === width - span && names[span] !== names.at(-1);
    if (form || isNote || isSummary) return pairedFields(isNote ? values.slice(0, 2) : values);
    return namedFields(table, row, names, lastHeader.row + lastHeader.rows);
  }

  /** Labels and their values, with words where the list above has figures: a form's next fields, or signatures. */
  const endsList = (row: number) =>
    (opensAsForm || row >= grid.length - 2) &&
    countFields(grid[row]!) > (opensAsForm ? 0 : 1) &&
    opensWithOwnHeader(grid.slice(Math.max(lastHeader.row + lastHeader.rows, row - 5), row), [grid[row]!]);

  /** A line of a printed list that has its number and nothing else. */
  const isUnused = (row: number, fields: Field[]) =>
    width > 2 &&
    fields.length === 1 &&
    /^\d+$/.test(grid[row]![0]!) &&
    +grid[row]![0]! === Number(grid[row - 1]?.[0]) + 1;
  /** `一 | 土建工程`, over lines that count from 1 again. */
  const headsPart = (row: number, fields: Field[]) =>
    width > 3 &&
    fields.length === 2 &&
    fields[1]!.type === "label" &&
    partNumber.test(grid[row]![0]!) &&
    /^\d/.test(grid[row + 1]?.[0] ?? "");
  const isTitle = (row: number) =>
    row >= headerRows && (isBanner(row) || (!!grid[row]![0] && !grid[row]!.slice(1).some(Boolean)));
  /** Where a list ends that a form holds beside a label merged down its rows. */
  let listEnd = -1;

  const titles = grid
    .slice(0, headerRows)
    .flatMap((texts, row) => (isBanner(row) || statesUnits(texts) ? texts.filter(Boolean) : []));
  const records: TableRecord[] = [];
  for (let row = headerRows; row < grid.length; row++) {
    if (outer && grid[row]![0]) [names, outer] = [outer, undefined];
    if (row === listEnd) [form, group] = [true, undefined];
    form ||= endsList(row);
    // Where the header comes again under another title, the first title was only that of the rows so far.
    const repeatsHeader =
      records.length > 0 && isBanner(row - 1) && !!names.at(-1) && grid[row]!.at(-1) === names.at(-1);
    if (repeatsHeader && isBanner(headerRows - 2) && titles.at(-1) === grid[headerRows - 2]![0]) {
      const title = titles.pop()!;
      for (const record of records) record.group = joinLabels([title, record.group ?? ""]);
    }
    const labelRows = mergeAt(row, 0)?.rows ?? 1;
    const from = labelRows > 1 ? 1 : 0;
    if (form && headsList(grid[row]!.slice(from), grid[row + 1]?.slice(from))) {
      [names, form, lastHeader] = [namesFrom(row, 1), false, { row, rows: 1 }];
      if (labelRows > 1) [group, listEnd] = [tidyLabel(grid[row]![0]!), row + labelRows];
      continue;
    }
    const fields = fieldsOf(row).slice(row < listEnd ? 1 : 0);
    const [first] = fields;
    if (!first || !grid[row]!.some(Boolean) || endsHeader(fields) || isUnused(row, fields)) continue;
    if (row === headerRows && headerRows > 0 && numbersColumns(fields)) continue;
    const isNested = grid[row]![0] !== cells[row]![0];
    const hasValues = fields.slice(isNested ? 1 : 0).some(({ type }) => isValue(type));
    const later = hasValues ? 0 : countLaterHeaderRows(grid, merges, row, names, isTitle(row - 1));
    const isWide = (mergeAt(row, cells[row]!.findIndex(Boolean))?.columns ?? 1) > 1;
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
    } else if (headsPart(row, fields)) {
      group = fields[1]!.value;
    } else if (isLabel && rank >= 0 && rankOf(grid[row + 1]?.[0]) > rank) {
      group = undefined;
    } else if (
      isLabel &&
      row < grid.length - 1 &&
      // A break in a timetable heads nothing.
      !(isWide && !group && records.length > 0 && countsOn(grid[row - 1]!, grid[row + 1]!)) &&
      (isWide || (!form && (/[:：]$/.test(first.value) || (summed ??= summedIn(grid)).has(first.value.toLowerCase()))))
    ) {
      // "Of which" opens a group whose end the grid does not show.
      if (!/^(?:其中|of which)/i.test(first.value)) group = tidyLabel(first.value);
    } else {
      if (partNumber.test(grid[row]![0]!)) group = undefined;
      const closes = !form && total.test(first.value);
      if (change.test(first.value) && !change.test(grid[row - 1]?.[0] ?? "") && row > headerRows && !isNested)
        above.push(...(above.length > 0 ? [] : [group ?? ""]), grid[row - 1]![0]!);
      const labels = joinLabels(above.length > 0 ? above : [sumsGroups.test(first.value) ? "" : (group ?? "")]);
      if (!(isLabel && closes)) records.push({ row, form, fields, ...(labels && { group: labels }) });
      if (closes) group = undefined;
    }
  }
  return { titles, records, lastHeader, openRows };
}
