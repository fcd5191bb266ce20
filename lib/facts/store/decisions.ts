import { selectByKeys } from "@/lib/db/batches";
import { type Db, fromJson } from "@/lib/db/schema";
import { overlaps } from "@/lib/document/overlap";
import { findBlocks, type StoredBlock } from "@/lib/documents/store/blocks";
import { compareWithDecision, type Decision, repeatsDeleted, wasRewritten } from "../decisions";
import type { EncodedFact } from "../encoded-fact";
import type { FactSource } from "../fact";
import { pinnedChunk, type SourceRow } from "./facts";

const shareWords = (a: FactSource, b: FactSource) => a.blockId === b.blockId && overlaps(a, b);

const quoteOf = (sources: FactSource[], blocks: Map<string, StoredBlock>) =>
  [...new Set(sources.map(({ blockId, start, end }) => blocks.get(blockId)?.text.slice(start, end)))].join("\n");

/** What to remember of an extracted fact as the user takes it over. Undefined for one that is theirs already. */
export async function decisionOn(
  db: Db,
  documentId: string,
  factId: string,
  sources: SourceRow[],
): Promise<Decision | undefined> {
  const chunks = sources.map(({ chunk }) => chunk).filter((chunk) => chunk !== pinnedChunk);
  if (chunks.length === 0) return undefined;
  const near = await selectByKeys(chunks, (batch) =>
    db.selectFrom("factSources").selectAll().where("documentId", "=", documentId).where("chunk", "in", batch).execute(),
  );
  const byBlock = new Map<string, SourceRow[]>(sources.map(({ blockId }) => [blockId, []]));
  for (const source of sources) byBlock.get(source.blockId)!.push(source);
  const sharing = near.filter((other) => byBlock.get(other.blockId)?.some((source) => overlaps(source, other)));
  const facts = await selectByKeys([factId, ...sharing.map((source) => source.factId)], (ids) =>
    db.selectFrom("facts").select(["id", "text"]).where("documentId", "=", documentId).where("id", "in", ids).execute(),
  );
  return {
    quote: quoteOf(sources, await findBlocks(db, documentId, byBlock.keys())),
    wording: facts.find(({ id }) => id === factId)?.text,
    others: facts.filter(({ id }) => id !== factId).map(({ text }) => text),
  };
}

export const pinnedSourcesOf = (db: Db, documentId: string) =>
  db.selectFrom("factSources").where("documentId", "=", documentId).where("chunk", "=", pinnedChunk);

/** Newly extracted facts, without those that the user has already edited, accepted or deleted in other words. */
export async function withoutDecided(
  db: Db,
  documentId: string,
  facts: EncodedFact[],
  blocks: Map<string, StoredBlock>,
): Promise<EncodedFact[]> {
  const pinned = await selectByKeys(blocks.keys(), (ids) =>
    pinnedSourcesOf(db, documentId).selectAll().where("blockId", "in", ids).execute(),
  );
  if (pinned.length === 0) return facts;
  const rows = await selectByKeys(
    pinned.map(({ factId }) => factId),
    (ids) =>
      db
        .selectFrom("facts")
        .select(["id", "hidden", "decision"])
        .where("documentId", "=", documentId)
        .where("id", "in", ids)
        .execute(),
  );
  const decided = new Map(rows.map(({ id, hidden, decision }) => [id, { hidden, decision: fromJson(decision) }]));
  return facts.flatMap((fact) => {
    let kept = fact;
    // Further sources are left out, since all items of a list share their lead-in.
    for (const { factId } of pinned.filter((source) => shareWords(source, fact.sources[0]!))) {
      const { hidden, decision } = decided.get(factId)!;
      const source = quoteOf(fact.sources.slice(0, 1), blocks);
      // Another reader's wording of the same page is no rewriting, so only the user's own edit lifts a decision.
      if (!decision || (blocks.get(fact.sources[0]!.blockId)?.reader === "user" && wasRewritten(decision, source)))
        continue;
      const relation = compareWithDecision({ text: fact.text, elements: fromJson(fact.elements) }, source, decision);
      if (relation === "same") return [];
      if (relation === "wider" && hidden) kept = { ...fact, doubt: fact.doubt ?? repeatsDeleted() };
    }
    return [kept];
  });
}
