import { statusesOf } from "@/lib/documents/store/documents";
import { estimatedAmong } from "@/lib/documents/store/pages";
import type { Context } from "@/lib/engine/context";
import type { Language } from "@/lib/errors";
import type { FactFilter } from "@/lib/facts/schemas";
import { briefFacts } from "@/lib/facts/store/facts";
import { factTexts } from "@/lib/graph/store/graph";
import { openGraph } from "@/lib/graph/tasks/load";
import type { Piece } from "@/lib/pieces";
import type { Scope } from "@/lib/search/schemas";
import { type ExportedFacts, factsCsv, factsXlsx } from "./facts";
import type { FormatName } from "./formats";
import { cypherOf, graphmlOf } from "./graph";
import { citedFacts } from "./load";
import { remarksOnWork } from "./remarks";

type Writer = (exported: ExportedFacts, language: Language) => AsyncIterable<Piece>;

/** The formats that are made from a graph, and so cover a collection as well as a document. */
export const graphWriters = { csv: factsCsv, xlsx: factsXlsx, graphml: graphmlOf, cypher: cypherOf } satisfies Partial<
  Record<FormatName, Writer>
>;

export type GraphFormat = keyof typeof graphWriters;

export async function exportGraph(
  context: Context,
  userId: string,
  scope: Scope,
  format: GraphFormat,
  language: Language,
  filter?: FactFilter,
) {
  const graph = await openGraph(context, userId, scope);
  const documentIds = graph.documents.map(({ id }) => id);
  const estimated = await estimatedAmong(context.db, documentIds);
  const statuses = await statusesOf(context.db, documentIds);
  const write: Writer = graphWriters[format];
  return write(
    {
      graph,
      documents: graph.documents.map(({ id, name }) => ({
        id,
        name,
        estimatedPages: estimated.has(id),
        incomplete: remarksOnWork({ status: statuses.get(id)!, error: null }, language)[0],
      })),
      factsOf: (documentId) => citedFacts(context.db, documentId, filter, { quotesRows: false }),
      briefFactsOf: (documentId) => briefFacts(context.db, documentId, filter),
      textsOf: (documentId, ids) => factTexts(context.db, documentId, ids),
    },
    language,
  );
}
