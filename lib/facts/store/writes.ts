import type { Updateable } from "kysely";
import { batchesOf, insertNewRows, insertRows, selectByKeys } from "@/lib/db/batches";
import { type Db, flag, type Tables, toJson } from "@/lib/db/schema";
import { placesOf } from "@/lib/document/model";
import type { StoredBlock } from "@/lib/documents/store/blocks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import type { EncodedFact } from "../encoded-fact";
import type { FactSource } from "../fact";
import { withoutDecided } from "./decisions";
import { compareSources, loadSources, pinnedChunk, type SourceRow } from "./facts";

export const anchorOf = (block: StoredBlock, { start, end }: Pick<FactSource, "start" | "end">) => ({
  blockId: block.id,
  revision: block.revision,
  position: block.position,
  page: placesOf(block, { start, end })[0]?.page ?? 1,
  start,
  end,
});

const orderingOf = ({ position, start, page }: SourceRow) => ({ position, start, page });

const ledBy = ({ position, start, page, doubt }: SourceRow) => ({
  position,
  start,
  page,
  doubt,
  supported: flag(!doubt),
});

const wordingOf = ({ text, engine, elements, triples, unchecked }: EncodedFact) => ({
  text,
  engine,
  elements,
  triples,
  unchecked: flag(unchecked),
});

const mainOf = (sources: SourceRow[]) => sources.reduce((main, next) => (compareSources(next, main) < 0 ? next : main));

export async function updateFactRow(db: Db, documentId: string, id: string, change: Updateable<Tables["facts"]>) {
  await db.updateTable("facts").set(change).where("documentId", "=", documentId).where("id", "=", id).execute();
}

interface FoundFact {
  fact: EncodedFact;
  sources: SourceRow[];
}

/** Gives each stored fact the lead of its better source. Those that the user pinned are taken out of `found`. */
async function mergeIntoStored(db: Db, documentId: string, found: Map<string, FoundFact>): Promise<void> {
  const known = await selectByKeys(found.keys(), (ids) =>
    db
      .selectFrom("facts")
      .select(["id", "pinned", "position", "start", "doubt", "unchecked"])
      .where("documentId", "=", documentId)
      .where("id", "in", ids)
      .execute(),
  );
  for (const stored of known) {
    const { fact, sources } = found.get(stored.id)!;
    const main = mainOf(sources);
    if (stored.pinned) {
      found.delete(stored.id);
      continue;
    }
    // One passage that is known to support the fact is enough.
    const isConfirmed = (!stored.unchecked && !stored.doubt) || (!fact.unchecked && !fact.doubt);
    const confirmed = isConfirmed && { unchecked: flag(false) };
    if (compareSources(main, { ...main, ...stored }) < 0)
      await updateFactRow(db, documentId, stored.id, { ...wordingOf(fact), ...ledBy(main), ...confirmed });
    else if (confirmed && stored.unchecked) await updateFactRow(db, documentId, stored.id, confirmed);
  }
}

/** Stores what one chunk yielded. A fact that the document already has gains the new sources. */
export async function saveFacts(
  db: Db,
  document: StoredDocument,
  chunk: number,
  facts: EncodedFact[],
  blocks: Map<string, StoredBlock>,
): Promise<void> {
  const documentId = document.id;
  const found = new Map<string, FoundFact>();
  for (const fact of facts) {
    const factId = fact.id;
    const entry = found.get(factId) ?? { fact, sources: [] };
    found.set(factId, entry);
    const doubt = fact.doubt ? toJson(fact.doubt) : null;
    for (const source of fact.sources) {
      const { blockId, revision, position, page, start, end } = anchorOf(blocks.get(source.blockId)!, source);
      const ordinal = entry.sources.length;
      entry.sources.push({ documentId, factId, chunk, ordinal, blockId, revision, position, page, start, end, doubt });
    }
  }

  const [pinned, hidden] = [flag(chunk === pinnedChunk), flag(false)];
  const rows = Array.from(found.values(), ({ fact, sources }) =>
    // Spreading would take several times as long, for every row of a sheet.
    Object.assign({ documentId, id: fact.id, pinned, hidden }, wordingOf(fact), ledBy(mainOf(sources))),
  );
  const inserted = await insertNewRows(db, "facts", rows);
  if (inserted < rows.length) await mergeIntoStored(db, documentId, found);
  await insertRows(
    db,
    "factSources",
    [...found.values()].flatMap((entry) => entry.sources),
  );
  document.factCount += inserted;
  document.factsVersion++;
}

/** As `saveFacts`, without the facts that the user has already decided on in other words. */
export const saveExtracted: typeof saveFacts = async (db, document, chunk, facts, blocks) =>
  saveFacts(db, document, chunk, await withoutDecided(db, document.id, facts, blocks), blocks);

/** Removes what these chunks found. A fact that was also found elsewhere stays, with its other sources. */
export const withdrawFacts = (db: Db, document: StoredDocument, chunks: number[]): Promise<void> =>
  rewriteSources(db, document, chunks, []);

/** Asked for the id alone, SQLite would scan the document's whole key instead of using the index of chunks. */
export const factsOfChunks = (db: Db, documentId: string, chunks: number[]) =>
  db
    .selectFrom("factSources")
    .select(["factId", "page"])
    .where("documentId", "=", documentId)
    .where("chunk", "in", chunks)
    .execute();

/** Leaves these chunks only the sources in `kept`. A fact without any source goes. */
export async function rewriteSources(db: Db, document: StoredDocument, chunks: number[], kept: SourceRow[]) {
  const documentId = document.id;
  const cited = await factsOfChunks(db, documentId, chunks);
  if (cited.length === 0) return;
  await db.deleteFrom("factSources").where("documentId", "=", documentId).where("chunk", "in", chunks).execute();
  await insertRows(db, "factSources", kept);
  const orphans: string[] = [];
  for (const [id, [main]] of await loadSources(
    db,
    documentId,
    cited.map((row) => row.factId),
  )) {
    if (main) await updateFactRow(db, documentId, id, ledBy(main));
    else orphans.push(id);
  }
  for (const ids of batchesOf(orphans))
    await db.deleteFrom("facts").where("documentId", "=", documentId).where("id", "in", ids).execute();
  document.factCount -= orphans.length;
  document.factsVersion++;
}

/** Gives a pinned fact these sources in place of those that it had. */
export async function pinSources(db: Db, documentId: string, factId: string, sources: SourceRow[]): Promise<void> {
  await db.deleteFrom("factSources").where("documentId", "=", documentId).where("factId", "=", factId).execute();
  await insertRows(
    db,
    "factSources",
    sources.map((source, ordinal) => ({ ...source, chunk: pinnedChunk, ordinal })),
  );
  if (sources[0]) await updateFactRow(db, documentId, factId, orderingOf(sources[0]));
}
