import { parse } from "yaml";
import { z } from "zod";
import type { Normalisation } from "@/lib/inference/image-model";

const centred = { mean: [0.5, 0.5, 0.5], deviation: [0.5, 0.5, 0.5] };

const number = z.coerce.number();
const triple = z.array(number).length(3);
const steps = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.object({
    transform_ops: z
      .array(z.record(z.string(), z.unknown()))
      .transform((list): unknown => Object.assign({}, ...list))
      .pipe(z.object({ DecodeImage: z.object({ img_mode: z.string() }), ...shape })),
  });

const detection = z.object({
  PreProcess: steps({ NormalizeImage: z.object({ mean: triple, std: triple }) }),
  PostProcess: z.object({ thresh: number, box_thresh: number, unclip_ratio: number }),
});

const recognition = z.object({
  PreProcess: steps({ RecResizeImg: z.object({ image_shape: triple }) }),
  PostProcess: z.object({ character_dict: z.array(z.string()).min(1) }),
});

/** Every scalar is read as a string, since the dictionary holds `~`, `1` and the like. */
const read = (text: string): unknown => parse(text, { schema: "failsafe" });

/** Reads a detection model's inference.yml. */
export function parseDetection(text: string) {
  const { PreProcess, PostProcess } = detection.parse(read(text));
  const { DecodeImage, NormalizeImage } = PreProcess.transform_ops;
  return {
    input: { bgr: DecodeImage.img_mode === "BGR", mean: NormalizeImage.mean, deviation: NormalizeImage.std },
    pixelThreshold: PostProcess.thresh,
    boxThreshold: PostProcess.box_thresh,
    unclipRatio: PostProcess.unclip_ratio,
  };
}

interface Recognition {
  input: Normalisation;
  height: number;
  /** A lower height that it also reads at, faster. */
  lowHeight?: number;
  classes: string[];
}

/** Reads a recognition model's inference.yml. Its classes are the blank, the dictionary, then the space. */
export function parseRecognition(text: string): Recognition {
  const { PreProcess, PostProcess } = recognition.parse(read(text));
  const { DecodeImage, RecResizeImg } = PreProcess.transform_ops;
  return {
    input: { bgr: DecodeImage.img_mode === "BGR", ...centred },
    height: RecResizeImg.image_shape[1]!,
    classes: ["", ...PostProcess.character_dict, " "],
  };
}

/** The default weights come with no inference.yml. These are the settings that RapidOCR runs them with. */
export const defaultDetection = (): ReturnType<typeof parseDetection> => ({
  input: { bgr: true, ...centred },
  pixelThreshold: 0.3,
  boxThreshold: 0.5,
  unclipRatio: 1.6,
});

/** In protobuf, the key of the metadata entry that holds the dictionary, and the tag of its value. */
const dictionaryKey = "\n\tcharacter\x12";

/** In protobuf: an input 3 deep and 48 high becomes one of any height, and pooling takes a last window that is not full. */
const anyHeight = [
  ["\n\x02\b\x03\n\x02\b0", "\n\x02\b\x03\n\x02\x12\0"],
  ["\n\tceil_mode\x18\0", "\n\tceil_mode\x18\x01"],
] as const;

/** The network also reads lines 32 high, in a third less time, but its export declares 48. This lifts that, in memory. */
function allowAnyHeight(graph: Buffer): boolean {
  const places = anyHeight.map(([fixed]) => graph.lastIndexOf(fixed));
  if (places.includes(-1)) return false;
  anyHeight.forEach(([, free], at) => graph.write(free, places[at]!));
  return true;
}

/** The default recogniser carries its dictionary in the graph's metadata, which ONNX Runtime for Node does not expose. */
export function defaultRecognition(graph: Buffer): Recognition {
  const key = graph.lastIndexOf(dictionaryKey);
  if (key < 0) throw new Error("it has no dictionary");
  let [at, length] = [key + dictionaryKey.length, 0];
  for (let shift = 0, more = true; more; shift += 7, at++) {
    length += (graph[at]! & 0x7f) << shift;
    more = graph[at]! > 0x7f;
  }
  const dictionary = graph
    .toString("utf8", at, at + length)
    .replace(/\n$/, "")
    .split("\n");
  const lowHeight = allowAnyHeight(graph) ? 32 : undefined;
  return { input: { bgr: true, ...centred }, height: 48, lowHeight, classes: ["", ...dictionary, " "] };
}
