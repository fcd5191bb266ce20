import { type Db, fromJson } from "@/lib/db/schema";
import { batchesOf } from "@/lib/db/batches";
import { messageOf } from "@/lib/documents/present";
import { estimatedAmong } from "@/lib/documents/store/pages";
import { type Language, notFound } from "@/lib/errors";
import { groupBy } from "@/lib/lists";
import { type ExportedGrid, type ExportedRow, publicHead, publicRow } from "./export";
import { emptyCell, type ReviewState } from "./grid";
import type { FullCell, GridDocument, GridSummary } from "./schemas";
import { eventsOfRows, publicEvent } from "./store/events";
import { listFills } from "./store/fills";
import { type StoredGrid, visibleGrids } from "./store/grids";
import { countRows, findRows, rowsOfDocument, type StoredCell } from "./store/rows";

/** Another user's private grid looks the same as one that does not exist. */
export async function requireGrid(db: Db, userId: string, gridId: string): Promise<StoredGrid> {
  const [grid] = await visibleGrids(db, userId, gridId);
  if (!grid) throw notFound();
  return grid;
}

export function fullCell(cell: StoredCell | undefined): FullCell {
  const { question: _question, read: _read, addedAt: _addedAt, ...shown }: StoredCell = cell ?? emptyCell("not_read");
  return shown;
}

/** A grid as one user sees it: only the documents that they may read are counted or named. */
export async function presentGrid(db: Db, grid: StoredGrid, userId: string, language: Language) {
  const { id, name, sharing, collectionId, createdAt, definition } = grid;
  const counts = { open: 0, verified: 0, rejected: 0 };
  const rowCounts = new Map<string, number>();
  for (const { documentId, review, count } of await countRows(db, grid, userId)) {
    counts[review] += count;
    rowCounts.set(documentId, (rowCounts.get(documentId) ?? 0) + count);
  }
  const documents = (await listFills(db, grid, userId)).map(({ chosen, problem, ...fill }): GridDocument => ({
    ...fill,
    chosen: chosen === 1,
    problem: problem ? messageOf(fromJson(problem), language) : undefined,
    rowCount: rowCounts.get(fill.id) ?? 0,
  }));
  const worst = (["pending", "waiting", "partial"] as const).find((state) =>
    documents.some((one) => one.state === state),
  );
  const summary: GridSummary = {
    ...{ id, name, sharing, collectionId, createdAt, counts, rows: definition.rows, keys: definition.keys },
    columns: definition.columns.map(({ redoneAt: _redoneAt, ...column }) => column),
    editable: grid.ownerId === userId,
    reviewable: grid.ownerId === userId || sharing === "review",
    status: worst === "pending" ? "filling" : (worst ?? "done"),
    documentCount: documents.length,
  };
  return { summary, documents };
}

export async function listGrids(db: Db, userId: string, language: Language): Promise<GridSummary[]> {
  const summaries: GridSummary[] = [];
  for (const grid of await visibleGrids(db, userId))
    summaries.push((await presentGrid(db, grid, userId, language)).summary);
  return summaries;
}

const stillFilling = { en: "It is still being read.", zh: "仍在读取中。" };

export async function exportedGrid(
  db: Db,
  grid: StoredGrid,
  userId: string,
  language: Language,
  only?: ReviewState,
): Promise<ExportedGrid> {
  const { documents } = await presentGrid(db, grid, userId, language);
  const estimated = await estimatedAmong(
    db,
    documents.map(({ id }) => id),
  );
  async function* rows(): AsyncGenerator<ExportedRow[]> {
    for (const { id: documentId, name: document } of documents) {
      const listed = rowsOfDocument(db, { documentId, gridId: grid.id }).$if(Boolean(only), (all) =>
        all.where("review", "=", only!),
      );
      const ordered = await listed.select("id").orderBy("position").orderBy("id").execute();
      for (const ids of batchesOf(ordered.map(({ id }) => id))) {
        const found = new Map((await findRows(db, grid.id, ids)).map((row) => [row.id, row]));
        const events = groupBy(await eventsOfRows(db, grid.id, ids), ({ rowId }) => rowId);
        yield ids
          .flatMap((id) => found.get(id) ?? [])
          .map(({ id, review, reviewedBy, reviewedAt, cells }) => ({
            id,
            document,
            documentId,
            review,
            reviewedBy,
            reviewedAt,
            estimatedPages: estimated.has(documentId),
            cells: grid.definition.columns.map(({ id }) =>
              Object.assign(fullCell(cells[id]), {
                afterReview: (cells[id]?.addedAt ?? 0) > (reviewedAt ?? Infinity) || undefined,
              }),
            ),
            history: events.get(id)?.map(publicEvent),
          }));
      }
    }
  }
  const problems = documents.flatMap(({ name, state, problem }) =>
    state === "done" ? [] : { document: name, message: problem?.message ?? stillFilling[language] },
  );
  return { name: grid.name, definition: grid.definition, problems, rows };
}

/** A stretch of a grid's public JSON, with only the rows of documents that the user may read. */
export async function readGrid(
  db: Db,
  userId: string,
  gridId: string,
  { language = "en" as Language, offset = 0, limit = 100, review = undefined as ReviewState | undefined } = {},
) {
  const grid = await exportedGrid(db, await requireGrid(db, userId, gridId), userId, language, review);
  const rows: ReturnType<typeof publicRow>[] = [];
  let passed = 0;
  for await (const batch of grid.rows())
    for (const row of batch) {
      if (rows.length === limit) return { ...publicHead(grid), rows, nextOffset: offset + limit };
      if (passed++ >= offset) rows.push(publicRow(grid.definition.columns, row));
    }
  return { ...publicHead(grid), rows };
}
