import { liveGridOf } from "@/lib/document/live-text";
import type { Block, Span } from "@/lib/document/model";
import { rowSpansOf } from "@/lib/document/table";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import type { Field } from "@/lib/tables/fields";
import { splitLabelled } from "@/lib/tables/forms";
import { recordsOf } from "@/lib/tables/records";
import { grandTotal } from "@/lib/tables/totals";
import { type Cell, type Cells, type Column, emptyCell, type Statement } from "../grid";
import { hasValue, settleCell, tally } from "./cells";
import type { OpenDocument } from "./document";
import { isIncomeLine, isNetResult, isRevenue, labelMatcher, plainLabel } from "./label-match";
import { fold, type Stretch, textOf } from "./locate";
import { currentPeriod, isPassedOver, monthsIn, periodIn, quarterIn } from "./periods";
import { isNumeric, statementAt } from "./values";

interface PlacedField extends Field {
  line: Stretch;
  span: Span;
}

/** A table's row, or the `label: value` pairs of a line. */
interface Entry {
  block: Block;
  form: boolean;
  group?: string;
  fields: PlacedField[];
}

/** A value under a label that names the column. */
interface Hit {
  statement: Statement;
  /** Only the hits of the highest rank count. */
  rank: number;
  period?: number;
  /** The period's length, where its header gives one. */
  months?: number;
  block: Block;
  isTotal: boolean;
  inStatement: boolean;
}

const mostCounted = 200;
/** In rows. A longer table is a ledger. */
const longestStatement = 150;

const shortestIndex = 5;

/** Whether each row ends in a page's number, as in a list of the notes to the accounts. Those are nobody's values. */
function isIndex({ text }: Block): boolean {
  const ends = text.split("\n").map((row) => row.slice(row.lastIndexOf("\t") + 1));
  const pages = /^(?:pages?|页码?)$/i.test(ends[0]!) ? ends.slice(1) : ends;
  const follows = (page: string, at: number) => /^\d{1,3}$/.test(page) && Number(page) >= Number(pages[at - 1] ?? 1);
  return pages.length >= shortestIndex && pages.every(follows) && pages[0] !== pages.at(-1);
}

function tableEntries(block: Block): Entry[] {
  if (isIndex(block)) return [];
  const rows = rowSpansOf(block);
  return recordsOf(liveGridOf(block), block.table!).records.map(({ row, form, group, fields }) => {
    let from = rows[row]!.start;
    const placed = fields.flatMap((field) => {
      const own = block.text.indexOf(field.value, from);
      const isInRow = own >= 0 && own < rows[row]!.end;
      // A merged cell's text stands in the first of its rows.
      const start = isInRow ? own : block.text.lastIndexOf(field.value, from);
      if (start < 0) return [];
      if (isInRow) from = start + field.value.length;
      const line = isInRow ? rows[row]! : rows.find(({ end }) => end > start)!;
      const { name, value, type } = field;
      return {
        name,
        value,
        type,
        line: { start: line.start, end: line.end, block },
        span: { start, end: start + value.length },
      };
    });
    return { block, form, group, fields: placed };
  });
}

/** A form's lines, such as `合同编号：A-1   签订日期：2025年3月1日`. */
function formEntry(line: Stretch): Entry[] {
  const fields = [...textOf(line).matchAll(/(?:(?!\t|\s{2}|[；;]| (?=\p{Script=Han}{2,8}[:：]))[^])+/gu)].flatMap(
    (part) => {
      const [name, rest] = splitLabelled(part[0].trim()) ?? [];
      const value = rest?.replace(/[。，,]$/, "");
      if (!name || !value) return [];
      const start = line.start + part.index + part[0].lastIndexOf(value);
      return { name, value, type: typeOfCell(value), line, span: { start, end: start + value.length } };
    },
  );
  return fields.length > 0 ? [{ block: line.block, form: true, fields }] : [];
}

const entriesByDocument = new WeakMap<OpenDocument, Entry[]>();

function entriesOf(document: OpenDocument): Entry[] {
  if (!entriesByDocument.has(document)) {
    const entries = document.blocks.flatMap((block) => [
      ...(block.table ? tableEntries(block) : []),
      ...document.linesIn(block.id).flatMap((line) => (/[:：]/.test(line.text) ? formEntry(line) : [])),
    ]);
    entriesByDocument.set(document, entries);
  }
  return entriesByDocument.get(document)!;
}

const statementOf = (column: Column, document: OpenDocument, { line, span }: PlacedField) =>
  statementAt(column, document, line, span);

/** Where the header was not recognised, the years that stand above a row, in their order. */
function yearsAbove({ line: { block, start } }: PlacedField, document: OpenDocument): number[] {
  const above = [
    ...block.text.slice(0, start).split("\n").reverse(),
    ...document.blocksAbove(block).map(({ text }) => text),
  ];
  const years = above.map((text) => (text.match(/(?<![\d,.])(?:19|20)\d\d(?![\d]|,\d)/g) ?? []).map(Number));
  return years.find((row) => row.length > 1) ?? [];
}

/** Of the values beside a label, the one for the current period. */
function currentAmong(
  fields: PlacedField[],
  document: OpenDocument,
): { field: PlacedField; period?: number } | undefined {
  // The quarters of a year, side by side, are none of them the period of the report.
  if (new Set(fields.map(({ name }) => quarterIn(name)).filter(Boolean)).size > 2) return undefined;
  const usable = fields.filter(
    ({ name, value }) =>
      !isPassedOver(name) && (fields.length === 1 || !value.includes("%") || fields[0]!.value.includes("%")),
  );
  const dated = usable.flatMap((field) => ({ field, period: periodIn(field.name) })).filter(({ period }) => period);
  const latest = dated.filter(({ period }) => dated.every((other) => other.period! <= period!));
  const isTotal = ({ name }: Field) =>
    name.split(/[／/]/).some((part) => grandTotal.test(part.trim()) || /^consolidated$/i.test(part.trim()));
  if (latest[0]) return latest.find(({ field }) => isTotal(field)) ?? latest[0];
  if (usable.length === 1) return { field: usable[0]! };
  const years = usable[0] ? yearsAbove(usable[0], document) : [];
  // A column of notes' numbers comes before the years.
  const field = usable.slice(-years.length)[years.indexOf(Math.max(...years))];
  if (field && usable.length - years.length <= 1 && usable.length >= years.length)
    return { field, period: Math.max(...years) };
  const total = usable.find(isTotal);
  return total && { field: total };
}

const parentOnly = /母公司(?:利润|资产负债|现金流量|财务)|parent company|company only/i;

/** A table that goes from revenue down to a net result is an income statement. One of revenue alone may be a segment's. */
function isIncomeStatement(block: Block, document: OpenDocument): boolean {
  const parts = document.partsOf(block);
  if (parts.reduce((rows, { places }) => rows + places.length, 0) > longestStatement) return false;
  const labels = parts.flatMap(({ text }) => text.split("\n").map((row) => row.split("\t", 1)[0]!));
  return labels.some(isRevenue) && labels.some(isNetResult);
}

function hitsFor(column: Column, document: OpenDocument, entries: Entry[]): Hit[] {
  const match = labelMatcher(column);
  const fits = ({ type, value }: Field) =>
    !isNumeric(column) || isAmount(type) || (/\d/.test(value) && type !== "prose");
  const hits: Hit[] = [];
  for (const { block, form, group, fields } of entries) {
    const add = (field: PlacedField, level: number, period?: number) => {
      const inStatement = isIncomeLine(column.name) && isIncomeStatement(block, document);
      const signs = [
        level > 1,
        !parentOnly.test(document.titleOf(block)),
        Boolean(period || form),
        isRevenue(column.name) && inStatement,
      ];
      const rank = signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
      const isTotal = /^total\b|合计$/i.test(fields[0]!.value);
      hits.push({
        statement: statementOf(column, document, field),
        rank,
        period,
        block,
        isTotal,
        inStatement,
        months: monthsIn(field.name) ?? monthsIn(block.table?.caption ?? ""),
      });
    };
    for (const [at, field] of fields.entries()) {
      const named = match(plainLabel(field.name));
      if (named && fits(field)) add(field, named, form || at === 0 ? undefined : periodIn(fields[0]!.value));
      if (form || at > 1 || isAmount(field.type)) continue;
      const inGroup = !group ? "" : grandTotal.test(field.value) ? group : `${group} ${field.value}`;
      const level = Math.max(match(plainLabel(field.value)), match(plainLabel(inGroup)));
      const chosen = level ? currentAmong(fields.slice(at + 1).filter(fits), document) : undefined;
      if (chosen) add(chosen.field, level, chosen.period);
    }
  }
  // "Net sales" above "Total revenues" is a part of them.
  const summed = new Set(hits.flatMap(({ block, isTotal }) => (isTotal ? block : [])));
  return hits.filter(
    ({ statement, block, isTotal }) => statement.doubt !== "not_of_type" && (isTotal || !summed.has(block)),
  );
}

/** The value that the latest period's tables state most often. Others are shown, and put it in doubt if as frequent. */
function cellFrom(column: Column, hits: Hit[]): Cell {
  const best = hits.reduce((most, { rank }) => Math.max(most, rank), 0);
  const ranked = hits.filter(({ rank }) => rank === best);
  const yearOf = ({ period = 0 }: Hit) => (period === currentPeriod ? 0 : Math.floor(period));
  const latest = ranked.reduce((most, hit) => Math.max(most, yearOf(hit)), 0);
  const ofYear = ranked.filter((hit) => !yearOf(hit) || yearOf(hit) === latest);
  // A quarter and the year to date end on the same day. The report is about the one that it states first.
  const length = ofYear[0]?.months;
  const isOfLength = ({ months }: Hit) => !length || months === length || (!months && length === 12);
  // An income statement counts twice, since notes repeat the figures of parents and associates too.
  const stated = ofYear
    .filter(isOfLength)
    .flatMap(({ statement, inStatement }) => (inStatement ? [statement, statement] : statement));
  if (column.type === "list" || stated.length < 2) return settleCell(column, stated, "not_read");
  // A table that has lost its statement of units repeats the same digits at a smaller scale.
  const digitsOf = ({ written = "" }: Statement) => written.replace(/\D/g, "");
  const largest = new Map<string, number>();
  for (const one of stated)
    largest.set(digitsOf(one), Math.max(largest.get(digitsOf(one)) ?? 0, Math.abs(Number(one.value))));
  const scaled = stated.filter(
    (one) => !isNumeric(column) || Math.abs(Number(one.value)) === largest.get(digitsOf(one)),
  );
  const counted = tally(scaled.slice(0, mostCounted)).sort((a, b) => b.count - a.count);
  const cell = settleCell(
    column,
    counted.map(({ statement }) => statement),
    "not_read",
  );
  return counted[1] && counted[0]!.count > counted[1].count ? { ...cell, state: "found", doubt: undefined } : cell;
}

/** A row with its unread cells filled from labels. Keys narrow that to the tables' rows that hold them. */
export function labelledCells(columns: Column[], document: OpenDocument, row: Cells): Cells {
  const keys = row.flatMap((cell) => (cell.given ? fold(cell.written ?? "") : []));
  const holdsKeys = ({ fields }: Entry) => keys.every((key) => fields.some(({ value }) => fold(value) === key));
  const entries = entriesOf(document).filter(holdsKeys);
  return row.map((cell, at) =>
    cell.state === "not_read" ? cellFrom(columns[at]!, hitsFor(columns[at]!, document, entries)) : cell,
  );
}

/** The rows of tables whose headers name at least so many of the columns. */
export function labelledRows(columns: Column[], document: OpenDocument, least = Math.min(2, columns.length)): Cells[] {
  const matchers = columns.map(labelMatcher);
  const columnNamed = new Map<string, number>();
  function columnOf({ name }: Field): number {
    if (!columnNamed.has(name))
      columnNamed.set(
        name,
        matchers.findIndex((match) => match(plainLabel(name)) === 2),
      );
    return columnNamed.get(name)!;
  }
  const entries = entriesOf(document).filter(({ form, fields }) => !form && !grandTotal.test(fields[0]?.value ?? ""));
  const named = new Map<Block, Set<number>>();
  for (const { block, fields } of entries) {
    const ofBlock = named.get(block) ?? named.set(block, new Set()).get(block)!;
    for (const at of fields.map(columnOf)) if (at >= 0) ofBlock.add(at);
  }
  return entries
    .filter(({ block }) => named.get(block)!.size >= least)
    .map(({ block, fields }) =>
      columns.map((column, at) => {
        if (!named.get(block)!.has(at)) return emptyCell("not_read");
        const own = fields.filter((field) => columnOf(field) === at);
        return settleCell(
          column,
          own.map((field) => statementOf(column, document, field)),
          "not_stated",
        );
      }),
    )
    .filter((row) => row.some(hasValue));
}
