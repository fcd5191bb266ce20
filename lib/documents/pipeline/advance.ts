import type { Db } from "@/lib/db/schema";
import { preambleId } from "@/lib/document/model";
import { changeDocument, type Context } from "@/lib/engine/context";
import { isPaged } from "@/lib/readers/source";
import { packChunks } from "@/lib/sections/chunks";
import { spreadAllToTables } from "../editing/edit-tables";
import { deleteAssembly, findAssembly, saveAssembly } from "../store/assemblies";
import { markChunked, nextUnchunkedRun } from "../store/blocks";
import { addChunks, type ChunkHandle } from "../store/chunks";
import type { StoredDocument } from "../store/documents";
import { deleteDrafts } from "../store/pages";
import { hasPending } from "../store/progress";
import { rebuildSections, sectionsAbove } from "../store/sections";
import { assembleNextPages } from "./assemble";
import { advanceTask, extractTasks, finishTaskOf } from "./schedule";

/** Doubled for as long as that many blocks make no whole chunk. */
const blocksAtOnce = 400;

export async function headingsAbove(db: Db, documentId: string, position: number) {
  return (await sectionsAbove(db, documentId, position)).filter((section) => section.id !== preambleId);
}

/** Packs every block that has no chunk yet, apart from a tail that later pages could still add to. */
async function chunkNewBlocks(trx: Db, document: StoredDocument, complete: boolean): Promise<ChunkHandle[]> {
  // What a staged document says is extracted once it is current, and only where it changed.
  if (document.revises) return [];
  const handles: ChunkHandle[] = [];
  for (let limit = blocksAtOnce; ;) {
    const run = await nextUnchunkedRun(trx, document.id, limit);
    if (!run) return handles;
    const { blocks } = run;
    const from = blocks[0]!.position;
    const above = await headingsAbove(trx, document.id, from);
    const final = run.whole && (run.closed || complete);
    const { chunks, consumed } = packChunks(blocks, { above, final, includeHidden: document.options.includeHidden });
    handles.push(
      ...(await addChunks(trx, document, chunks, new Map(blocks.map((block) => [block.id, block.position])))),
    );
    if (consumed > 0) await markChunked(trx, document.id, { from, to: blocks[consumed - 1]!.position }, true);
    else if (!run.whole) limit *= 2;
    if (run.whole && consumed < blocks.length) return handles;
  }
}

export async function hasWorkLeft(db: Db, { id, revises }: Pick<StoredDocument, "id" | "revises">): Promise<boolean> {
  return Boolean(
    (await hasPending(db, id, "chunks")) ||
    (await hasPending(db, id, "pages")) ||
    (await findAssembly(db, id)) ||
    (!revises && (await nextUnchunkedRun(db, id, 1))),
  );
}

async function advanceOnce(context: Context, trx: Db, document: StoredDocument) {
  const assembly = await findAssembly(trx, document.id);
  if (!assembly) return { chunks: await chunkNewBlocks(trx, document, true), more: false };
  const reached = await assembleNextPages(context, trx, document, assembly);
  if (reached !== "complete") {
    await saveAssembly(trx, document.id, assembly);
    return { chunks: assembly.again ? [] : await chunkNewBlocks(trx, document, false), more: reached === "more" };
  }
  if (assembly.again) await spreadAllToTables(context, trx, document);
  // A first assembly makes its last chunks before heading levels are corrected, as it made all the earlier ones.
  // Otherwise a chunk's headings would depend on which batch its page arrived in.
  if (assembly.again) await rebuildSections(trx, document.id, true);
  const chunks = await chunkNewBlocks(trx, document, true);
  if (!assembly.again) await rebuildSections(trx, document.id, true);
  await deleteAssembly(trx, document.id);
  if (!isPaged(document.format ?? "")) await deleteDrafts(trx, document.id);
  return { chunks, more: false };
}

/** Moves a document on as far as its finished pages allow: pages to blocks, blocks to chunks, and at last to its end. */
export async function advanceDocument(context: Context, { id, format, revises }: StoredDocument): Promise<void> {
  const { db, queue, endpoints } = context;
  if (!format) return;
  const settings = await endpoints.settings();
  const result = await changeDocument(context, id, async (trx, document) => ({
    ...(await advanceOnce(context, trx, document)),
    document,
  }));
  if (!result) return;
  await queue.add(extractTasks(id, result.chunks, settings));
  if (result.more) await queue.add([advanceTask(id)]);
  else if (!(await hasWorkLeft(db, { id, revises }))) await queue.add([finishTaskOf(result.document)]);
}
