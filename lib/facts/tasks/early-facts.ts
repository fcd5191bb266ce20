import type { StoredBlock } from "@/lib/documents/store/blocks";
import { findPendingChunk } from "@/lib/documents/store/chunks";
import { changeDocument, type Context } from "@/lib/engine/context";
import { perContext } from "@/lib/engine/resources";
import { encodeFact } from "../encoded-fact";
import type { DraftFact } from "../fact";
import { saveExtracted, withdrawFacts } from "../store/writes";

/** A chunk that ends sooner is stored once, whole. */
const chunkMilliseconds = 2_000;
/** Each showing checks the reply so far anew, so all chunks take turns. */
const turnMilliseconds = 500;
const turnOf = perContext(() => ({ nextAt: 0 }));

/** Stores the facts of a reply that is still being written or checked, so that a slow model is seen to work. Its end replaces them. */
export function showEarlyFacts(context: Context, id: string, chunk: number, blocks: Map<string, StoredBlock>) {
  const turn = turnOf(context);
  let due = Date.now() + chunkMilliseconds;
  return (factsSoFar: () => DraftFact[]): void => {
    const now = Date.now();
    if (now < Math.max(due, turn.nextAt)) return;
    [due, turn.nextAt] = [now + chunkMilliseconds, now + turnMilliseconds];
    const facts = factsSoFar();
    if (facts.length === 0) return;
    // The chunk's own result reports any trouble with the database.
    changeDocument(context, id, async (trx, document) => {
      if (!(await findPendingChunk(trx, id, chunk))) return;
      await withdrawFacts(trx, document, [chunk]);
      await saveExtracted(trx, document, chunk, facts.map(encodeFact), blocks);
    }).catch(() => {});
  };
}
