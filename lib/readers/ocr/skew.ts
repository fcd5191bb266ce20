import type { Pixels } from "@/lib/readers/pdf/render";
import type { Frame } from "./geometry";
import { sample, toGrey } from "./sampling";

/** In radians: about a tenth of a degree. */
const step = 0.002;
/** The page is seen as this many upright strips, each summed across. */
const strips = 24;
const samplesInStrip = 12;
/** In grey levels. The black border of a scan must not count for more than print does. */
const strongestEdge = 40;
/** A turn must make the rows this much sharper to be believed. */
const leastGain = 1.05;

/** The further turn, of at most `reach` radians, at which the rules and lines in a frame lie most nearly level. */
export function measureSkew(image: Pixels, view: Frame, reach: number): number {
  const { data, width, height } = toGrey(sample(image, view, strips * samplesInStrip, Math.ceil(view.height / 1.75)));
  const edges = Array.from({ length: strips }, () => new Float32Array(height));
  for (let at = width; at < data.length; at++) {
    const change = Math.max(-strongestEdge, Math.min(strongestEdge, data[at]! - data[at - width]!));
    edges[Math.floor((at % width) / samplesInStrip)]![Math.floor(at / width)]! += change;
  }
  const sharpnessAt = (angle: number) => {
    const rows = new Float32Array(height);
    edges.forEach((strip, at) => {
      const drop = Math.round((((at + 0.5) / strips - 0.5) * view.width * angle * height) / view.height);
      for (let y = Math.max(0, -drop); y < Math.min(height, height - drop); y++) rows[y]! += strip[y + drop]!;
    });
    return rows.reduce((sum, row) => sum + row ** 2, 0);
  };
  let [best, sharpest] = [0, leastGain * sharpnessAt(0)];
  for (let turns = -Math.round(reach / step); turns * step <= reach; turns++) {
    const sharpness = sharpnessAt(turns * step);
    if (sharpness > sharpest) [best, sharpest] = [turns * step, sharpness];
  }
  return best;
}
