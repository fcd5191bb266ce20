import { changeDocument, type Context, sourceFileOf } from "@/lib/engine/context";
import { callHook } from "@/lib/engine/feature";
import { modelFor } from "@/lib/engine/model-for";
import { rankAt } from "@/lib/engine/queue";
import { AppError } from "@/lib/errors";
import { endpointDown } from "@/lib/models/model";
import { type PageSource, readPages } from "@/lib/readers/read-pages";
import type { Route } from "@/lib/readers/route";
import { beginAssembly, findAssembly } from "../store/assemblies";
import type { StoredDocument } from "../store/documents";
import { keepEarlierReading } from "../store/earlier-readings";
import { listPages, loadSurvey, saveDrafts, savePages, type StoredPage } from "../store/pages";
import { type Effort, recordEffort, startEffort } from "../store/progress";
import { cached, metered } from "./metered-model";
import { settlePage } from "./page-states";
import { advanceTask, readTasks, routeOf } from "./schedule";

/** Of the download of the OCR weights, since each step shown is a write to the database. */
const smallestProgressStep = 0.02;

async function pageSourceOf(
  context: Context,
  document: StoredDocument,
  page: StoredPage,
  effort: Effort,
  signal: AbortSignal,
) {
  const { db, config, endpoints } = context;
  const settings = await endpoints.settings();
  const model =
    routeOf(page, document, settings) === "vision" ? await modelFor(context, "ocr", document.id) : undefined;
  const { profile, prompt, imageSize } = settings.ocr;
  let shown = 0;
  return {
    file: sourceFileOf(context, document),
    survey: await loadSurvey(db, document.id),
    modelsDir: config.modelsDir,
    ignoresLayer: page.revision > 0,
    vision: model && {
      model: cached(metered(model, effort), db, document.id, page.revision > 0 ? effort.startedAt : 0),
      priority: -rankAt(page.number),
      profile,
      prompt,
      imageSize,
      signal,
    },
    onWeightsProgress(share: number) {
      if (share < 1 && share - shown < smallestProgressStep) return;
      shown = share;
      // Only a progress bar: the page's own result reports any trouble with the database.
      changeDocument(context, document.id, (_, row) => void (row.weightsProgress = share < 1 ? share : null)).catch(
        () => {},
      );
    },
  } satisfies PageSource;
}

export async function readDocumentPages(
  context: Context,
  before: StoredDocument,
  { route, pages: numbers }: { route: Route; pages: number[] },
  signal: AbortSignal,
): Promise<void> {
  const { db, queue, endpoints } = context;
  const { id } = before;
  const settings = await endpoints.settings();
  const pending = await listPages(db, id, { numbers, state: "pending" });
  const due = pending.filter((page) => routeOf(page, before, settings) === route);
  const rerouted = pending.filter((page) => !due.includes(page));
  await queue.add(await readTasks(db, before, rerouted, settings));
  if (!due[0]) return queue.add([advanceTask(id)]);

  const effort = startEffort("reading");
  const source = await pageSourceOf(context, before, due[0], effort, signal);
  const outcomes = await readPages(
    route,
    source,
    due.map((page) => page.number),
  );
  signal.throwIfAborted();
  for (const outcome of outcomes) {
    if ("error" in outcome && outcome.error.code === endpointDown.code) throw new AppError(outcome.error, 503);
  }
  await callHook(context, "pagesRead", context, id, outcomes, route);

  const passedOn = await changeDocument(context, id, async (trx, document) => {
    const current = await listPages(trx, id, { numbers, state: "pending" });
    const settled = due.flatMap((page, index) => {
      const unchanged = current.some(
        (row) => row.number === page.number && row.revision === page.revision && row.route === page.route,
      );
      return unchanged ? [settlePage(page, route, outcomes[index]!, Boolean(settings.ocr.baseUrl))] : [];
    });
    const pages = settled.map(([page]) => page);
    const readings = settled.flatMap(([, reading]) => reading ?? []);
    for (const page of due)
      if (page.reader && readings.some(({ number }) => number === page.number)) await keepEarlierReading(trx, id, page);
    await savePages(trx, id, pages);
    await saveDrafts(trx, id, readings);
    const assembled = (await findAssembly(trx, id))?.lastPage ?? Infinity;
    if (readings.some((reading) => reading.number <= assembled)) await beginAssembly(trx, id, true);
    await recordEffort(trx, id, effort);
    if (route === "ocr") document.weightsProgress = null;
    document.textVersion++;
    return pages.filter((page) => page.state === "pending");
  });
  await queue.add([...(await readTasks(db, before, passedOn ?? [], settings)), advanceTask(id)]);
}
