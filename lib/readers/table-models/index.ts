import type { PageReading } from "@/lib/document/model";
import { inferenceThreads, inInferenceProcess } from "@/lib/readers/inference-pool";
import type { Survey } from "@/lib/readers/pdf";
import type { SourceFile } from "@/lib/readers/source";
import { withTableDoubt, withTableUnchecked } from "./errors";
import { tableWeightsFailure } from "./weights";

const call = inInferenceProcess<typeof import("./table-models.worker")>("table-models");

/** Reads a page's text layer again, with the table models' help. If they cannot be had, the first reading stands. */
export async function rereadTables(
  file: SourceFile,
  survey: Survey,
  reading: PageReading,
  modelsDir: string,
): Promise<PageReading> {
  const failure = await tableWeightsFailure(modelsDir);
  if (failure) return withTableUnchecked(reading, failure);
  const request = { file, survey, number: reading.number, modelsDir, threads: inferenceThreads };
  // One page of a document that is otherwise read must not wait behind all the pages of a scan.
  // Earlier pages go first, so that a short document passes a long one.
  return call("read", request, { seconds: file.limits.pageSeconds, priority: 1 + 1 / reading.number }).then(
    withTableDoubt,
    (error: Error) => withTableUnchecked(reading, error.message),
  );
}
