import type { Span } from "@/lib/document/model";
import { isDigit, isHan, isRaised, type Letter, opensLine, opensWord } from "./letters";
import type { Alignment, Run } from "./pairs";

/** Longer stretches are paired this many letters at a time, which keeps the time linear. */
const window = 400;
const worth = { letter: 4, han: 8, otherDigit: 1 };
/** What it costs to stop or resume pairing inside a word, between words, and between printed lines. */
const breakCost = { letter: 5, word: 3, line: 1 };

const never = -1000;

/** A digit for another, for a formula's l, and in words a letter for the digit that it looks like. */
function mayStandFor(own: Letter, other: Letter): boolean {
  if (isDigit(own)) return isDigit(other) || (own.math && other.key === "l");
  return isDigit(other) && !own.math && ["i1", "l1", "o0"].includes(own.key + other.key) && !isRaised(other);
}

/**
 * The best pairing of two stretches in order, as runs. A digit may stand against another digit.
 * At an `open` side the stretches do not end together, so only what goes on from the other side counts.
 */
export function pairInOrder({ read, printed }: Alignment, ours: Span, theirs: Span, open?: "start" | "end") {
  const step = open === "start" ? -1 : 1;
  const [from, to] = step > 0 ? [ours.start, theirs.start] : [ours.end - 1, theirs.end - 1];
  const [height, width] = [Math.min(window, ours.end - ours.start), Math.min(window, theirs.end - theirs.start)];
  if (height === 0 || width === 0) return [];
  const costs = Array.from({ length: width + 1 }, (_, j) => {
    const at = to + step * j + Number(step < 0);
    if (opensLine(printed, at)) return breakCost.line;
    return opensWord(printed, at) || isDigit(printed[at]!) ? breakCost.word : breakCost.letter;
  });
  const gain = (i: number, j: number) => {
    const [own, other] = [read[from + step * i]!, printed[to + step * j]!];
    // The raised number of a note may be the same as the number before it.
    const isNoteMark = isDigit(own) && isDigit(other) && !own.math && isRaised(own) !== isRaised(other);
    if (isNoteMark) return own.key === other.key ? 0 : -1;
    if (own.key === other.key) return isHan(own) ? worth.han : worth.letter;
    return mayStandFor(own, other) ? worth.otherDigit : never;
  };
  // The best score from each pair on, when arriving there in a run, and in a gap.
  const stride = width + 1;
  const [inRun, inGap] = [new Int16Array((height + 1) * stride), new Int16Array((height + 1) * stride)];
  const skip = open ? 2 : 0;
  const paired = (i: number, j: number) =>
    i < height && j < width ? gain(i, j) + inRun[(i + 1) * stride + j + 1]! : never;
  const down = (i: number, j: number) => (i < height ? inGap[(i + 1) * stride + j]! - skip : never);
  const across = (i: number, j: number) => (j < width ? inGap[i * stride + j + 1]! - skip : never);
  for (let i = height; i >= 0; i--)
    for (let j = width; j >= 0; j--) {
      const [going, skipping] = [paired(i, j), Math.max(down(i, j), across(i, j), open ? 0 : never)];
      const isEnd = i === height && j === width;
      inRun[i * stride + j] = isEnd ? 0 : Math.max(going, skipping - costs[j]!);
      inGap[i * stride + j] = Math.max(going - costs[j]!, skipping, isEnd ? -costs[j]! : never);
    }

  const runs: Run[] = [];
  for (let i = 0, j = 0, running = true; i < height && j < width;) {
    const best = running ? inRun[i * stride + j]! : inGap[i * stride + j]! + costs[j]!;
    if (paired(i, j) === best) {
      if (!running || runs.length === 0) runs.push({ from: from + step * i, to: to + step * j, length: 0 });
      const run = runs.at(-1)!;
      if (step < 0) [run.from, run.to] = [from - i, to - j];
      [run.length, i, j, running] = [run.length + 1, i + 1, j + 1, true];
      continue;
    }
    if (open && Math.max(down(i, j), across(i, j)) <= 0) break;
    running = false;
    if (across(i, j) >= down(i, j)) j++;
    else i++;
  }
  return runs;
}
