import type { Db } from "@/lib/db/schema";
import { changeDocument, type Context } from "@/lib/engine/context";
import { callHook } from "@/lib/engine/feature";
import { loadBlocks } from "../store/blocks";
import { hasReplacedChunks } from "../store/chunks";
import { findDocument, isActive, type StoredDocument, versionOf } from "../store/documents";
import { listPages } from "../store/pages";
import { firstFailure, loadProgress } from "../store/progress";
import { hasWorkLeft } from "./advance";
import { outcomeOf } from "./outcome";
import { finishTaskOf } from "./schedule";

/** How a document's settled rows ended. */
export async function tallyDocument(db: Db, id: string) {
  const { pages, chunks } = (await loadProgress(db, [id]))(id);
  const [failure] = await listPages(db, id, { state: "failed", limit: 1 });
  const outcome = outcomeOf(
    (await loadBlocks(db, id, { limit: 1, hidden: pages.failed === 0 })).length > 0,
    { ...pages, first: failure?.number, cause: failure?.error ?? undefined },
    { ...chunks, keptEarlier: await hasReplacedChunks(db, id), cause: await firstFailure(db, id, "chunks") },
  );
  return { outcome, pages, chunks };
}

/** Gives a document whose rows are all settled its final status. */
async function settle(context: Context, indexed: StoredDocument): Promise<void> {
  const { id } = indexed;
  if (!context.temporary) await callHook(context, "documentFinishing", context, id);
  await changeDocument(context, id, async (trx, document) => {
    if (!isActive(document) || !document.format || (await hasWorkLeft(trx, document))) return;
    await callHook(context, "chunksEnded", trx, document);
    // The document changed while it was being indexed, and `done` promises that it can be searched.
    if (versionOf(document) !== versionOf(indexed)) return context.queue.add([finishTaskOf(document)]);
    const { outcome, pages, chunks } = await tallyDocument(trx, id);
    Object.assign(document, outcome, { waiting: {} });
    context.log.info(
      { documentId: id, status: outcome.status, pages, chunks, facts: document.factCount },
      "document finished",
    );
  });
}

export async function finishDocument(context: Context, document: StoredDocument): Promise<void> {
  if (document.revises) return callHook(context, "stagedFinishing", context, document);
  if (isActive(document)) await callHook(context, "chunksEnding", context, document);
  await settle(context, (await findDocument(context.db, document.id)) ?? document);
  if (!context.temporary) await callHook(context, "documentFinished", context, document.id);
}
