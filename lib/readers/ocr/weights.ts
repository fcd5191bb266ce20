import { randomUUID } from "node:crypto";
import { createWriteStream, statSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { diskFull, toAppError } from "@/lib/errors";
import { weightsMissing } from "./errors";

/** Paddle's repositories on the model hub. Each is kept in a folder of the same name. */
export const modelNames = { detection: "PP-OCRv6_small_det_onnx", recognition: "PP-OCRv6_small_rec_onnx" };
export const modelFiles = { graph: "inference.onnx", settings: "inference.yml" };

/** A failure is repeated for this long, so that the pages of one scan do not each wait for the network. */
const failureMemory = 60_000;
const stallTimeout = 30_000;

type Progress = (share: number) => void;
const downloads = new Map<string, { done: Promise<void>; listeners: Set<Progress>; failedAt?: number }>();

function missingFiles(modelsDir: string) {
  return Object.values(modelNames)
    .flatMap((model) => Object.values(modelFiles).map((name) => ({ model, name })))
    .map((file) => ({ ...file, target: path.join(modelsDir, file.model, file.name) }))
    .filter(({ target }) => !isFilled(target));
}

function isFilled(file: string): boolean {
  try {
    return statSync(file).size > 0;
  } catch {
    return false;
  }
}

export const hasWeights = (modelsDir: string): boolean => missingFiles(modelsDir).length === 0;

/** The file appears under its name only once it is whole, so processes can share the folder. */
async function save(blob: Blob, target: string, onBytes: (count: number) => void): Promise<void> {
  const partial = `${target}.${randomUUID()}.part`;
  await mkdir(path.dirname(target), { recursive: true });
  try {
    await pipeline(async function* () {
      for await (const chunk of blob.stream() as unknown as AsyncIterable<Uint8Array>) {
        onBytes(chunk.length);
        yield chunk;
      }
    }, createWriteStream(partial));
    if (statSync(partial).size !== blob.size) throw new Error(`${path.basename(target)} arrived incomplete`);
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}

/** The hub's client first asks for one byte, and insists on a range and an ETag in the answer, which mirrors may not give. */
const forMirrors =
  (get: typeof fetch): typeof fetch =>
  async (url, init) => {
    if (new Headers(init?.headers).get("range") !== "bytes=0-0") return get(url, init);
    const answer = await get(url, { ...init, headers: { range: "bytes=0-0" } });
    if (!answer.ok) return answer;
    await answer.body?.cancel();
    const range = answer.headers.get("content-range") ?? `bytes 0-0/${answer.headers.get("content-length")}`;
    return new Response(null, { headers: { "content-range": range, etag: "unused" } });
  };

async function download(modelsDir: string, onProgress: Progress): Promise<void> {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? "")) throw new Error("HF_HUB_OFFLINE=1");
  const [{ downloadFile }, undici] = await Promise.all([import("@huggingface/hub"), import("undici")]);
  const dispatcher = new undici.EnvHttpProxyAgent({ headersTimeout: stallTimeout, bodyTimeout: stallTimeout });
  const hub = {
    hubUrl: process.env.HF_ENDPOINT?.replace(/\/$/, "") || undefined,
    fetch: forMirrors(((url: string, init: object) =>
      undici.fetch(url, { ...init, dispatcher })) as unknown as typeof fetch),
    // Mirrors serve plain files only.
    xet: false,
  };
  try {
    const files = [];
    for (const { model, name, target } of missingFiles(modelsDir)) {
      const blob = await downloadFile({ ...hub, repo: `PaddlePaddle/${model}`, path: name });
      if (!blob) throw new Error(`the hub has no ${model}/${name}`);
      files.push({ blob, target });
    }
    const total = files.reduce((sum, { blob }) => sum + blob.size, 0);
    let received = 0;
    for (const { blob, target } of files) await save(blob, target, (count) => onProgress((received += count) / total));
  } finally {
    await dispatcher.destroy();
  }
}

function explain(modelsDir: string, error: unknown) {
  if (diskFull.is(toAppError(error))) return diskFull();
  const { message, cause, statusCode } = Object(error) as { message?: string; cause?: Error; statusCode?: number };
  const detail = statusCode ? `HTTP ${statusCode}` : cause?.message || message || String(error);
  return weightsMissing(modelsDir, { en: detail, zh: detail });
}

/** Downloads whatever the folder lacks. Callers share one download, and each hears of its progress from 0 to 1. */
export async function ensureWeights(modelsDir: string, { onProgress }: { onProgress?: Progress } = {}): Promise<void> {
  if (hasWeights(modelsDir)) return;
  let current = downloads.get(modelsDir);
  if (!current || Date.now() - (current.failedAt ?? Infinity) > failureMemory) {
    const listeners = new Set<Progress>();
    const done = download(modelsDir, (share) => listeners.forEach((listener) => listener(share))).then(
      () => void downloads.delete(modelsDir),
      (error: unknown) => {
        downloads.set(modelsDir, { done, listeners, failedAt: Date.now() });
        throw explain(modelsDir, error);
      },
    );
    downloads.set(modelsDir, (current = { done, listeners }));
  }
  if (onProgress) current.listeners.add(onProgress);
  await current.done.finally(() => onProgress && current.listeners.delete(onProgress));
}
