import type { PageReading } from "@/lib/document/model";
import type { SourceFile } from "@/lib/readers/source";
import { inWorker } from "@/lib/threads/pool";
import type { RenderOptions } from "./render";
import type { Survey } from "./survey";

export type { Survey };

const call = inWorker<typeof import("./pdf.worker")>("pdf");

/** In pages. */
const worthSecondThread = 30;

/** Opens a PDF or an image, refusing it by name when it cannot be read, and samples its pages. */
export async function surveyPages(file: SourceFile): Promise<Survey> {
  const options = { seconds: file.limits.pageSeconds };
  const pageCount = await call("countPages", file, options);
  const survey = call("survey", file, options);
  // Nothing can be read before the survey ends, so a second thread spends that time on the outline.
  if (pageCount < worthSecondThread) await survey;
  const [style, outline] = await Promise.all([survey, call("readOutline", file, options)]);
  return { ...style, outline };
}

/** The last batch that was asked for, of each short file that is being read. */
const lastBatches = new Map<string, Promise<unknown>>();

/**
 * A short file's batches wait for one another, and so find free the thread that has its fonts and its sampled pages.
 * A second thread would load all that again.
 */
function afterEarlierBatches<Result>({ path }: SourceFile, read: () => Promise<Result>): Promise<Result> {
  const batch = (lastBatches.get(path) ?? Promise.resolve()).then(read, read);
  const forget = () => lastBatches.get(path) === batch && lastBatches.delete(path);
  lastBatches.set(path, batch);
  batch.then(forget, forget);
  return batch;
}

/** The pages share one thread and one time limit, and fail together: ask for a page alone to learn its own fate. */
export function readTextLayer(file: SourceFile, survey: Survey, numbers: number[]): Promise<PageReading[]> {
  const outline = survey.outline?.filter((entry) => numbers.includes(entry.page));
  const read = () =>
    call("read", { file, survey: { ...survey, outline }, numbers }, { seconds: file.limits.pageSeconds });
  return survey.pageCount < worthSecondThread ? afterEarlierBatches(file, read) : read();
}

/** The good part of a page whose layer needs OCR, with the rest marked as unread. */
export const salvageTextLayer = (file: SourceFile, survey: Survey, number: number): Promise<PageReading> =>
  call("salvage", { file, survey, number }, { seconds: file.limits.pageSeconds });

/** A PNG. Someone is usually waiting for it, so it goes ahead of background reading. */
export const pageImage = (file: SourceFile, number: number, options: RenderOptions): Promise<Uint8Array> =>
  call("image", { file, number, options }, { seconds: file.limits.pageSeconds, priority: 1 });
