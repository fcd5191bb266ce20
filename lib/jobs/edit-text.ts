import { offsetMap } from "@/lib/document/follow";
import { type DraftBlock, firstPageOf, type Place } from "@/lib/document/model";
import { defineError, notFound } from "@/lib/errors";
import { findAssembly } from "@/lib/store/assemblies";
import { storable } from "@/lib/store/batches";
import { findBlock, loadBlocks, type StoredBlock } from "@/lib/store/blocks";
import type { StoredDocument } from "@/lib/store/documents";
import type { Follow } from "@/lib/store/review-findings";
import type { Db } from "@/lib/store/schema";
import { rebuildSections } from "@/lib/store/sections";
import type { Context } from "./context";
import { reopenDocument } from "./documents";
import { replaceBlocks } from "./replace";

const staleEdit = defineError("stale_edit", 409, () => ({
  en: "This text was changed in the meantime. Look at it again, then repeat your edit.",
  zh: "这段文字已被改动。请查看最新内容后再修改。",
}));

const stillReading = defineError("still_reading", 409, () => ({
  en: "The text can be edited once all pages have been read.",
  zh: "所有页面读取完毕后才能编辑文字。",
}));

/** Gives the edited blocks the lines of the original, so that their facts still lead to the right place on the page. */
function carryPlaces(original: StoredBlock, drafts: DraftBlock[]): Place[][] {
  const move = offsetMap(original.text, drafts.map((draft) => draft.text).join("\n"));
  const moved = original.places.map((place) => ({ ...place, start: move(place.start), end: move(place.end) }));
  let offset = 0;
  return drafts.map(({ text }) => {
    const [from, to] = [offset, offset + text.length];
    offset = to + 1;
    const places = moved
      .filter((place) => place.start < to && from < place.end)
      .map((place) => ({ ...place, start: Math.max(place.start, from) - from, end: Math.min(place.end, to) - from }));
    return places.length > 0 ? places : [{ ...original.places[0]!, start: 0, end: text.length }];
  });
}

/** The first block keeps the original's id. The others share the room before the next block. */
function editedBlocks(original: StoredBlock, drafts: DraftBlock[], nextPosition: number, stamp: number): StoredBlock[] {
  const { id, sectionId, origin, position, reader } = original;
  const base = { sectionId, reader, revision: original.revision + 1, confidence: 1, hidden: false };
  if (drafts.length === 0) return [{ ...original, ...base, text: "", hidden: true }];
  const places = carryPlaces(original, drafts);
  return drafts.map((draft, index) => ({
    ...draft,
    ...base,
    text: storable(draft.text),
    places: places[index]!,
    id: index === 0 ? id : `${id.split("+")[0]}+${stamp}.${index}`,
    origin: index === 0 ? origin : null,
    position: position + ((nextPosition - position) * index) / drafts.length,
  }));
}

/** Replaces one block with drafts, inside `reopenDocument`. Only the chunks that hold it are extracted again. */
export async function rewriteBlock(
  trx: Db,
  document: StoredDocument,
  original: StoredBlock,
  drafts: DraftBlock[],
  { author = "user", follow }: { author?: StoredBlock["reader"]; follow?: Follow } = {},
): Promise<void> {
  if (await findAssembly(trx, document.id)) throw stillReading();
  const wholeStep = Math.floor(original.position) + 1;
  const near = await loadBlocks(trx, document.id, { from: original.position, to: wholeStep, hidden: true });
  const nextPosition = near.find((block) => block.position > original.position)?.position ?? wholeStep;
  const blocks = editedBlocks({ ...original, reader: author }, drafts, nextPosition, document.textVersion);
  await replaceBlocks(trx, document, [original], blocks, follow);
  if ([original, ...blocks].some((block) => block.kind === "heading")) await rebuildSections(trx, document.id, false);
}

/** Replaces one block with what `edit` makes of it, unless it has changed since `revision`. */
export const editBlock = (
  context: Context,
  documentId: string,
  { blockId, revision }: { blockId: string; revision: number },
  edit: (block: StoredBlock) => DraftBlock[],
  author?: StoredBlock["reader"],
): Promise<void> =>
  reopenDocument(context, documentId, async (trx, document) => {
    const original = await findBlock(trx, documentId, blockId);
    if (!original || original.hidden) throw notFound();
    if (original.revision !== revision) throw staleEdit();
    await rewriteBlock(trx, document, original, edit(original), { author });
  });

/** What Markdown cannot say of a block, such as that it is a footnote or a table's second part, is kept. */
function keepNature(original: StoredBlock, draft: DraftBlock): DraftBlock {
  if (original.table && draft.table) {
    const { caption, continues } = original.table;
    return { ...draft, table: { ...draft.table, caption, continues } };
  }
  const plain = draft.kind === "paragraph" || draft.kind === original.kind;
  if (plain && ["caption", "footnote", "contents", "figure"].includes(original.kind)) {
    return { ...draft, kind: original.kind, image: original.image };
  }
  return draft;
}

export async function editBlockMarkdown(
  context: Context,
  documentId: string,
  blockId: string,
  edit: { markdown: string; revision: number },
) {
  const { markdownToBlocks } = await import("@/lib/readers/markdown/blocks");
  await editBlock(context, documentId, { blockId, revision: edit.revision }, (original) =>
    markdownToBlocks(edit.markdown, firstPageOf(original)).map((draft, index) =>
      index === 0 ? keepNature(original, draft) : draft,
    ),
  );
}
