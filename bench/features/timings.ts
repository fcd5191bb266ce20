import { report, time } from "../support/harness";
import type { Server } from "../support/server";

/** Times one step, and hands back its result. A step that fails is reported, and gives undefined. */
export type Timer = <Result>(name: string, step: () => Promise<Result>) => Promise<Result | undefined>;

/** A table for each way in, with a row for each step and a column for each input. */
export function createTimings() {
  const tables = new Map<string, Map<string, Record<string, unknown>>>();

  function record(table: string, step: string, label: string, value: number | string) {
    const rows = tables.get(table) ?? new Map();
    tables.set(table, rows.set(step, { step, ...rows.get(step), [label]: value }));
  }

  /** With a server, also its CPU time and how long it kept another request waiting. */
  function timer(way: string, label: string, server?: Server): Timer {
    return async (step, work) => {
      try {
        const used = server?.cpuMilliseconds() ?? 0;
        const timing = time(work);
        const probed = await server?.probeDuring(timing);
        const { result, wall } = await timing;
        record(`${way}, ms`, step, label, wall);
        console.error(`${label}, ${way}, ${step}: ${Math.round(wall)} ms`);
        if (server && probed && way.startsWith("HTTP API")) {
          record(`${way}: the server's CPU time, ms`, step, label, server.cpuMilliseconds() - used);
          record(`${way}: the longest wait of another request meanwhile, ms`, step, label, probed.longest);
        }
        return result;
      } catch (error) {
        const { status, code, message } = error as Error & { status?: number; code?: string };
        // A file may have no tables, or be past a stated limit.
        const isRefusal = status === 404 || status === 409 || status === 413;
        record(`${way}, ms`, step, label, isRefusal ? `refused: ${code}` : "failed");
        console.error(`${label}, ${way}, ${step}: ${message}`);
        if (!isRefusal) process.exitCode = 1;
        return undefined;
      }
    };
  }

  return { timer, report: () => tables.forEach((rows, title) => report(title, [...rows.values()])) };
}
