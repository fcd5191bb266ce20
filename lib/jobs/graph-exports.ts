import type { FactFilter } from "@/lib/api/facts";
import type { Scope } from "@/lib/api/search";
import type { Language } from "@/lib/errors";
import type { ExportedFacts } from "@/lib/exports/facts";
import { cypherOf, graphmlOf } from "@/lib/exports/graph";
import { writeWorkbook } from "@/lib/exports/workbook";
import type { Piece } from "@/lib/exports/zip";
import { factIdsOf } from "@/lib/store/facts";
import { factTexts } from "@/lib/store/graph";
import type { Context } from "./context";
import { citedFacts } from "./export";
import { openGraph } from "./graph";

type Writer = (exported: ExportedFacts, language: Language) => Promise<Iterable<Piece> | AsyncIterable<Piece>>;

export const graphFiles = {
  csv: {
    ending: ".facts.csv",
    filters: true,
    write: async (exported, language) => (await import("@/lib/exports/facts")).factsCsv(exported, language),
  },
  xlsx: {
    ending: ".facts.xlsx",
    filters: true,
    write: async (exported, language) => [
      await writeWorkbook(await (await import("@/lib/exports/facts")).factSheets(exported, language)),
    ],
  },
  graphml: { ending: ".graphml", write: async (exported) => graphmlOf(exported) },
  cypher: { ending: ".cypher", write: async (exported) => cypherOf(exported) },
} satisfies Record<string, { ending: string; filters?: true; write: Writer }>;

export type GraphFileName = keyof typeof graphFiles;

export async function exportGraph(
  context: Context,
  userId: string,
  scope: Scope,
  format: GraphFileName,
  language: Language,
  filter?: FactFilter,
) {
  const graph = await openGraph(context, userId, scope);
  const write: Writer = graphFiles[format].write;
  return write(
    {
      graph,
      documents: graph.documents,
      factsOf: (documentId) => citedFacts(context.db, documentId, filter),
      chosenIn: async (documentId) => filter && new Set(await factIdsOf(context.db, documentId, filter)),
      textsOf: (documentId, ids) => factTexts(context.db, documentId, ids),
    },
    language,
  );
}
