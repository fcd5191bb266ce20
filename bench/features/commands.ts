import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { runFactloom } from "@/tests/support/process";
import type { Server } from "../support/server";
import { type Input, scratchPath } from "./inputs";
import type { Timer } from "./timings";

const [done, partial] = [0, 3];

async function run(args: string[], settings?: Record<string, string>): Promise<void> {
  const { code, stderr } = await runFactloom(args, settings);
  if (code !== done && code !== partial) throw new Error(stderr);
}

/** The commands that need no server. */
export async function useCommands({ file, revised, grid }: Input, timed: Timer): Promise<void> {
  for (const call of ["extract --format md", "extract --format json", "review --check typos"])
    await timed(call, () => run([...call.split(" "), file]));
  await timed("compare", () => run(["compare", file, revised]));
  writeFileSync(scratchPath("columns.json"), JSON.stringify(grid));
  await timed("grid", () => run(["grid", file, "--columns", scratchPath("columns.json"), "--format", "csv"]));
}

/** The commands that work on a server's data. */
export async function useStoredData(server: Server, { name, revised }: Input, timed: Timer): Promise<void> {
  const [archive, restored, folder] = ["backup", "restored", "synced"].map((part) => scratchPath(`${name}-${part}`));
  await timed("backup", () => run(["backup", archive!], { FACTLOOM_DATA_DIR: server.folder }));
  await timed("restore", () => run(["restore", archive!], { FACTLOOM_DATA_DIR: restored! }));
  await timed("doctor", () => run(["doctor"], { FACTLOOM_DATA_DIR: restored! }));
  mkdirSync(folder!);
  copyFileSync(revised, path.join(folder!, path.basename(revised)));
  for (const step of ["sync", "sync again"]) await timed(step, () => run(["sync", folder!, "--server", server.url]));
  await server.idle();
}
