import { batchesOf, insertRows } from "@/lib/db/batches";
import { type Db, fromJson, type Json, toJson, type WorkState } from "@/lib/db/schema";
import type { Notice } from "@/lib/errors";
import type { Chunk } from "@/lib/sections/chunk";
import { markChunked, type Stretch } from "./blocks";
import type { StoredDocument } from "./documents";

declare module "@/lib/db/schema" {
  interface Tables {
    chunks: {
      documentId: string;
      number: number;
      kind: Chunk["kind"];
      /** A `replaced` chunk was taken back, and its facts wait for new ones. */
      state: WorkState | "replaced";
      firstPosition: number;
      lastPosition: number;
      error: Json<Notice> | null;
      /** Dropped once the chunk is done, since the blocks hold the same text. */
      content: Json<Chunk> | null;
    };
  }
}

export interface ChunkHandle {
  number: number;
  kind: Chunk["kind"];
}

export const blockIdsOf = (chunk: Chunk): string[] => [
  ...new Set(chunk.passages.flatMap((passage) => passage.sentences.map((sentence) => sentence.blockId))),
];

/** A table's facts are made from its block, so its stored chunk only has to say which stretch the rows cover. */
const withRowsAsOne = ({ kind, passages }: Chunk): Chunk => ({
  kind,
  passages: passages.map(({ sectionId, path, sentences }) => ({
    sectionId,
    path,
    sentences: [{ ...sentences[0]!, end: sentences.at(-1)!.end, text: "" }],
  })),
});

export async function addChunks(db: Db, document: StoredDocument, chunks: Chunk[], positions: Map<string, number>) {
  const handles: ChunkHandle[] = [];
  function* rows() {
    for (const chunk of chunks) {
      const covered = blockIdsOf(chunk).map((id) => positions.get(id)!);
      const handle = { number: ++document.lastChunk, kind: chunk.kind };
      handles.push(handle);
      const stretch = { firstPosition: Math.min(...covered), lastPosition: Math.max(...covered) };
      yield {
        ...handle,
        ...stretch,
        documentId: document.id,
        state: "pending" as const,
        error: null,
        content: toJson(chunk.kind === "table" ? withRowsAsOne(chunk) : chunk),
      };
    }
  }
  await insertRows(db, "chunks", rows());
  return handles;
}

const chunksOf = (db: Db, documentId: string, state: WorkState | "replaced") =>
  db.selectFrom("chunks").where("documentId", "=", documentId).where("state", "=", state);

export const pendingChunks = (db: Db, documentId: string): Promise<ChunkHandle[]> =>
  chunksOf(db, documentId, "pending").select(["number", "kind"]).orderBy("number").execute();

export const hasReplacedChunks = async (db: Db, documentId: string): Promise<boolean> =>
  (await chunksOf(db, documentId, "replaced").select("number").limit(1).execute()).length > 0;

/** Those of a few chunks that are still pending, in order. */
export async function findPendingChunks(db: Db, documentId: string, numbers: number[]) {
  // With `state` in the query, SQLite might scan its index instead of using the key.
  const rows = await db
    .selectFrom("chunks")
    .select(["number", "state", "content"])
    .where("documentId", "=", documentId)
    .where("number", "in", numbers)
    .orderBy("number")
    .execute();
  return rows.flatMap(({ number, state, content }) =>
    state === "pending" ? { number, chunk: fromJson(content!) } : [],
  );
}

export const findPendingChunk = async (db: Db, documentId: string, number: number): Promise<Chunk | undefined> =>
  (await findPendingChunks(db, documentId, [number]))[0]?.chunk;

/** Returns false when the chunk was finished or replaced in the meantime. */
export async function finishChunk(db: Db, documentId: string, number: number, error?: Notice): Promise<boolean> {
  const { numUpdatedRows } = await db
    .updateTable("chunks")
    .set(error ? { state: "failed", error: toJson(error) } : { state: "done", content: null })
    .where("documentId", "=", documentId)
    .where("number", "=", number)
    .where("state", "=", "pending")
    .executeTakeFirstOrThrow();
  return numUpdatedRows > 0;
}

export async function reopenFailedChunks(db: Db, documentId: string): Promise<void> {
  const failed = db.updateTable("chunks").where("documentId", "=", documentId).where("state", "=", "failed");
  await failed.set({ state: "pending", error: null }).execute();
}

/** Hands the chunks that touch a stretch to the chunker again. Their facts stay until new ones replace them. */
export async function withdrawChunks(db: Db, document: StoredDocument, changed: Stretch): Promise<void> {
  const stretch = { ...changed };
  for (;;) {
    const touched = await db
      .selectFrom("chunks")
      .select(["number", "firstPosition", "lastPosition"])
      .where("documentId", "=", document.id)
      .where("state", "!=", "replaced")
      .where("firstPosition", "<=", stretch.to)
      .where("lastPosition", ">=", stretch.from)
      .execute();
    if (touched.length === 0) break;
    for (const chunk of touched) {
      stretch.from = Math.min(stretch.from, chunk.firstPosition);
      stretch.to = Math.max(stretch.to, chunk.lastPosition);
    }
    for (const numbers of batchesOf(touched.map((chunk) => chunk.number))) {
      await db
        .updateTable("chunks")
        .set({ state: "replaced", error: null, content: null })
        .where("documentId", "=", document.id)
        .where("number", "in", numbers)
        .execute();
    }
  }
  await markChunked(db, document.id, stretch, false);
}
