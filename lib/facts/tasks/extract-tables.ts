import { findBlock, type StoredBlock } from "@/lib/documents/store/blocks";
import { blockIdsOf, findPendingChunk, finishChunk } from "@/lib/documents/store/chunks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import { recordEffort, startEffort } from "@/lib/documents/store/progress";
import { changeDocument, type Context } from "@/lib/engine/context";
import type { Chunk } from "@/lib/sections/chunk";
import { withdrawEarlierFacts } from "../store/replaced-chunks";
import { saveExtracted } from "../store/writes";
import { loadDocumentContext } from "./document-context";
import { advanceIfLast, extractChunk } from "./extract";
import { inFactsWorker } from "./verbatim";

/** Bounds the memory for wide tables, and how long other writers wait for the transaction. */
const charactersAtOnce = 250_000;

interface PendingTable {
  number: number;
  chunk: Chunk;
  block: StoredBlock;
}

const byId = (block: StoredBlock) => new Map([[block.id, block]]);

async function* pendingTablesOf({ db }: Context, documentId: string, numbers: number[]) {
  let [tables, size]: [PendingTable[], number] = [[], 0];
  for (const number of numbers) {
    const chunk = await findPendingChunk(db, documentId, number);
    // An edit may have taken the chunk back, and its block with it.
    const block = chunk && (await findBlock(db, documentId, blockIdsOf(chunk)[0]!));
    if (!block) continue;
    tables.push({ number, chunk, block });
    if ((size += block.text.length) < charactersAtOnce) continue;
    yield tables;
    [tables, size] = [[], 0];
  }
  if (tables.length > 0) yield tables;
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
    await changeDocument(context, queued.id, async (trx, document) => {
      for (const [at, { number, chunk, block }] of tables.entries()) {
        if (!(await finishChunk(trx, document.id, number))) continue;
        await withdrawEarlierFacts(trx, document, chunk, [block]);
        await saveExtracted(trx, document, number, facts[at]!, byId(block));
      }
      await recordEffort(trx, document.id, effort);
    });
  }
  await advanceIfLast(context, queued.id);
}
