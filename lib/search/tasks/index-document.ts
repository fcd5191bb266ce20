import { Readable } from "node:stream";
import type { Db } from "@/lib/db/schema";
import { findDocument, withDocument } from "@/lib/documents/store/documents";
import type { Reach } from "@/lib/documents/store/scans";
import type { Context } from "@/lib/engine/context";
import { digest } from "@/lib/ids";
import { inWorker, threadCount } from "@/lib/threads/pool";
import {
  excerptsOf,
  findIndexedVersion,
  holdsExcerpt,
  indexFormat,
  indexVersionOf,
  replaceSegments,
  saveIndexedVersion,
} from "../store/segments";
import { coverTitleOf, type Excerpt } from "../units";

const inSearchWorker = inWorker<typeof import("../search.worker")>("search");

/** Brings a document's index up to date. It gives way to an edit made meanwhile, since each edit calls it again. */
export async function indexForSearch({ db }: Pick<Context, "db">, documentId: string): Promise<void> {
  const document = await findDocument(db, documentId);
  if (!document) return;
  const version = indexVersionOf(document);
  if (version === (await findIndexedVersion(db, documentId))) return;
  const writeIfCurrent = (write: (trx: Db) => Promise<void>) =>
    withDocument(db, documentId, (trx, now) => indexVersionOf(now) === version && write(trx).then(() => true));

  let title: string | undefined;
  async function indexExcerpt({ excerpt, reach }: { excerpt: Excerpt; reach: Reach }) {
    title ??= coverTitleOf(excerpt.blocks);
    const written = JSON.stringify([indexFormat, excerpt]);
    const content = digest(written, 32);
    if (await holdsExcerpt(db, documentId, reach, content)) return true;
    const segments = await inSearchWorker("buildFromJson", written);
    return writeIfCurrent((trx) => replaceSegments(trx, documentId, reach, content, segments));
  }
  // The next excerpts are read while the threads build.
  const excerpts = Readable.from(excerptsOf(db, documentId), { highWaterMark: 1 });
  if (!(await excerpts.every(async (next) => Boolean(await indexExcerpt(next)), { concurrency: threadCount + 1 })))
    return;
  await writeIfCurrent((trx) => saveIndexedVersion(trx, documentId, version, title ?? ""));
}
