import type { Updateable } from "kysely";
import { storable } from "@/lib/db/batches";
import { type Db, fromJson, type Tables, toJson } from "@/lib/db/schema";
import { findQuote, type SpanFollower } from "@/lib/document/follow";
import { liveText } from "@/lib/document/live-text";
import type { StoredBlock } from "@/lib/documents/store/blocks";
import type { StoredDocument } from "@/lib/documents/store/documents";
import { randomId } from "@/lib/ids";
import { headerTextOf } from "@/lib/tables/edits";
import { hasNegation } from "@/lib/text/lexicon";
import { repeatsLostWords, sourceChanged } from "../decisions";
import { encodeFact } from "../encoded-fact";
import type { DraftFact, KeyElement } from "../fact";
import { decisionOn, pinnedSourcesOf } from "./decisions";
import { loadSources, pinnedChunk, type SourceRow } from "./facts";
import { anchorOf, pinSources, saveFacts, updateFactRow } from "./writes";

export async function addFact(db: Db, document: StoredDocument, fact: DraftFact, block: StoredBlock): Promise<string> {
  const id = randomId();
  await saveFacts(db, document, pinnedChunk, [{ ...encodeFact(fact), id }], new Map([[block.id, block]]));
  return id;
}

/** Takes a fact out of extraction's hands, and ties it to the words that it came from. */
async function takeOver(db: Db, document: StoredDocument, id: string, change: Updateable<Tables["facts"]>) {
  const sources = (await loadSources(db, document.id, [id])).get(id)!;
  const decision = await decisionOn(db, document.id, id, sources);
  await updateFactRow(db, document.id, id, {
    pinned: 1,
    supported: 1,
    unchecked: 0,
    ...change,
    ...(decision && { decision: toJson(decision) }),
  });
  await pinSources(db, document.id, id, sources);
  document.factsVersion++;
}

/** Accepts a fact as it stands, or with the user's own wording. */
export async function pinFact(
  db: Db,
  document: StoredDocument,
  id: string,
  wording?: { text: string; elements: KeyElement[] },
) {
  const edited = wording && {
    engine: "user" as const,
    text: storable(wording.text),
    elements: toJson(wording.elements),
    triples: null,
    doubt: null,
  };
  await takeOver(db, document, id, { ...edited });
}

export async function removeFact(db: Db, document: StoredDocument, id: string): Promise<void> {
  await takeOver(db, document, id, { hidden: 1, text: "", elements: toJson([]), triples: null });
  document.factCount--;
}

/** A source's words. A table's row is stated together with the caption and the header. */
function wordsBehind({ blockId, start, end }: SourceRow, blocks: Map<string, StoredBlock>): string {
  const block = blocks.get(blockId);
  if (!block) return "";
  return `${block.table?.caption ?? ""}\n${block.table ? headerTextOf(block) : ""}\n${liveText(block, { start, end })}`;
}

/** Keeps the user's fact, but sets it apart when its source is gone or no longer has the words that it repeats. */
async function reviewAfterEdit(
  db: Db,
  documentId: string,
  id: string,
  { before, after, lost, found }: { before: string; after: string; lost: boolean; found: boolean },
) {
  const facts = db.selectFrom("facts").where("documentId", "=", documentId).where("id", "=", id);
  const { text, hidden, doubt } = await facts.select(["text", "hidden", "doubt"]).executeTakeFirstOrThrow();
  if (hidden) return;
  if (lost || repeatsLostWords(text, before, after) || hasNegation(before) !== hasNegation(after))
    await updateFactRow(db, documentId, id, { supported: 0, doubt: toJson(sourceChanged()) });
  else if (fromJson(doubt)?.code === sourceChanged().code && (found || repeatsLostWords(text, after, before)))
    await updateFactRow(db, documentId, id, { supported: 1, doubt: null });
}

/** Moves the sources of the user's facts, deleted ones too, to their words in the blocks that were added. */
export async function followPinnedFacts(
  db: Db,
  documentId: string,
  { replaced, added }: Record<"replaced" | "added", StoredBlock[]>,
  follow: SpanFollower<StoredBlock>,
) {
  const before = new Map(replaced.map((block) => [block.id, block]));
  const pinned = await pinnedSourcesOf(db, documentId).select(["factId", "blockId", "lostQuote"]).execute();
  const affected = pinned.filter(({ blockId, lostQuote }) => before.has(blockId) || findQuote(lostQuote ?? "", added));
  const factIds = affected.map(({ factId }) => factId);
  const after = new Map(added.map((block) => [block.id, block]));
  for (const [factId, sources] of await loadSources(db, documentId, factIds)) {
    const moved = sources.map((source) => {
      const quote = source.lostQuote || before.get(source.blockId)?.text.slice(source.start, source.end);
      if (!quote) return source;
      const target = source.lostQuote ? findQuote(quote, added) : follow(source);
      // With its text gone, the fact keeps its page and quotes nothing.
      if (!target) return { ...source, start: 0, end: 0, lostQuote: quote };
      return { ...source, ...anchorOf(target.block, target), lostQuote: null };
    });
    await pinSources(db, documentId, factId, moved);
    const followed = sources.flatMap(({ blockId, lostQuote }, index) =>
      before.has(blockId) && !lostQuote ? index : [],
    );
    const wordsOf = (some: SourceRow[], blocks: Map<string, StoredBlock>) =>
      followed.map((index) => wordsBehind(some[index]!, blocks)).join("\n");
    const change = { before: wordsOf(sources, before), after: wordsOf(moved, after) };
    const isLost = (some: SourceRow[]) => some.every(({ lostQuote }) => lostQuote);
    await reviewAfterEdit(db, documentId, factId, {
      ...change,
      lost: isLost(moved),
      found: isLost(sources) && !isLost(moved),
    });
  }
}
