import type { Stroke } from "@/lib/readers/layout/tables/strokes";
import type { Grey } from "./sampling";

/** A rule is darker, by `contrast`, than what lies `reach` pixels to either side. Shaded cells are not. */
const reach = 4;
const contrast = 32;
/** Where two rules cross, neither stands out for a few pixels. */
const longestBreak = 7;

/** A stretch of rule. It runs from `start` to `end`, and wanders from `first` to `last` across that direction. */
interface Trace {
  start: number;
  end: number;
  first: number;
  last: number;
}

/** The thin dark lines of one direction: rules, but also the stems of letters. */
export function traceDarkLines({ data, width, height }: Grey, level: boolean, shortest: number): Stroke[] {
  const [length, breadth, along, across] = level ? [width, height, 1, width] : [height, width, width, 1];
  const standsOut = (at: number) => {
    const value = Math.min(data[at]!, data[at + across]!) + contrast;
    return value < data[at - reach * across]! && value < data[at + (reach + 1) * across]!;
  };
  const strokes: Trace[] = [];
  let open: Trace[] = [];
  for (let lane = reach; lane < breadth - reach - 1; lane++) {
    const origin = lane * across;
    open = open.filter((stroke) => stroke.last >= lane - 2);
    // Any rule that is long enough lies under one of these probes.
    for (let probe = 0; probe < length; probe += 8) {
      if (!standsOut(origin + probe * along)) continue;
      let [start, end, hits] = [probe, probe, 1];
      for (let at = probe - 1; at >= 0 && start - at <= longestBreak; at--) {
        if (standsOut(origin + at * along)) [start, hits] = [at, hits + 1];
      }
      for (let at = probe + 1; at < length && at - end <= longestBreak; at++) {
        if (standsOut(origin + at * along)) [end, hits] = [at, hits + 1];
      }
      probe = end;
      if (end - start < shortest || hits < 0.82 * (end - start)) continue;
      const touched = open.filter((stroke) => stroke.start <= end + longestBreak && start <= stroke.end + longestBreak);
      const stroke = touched[0] ?? { start, end, first: lane, last: lane };
      if (touched.length === 0) [open, strokes].forEach((list) => list.push(stroke));
      for (const other of [...touched.slice(1), { start, end, first: lane, last: lane }]) {
        stroke.start = Math.min(stroke.start, other.start);
        stroke.end = Math.max(stroke.end, other.end);
        stroke.first = Math.min(stroke.first, other.first);
        [other.start, other.end] = [Infinity, -Infinity];
      }
      stroke.last = lane;
    }
  }
  return strokes
    .filter(({ start, end, first, last }) => last - first < 3 * reach + 0.02 * (end - start))
    .map(({ start, end, first, last }) => ({ at: (first + last) / 2 + 1, from: start, to: end + 1 }));
}
