import { readFileSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { buildPdf } from "@/tests/support/pdf";
import { paragraphOf } from "@/tests/support/scripts";
import { startRedis } from "@/tests/support/servers";
import { corpus, percentile, report } from "./support/harness";
import { startServer } from "./support/server";

// One page after another is uploaded while a long PDF is read. `--long FILE` names another, and `--models DIR` gives
// the weights of the table models, which make some of its pages slow.
const { values } = parseArgs({ strict: false, options: { long: { type: "string" }, models: { type: "string" } } });
const long = typeof values.long === "string" ? values.long : corpus("pdf-zh", "annual-report.pdf");
const content = readFileSync(long);
const mostUploads = 8;

async function measure(queue: string, settings: Record<string, string>) {
  const server = await startServer({
    ...settings,
    ...(values.models && { FACTLOOM_MODELS_DIR: String(values.models) }),
  });
  const timeShort = async (seed: number) => (await server.follow("short.pdf", buildPdf([paragraphOf(seed)]))).last.at;
  await server.quiet();
  await timeShort(0);
  const alone = await timeShort(1);
  const { id } = await server.upload(path.basename(long), content);
  const times: number[] = [];
  do {
    await sleep(1_000);
    times.push(await timeShort(2 + times.length));
  } while (times.length < mostUploads && (await server.get(`/documents/${id}`)).status === "running");
  await server.stop();
  return { queue, alone, uploads: times.length, median: percentile(times, 0.5), longest: percentile(times, 1) };
}

const rows = [await measure("in-process", {})];
const redis = await startRedis();
rows.push(await measure("BullMQ", { REDIS_URL: redis.url }).finally(redis.stop));
report(`A one-page PDF from upload to done, alone and behind ${path.basename(long)}, ms`, rows);
