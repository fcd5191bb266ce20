import { Readable } from "node:stream";
import type { Db } from "@/lib/db/schema";
import { findDocument, versionOf, withDocument } from "@/lib/documents/store/documents";
import type { Context } from "@/lib/engine/context";
import { perContext } from "@/lib/engine/resources";
import { digest } from "@/lib/ids";
import { inWorker, threadCount } from "@/lib/threads/pool";
import type { Definition } from "../aliases";
import type { buildFromRows } from "../graph.worker";
import {
  definingTextsOf,
  factRunsOf,
  findGraphVersion,
  publishGraph,
  saveSegment,
  storedSegments,
} from "../store/segments";

const inGraphWorker = inWorker<typeof import("../graph.worker")>("graph");

/** Raise it when the same facts would give other segments. Each graph is then built again when it is next read. */
const derivation = 10;
const mostDefinitions = 5_000;

export const graphVersionOf = (document: Parameters<typeof versionOf>[0]) => `${derivation}.${versionOf(document)}`;

async function buildGraph(db: Db, documentId: string, version: string): Promise<void> {
  const writeIfCurrent = (write: (trx: Db) => Promise<void>) =>
    withDocument(db, documentId, (trx, now) => graphVersionOf(now) === version && write(trx).then(() => true));
  const stored = await storedSegments(db, documentId);
  async function buildRun(rows: Parameters<typeof buildFromRows>[0]) {
    const name = digest(JSON.stringify([derivation, rows]), 32);
    if (stored.has(name)) return name;
    const data = await inGraphWorker("buildFromRows", rows);
    return (await writeIfCurrent((trx) => saveSegment(trx, documentId, name, data))) && name;
  }
  const segments: string[] = [];
  // The next runs are read while the threads build.
  for await (const name of Readable.from(factRunsOf(db, documentId), { highWaterMark: 1 }).map(buildRun, {
    concurrency: threadCount,
  })) {
    if (!name) return;
    segments.push(name);
  }
  const definitions = new Map<string, Definition>();
  for await (const texts of definingTextsOf(db, documentId))
    for (const found of await inGraphWorker("findDefinitions", texts))
      if (definitions.size < mostDefinitions) definitions.set(`${found.short}\n${found.name}\n${found.sure}`, found);
  await writeIfCurrent((trx) => publishGraph(trx, documentId, version, segments, [...definitions.values()]));
}

const underWayOf = perContext(() => new Map<string, Promise<void>>());

/** Brings a document's graph up to date. It gives way to an edit made meanwhile, since each edit calls it again. */
export async function indexForGraph(context: Context, documentId: string): Promise<void> {
  const [{ db }, underWay] = [context, underWayOf(context)];
  const document = await findDocument(db, documentId);
  if (!document) return;
  const version = graphVersionOf(document);
  if (version === (await findGraphVersion(db, documentId))) return;
  const key = `${documentId} ${version}`;
  if (!underWay.has(key))
    underWay.set(
      key,
      buildGraph(db, documentId, version).finally(() => underWay.delete(key)),
    );
  await underWay.get(key);
}
