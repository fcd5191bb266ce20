import { type Selectable, sql, type SqlBool } from "kysely";
import { contains, selectByKeys } from "@/lib/db/batches";
import { isMysql } from "@/lib/db/database";
import { type Db, type Flag, fromJson, type Json, type Tables } from "@/lib/db/schema";
import { inTextOrder, scanFacts, shownFacts } from "@/lib/documents/store/scans";
import { stretchOfSection } from "@/lib/documents/store/sections";
import type { Notice } from "@/lib/errors";
import type { ExportedFact } from "@/lib/exports/document";
import { mustBeginWord, wordGroupsOf } from "@/lib/search/filter-words";
import type { Decision } from "../decisions";
import type { FactEngine, FactSource, KeyElement, Triple } from "../fact";
import type { FactFilter, FactQuery } from "../schemas";

declare module "@/lib/db/schema" {
  interface Tables {
    facts: {
      documentId: string;
      /** A digest of the text as it was extracted. So duplicates merge. */
      id: string;
      /** With `start` and `page`, a copy of the main source's, to order and filter by. */
      position: number;
      start: number;
      page: number;
      engine: FactEngine;
      supported: Flag;
      /** The model wrote it, and nothing has judged its meaning. */
      unchecked: Flag | null;
      /** The user wrote, edited, accepted or deleted it, so extraction leaves it alone. */
      pinned: Flag;
      /** Deleted by the user. The row and its sources stay, or the next extraction would bring the fact back. */
      hidden: Flag;
      text: string;
      elements: Json<KeyElement[]>;
      triples: Json<Triple[]> | null;
      doubt: Json<Notice> | null;
      /** On a pinned fact that was extracted: how to know it again in other words. */
      decision: Json<Decision> | null;
    };
    factSources: FactSource & {
      documentId: string;
      factId: string;
      /** The chunk that found it, or `pinnedChunk`. */
      chunk: number;
      /** 0 for the main source among those that one chunk found. */
      ordinal: number;
      position: number;
      page: number;
      doubt: Json<Notice> | null;
      /** The words of a pinned source that has left the text, in case they come back. Its span is empty meanwhile. */
      lostQuote?: string | null;
    };
  }
}

/** The chunk number of sources that belong to the user's own facts. No chunk has it, so no edit withdraws them. */
export const pinnedChunk = 0;

export type SourceRow = Tables["factSources"];

export type StoredFact = ExportedFact & { documentId: string };

/** The same order whichever chunk finished first: supported before doubted, main before further, then as in the text. */
export const compareSources = (a: SourceRow, b: SourceRow): number =>
  Number(a.doubt !== null) - Number(b.doubt !== null) ||
  Math.sign(a.ordinal) - Math.sign(b.ordinal) ||
  a.position - b.position ||
  a.start - b.start;

export async function loadSources(db: Db, documentId: string, factIds: string[]): Promise<Map<string, SourceRow[]>> {
  const rows = await selectByKeys(factIds, (ids) =>
    db.selectFrom("factSources").selectAll().where("documentId", "=", documentId).where("factId", "in", ids).execute(),
  );
  const sources = new Map<string, SourceRow[]>(factIds.map((id) => [id, []]));
  for (const row of rows) sources.get(row.factId)?.push(row);
  for (const ofFact of sources.values()) if (ofFact.length > 1) ofFact.sort(compareSources);
  return sources;
}

const factColumns = ["text", "elements", "engine", "supported", "unchecked", "doubt"] as const;

type FactRow = Pick<Selectable<Tables["facts"]>, "id" | (typeof factColumns)[number]>;

export const factOfRow = <Source>(
  { id, text, elements, engine, supported, unchecked, doubt }: FactRow,
  documentId: string,
  sources: Source[],
) => ({
  id,
  documentId,
  text,
  elements: fromJson(elements),
  engine,
  supported: supported === 1,
  checked: !unchecked || !supported,
  doubt: fromJson(doubt),
  sources,
});

/** Leaves out a fact whose sources went after its row was read. */
export async function withSources(db: Db, documentId: string, rows: FactRow[]): Promise<StoredFact[]> {
  const sources = await loadSources(
    db,
    documentId,
    rows.map(({ id }) => id),
  );
  return rows.flatMap((row) => {
    const all = sources.get(row.id)!;
    if (!all[0]) return [];
    // A passage that fails to support the fact is no source of it, once another does.
    const cited = all[0].doubt ? all : all.filter((source) => !source.doubt);
    return factOfRow(
      row,
      documentId,
      cited.map(({ blockId, revision, start, end, page }) => ({ blockId, revision, start, end, page })),
    );
  });
}

/** In the order of the ids, leaving out those that are gone. */
export async function findFacts(db: Db, documentId: string, ids: string[]): Promise<StoredFact[]> {
  // With `hidden` in the query, SQLite would scan the ordering index instead of using the key.
  const rows = await selectByKeys(ids, (batch) =>
    db
      .selectFrom("facts")
      .select(["id", "hidden", ...factColumns])
      .where("documentId", "=", documentId)
      .where("id", "in", batch)
      .execute(),
  );
  const byId = new Map(rows.filter((row) => !row.hidden).map((row) => [row.id, row]));
  return withSources(
    db,
    documentId,
    ids.flatMap((id) => byId.get(id) ?? []),
  );
}

function holdsWord(db: Db, word: string) {
  if (!mustBeginWord(word)) return contains("text", word);
  const [text, letters] = [sql`lower(${sql.ref("text")})`, word.toLowerCase()];
  const begins = isMysql(db)
    ? sql`${text} regexp ${`(^|[^a-z])${letters}`}`
    : sql`(' ' || ${text}) glob ${`*[^a-z]${letters}*`}`;
  return sql<SqlBool>`(${contains("text", word)} and ${begins})`;
}

async function filterFacts(db: Db, documentId: string, filter: FactFilter) {
  const { q, words, show = "all", sectionId, page, beforePage } = filter;
  let query = shownFacts(db, documentId);
  if (q) query = query.where(contains("text", q));
  for (const group of wordGroupsOf(words))
    query = query.where(({ or }) => or(group.map((word) => holdsWord(db, word))));
  if (show === "unchecked") query = query.where("unchecked", "=", 1);
  if (show !== "all") query = query.where("supported", "=", show === "doubtful" ? 0 : 1);
  if (page !== undefined) query = query.where("page", "=", page);
  if (beforePage !== undefined) query = query.where("page", "<", beforePage);
  if (sectionId) {
    const { from, to } = (await stretchOfSection(db, documentId, sectionId, true)) ?? { from: 0, to: -1 };
    query = query.where("position", ">=", from).where("position", "<=", to);
  }
  return query;
}

export async function listFacts(db: Db, documentId: string, { offset, limit, ...filter }: FactQuery) {
  const query = await filterFacts(db, documentId, filter);
  const ids = (await inTextOrder(query).select("id").limit(limit).offset(offset).execute()).map((row) => row.id);
  const count = db.fn.countAll<number>().as("count");
  const total = await query.select(count).executeTakeFirstOrThrow();
  const flagged = await db
    .selectFrom("facts")
    .select(["supported", count])
    .where("documentId", "=", documentId)
    .where(({ eb, or }) => or([eb("supported", "=", 0), eb("unchecked", "=", 1)]))
    .groupBy("supported")
    .execute();
  const [doubtful = 0, unchecked = 0] = [0, 1].map((flag) => flagged.find((row) => row.supported === flag)?.count);
  return { facts: await findFacts(db, documentId, ids), total: total.count, doubtful, unchecked };
}

/** As `factRows`, with only the text and the page. */
export async function* briefFacts(db: Db, documentId: string, filter: FactFilter = {}) {
  yield* scanFacts(await filterFacts(db, documentId, filter), ["page", "text"]);
}

/** The rows of the facts that pass the filter, in document order, a window at a time. */
export async function* factRows(db: Db, documentId: string, filter: FactFilter = {}) {
  yield* scanFacts(await filterFacts(db, documentId, filter), ["page", ...factColumns]);
}

/** The same facts, whole. */
export async function* allFacts(db: Db, documentId: string, filter?: FactFilter): AsyncGenerator<StoredFact[]> {
  for await (const rows of factRows(db, documentId, filter)) yield await withSources(db, documentId, rows);
}
