import type { Db } from "@/lib/db/schema";
import { changeDocument, type Context } from "@/lib/engine/context";
import { type Lane, rankAt, type Task } from "@/lib/engine/queue";
import type { EndpointSettings } from "@/lib/engine/schemas";
import { groupBy } from "@/lib/lists";
import { batchPages } from "@/lib/readers/read-pages";
import { firstRoute, type Route } from "@/lib/readers/route";
import { type ChunkHandle, pendingChunks } from "../store/chunks";
import { activeDocumentIds, findDocument, isActive, type StoredDocument } from "../store/documents";
import { listPages, type StoredPage } from "../store/pages";

declare module "@/lib/engine/queue" {
  interface WorkKinds {
    open: object;
    read: { route: Route; pages: number[] };
    advance: object;
    /** The pipeline queues one for each chunk of prose, and the facts feature runs it. */
    extract: { chunk: number };
    /** As `extract`, for several chunks that are tables. */
    extractTables: { chunks: number[] };
    finish: object;
  }
}

const laneOfRoute: Record<Route, Lane> = { "text-layer": "files", vision: "ocr", ocr: "recognition" };

/** The most that a short document has. */
const short = { pages: 16, chunks: 64 };

/** Until it is open, nothing says that a document is long. */
export const openTask = (documentId: string): Task => ({
  documentId,
  work: { kind: "open" },
  lane: "files",
  rank: 1,
  isShort: true,
});

export const advanceTask = (documentId: string): Task => ({
  documentId,
  work: { kind: "advance" },
  lane: "local",
  rank: 0,
});

export const finishTask = (documentId: string): Task => ({
  documentId,
  work: { kind: "finish" },
  lane: "index",
  rank: 0,
});

export const finishTaskOf = ({ id, lastChunk }: StoredDocument): Task => ({
  ...finishTask(id),
  isShort: lastChunk <= short.chunks,
});

export function routeOf(page: StoredPage, document: StoredDocument, { ocr }: EndpointSettings): Route {
  const hasVision = Boolean(ocr.baseUrl);
  // The endpoint may have been removed since the page was sent its way.
  if (page.route && (page.route !== "vision" || hasVision)) return page.route;
  return firstRoute(hasVision, document.options.ocrPages ?? ocr.pages);
}

export async function readTasks(
  db: Db,
  document: StoredDocument,
  pages: StoredPage[],
  settings: EndpointSettings,
): Promise<Task[]> {
  if (pages.length === 0) return [];
  const isShort = (await listPages(db, document.id, { limit: short.pages + 1 })).length <= short.pages;
  return (Object.keys(laneOfRoute) as Route[]).flatMap((route) => {
    const numbers = pages.filter((page) => routeOf(page, document, settings) === route).map((page) => page.number);
    return batchPages(route, numbers).map((batch) => ({
      documentId: document.id,
      work: { kind: "read", route, pages: batch },
      lane: laneOfRoute[route],
      rank: rankAt(batch[0]!),
      isShort,
    }));
  });
}

/** Tables go by fixed ranges of numbers, so that queuing a sheet's chunks again makes the same tasks. */
const tablesAtOnce = 40;

export function extractTasks(documentId: string, chunks: ChunkHandle[], { llm }: EndpointSettings): Task[] {
  const numbersOf = (wanted: ChunkHandle["kind"]) =>
    chunks.flatMap(({ number, kind }) => (kind === wanted ? number : []));
  const task = (work: Task["work"], lane: Lane, first: number) => ({ documentId, work, lane, rank: 1 + rankAt(first) });
  const runs = groupBy(numbersOf("table"), (number) => Math.floor(number / tablesAtOnce));
  return [
    ...numbersOf("prose").map((chunk) => task({ kind: "extract", chunk }, llm.baseUrl ? "llm" : "local", chunk)),
    ...Array.from(runs.values(), (run) => task({ kind: "extractTables", chunks: run }, "local", run[0]!)),
  ];
}

/** Queues every unfinished row of a document. Starting, resuming and retrying are all this. */
export async function schedule(context: Context, documentId: string): Promise<void> {
  const { db, queue, endpoints } = context;
  const document = await findDocument(db, documentId);
  if (!document || !isActive(document)) return;
  if (!document.format) return queue.add([openTask(documentId)]);
  const settings = await endpoints.settings();
  await queue.add([
    ...(await readTasks(db, document, await listPages(db, documentId, { state: "pending" }), settings)),
    ...extractTasks(documentId, await pendingChunks(db, documentId), settings),
    advanceTask(documentId),
  ]);
}

/** Takes up all unfinished documents, and has the waiting ones try their endpoints anew. */
export async function resumeDocuments(context: Context): Promise<void> {
  for (const id of await activeDocumentIds(context.db)) {
    await changeDocument(context, id, (_, document) => {
      if (document.status === "waiting") Object.assign(document, { status: "running", waiting: {} });
    });
    await schedule(context, id);
  }
}
