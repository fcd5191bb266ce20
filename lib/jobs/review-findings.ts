import type { FindingChange } from "@/lib/api/reviews";
import type { DraftBlock } from "@/lib/document/model";
import { defineError, invalidRequest, notFound } from "@/lib/errors";
import type { Anchor } from "@/lib/review/review";
import { findBlock } from "@/lib/store/blocks";
import type { StoredDocument } from "@/lib/store/documents";
import { findFinding, saveFinding, type StoredFinding } from "@/lib/store/review-findings";
import type { ReviewKey } from "@/lib/store/reviews";
import type { Db } from "@/lib/store/schema";
import { changeDocument, type Context } from "./context";
import { reopenDocument } from "./documents";
import { rewriteBlock } from "./edit-text";
import { withReview } from "./reviews";

const wordsChanged = defineError("finding_outdated", 409, () => ({
  en: "These words were edited in the meantime, so the text was left as it is. Edit it by hand, or review it again.",
  zh: "这处文字已被改动，因此未作修改。请手动编辑，或重新审核。",
}));

/** A mark that holds the old words holds the new ones. */
function spliced(block: DraftBlock, { start, end }: Anchor, words: string): DraftBlock {
  const move = (offset: number) => (offset <= start ? offset : Math.max(offset, end) - (end - start) + words.length);
  const marks = block.marks?.map((mark) => ({ ...mark, start: move(mark.start), end: move(mark.end) }));
  const text = block.text.slice(0, start) + words + block.text.slice(end);
  return { ...block, text, marks: marks?.filter((mark) => mark.end > mark.start) };
}

/** Writes `words` over a finding's anchor, and returns the anchor that holds them. */
async function rewrite(trx: Db, document: StoredDocument, { anchors: [anchor] }: StoredFinding, words: string) {
  const block = anchor && !anchor.gone ? await findBlock(trx, document.id, anchor.blockId) : undefined;
  if (!anchor || !block || block.hidden || block.text.slice(anchor.start, anchor.end) !== anchor.quote)
    throw wordsChanged();
  await rewriteBlock(trx, document, block, [spliced(block, anchor, words)]);
  return { ...anchor, end: anchor.start + words.length, quote: words };
}

/** What the change writes into the text, if anything: accepting applies the fix, and taking that back undoes it. */
function wordsToWrite({ state: before, quote, replacement }: StoredFinding, { state = before }: FindingChange) {
  if (replacement === undefined || (state === "accepted") === (before === "accepted")) return undefined;
  return state === "accepted" ? replacement : quote;
}

export async function requireFinding(db: Db, key: ReviewKey, id: string): Promise<StoredFinding> {
  const finding = await findFinding(db, key, id);
  if (!finding) throw notFound();
  return finding;
}

/** The text and the finding change in one transaction, so that a fix is never in the text while its finding is open. */
export async function changeFinding(context: Context, key: ReviewKey, id: string, change: FindingChange) {
  const seen = await requireFinding(context.db, key, id);
  if (seen.verdict ? change.state : change.override)
    throw invalidRequest("a checklist's item takes an override, and any other finding a state");
  const reopens = wordsToWrite(seen, change) !== undefined;
  await (reopens ? reopenDocument : changeDocument)(context, key.documentId, (trx, document) =>
    withReview(trx, key, async (review) => {
      const finding = await requireFinding(trx, key, id);
      const words = wordsToWrite(finding, change);
      if (words !== undefined) {
        if (!reopens) throw wordsChanged();
        const upToDate = review.textVersion === document.textVersion;
        finding.anchors = [await rewrite(trx, document, finding, words)];
        // Its own fixes do not make a review outdated.
        if (upToDate) review.textVersion = document.textVersion;
      }
      const { state = finding.state, comment = finding.comment, override = finding.override } = change;
      await saveFinding(trx, { ...finding, state, comment, override: override ?? undefined });
    }),
  );
}
