import { readFile } from "node:fs/promises";
import path from "node:path";
import type * as Onnx from "onnxruntime-web";
import type { Pixels } from "@/lib/readers/pdf/render";
import { weightsDamaged } from "./errors";
import { parseDetection, parseRecognition, type Normalisation } from "./settings";
import "./telemetry";
import { modelFiles, modelNames } from "./weights";

type Runtime = Pick<typeof Onnx, "InferenceSession" | "Tensor">;
export type Models = Awaited<ReturnType<typeof loadModels>>;

/** A variable, so that the project type-checks where the optional package is absent. */
const nativePackage = "onnxruntime-node";

async function loadWasmRuntime(): Promise<Runtime> {
  const runtime = await import("onnxruntime-web");
  runtime.env.wasm.numThreads = 1;
  return runtime;
}

export function loadRuntime(): Promise<Runtime> {
  return (import(nativePackage) as Promise<Runtime>).catch(loadWasmRuntime);
}

function toPlanes({ data, width, height }: Pixels, { bgr, mean, deviation }: Normalisation): Float32Array {
  const area = width * height;
  const planes = new Float32Array(3 * area);
  for (let plane = 0; plane < 3; plane++) {
    const channel = bgr ? 2 - plane : plane;
    const [gain, offset] = [1 / 255 / deviation[plane]!, mean[plane]! / deviation[plane]!];
    for (let at = 0; at < area; at++) planes[plane * area + at] = data[3 * at + channel]! * gain - offset;
  }
  return planes;
}

async function loadModel<Settings extends { input: Normalisation }>(
  runtime: Runtime,
  folder: string,
  parse: (text: string) => Settings,
  threads: number,
) {
  try {
    const settings = parse(await readFile(path.join(folder, modelFiles.settings), "utf8"));
    const session = await runtime.InferenceSession.create(await readFile(path.join(folder, modelFiles.graph)), {
      intraOpNumThreads: threads,
      logSeverityLevel: 3,
      // Every line has a width of its own, so a plan of memory would never be used twice.
      enableMemPattern: false,
      extra: { session: { intra_op: { allow_spinning: "0" }, set_denormal_as_zero: "1" } },
    });
    async function run(pixels: Pixels) {
      const input = new runtime.Tensor(toPlanes(pixels, settings.input), [1, 3, pixels.height, pixels.width]);
      const output = (await session.run({ [session.inputNames[0]!]: input }))[session.outputNames[0]!]!;
      return { values: output.data as Float32Array, shape: output.dims };
    }
    return { ...settings, folder, run };
  } catch (error) {
    throw weightsDamaged(folder, String(error).replace(/\s+/g, " ").slice(0, 160));
  }
}

export async function loadModels(runtime: Runtime, modelsDir: string, threads: number) {
  return {
    detector: await loadModel(runtime, path.join(modelsDir, modelNames.detection), parseDetection, threads),
    recogniser: await loadModel(runtime, path.join(modelsDir, modelNames.recognition), parseRecognition, threads),
  };
}
