import type { Selectable } from "kysely";
import { batchesOf, insertRows, selectByKeys, storable } from "@/lib/db/batches";
import { type Db, type Flag, flag, fromJson, type Json, type Tables, toJson } from "@/lib/db/schema";
import { type Block, type DraftBlock, firstPageOf, lastPageOf } from "@/lib/document/model";
import type { Window } from "@/lib/http/schemas";
import { digest } from "@/lib/ids";

export interface StoredBlock extends Block {
  /** Orders the document. Fractions leave room for blocks that the user adds. */
  position: number;
  /** A digest of the block as it was read, which outlives edits. Null for a block that the user added. */
  origin: string | null;
  /** The block before its first edit, without places. It tells what the edits were when the page is read again. */
  asRead?: DraftBlock;
  /** Furniture, or removed by the user. */
  hidden: boolean;
}

type Columns = "id" | "position" | "sectionId" | "kind" | "revision" | "reader" | "origin" | "text";

declare module "@/lib/db/schema" {
  interface Tables {
    blocks: Pick<StoredBlock, Columns> & {
      documentId: string;
      level: number | null;
      firstPage: number;
      lastPage: number;
      hidden: Flag;
      /** The chunker has dealt with it. */
      chunked: Flag;
      detail: Json<Omit<StoredBlock, Columns | "level" | "hidden">>;
    };
  }
}

/** Inclusive positions. */
export interface Stretch {
  from: number;
  to: number;
}

export const wholeDocument: Stretch = { from: 0, to: Number.MAX_SAFE_INTEGER };

export const positionOfPage = (page: number): number => page * 10_000_000;

/** The step in `position` from one part of a split block to the next. */
export const positionStep = 1 / 1024;

export function toStoredBlock(block: Block): StoredBlock {
  const [page = 0, index = 0, part = 0] = block.id.split(".").map(Number);
  return {
    ...block,
    text: storable(block.text),
    position: positionOfPage(page) + index + part * positionStep,
    origin: digest(block.kind + block.text),
    hidden: block.kind === "furniture",
  };
}

function fromRow(row: Selectable<Tables["blocks"]>): StoredBlock {
  const { id, position, sectionId, kind, revision, reader, origin, text } = row;
  const block = { id, position, sectionId, kind, revision, reader, origin, text, hidden: row.hidden === 1 };
  return { ...block, ...(row.level === null ? {} : { level: row.level }), ...fromJson(row.detail) };
}

function columnsOf(block: StoredBlock) {
  const { id, position, sectionId, kind, revision, reader, origin, text, level, hidden, ...detail } = block;
  const pages = { firstPage: firstPageOf(block), lastPage: lastPageOf(block) };
  const row = { id, position, sectionId, kind, revision, reader, origin, text, ...pages };
  return { ...row, level: level ?? null, hidden: flag(hidden), detail: toJson(detail) };
}

export async function insertBlocks(db: Db, documentId: string, blocks: StoredBlock[]): Promise<void> {
  function* rows() {
    for (const block of blocks) yield { ...columnsOf(block), documentId, chunked: flag(false) };
  }
  await insertRows(db, "blocks", rows());
}

/** Saves a block in place. Its text must be unchanged, since its facts stay as they are. */
export async function updateBlock(db: Db, documentId: string, block: StoredBlock): Promise<void> {
  await db
    .updateTable("blocks")
    .set(columnsOf(block))
    .where("documentId", "=", documentId)
    .where("id", "=", block.id)
    .execute();
}

export async function deleteBlocks(db: Db, documentId: string, ids: string[]): Promise<void> {
  for (const batch of batchesOf(ids)) {
    await db.deleteFrom("blocks").where("documentId", "=", documentId).where("id", "in", batch).execute();
  }
}

const blocksOf = (db: Db, documentId: string) => db.selectFrom("blocks").where("documentId", "=", documentId);

const shownBlocks = (db: Db, documentId: string) => blocksOf(db, documentId).where("hidden", "=", 0);

export async function findBlocks(db: Db, documentId: string, ids: Iterable<string>): Promise<Map<string, StoredBlock>> {
  const rows = await selectByKeys(ids, (batch) =>
    blocksOf(db, documentId).selectAll().where("id", "in", batch).execute(),
  );
  return new Map(rows.map((row) => [row.id, fromRow(row)]));
}

/** The section of each block in a stretch, by the block's position. */
export async function sectionIdsIn(db: Db, documentId: string, { from, to }: Stretch): Promise<Map<number, string>> {
  const rows = await shownBlocks(db, documentId)
    .select(["position", "sectionId"])
    .where("position", ">=", from)
    .where("position", "<=", to)
    .execute();
  return new Map(rows.map(({ position, sectionId }) => [position, sectionId]));
}

export const findBlock = async (db: Db, documentId: string, id: string): Promise<StoredBlock | undefined> =>
  (await findBlocks(db, documentId, [id])).get(id);

/** The document's text, or a stretch of it, in order. With `hidden`, its furniture and removed blocks too. */
export async function loadBlocks(
  db: Db,
  documentId: string,
  { from, to, hidden, limit = Infinity }: Partial<Stretch> & { hidden?: boolean; limit?: number } = {},
): Promise<StoredBlock[]> {
  const blocks: StoredBlock[] = [];
  for (const hiddenFlag of hidden ? ([0, 1] as const) : ([0] as const)) {
    // Windows keep each statement short, since SQLite holds the thread while it runs.
    for (let after = -1, size = Math.min(200, limit); blocks.length < limit;) {
      const rows = await blocksOf(db, documentId)
        .selectAll()
        .where("hidden", "=", hiddenFlag)
        .where("position", after < 0 ? ">=" : ">", after < 0 ? (from ?? wholeDocument.from) : after)
        .where("position", "<=", to ?? wholeDocument.to)
        .orderBy("position")
        .limit(size)
        .execute();
      blocks.push(...rows.map(fromRow));
      if (rows.length < size) break;
      after = rows.at(-1)!.position;
    }
  }
  return (hidden ? blocks.sort((a, b) => a.position - b.position) : blocks).slice(0, limit);
}

export async function listBlocks(db: Db, documentId: string, { offset, limit }: Window) {
  const first = await shownBlocks(db, documentId)
    .select("position")
    .orderBy("position")
    .limit(1)
    .offset(offset)
    .executeTakeFirst();
  const blocks = first ? await loadBlocks(db, documentId, { from: first.position, limit }) : [];
  return { blocks, total: await countBlocksBefore(db, documentId, wholeDocument.to) };
}

export async function countBlocksBefore(db: Db, documentId: string, position: number): Promise<number> {
  const query = shownBlocks(db, documentId)
    .select(db.fn.countAll<number>().as("count"))
    .where("position", "<", position);
  return (await query.executeTakeFirstOrThrow()).count;
}

/** The last few blocks of the text before a position, in order. */
export async function loadBlocksBefore(db: Db, documentId: string, position: number, limit: number) {
  const query = shownBlocks(db, documentId).selectAll().where("position", "<", position);
  return (await query.orderBy("position", "desc").limit(limit).execute()).reverse().map(fromRow);
}

/** The blocks that the user wrote, edited or removed, in order. */
export async function editedBlocksOf(db: Db, documentId: string): Promise<StoredBlock[]> {
  return (await blocksOf(db, documentId).selectAll().where("reader", "=", "user").orderBy("position").execute()).map(
    fromRow,
  );
}

/** The blocks with a line on the page, furniture included. A paragraph may have begun on an earlier page. */
export async function blocksOnPage(db: Db, documentId: string, page: number): Promise<StoredBlock[]> {
  const earlier = await loadBlocksBefore(db, documentId, positionOfPage(page), 20);
  const own = await loadBlocks(db, documentId, {
    from: positionOfPage(page),
    to: positionOfPage(page + 1) - 1,
    hidden: true,
  });
  const runningOn = earlier.filter((block) => lastPageOf(block) >= page);
  return [...runningOn, ...own.filter((block) => !block.hidden || block.text)];
}

/** The first run of blocks that the chunker has not dealt with. `closed` says that a chunked block ends the run. */
export async function nextUnchunkedRun(db: Db, documentId: string, limit: number) {
  const firstWith = async (chunked: Flag, after: number) => {
    const query = shownBlocks(db, documentId)
      .select("position")
      .where("chunked", "=", chunked)
      .where("position", ">", after);
    return (await query.orderBy("position").limit(1).executeTakeFirst())?.position;
  };
  const from = await firstWith(0, -1);
  if (from === undefined) return undefined;
  const end = await firstWith(1, from);
  const blocks = (await loadBlocks(db, documentId, { from, to: end, limit })).filter((block) => block.position !== end);
  return { blocks, whole: blocks.length < limit, closed: end !== undefined };
}

export async function markChunked(db: Db, documentId: string, { from, to }: Stretch, chunked: boolean): Promise<void> {
  await db
    .updateTable("blocks")
    .set({ chunked: flag(chunked) })
    .where("documentId", "=", documentId)
    .where("hidden", "=", 0)
    .where("position", ">=", from)
    .where("position", "<=", to)
    .execute();
}
