import { digest, randomId } from "@/lib/ids";
import { agree, hasValue, valueKey } from "./engine/cells";
import { type Cell, type Cells, isRowPerDocument } from "./grid";
import type { FillKey } from "./store/fills";
import { questionOf, type StoredDefinition } from "./store/grids";
import { addedByHand, type StoredCell, type StoredRow, unreviewed } from "./store/rows";

/** A person wrote the cell, or signed off the row while it was filled. No redo changes it. */
export const isPersons = (row: StoredRow, cell: StoredCell | undefined): boolean =>
  cell !== undefined && (cell.correctedBy !== undefined || (row.review !== "open" && cell.state !== "not_read"));

export const isStale = (cell: StoredCell | undefined, question: string): boolean =>
  !cell || cell.state === "not_read" || cell.question !== question || cell.doubt === "source_changed";

export function identityOf(definition: StoredDefinition, cells: Cells): string {
  const keys = cells.flatMap((cell) => (cell.given ? valueKey(cell) : []));
  return keys.length > 0 || isRowPerDocument(definition) ? digest(JSON.stringify(keys)) : "";
}

/** With more rows than this on one line or with one value, that line or value tells none of them apart. */
const mostCandidates = 50;

/** For each fresh row, the stored row that is of the same thing: by its keys, or by its values and their places. */
export function matchRows(
  definition: StoredDefinition,
  stored: StoredRow[],
  fresh: Cells[],
): (StoredRow | undefined)[] {
  if (stored.length === 0) return fresh.map(() => undefined);
  const { columns } = definition;
  const asRead = (row: StoredRow) =>
    columns.map(({ id }) => (row.cells[id]?.correctedBy ? row.cells[id].read : row.cells[id]));
  const signsOf = (cells: ReturnType<typeof asRead>) =>
    new Set(
      cells.flatMap((cell, at) =>
        hasValue(cell)
          ? [`${at}=${valueKey(cell!)}`, ...cell!.sources.map(({ blockId, start }) => `${blockId}@${start}`)]
          : [],
      ),
    );
  const bySign = new Map<string, StoredRow[]>();
  for (const row of stored)
    for (const sign of row.identity ? [row.identity] : signsOf(asRead(row)))
      (bySign.get(sign) ?? bySign.set(sign, []).get(sign)!).push(row);

  function likeness(row: StoredRow, cells: Cells): number {
    const votes = asRead(row).map((old, at) => {
      const cell = cells[at]!;
      if (!hasValue(old) || !hasValue(cell)) return 0;
      if (agree(old!, cell)) return 1;
      // The first column names the thing, so another value there is another row, unless its text was edited.
      return old!.doubt === "source_changed" ? 0.5 : at === 0 ? -columns.length : -1;
    });
    return votes.reduce((sum: number, vote) => sum + vote, 0);
  }

  const pairs = fresh.flatMap((cells, at) => {
    const identity = identityOf(definition, cells);
    if (identity) return (bySign.get(identity) ?? []).map((row) => ({ at, row, score: 1 }));
    const lists = [...signsOf(cells)].map((sign) => bySign.get(sign) ?? []).sort((a, b) => a.length - b.length);
    const candidates = new Set(
      lists.filter((list, rank) => rank < columns.length && list.length <= mostCandidates).flat(),
    );
    return [...candidates].map((row) => ({ at, row, score: likeness(row, cells) })).filter(({ score }) => score > 0);
  });
  const matches: (StoredRow | undefined)[] = fresh.map(() => undefined);
  const taken = new Set<StoredRow>();
  for (const { at, row } of pairs.sort((a, b) => b.score - a.score)) {
    if (matches[at] || taken.has(row)) continue;
    matches[at] = row;
    taken.add(row);
  }
  return matches;
}

/** The text now says what a verified cell does not: a value where there was none, or its own words at another scale. */
function contradicts(fresh: Cell, old: StoredCell | undefined): boolean {
  if (!old || old.correctedBy || fresh.state === "not_read") return false;
  if (old.state === "not_stated") return fresh.state === "found";
  return (
    hasValue(old) && hasValue(fresh) && old.written !== undefined && old.written === fresh.written && !agree(old, fresh)
  );
}

export interface Refill {
  key: FillKey;
  definition: StoredDefinition;
  stored: StoredRow[];
  fresh: Cells[];
  /** For each fresh row, its stored one. */
  matches: (StoredRow | undefined)[];
  /** The fresh rows are all that there are, so a stored one that is not among them has gone. */
  isWhole: boolean;
  textChanged: boolean;
  /** The fresh rows are only some of the document's, so their order says nothing. */
  keepsOrder: boolean;
}

/** Puts fresh rows in place of stored ones, around all that people did. */
export function reconcile({ key, definition, stored, fresh, matches, isWhole, textChanged, keepsOrder }: Refill) {
  const questions = definition.columns.map(questionOf);
  const reopened: StoredRow[] = [];
  const changed = fresh.flatMap((cells, position) => {
    const old = matches[position];
    const identity = identityOf(definition, cells);
    const row: StoredRow = old
      ? { ...old, position: keepsOrder ? old.position : position }
      : Object.assign({ id: randomId(), position, identity, lastEventId: null, cells: {} }, key, unreviewed);
    const isContradicted = definition.columns.some(({ id }, at) => contradicts(cells[at]!, row.cells[id]));
    if (textChanged && row.review === "verified" && isContradicted) reopened.push(Object.assign(row, unreviewed));
    const entries = definition.columns.map(({ id }, at): [string, StoredCell] => {
      const [before, cell] = [row.cells[id], cells[at]!];
      // A result is replaced only by a finished result.
      const isKept = isPersons(row, before) || (cell.state === "not_read" && !isStale(before, questions[at]!));
      const addedAt = row.review === "open" || cell.state === "not_read" ? undefined : Date.now();
      return [id, isKept ? before! : Object.assign({}, cell, { question: questions[at], addedAt })];
    });
    row.cells = Object.fromEntries(entries);
    return old && JSON.stringify(row) === JSON.stringify(old) ? [] : row;
  });
  const matched = new Set(matches);
  const isUnwanted = (row: StoredRow) => !matched.has(row) && !row.lastEventId && row.identity !== addedByHand;
  return { changed, reopened, removed: isWhole ? stored.filter(isUnwanted) : [] };
}
