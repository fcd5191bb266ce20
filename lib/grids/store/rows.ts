import { batchesOf, insertRows, selectByKeys } from "@/lib/db/batches";
import { type Db, fromJson, type Json, type Tables, toJson } from "@/lib/db/schema";
import type { Cell, ReviewState, Statement } from "../grid";
import type { BriefRow, RowQuery } from "../schemas";
import { documentsOfGrid, type FillKey } from "./fills";
import type { StoredGrid } from "./grids";

export interface StoredCell extends Cell {
  /** The `questionOf` its column when it was filled. */
  question?: string;
  correctedBy?: string;
  /** Under a correction, what had been read. A redo knows the row again by it. */
  read?: Statement;
  /** When it was filled, if its row had been reviewed by then. */
  addedAt?: number;
}

export interface Reviewed {
  review: ReviewState;
  reviewedBy: string | null;
  reviewedAt: number | null;
}

export const unreviewed: Reviewed = { review: "open", reviewedBy: null, reviewedAt: null };

/** The identity of a row that a person added. */
export const addedByHand = "person";

export interface RowHead extends FillKey, Reviewed {
  id: string;
  position: number;
  /** A digest of the row's keys. Empty for an instance, which is known again by its cells. */
  identity: string;
  /** The latest event that was not undone. A row that has one is never deleted by a redo. */
  lastEventId: string | null;
}

export interface StoredRow extends RowHead {
  /** By column id. */
  cells: Record<string, StoredCell>;
}

declare module "@/lib/db/schema" {
  interface Tables {
    /** `brief` repeats the cells without their quotes, which are most of their size, for listing many rows. */
    gridRows: RowHead & { changedAt: number; brief: Json<BriefRow["cells"]>; cells: Json<StoredRow["cells"]> };
  }
}

const fromRow = ({ brief: _brief, changedAt: _changedAt, cells, ...head }: Tables["gridRows"]): StoredRow => ({
  ...head,
  cells: fromJson(cells),
});

const briefOf = ({ value, unit, state, others, correctedBy, addedAt }: StoredCell) => ({
  value,
  unit,
  state,
  correctedBy,
  addedAt,
  also: others?.map(({ value, unit }) => ({ value, unit })),
});

export async function deleteRows(db: Db, gridId: string, ids: string[]): Promise<void> {
  for (const batch of batchesOf(ids))
    await db.deleteFrom("gridRows").where("gridId", "=", gridId).where("id", "in", batch).execute();
}

/** Adds or replaces rows of one grid. The caller holds their document. */
export async function saveRows(trx: Db, gridId: string, rows: StoredRow[]): Promise<void> {
  await deleteRows(
    trx,
    gridId,
    rows.map(({ id }) => id),
  );
  function* written() {
    for (const row of rows) {
      const brief = Object.fromEntries(Object.entries(row.cells).map(([id, cell]) => [id, briefOf(cell)]));
      const stored = { changedAt: Date.now(), brief: toJson<BriefRow["cells"]>(brief), cells: toJson(row.cells) };
      yield Object.assign({}, row, stored);
    }
  }
  await insertRows(trx, "gridRows", written());
}

export const rowsOfDocument = (db: Db, { documentId, gridId }: FillKey) =>
  db.selectFrom("gridRows").where("documentId", "=", documentId).where("gridId", "=", gridId);

export async function loadRows(db: Db, key: FillKey): Promise<StoredRow[]> {
  return (await rowsOfDocument(db, key).selectAll().orderBy("position").orderBy("id").execute()).map(fromRow);
}

export async function findRows(db: Db, gridId: string, ids: string[]): Promise<StoredRow[]> {
  const rows = await selectByKeys(ids, (batch) =>
    db.selectFrom("gridRows").selectAll().where("gridId", "=", gridId).where("id", "in", batch).execute(),
  );
  return rows.map(fromRow);
}

export const findRowHeads = (db: Db, gridId: string, ids: string[]) =>
  selectByKeys(ids, (batch) =>
    db
      .selectFrom("gridRows")
      .select(["id", "documentId", "review", "reviewedBy", "reviewedAt", "lastEventId"])
      .where("gridId", "=", gridId)
      .where("id", "in", batch)
      .execute(),
  );

const visibleRows = (db: Db, grid: StoredGrid, userId: string) =>
  db
    .selectFrom("gridRows")
    .where("gridRows.gridId", "=", grid.id)
    .where("gridRows.documentId", "in", documentsOfGrid(db, grid, userId).select("documents.id"));

/** A page of rows, in the order of their ids, which no change disturbs. */
export async function listBriefRows(db: Db, grid: StoredGrid, userId: string, query: RowQuery): Promise<BriefRow[]> {
  const { documentId, since, after = "", limit } = query;
  const rows = await visibleRows(db, grid, userId)
    .select(["id", "documentId", "position", "review", "reviewedBy", "reviewedAt", "changedAt", "brief"])
    .$if(documentId !== undefined, (rows) => rows.where("documentId", "=", documentId!))
    .$if(since !== undefined, (rows) => rows.where("changedAt", ">=", since!))
    .where("id", ">", after)
    .orderBy("id")
    .limit(limit)
    .execute();
  return rows.map(({ brief, ...row }) => ({ ...row, cells: fromJson(brief) }));
}

export const countRows = (db: Db, grid: StoredGrid, userId: string) =>
  visibleRows(db, grid, userId)
    .select(["documentId", "review", db.fn.countAll<number>().as("count")])
    .groupBy(["documentId", "review"])
    .execute();
