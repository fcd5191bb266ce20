import { distinct, groupBy } from "@/lib/lists";
import { type Cell, type Cells, type Column, emptyCell, type Source, type Statement } from "../grid";
import { sameUnit } from "./figures";
import { fold } from "./locate";

const mostSources = 6;
const mostOthers = 5;

export const valueKey = ({ value }: Pick<Statement, "value">): string =>
  (Array.isArray(value) ? value.map(fold).sort().join("\n") : fold(String(value))).replace(/[.,;。]$/, "");

/** The place value of a number's last digit that is not 0. */
function precisionOf(value: number): number {
  const [digits = "", exponent] = Math.abs(value).toExponential().split("e");
  return 10 ** (Number(exponent) - Math.max(0, digits.length - 2));
}

/** 1,703.6亿 is 170,358,000,000 rounded. Fewer than three digits are too few to tell a rounding from another figure. */
function isRounding(rounded: number, exact: number): boolean {
  const step = precisionOf(rounded);
  return step >= 1_000 && Math.abs(rounded) >= 100 * step && Math.abs(rounded - exact) <= step / 2;
}

export function agree(a: Statement, b: Statement): boolean {
  if (typeof a.value !== "number" || typeof b.value !== "number") return valueKey(a) === valueKey(b);
  if (a.unit && b.unit && !sameUnit(a.unit, b.unit)) return false;
  return a.value === b.value || isRounding(a.value, b.value) || isRounding(b.value, a.value);
}

const joinSources = (statements: Statement[], most = mostSources): Source[] =>
  distinct(
    statements.flatMap(({ sources }) => sources),
    ({ blockId, start, words }) => `${blockId} ${words?.start ?? start}`,
  ).slice(0, most);

/** Statements of the same value as one, in the order of their first mention, each with how often it was stated. */
export function tally(statements: Statement[]): { statement: Statement; count: number }[] {
  const groups: Statement[][] = [];
  for (const statement of statements) {
    const group = groups.find(([first]) => agree(first!, statement));
    if (group) group.push(statement);
    else groups.push([statement]);
  }
  const vagueness = ({ value, doubt }: Statement) =>
    doubt ? Number.MAX_VALUE : typeof value === "number" ? precisionOf(value) : 0;
  return groups.map((group) => {
    const best = group.toSorted((a, b) => vagueness(a) - vagueness(b));
    const unit = best.find((one) => one.unit)?.unit;
    return { statement: Object.assign({}, best[0]!, { unit, sources: joinSources(best) }), count: group.length };
  });
}

function joinLists(statements: Statement[]): Statement {
  const items = distinct(
    statements.flatMap(({ value }) => value as string[]),
    (value) => valueKey({ value }),
  );
  const doubt = statements.find((statement) => statement.doubt)?.doubt;
  return { value: items, sources: joinSources(statements, Math.max(mostSources, items.length)), doubt };
}

/** A cell from all that was said of it. Values that differ are all kept, and put the cell in doubt. */
export function settleCell(column: Column, statements: Statement[], otherwise: "not_stated" | "not_read"): Cell {
  const valued = statements.filter(({ value }) => value !== null);
  if (valued.length === 0) return statements[0] ? { ...statements[0], state: "doubtful" } : emptyCell(otherwise);
  const sound = valued.filter(({ doubt }) => doubt !== "not_of_type" && doubt !== "reworded");
  const [first, ...others] =
    column.type === "list"
      ? [joinLists(valued)]
      : tally(sound.length > 0 ? sound : valued).map(({ statement }) => statement);
  if (others.length > 0) return { ...first!, state: "doubtful", doubt: "differs", others: others.slice(0, mostOthers) };
  return Object.assign(first!, { state: first!.doubt ? ("doubtful" as const) : ("found" as const) });
}

export function statementsOf({ state, others = [], given: _given, ...own }: Cell): Statement[] {
  if (state === "not_read" || state === "not_stated") return [];
  return [{ ...own, doubt: own.doubt === "differs" ? undefined : own.doubt }, ...others];
}

export const hasValue = (cell: Pick<Cell, "value"> | undefined): boolean => cell !== undefined && cell.value !== null;

/** Rows are of one thing when no cell of one says otherwise than the other's. */
const fitTogether = (a: Cells, b: Cells) =>
  a.every((cell, at) => !hasValue(cell) || !hasValue(b[at]) || agree(cell, b[at]!));

const filledCount = (row: Cells) => row.filter(hasValue).length;

/** Beyond this many rows that open alike, only exact repeats are merged, which keeps a huge table linear. */
const mostCompared = 200;

/** Joins rows that say the same, or of which one only adds to the other. A row that could belong to two stays apart. */
export function mergeRows(columns: Column[], rows: Cells[]): Cells[] {
  const join = (same: Cells[]): Cells =>
    same.length === 1
      ? same[0]!
      : columns.map((column, at) => {
          const isUnread = same.every((row) => row[at]!.state === "not_read");
          const statements = same.flatMap((row) => statementsOf(row[at]!));
          return settleCell(column, statements, isUnread ? "not_read" : "not_stated");
        });
  const keyOf = (cells: Cells) => cells.map((cell) => valueKey(cell) + (cell.unit ?? "")).join("\t");
  const merged: (Cells | undefined)[] = [...groupBy(rows, keyOf).values()].map(join);
  const openingOf = (row: Cells) => keyOf(row.slice(0, row.findIndex(hasValue) + 1));
  for (const group of groupBy([...merged.keys()], (at) => openingOf(merged[at]!)).values()) {
    if (group.length === 1 || group.length > mostCompared) continue;
    for (const at of group.toSorted((a, b) => filledCount(merged[a]!) - filledCount(merged[b]!))) {
      const fitting = group.filter((other) => other !== at && merged[other] && fitTogether(merged[at]!, merged[other]));
      if (fitting.length !== 1) continue;
      merged[fitting[0]!] = join([at, fitting[0]!].sort((a, b) => a - b).map((one) => merged[one]!));
      merged[at] = undefined;
    }
  }
  return merged.filter((row) => row !== undefined);
}
