import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import type { AppError } from "@/lib/errors";
import { ensureWeights, hasWeights, modelNames } from "@/lib/readers/ocr/weights";

const contentOf = (url: string) => Buffer.from(url.repeat(2000));
let fault: "refuse" | "cut" | "plain" | undefined;
let requests: string[];
let modelsDir: string;

/** Answers as the hub does: a probe for the first byte gives the size, and a plain request gives the file. */
const hub = createServer(({ url = "", headers }, response) => {
  const content = contentOf(url);
  requests.push(`${headers.range ? "probe" : "fetch"} ${url}`);
  if (fault === "refuse") return response.writeHead(403).end("no");
  if (headers.range && fault !== "plain") {
    return response.writeHead(206, { "content-range": `bytes 0-0/${content.length}`, etag: '"1"' }).end("x");
  }
  if (fault !== "cut" || !url.includes("_rec_")) return response.end(content);
  response
    .writeHead(200, { "content-length": content.length })
    .write(content.subarray(0, 99), () => response.destroy());
});

beforeEach(async () => {
  [fault, requests, modelsDir] = [undefined, [], mkdtempSync(path.join(tmpdir(), "factloom-hub-"))];
  await new Promise<void>((resolve) => hub.listen(0, "127.0.0.1", resolve));
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(hub.address() as AddressInfo).port}/`);
  vi.stubEnv("HF_HUB_OFFLINE", "");
  vi.stubEnv("no_proxy", "*");
});

afterEach(() => {
  hub.close();
  vi.unstubAllEnvs();
  vi.useRealTimers();
  rmSync(modelsDir, { recursive: true });
});

const fetched = () => requests.filter((request) => request.startsWith("fetch"));
const failure = () => ensureWeights(modelsDir).then(expect.unreachable, (error: AppError) => error);

test("pages that ask together share one download from the mirror, and each hears of its progress", async () => {
  const shares: number[][] = [[], []];
  expect(hasWeights(modelsDir)).toBe(false);
  await Promise.all(shares.map((heard) => ensureWeights(modelsDir, { onProgress: (share) => heard.push(share) })));
  await ensureWeights(modelsDir);

  expect(hasWeights(modelsDir)).toBe(true);
  expect(fetched()).toHaveLength(4);
  expect(readFileSync(path.join(modelsDir, modelNames.detection, "inference.onnx"))).toEqual(
    contentOf("/PaddlePaddle/PP-OCRv6_small_det_onnx/resolve/main/inference.onnx"),
  );
  for (const heard of shares) expect([heard, heard.at(-1)]).toEqual([heard.toSorted((a, b) => a - b), 1]);
});

test("a mirror that gives neither ranges nor ETags serves too", async () => {
  fault = "plain";
  await ensureWeights(modelsDir);
  expect(readFileSync(path.join(modelsDir, modelNames.recognition, "inference.yml"))).toEqual(
    contentOf("/PaddlePaddle/PP-OCRv6_small_rec_onnx/resolve/main/inference.yml"),
  );
});

test("a refusal says what to do, in both languages, and is not tried again at once", async () => {
  fault = "refuse";
  const { code, notice } = await failure();
  expect(code).toBe("ocr_weights_missing");
  for (const hint of ["HTTP 403", "factloom models", "HF_ENDPOINT", modelsDir]) {
    expect(notice.en).toContain(hint);
    expect(notice.zh).toContain(hint);
  }
  await failure();
  expect(requests).toHaveLength(1);
});

test("a download that breaks off leaves no half file, and a later one fetches only the rest", async () => {
  fault = "cut";
  expect((await failure()).code).toBe("ocr_weights_missing");
  expect(readdirSync(path.join(modelsDir, modelNames.recognition))).toEqual([]);

  [fault, requests] = [undefined, []];
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61_000 });
  await ensureWeights(modelsDir);
  expect(fetched()).toHaveLength(2);
  expect(hasWeights(modelsDir)).toBe(true);
});

test("HF_HUB_OFFLINE keeps every request from being made", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expect((await failure()).message).toContain("HF_HUB_OFFLINE");
  expect(requests).toEqual([]);
});
