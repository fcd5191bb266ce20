import { rmSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { read } from "@/lib/readers/ocr/ocr.worker";
import { survey } from "@/lib/readers/pdf/survey";
import { makeOcrWeights } from "@/tests/support/ocr-weights";
import { buildPdf, saveFile } from "@/tests/support/pdf";

const native = vi.hoisted(() => ({ asked: false }));
vi.mock("onnxruntime-node", () => {
  native.asked = true;
  throw new Error("Cannot find package");
});

test("without the native runtime, a page is read in WebAssembly", async () => {
  const modelsDir = makeOcrWeights();
  onTestFinished(() => rmSync(modelsDir, { recursive: true }));
  const text = "双方应当按照约定履行合同。";
  const file = saveFile(buildPdf([{ width: 200, height: 60, texts: [{ text, x: 20, y: 35, size: 12 }] }]));
  const { blocks } = await read({ file, survey: await survey(file), number: 1, modelsDir, threads: 2 });
  expect(native.asked).toBe(true);
  expect(blocks).toMatchObject([{ text }]);
});
