import type { Stroke } from "@/lib/readers/layout/tables/strokes";
import type { Grey } from "./sampling";

/** In pixels. A pale rule is lost in a scan's grain until it is averaged over a stretch of its length. */
const stretch = 8;
/** In grey levels: the least change across an edge, and the most that a stretch free of print varies along it. */
const leastStep = 5;
const smoothness = 56;
/** A line this much darker than both its sides is the stem of a letter, or a rule that is found without averaging. */
const darkLine = 70;
/** In stretches. A crossing rule, or a letter that touches, hides an edge for this long. */
const longestBreak = 2;
const shortestRun = 3;
/** In pixels: the two sides of one rule are no further apart. */
const thickest = 5;

/** For each lane and stretch, how the level changes across the lane, capped so that print does not outweigh its neighbours. */
function measureSteps({ data, width, height }: Grey, level: boolean) {
  const [length, lanes, along, across] = level ? [width, height, 1, width] : [height, width, width, 1];
  const count = Math.floor(length / stretch);
  const steps = new Int8Array(lanes * count);
  const [sums, rough] = [new Int16Array(lanes), new Uint8Array(lanes)];
  for (let place = 0; place < count; place++) {
    for (let lane = 0; lane < lanes; lane++) {
      let sum = 0;
      let least = 255;
      let most = 0;
      for (let at = lane * across + place * stretch * along, left = stretch; left > 0; left--, at += along) {
        const value = data[at]!;
        sum += value;
        least = Math.min(least, value);
        most = Math.max(most, value);
      }
      sums[lane] = sum;
      rough[lane] = Number(most - least > smoothness);
    }
    for (let lane = thickest; lane < lanes - thickest; lane++) {
      if (Math.min(sums[lane - thickest]!, sums[lane + thickest]!) - sums[lane]! > darkLine * stretch) rough[lane] = 1;
    }
    for (let lane = 2; lane < lanes - 2; lane++) {
      if (rough[lane - 2]! | rough[lane - 1]! | rough[lane + 1]! | rough[lane + 2]!) continue;
      const step = (sums[lane + 1]! + sums[lane + 2]! - sums[lane - 1]! - sums[lane - 2]!) / (2 * stretch);
      steps[lane * count + place] = Math.round(Math.max(-2 * leastStep, Math.min(2 * leastStep, step)));
    }
  }
  return { steps, count, lanes };
}

/** The runs of one lane in which the level keeps changing the same way, in pixels. */
function runsOf(steps: Int8Array, sign: number): [from: number, to: number][] {
  const runs: [number, number][] = [];
  let [first, last, hits] = [0, -Infinity, 0];
  for (let at = 1; at <= steps.length + longestBreak; at++) {
    if (hits > 0 && at - last > longestBreak + 1) {
      if (hits >= Math.max(shortestRun, 0.6 * (last + 1 - first))) runs.push([first * stretch, (last + 1) * stretch]);
      hits = 0;
    }
    if (at >= steps.length - 1 || sign * steps[at]! < leastStep) continue;
    if (sign * (steps[at - 1]! + steps[at]! + steps[at + 1]!) < 3 * leastStep) continue;
    if (hits++ === 0) first = at;
    last = at;
  }
  return runs;
}

/** An edge that is being followed from lane to lane. Its position is the mean of its runs', by their lengths. */
interface Trace extends Stroke {
  weight: number;
  lastLane: number;
}

/** The straight edges of one direction, however pale: grey rules, white rules on a tint, and the borders of shading. */
export function traceEdges(page: Grey, level: boolean, shortest: number): Stroke[] {
  const { steps, count, lanes } = measureSteps(page, level);
  const traces = new Set<Trace>();
  let open: Trace[] = [];
  const gap = (longestBreak + 1) * stretch;
  for (let lane = 0; lane < lanes; lane++) {
    const own = steps.subarray(lane * count, (lane + 1) * count);
    for (const [from, to] of [...runsOf(own, 1), ...runsOf(own, -1)]) {
      const trace = { at: lane + 0.5, from, to, weight: to - from, lastLane: lane };
      open = open.filter((other) => {
        if (lane - other.lastLane > thickest || lane - other.at > thickest + 0.01 * (other.to - other.from))
          return false;
        if (other.from > to + gap || other.to < from - gap) return true;
        trace.at = (trace.at * trace.weight + other.at * other.weight) / (trace.weight + other.weight);
        trace.weight += other.weight;
        [trace.from, trace.to] = [Math.min(trace.from, other.from), Math.max(trace.to, other.to)];
        traces.delete(other);
        return false;
      });
      open.push(trace);
      traces.add(trace);
    }
  }
  return [...traces].filter(({ from, to }) => to - from >= shortest).map(({ at, from, to }) => ({ at, from, to }));
}
