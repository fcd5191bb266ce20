import { readdir } from "node:fs/promises";
import path from "node:path";
import { packageRoot } from "@/lib/root";
import { packChunks } from "@/lib/sections/chunks";
import type { Context } from "./context";
import { convertFile } from "./convert";
import { extractVerbatim } from "./verbatim";

/** Reads the bundled samples, so that the first upload finds the threads started and the dictionaries loaded. */
export async function warmUp({ log, endpoints }: Context): Promise<void> {
  try {
    const folder = path.join(packageRoot, "public/samples");
    const samples = await Promise.all((await readdir(folder)).map((name) => convertFile(path.join(folder, name))));
    // A model's facts are checked on this thread, as they stream in.
    const { baseUrl } = (await endpoints.settings()).llm;
    const extract = baseUrl ? (await import("@/lib/facts/extract")).extractFacts : extractVerbatim;
    for (const { blocks } of samples) await extract(packChunks(blocks, { above: [], final: true }).chunks[0]!);
  } catch (error) {
    log.warn({ err: error }, "warming up failed");
  }
}
