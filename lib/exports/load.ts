import type { Db } from "@/lib/db/schema";
import { quoteOf } from "@/lib/document/live-text";
import { findBlocks, loadBlocks, sectionIdsIn, type StoredBlock } from "@/lib/documents/store/blocks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import { hasEstimates, listPages } from "@/lib/documents/store/pages";
import { loadProgress } from "@/lib/documents/store/progress";
import { listSections } from "@/lib/documents/store/sections";
import type { Context } from "@/lib/engine/context";
import type { Language } from "@/lib/errors";
import type { FactFilter } from "@/lib/facts/schemas";
import { allFacts, factOfRow, factRows, withSources } from "@/lib/facts/store/facts";
import { type ExportedDocument, languageSample, mainLanguageOf } from "./document";
import type { CitedFact, FactListing } from "./fact-list";
import { sheetRowOf } from "./pages";
import type { WorkStatus } from "./remarks";

/** The language of an export's labels when the request names none. */
export const languageOfDocument = async (db: Db, id: string): Promise<Language> =>
  mainLanguageOf(await loadBlocks(db, id, { limit: languageSample.blocks }));

export const workOf = ({ status, error, waiting }: StoredDocument): WorkStatus => ({
  status,
  error: error ?? Object.values(waiting)[0] ?? null,
});

export async function loadForExport(
  { db }: Context,
  document: StoredDocument,
  filter?: FactFilter,
): Promise<ExportedDocument> {
  const { id, name, options } = document;
  const { stages } = (await loadProgress(db, [id]))(id);
  const modelOf = (stage: string) => stages.find((entry) => entry.stage === stage)?.model ?? undefined;
  const pages = await listPages(db, id);
  // A model that refused every page has spent tokens, but read nothing.
  const reading = pages.some(({ reader }) => reader === "vision") ? modelOf("reading") : undefined;
  return {
    name,
    ...workOf(document),
    pageRange: options.pages || undefined,
    models: { reading, facts: modelOf("facts") },
    pages,
    sections: await listSections(db, id),
    blocks: await loadBlocks(db, id),
    facts: allFacts(db, id, filter),
  };
}

/**
 * The facts that pass the filter, with the words, the place and the section that each comes from. Without `quotesRows`,
 * a run of facts from tables gets only the page and section of each, which spares reading its sources and blocks.
 */
export async function* citedFacts(
  db: Db,
  documentId: string,
  filter?: FactFilter,
  { quotesRows = true } = {},
): AsyncGenerator<CitedFact[]> {
  const titles = new Map((await listSections(db, documentId)).map(({ id, title }) => [id, title]));
  let blocks = new Map<string, StoredBlock>();
  for await (const rows of factRows(db, documentId, filter)) {
    if (!quotesRows && rows[0] && rows.every(({ engine }) => engine === "table")) {
      const sectionIds = await sectionIdsIn(db, documentId, { from: rows[0].position, to: rows.at(-1)!.position });
      const sectionAt = (position: number) => titles.get(sectionIds.get(position) ?? "") ?? "";
      yield rows.map((row) =>
        factOfRow(row, documentId, [{ page: row.page, section: sectionAt(row.position), quote: "" }]),
      );
      continue;
    }
    const facts = await withSources(db, documentId, rows);
    // A table's block is large, and often runs on from the batch before.
    const wanted = new Set(facts.flatMap(({ sources }) => sources.map(({ blockId }) => blockId)));
    const kept = [...blocks].filter(([id]) => wanted.delete(id));
    blocks = new Map([...kept, ...(await findBlocks(db, documentId, wanted))]);
    yield facts.map((fact) => ({
      ...fact,
      sources: fact.sources.map(({ blockId, page, start, end }) => {
        const block = blocks.get(blockId);
        if (!block) return { page, section: "", quote: "" };
        const { sheet, row } = sheetRowOf(block, { start, end });
        return { page, sheet, row, section: titles.get(block.sectionId) ?? "", quote: quoteOf(block, { start, end }) };
      }),
    }));
  }
}

export async function loadFactListing(
  { db }: Context,
  document: StoredDocument,
  filter?: FactFilter,
): Promise<FactListing> {
  const { id, name } = document;
  return {
    name,
    ...workOf(document),
    estimatedPages: await hasEstimates(db, id),
    facts: citedFacts(db, id, filter),
  };
}

/** The blocks that the filtered facts come from. */
export async function citedBlockIds({ db }: Context, id: string, filter: FactFilter): Promise<Set<string>> {
  const cited = new Set<string>();
  for await (const facts of allFacts(db, id, filter))
    for (const { sources } of facts) for (const { blockId } of sources) cited.add(blockId);
  return cited;
}
