import type { LiveOptions } from "@/lib/document/live-text";
import { cached, metered } from "@/lib/documents/pipeline/metered-model";
import { advanceTask } from "@/lib/documents/pipeline/schedule";
import type { StoredBlock } from "@/lib/documents/store/blocks";
import { blockIdsOf, findPendingChunk, finishChunk } from "@/lib/documents/store/chunks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import { hasPending, recordEffort, startEffort } from "@/lib/documents/store/progress";
import { changeDocument, type Context } from "@/lib/engine/context";
import { modelFor } from "@/lib/engine/model-for";
import { rankAt } from "@/lib/engine/queue";
import { type Notice, toAppError } from "@/lib/errors";
import { guidanceOfCollection } from "@/lib/graph/vocabulary/guidance";
import { endpointDown } from "@/lib/models/model";
import type { Chunk } from "@/lib/sections/chunk";
import type { ExtractOptions } from "../extract";
import { encodeFact } from "../encoded-fact";
import type { DraftFact } from "../fact";
import { remarkOnChunk } from "../store/remarks";
import { replacedChunksAt, withdrawEarlierFacts } from "../store/replaced-chunks";
import { factsOfChunks, saveExtracted, withdrawFacts } from "../store/writes";
import { blocksOfChunk } from "./chunk-blocks";
import { loadDocumentContext } from "./document-context";
import { showEarlyFacts } from "./early-facts";
import { extractTable, extractVerbatim } from "./verbatim";

export async function factsOf(
  chunk: Chunk,
  blocks: Map<string, StoredBlock>,
  { includeHidden, ...extraction }: ExtractOptions & LiveOptions,
): Promise<DraftFact[]> {
  if (chunk.kind === "prose" && !extraction.model) return extractVerbatim(chunk);
  if (chunk.kind === "prose") return (await import("../extract")).extractFacts(chunk, extraction);
  return extractTable(blocks.get(blockIdsOf(chunk)[0]!)!, chunk.passages[0]!.path, {
    includeHidden,
    title: extraction.title,
  });
}

export async function advanceIfLast({ db, queue }: Context, documentId: string): Promise<void> {
  if (!(await hasPending(db, documentId, "chunks"))) await queue.add([advanceTask(documentId)]);
}

export async function extractChunk(
  context: Context,
  queued: StoredDocument,
  { chunk: number }: { chunk: number },
  signal: AbortSignal,
): Promise<void> {
  const { db } = context;
  const { id, options, redoneAt } = queued;
  const chunk = await findPendingChunk(db, id, number);
  if (chunk) {
    const blocks = await blocksOfChunk(context, queued, chunk);
    const effort = startEffort("facts");
    const llm = chunk.kind === "prose" ? await modelFor(context, "llm", id) : undefined;
    const model = llm && cached(metered(llm, effort), db, id, redoneAt);
    const guidance = {
      prompt: options.prompt || undefined,
      focus: options.focus || undefined,
      ...(llm && (await guidanceOfCollection(db, queued.collectionId))),
    };
    // Half a reply does not replace finished facts, and beside them it would say things twice.
    const replaces = llm && (await replacedChunksAt(db, id, [...blocks.values()])).length > 0;
    const isRetried = llm && (await factsOfChunks(db, id, [number])).length > 0;
    const showsEarly = llm && !context.temporary && !replaces && !isRetried;
    const onProgress = showsEarly ? showEarlyFacts(context, id, number, blocks) : undefined;
    // A chunk whose facts are verbatim or not checked ends as failed too, so that the document says so and can be retried.
    let failure: Notice | undefined;
    let remark: Notice | undefined;
    const facts = await factsOf(chunk, blocks, {
      ...((llm || chunk.kind === "table") && (await loadDocumentContext(context, queued, chunk, blocks))),
      onShortfall: (reason) => (failure = reason),
      onOtherFields: (notice) => (remark ??= notice),
      model,
      guidance,
      includeHidden: options.includeHidden,
      priority: -rankAt(number),
      signal,
      onProgress,
    }).catch((error: unknown) => {
      if (endpointDown.is(error)) throw error;
      failure = toAppError(error).notice;
      return [];
    });
    signal.throwIfAborted();
    // Verbatim sentences or nothing at all are no reason to give up facts that a model wrote before.
    const keepsEarlier = failure && (replaces || isRetried) && !facts.some(({ engine }) => engine === "model");
    await changeDocument(context, id, async (trx, document) => {
      if ((await finishChunk(trx, id, number, failure)) && !keepsEarlier) {
        // Early facts may also be left from a run that was cut off.
        if (chunk.kind === "prose") await withdrawFacts(trx, document, [number]);
        if (!failure || facts.length > 0) await withdrawEarlierFacts(trx, document, chunk, [...blocks.values()]);
        await saveExtracted(trx, document, number, facts.map(encodeFact), blocks);
      }
      if (remark) await remarkOnChunk(trx, id, number, remark);
      await recordEffort(trx, id, effort);
    });
  }
  await advanceIfLast(context, id);
}
