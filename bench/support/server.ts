import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "@/scripts/setup.mjs";
import { serveFactloom } from "@/tests/support/process";
import { until } from "@/tests/support/servers";
import { percentile, time } from "./harness";

export type Server = Awaited<ReturnType<typeof startServer>>;

/** The production server in a process of its own, on an empty data folder. */
export async function startServer(settings: Record<string, string> = {}) {
  await build();
  const folder = mkdtempSync(path.join(tmpdir(), "factloom-bench-"));
  const started = performance.now();
  const server = await serveFactloom({ FACTLOOM_DATA_DIR: folder, ...settings });
  /** Of all its threads, from Linux's count in hundredths of a second. */
  function cpuMilliseconds() {
    const [user, system] = readFileSync(`/proc/${server.child.pid}/stat`, "utf8").split(") ")[1]!.split(" ").slice(11);
    return 10 * (Number(user) + Number(system));
  }
  return {
    ...server,
    folder,
    readyMs: performance.now() - started,
    /** The most memory that the process has held, from Linux's own count. */
    peakMegabytes: () =>
      Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${server.child.pid}/status`, "utf8"))?.[1]) / 1024,
    cpuMilliseconds,
    /** Waits until the process has next to nothing to do. */
    async quiet() {
      for (let before = -Infinity; cpuMilliseconds() - before > 20; await sleep(500)) before = cpuMilliseconds();
    },
    /** Reads an answer to its end, and keeps none of it. */
    async download(route: string, init?: RequestInit) {
      const response = await server.request(route, init);
      if (!response.ok) {
        const { code, message } = (await response.json()).error ?? {};
        throw Object.assign(new Error(`${route}: ${message}`), { status: response.status, code });
      }
      for await (const piece of response.body!) void piece;
    },
    /** Waits until no task is left. */
    idle: () =>
      until(async () => {
        const { lanes }: { lanes: { waiting: number; running: number }[] } = await server.get("/queue");
        return lanes.every(({ waiting, running }) => waiting + running === 0);
      }, 900),
    /** Uploads a file and follows its events. Each is given with its time since the upload began. */
    async follow(name: string, content: Uint8Array | string) {
      const began = performance.now();
      const { id } = await server.upload(name, content);
      const events = [];
      for await (const text of (await server.request(`/documents/${id}/events`)).body!.pipeThrough(
        new TextDecoderStream(),
      )) {
        for (const [, data] of text.matchAll(/^data: (.*\})$/gm))
          events.push({ at: performance.now() - began, ...JSON.parse(data!) });
      }
      return { events, last: events.at(-1) };
    },
    /** Times small requests, one after another, until `work` is over. */
    async probeDuring<Result>(work: Promise<Result>) {
      const over = Promise.allSettled([work]);
      const times: number[] = [];
      do times.push((await time(() => server.get("/documents?limit=20"))).wall);
      while (!(await Promise.race([over, sleep(50)])));
      return { result: await work, p95: percentile(times, 0.95), longest: percentile(times, 1) };
    },
    stop: () => server.end("SIGTERM").then(() => rmSync(folder, { recursive: true })),
  };
}
