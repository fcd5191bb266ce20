import { pipelineStep } from "@/lib/documents/pipeline/step";
import type { Feature } from "@/lib/engine/feature";
import { followPinnedFacts } from "./store/edits";
import { clearReplacedChunks, followEarlierFacts } from "./store/replaced-chunks";
import { completeDocumentTerms } from "./tasks/complete-terms";
import { extractChunk } from "./tasks/extract";
import { extractTables } from "./tasks/extract-tables";

export const facts: Feature = {
  routes: async () => (await import("./routes")).factRoutes,
  tasks: {
    extract: pipelineStep<"extract">(extractChunk),
    extractTables: pipelineStep<"extractTables">(extractTables),
  },
  async blocksReplaced(trx, document, { replaced, added, followSpan }) {
    await followEarlierFacts(trx, document, replaced, followSpan);
    await followPinnedFacts(trx, document.id, { replaced, added: added.filter(({ hidden }) => !hidden) }, followSpan);
  },
  chunksEnding: completeDocumentTerms,
  chunksEnded: clearReplacedChunks,
  largeTables: { facts: 500, factSources: 500 },
};
