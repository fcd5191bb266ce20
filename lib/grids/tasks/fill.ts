import { isOutage } from "@/lib/db/database";
import { flag, toJson } from "@/lib/db/schema";
import { withHiddenIncluded } from "@/lib/document/live-text";
import { cached, metered } from "@/lib/documents/pipeline/metered-model";
import { loadBlocks } from "@/lib/documents/store/blocks";
import { findDocument, isActive, type StoredDocument, withDocument } from "@/lib/documents/store/documents";
import { loadProgress, recordEffort, startEffort } from "@/lib/documents/store/progress";
import type { Context } from "@/lib/engine/context";
import { heldBackCode } from "@/lib/engine/feature";
import { modelFor } from "@/lib/engine/model-for";
import { retryMilliseconds, type Task } from "@/lib/engine/queue";
import { defineNotice, type Notice, toAppError } from "@/lib/errors";
import { digest } from "@/lib/ids";
import { type ChatModel, endpointDown } from "@/lib/models/model";
import { isRead } from "@/lib/review/tasks/reviews";
import { inWorker } from "@/lib/threads/pool";
import { hasValue } from "../engine/cells";
import { fillGrid } from "../engine/fill";
import { type Cells, emptyCell } from "../grid";
import { isPersons, isStale, matchRows, reconcile } from "../reconcile";
import { documentsOfGrid, type Fill, findFill, updateFill } from "../store/fills";
import { findGrid, questionOf, type StoredDefinition, type StoredGrid } from "../store/grids";
import { addedByHand, deleteRows, loadRows, saveRows, type StoredRow } from "../store/rows";
import { reopenRows } from "./follow-sources";
import { channelOf } from "./schedule";

const pagesMissing = defineNotice("grid_pages_missing", () => ({
  en: "Not all of this document was read, so its empty cells are “not read”.",
  zh: "该文档未被完整读取，因此空单元格标为“未读取”。",
}));

const earlyRowsMilliseconds = 1_500;
/** Every document of a grid waits by itself, so each tries a server that is down less often than a lone task would. */
const downMilliseconds = 5 * retryMilliseconds;

interface Job {
  context: Context;
  grid: StoredGrid;
  fill: Fill;
  document: StoredDocument;
  signal: AbortSignal;
}

/** Reading every table of a long report takes seconds, during which the server must go on answering. */
const inGridsWorker = inWorker<typeof import("../grids.worker")>("grids");

const blocksToFill = async ({ db }: Context, { id, options }: StoredDocument) =>
  (await loadBlocks(db, id)).map((block) => withHiddenIncluded(block, options));

/** Its first part is the text's version, so that a fill can tell whether that is what changed. */
const basisOf = ({ rows, keys, redoneAt }: StoredDefinition, { textVersion }: StoredDocument, byModel: boolean) =>
  `${textVersion} ${digest(JSON.stringify([rows, keys ?? [], redoneAt, byModel]))}`;

/**
 * The rows that lack a cell, as the engine takes them: only that cell is `not_read`. Undefined where instances must be
 * listed again, because none was found or the columns that told them apart are gone.
 */
function rowsToComplete({ rows, columns }: StoredDefinition, stored: StoredRow[]) {
  const questions = columns.map(questionOf);
  const lacking = stored.flatMap((row) => {
    const wanted = columns.map(
      ({ id }, at) => isStale(row.cells[id], questions[at]!) && !isPersons(row, row.cells[id]),
    );
    if (!wanted.includes(true) || row.review === "rejected" || row.identity === addedByHand) return [];
    const cells = columns.map(({ id }, at) =>
      wanted[at] && !row.cells[id]?.given
        ? emptyCell("not_read")
        : hasValue(row.cells[id])
          ? row.cells[id]!
          : emptyCell("not_stated"),
    );
    return { id: row.id, wanted, cells };
  });
  const areKnown = stored.length > 0 && lacking.every(({ cells }) => rows === "document" || cells.some(hasValue));
  return areKnown ? lacking : undefined;
}

/** Fills the document's rows, or only their stale cells where nothing else has changed. */
async function fillRows(job: Job, llm: ChatModel | undefined, waitingFor?: Notice): Promise<void> {
  const { context, grid, fill, document, signal } = job;
  const [{ db }, { definition }, key] = [context, grid, { documentId: document.id, gridId: grid.id }];
  const basis = basisOf(definition, document, Boolean(llm));
  const partly = llm && basis === fill.basis ? rowsToComplete(definition, await loadRows(db, key)) : undefined;
  const { pages } = (await loadProgress(db, [document.id]))(document.id);
  const incomplete = pages.done < pages.total || pages.total === 0 || Boolean(document.options.pages);
  const effort = startEffort("grid");

  const save = (rows: Cells[], problems?: Notice[]) =>
    withDocument(db, document.id, async (trx, { textVersion }) => {
      if (problems && effort.calls > 0) await recordEffort(trx, document.id, effort);
      if ((await findFill(trx, key))?.run !== fill.run || textVersion !== document.textVersion) return;
      const stored = await loadRows(trx, key);
      const byId = new Map(stored.map((row) => [row.id, row]));
      const kept = partly ? rows.flatMap((_, at) => (byId.has(partly[at]!.id) ? at : [])) : [...rows.keys()];
      const fresh = kept.map((at) =>
        rows[at]!.map((cell, column) =>
          partly?.[at]!.wanted[column] === false && !cell.given ? emptyCell("not_read") : cell,
        ),
      );
      const matches = partly ? kept.map((at) => byId.get(partly[at]!.id)) : matchRows(definition, stored, fresh);
      const isFinished = problems?.length === 0 && !waitingFor;
      const { changed, reopened, removed } = reconcile({
        ...{ key, definition, stored, fresh, matches },
        keepsOrder: Boolean(partly),
        // Without a model, the rows that a model once found are not known to have gone.
        isWhole: isFinished && !partly && (Boolean(llm) || !fill.hadModel),
        textChanged: !fill.basis.startsWith(`${textVersion} `),
      });
      await reopenRows(trx, key, reopened);
      await saveRows(trx, grid.id, changed);
      await deleteRows(
        trx,
        grid.id,
        removed.map(({ id }) => id),
      );
      if (!problems) return;
      const problem = waitingFor ?? problems[0] ?? (incomplete ? (document.error ?? pagesMissing()) : undefined);
      await updateFill(trx, key, {
        state: waitingFor ? "waiting" : problem ? "partial" : "done",
        problem: problem ? toJson(problem) : null,
        hadModel: flag(llm || fill.hadModel),
        ...(isFinished && { basis }),
      });
    });

  if (partly?.length === 0) return void (await save([], []));
  const since = Math.max(definition.redoneAt ?? 0, ...definition.columns.map(({ redoneAt = 0 }) => redoneAt));
  let savedAt = 0;
  const blocks = await blocksToFill(context, document);
  if (!llm) return void (await save((await inGridsWorker("fillFromLabels", { definition, blocks })).rows, []));
  const { rows, problems } = await fillGrid(definition, blocks, {
    model: cached(metered(llm, effort), db, document.id, since),
    known: partly?.map(({ cells }) => cells),
    readTables: (least) => inGridsWorker("readTables", { columns: definition.columns, blocks, least }),
    incomplete,
    signal,
    async onRows(rows) {
      if (signal.aborted || Date.now() - savedAt < earlyRowsMilliseconds) return;
      savedAt = Date.now();
      await save(rows);
    },
  });
  await save(rows, problems);
}

async function fillDocument(job: Job, task: Task): Promise<void> {
  const { context, fill, signal } = job;
  const settle = (state: Fill["state"], problem: Notice) =>
    withDocument(context.db, fill.documentId, async (trx) => {
      if ((await findFill(trx, fill))?.run === fill.run)
        await updateFill(trx, fill, { state, problem: toJson(problem) });
    });
  try {
    await fillRows(job, await modelFor(context, "llm", fill.documentId));
  } catch (error) {
    if (isOutage(error)) throw error;
    // The task will find in the database whether it is still wanted.
    if (signal.aborted) return context.queue.add([task]);
    const { notice, status, cause } = toAppError(error);
    const waits = endpointDown.is(error) || notice.code === heldBackCode;
    if (status === 500) context.log.error({ documentId: fill.documentId, task: "grid", err: cause }, "task failed");
    // Meanwhile, the document's own tables give what they can.
    if (status !== 500 && fill.state === "pending" && !fill.basis) await fillRows(job, undefined, notice);
    await settle(waits ? "waiting" : "partial", notice);
    if (endpointDown.is(error)) await context.queue.add([task], downMilliseconds);
  }
}

/** Replies are cached as they come, so a fill that was cut off repeats no request. */
export async function runFill(context: Context, task: Task<"grid">, documentStopped: AbortSignal): Promise<void> {
  const { db, bus, queue } = context;
  const stopped = new AbortController();
  const unsubscribe = bus.subscribe(channelOf(task.work.gridId), () => stopped.abort());
  try {
    // The fill is read before the grid, since a change writes them in the other order.
    const fill = await findFill(db, { documentId: task.documentId, gridId: task.work.gridId });
    const [grid, document] = [await findGrid(db, task.work.gridId), await findDocument(db, task.documentId)];
    if (!grid || !document || (fill?.state !== "pending" && fill?.state !== "waiting")) return;
    const inScope = documentsOfGrid(db, grid, grid.ownerId)
      .select("documents.id")
      .where("documents.id", "=", document.id);
    if (!(await inScope.executeTakeFirst())) return;
    if (isActive(document) && !(await isRead(db, document))) return await queue.add([task], retryMilliseconds / 2);
    await fillDocument(
      { context, grid, fill, document, signal: AbortSignal.any([documentStopped, stopped.signal]) },
      task,
    );
    // An edit reopens the fill, but a page that was only now read changes the text without one.
    if ((await findDocument(db, document.id))?.textVersion !== document.textVersion) await queue.add([task]);
  } finally {
    stopped.abort();
    unsubscribe();
  }
}
