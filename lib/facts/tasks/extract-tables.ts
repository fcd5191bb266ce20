import PQueue from "p-queue";
import { batchesOf } from "@/lib/db/batches";
import type { Db } from "@/lib/db/schema";
import { findBlocks, type StoredBlock } from "@/lib/documents/store/blocks";
import { blockIdsOf, findPendingChunks, finishChunk } from "@/lib/documents/store/chunks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import { recordEffort, startEffort } from "@/lib/documents/store/progress";
import { changeDocument, type Context } from "@/lib/engine/context";
import { perContext } from "@/lib/engine/resources";
import type { Chunk } from "@/lib/sections/chunk";
import { replacedChunksAt, withdrawEarlierFacts } from "../store/replaced-chunks";
import { saveExtracted } from "../store/writes";
import { loadDocumentContext } from "./document-context";
import { advanceIfLast, extractChunk } from "./extract";
import { inFactsWorker } from "./verbatim";

/** Bounds the memory for wide tables, and how long other writers wait for the transaction. */
const charactersAtOnce = 250_000;

/** Such transactions queue here and not at the database, so that another writer waits for one of them at most. */
const savesOf = perContext(() => new PQueue({ concurrency: 1 }));

interface PendingTable {
  number: number;
  chunk: Chunk;
  block: StoredBlock;
}

const byId = (block: StoredBlock) => new Map([[block.id, block]]);

async function* pendingTablesOf({ db }: Context, documentId: string, numbers: number[]) {
  const pending = await findPendingChunks(db, documentId, numbers);
  for (const batch of batchesOf(pending, ({ chunk }) => chunk.passages[0]!.sentences.at(-1)!.end, charactersAtOnce)) {
    const blocks = await findBlocks(
      db,
      documentId,
      batch.flatMap(({ chunk }) => blockIdsOf(chunk)),
    );
    // An edit may have taken a chunk back since, and its block with it.
    yield batch.flatMap(({ number, chunk }): PendingTable | [] => {
      const block = blocks.get(blockIdsOf(chunk)[0]!);
      return block ? { number, chunk, block } : [];
    });
  }
}

async function factsOfTables(context: Context, document: StoredDocument, tables: PendingTable[]) {
  const { includeHidden } = document.options;
  const jobs = [];
  for (const { chunk, block } of tables) {
    const { title } = await loadDocumentContext(context, document, chunk, byId(block));
    // A sheet has a place for each row, and the facts need none.
    jobs.push({ block: { ...block, places: [] }, path: chunk.passages[0]!.path, options: { includeHidden, title } });
  }
  return inFactsWorker("encodeTables", jobs);
}

/**
 * Extracts several table chunks in one call to the worker and one transaction. Fact ids are scattered over their
 * indexes, so a commit for each part of a long sheet would write the same pages again and again.
 */
export async function extractTables(
  context: Context,
  queued: StoredDocument,
  { chunks }: { chunks: number[] },
  signal: AbortSignal,
): Promise<void> {
  for await (const tables of pendingTablesOf(context, queued.id, chunks)) {
    const effort = startEffort("facts");
    const facts = await factsOfTables(context, queued, tables).catch(() => undefined);
    signal.throwIfAborted();
    if (!facts) {
      // Taken singly, only the table at fault fails.
      for (const { number } of tables) await extractChunk(context, queued, { chunk: number }, signal);
      continue;
    }
    const save = async (trx: Db, document: StoredDocument) => {
      const replaced = await replacedChunksAt(
        trx,
        document.id,
        tables.map(({ block }) => block),
      );
      for (const [at, { number, chunk, block }] of tables.entries()) {
        if (!(await finishChunk(trx, document.id, number))) continue;
        if (replaced.length > 0) await withdrawEarlierFacts(trx, document, chunk, [block]);
        await saveExtracted(trx, document, number, facts[at]!, byId(block));
      }
      await recordEffort(trx, document.id, effort);
    };
    await savesOf(context).add(() => changeDocument(context, queued.id, save));
  }
  await advanceIfLast(context, queued.id);
}
