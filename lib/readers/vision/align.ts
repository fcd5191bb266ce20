import type { Span } from "@/lib/document/model";
import { pairInOrder } from "./in-order";
import { isDigit, isHan, type Letter, opensLine, opensWord } from "./letters";
import { eachStretch } from "./stretches";

/** The model's letters and the page's, each knowing its twin. Only digits are ever twins without being equal. */
export interface Alignment {
  read: Letter[];
  printed: Letter[];
}

interface Run {
  from: number;
  to: number;
  length: number;
}

/** In Latin letters. Less than this may be the same by chance. */
const telling = 16;

const weigh = (letters: Letter[]) =>
  letters.reduce((sum, letter) => sum + (isHan(letter) ? 3 : isDigit(letter) ? 2 : 1), 0);

type Coding = (letter: Letter) => number | undefined;
const exactly: Coding = ({ key, twin }) => (twin < 0 ? key.charCodeAt(0) : undefined);
const digitsAlike: Coding = (letter) => (letter.twin < 0 && isDigit(letter) ? 0 : exactly(letter));

/** Where each stretch of `size` free letters starts, by its hash, or -1 for one that occurs twice. */
function indexStretches(letters: Letter[], size: number, codeOf: Coding): Map<number, number> {
  const starts = new Map<number, number>();
  eachStretch(letters, size, codeOf, (hash, start) => starts.set(hash, starts.has(hash) ? -1 : start));
  return starts;
}

/** The equal free letters around a pair. */
function runThrough({ read, printed }: Alignment, from: number, to: number, codeOf: Coding): Run {
  const agree = (offset: number) => {
    const [ours, theirs] = [read[from + offset], printed[to + offset]];
    return ours?.twin === -1 && theirs !== undefined && codeOf(ours) === codeOf(theirs);
  };
  let [before, after] = [0, 0];
  while (agree(after)) after++;
  while (after > 0 && agree(-before - 1)) before++;
  return { from: from - before, to: to - before, length: before + after };
}

/** Gives back the scraps of other printed lines at a run's ends, since the next line often starts alike by chance. */
function withoutOverhang({ printed }: Alignment, { from, to, length }: Run): Run {
  let [head, tail] = [0, 0];
  while (head < length && head < telling && !opensLine(printed, to + head)) head++;
  while (tail < length && tail < telling && !opensLine(printed, to + length - tail)) tail++;
  if (head >= length || weigh(printed.slice(to, to + head)) >= telling) head = 0;
  if (tail >= length - head || weigh(printed.slice(to + length - tail, to + length)) >= telling) tail = 0;
  return { from: from + head, to: to + head, length: length - head - tail };
}

/** Pairs the whole words of a run. In a formula each letter is a word. */
function claim({ read, printed }: Alignment, { from, to, length }: Run): void {
  const isJoint = (offset: number, inside: number) =>
    read[from + inside]!.math || (opensWord(read, from + offset) && opensWord(printed, to + offset));
  let [start, end] = [0, length];
  while (start < end && !isJoint(start, start)) start++;
  while (end > start && !isJoint(end, end - 1)) end--;
  for (let at = start; at < end; at++) [read[from + at]!.twin, printed[to + at]!.twin] = [to + at, from + at];
}

/** Pairs the runs that are unique in both readings, longest first, in whatever order they come. */
function anchor(both: Alignment, size: number, codeOf = exactly): void {
  const inPrint = indexStretches(both.printed, size, codeOf);
  const reached = new Map<number, number>();
  const seeds: Run[] = [];
  for (const [hash, from] of indexStretches(both.read, size, codeOf)) {
    const to = inPrint.get(hash) ?? -1;
    if (from < 0 || to < 0 || from < (reached.get(to - from) ?? 0)) continue;
    const run = runThrough(both, from, to, codeOf);
    reached.set(to - from, run.from + run.length);
    const middle = run.length >> 1;
    seeds.push({ from: run.from + middle, to: run.to + middle, length: run.length });
  }
  for (const seed of seeds.sort((a, b) => b.length - a.length)) {
    const run = withoutOverhang(both, runThrough(both, seed.from, seed.to, codeOf));
    const letters = both.printed.slice(run.to, run.to + run.length);
    const differing = letters.filter(({ key }, offset) => key !== both.read[run.from + offset]!.key);
    const isLine = opensLine(both.printed, run.to) && opensLine(both.printed, run.to + run.length);
    if (differing.length <= 1 && weigh(letters) >= (isLine ? telling / 2 : telling)) claim(both, run);
  }
}

/** The maximal ranges of free letters. */
export function gapsOf(letters: Letter[]): Span[] {
  const gaps: Span[] = [];
  for (let at = 0; at < letters.length; at++) {
    if (letters[at]!.twin >= 0) continue;
    if (gaps.at(-1)?.end === at) gaps.at(-1)!.end++;
    else gaps.push({ start: at, end: at + 1 });
  }
  return gaps;
}

/** The other reading's free letters that follow a gap's left neighbour, and that lead up to its right one. */
export function facing({ start, end }: Span, own: Letter[], other: Letter[]) {
  const from = (own[start - 1]?.twin ?? -1) + 1;
  const to = own[end]?.twin ?? other.length;
  const following = { start: from, end: from };
  const leading = { start: to, end: to };
  while (other[following.end]?.twin === -1) following.end++;
  while (other[leading.start - 1]?.twin === -1) leading.start--;
  return { following, leading, enclosed: following.end === to };
}

/** Pairs what lies between the same two anchors in both readings. */
function fill(both: Alignment, evenApart: boolean): void {
  const { read, printed } = both;
  const pairUp = (ours: Span, theirs: Span, open?: "start" | "end") =>
    pairInOrder(both, ours, theirs, open).forEach((run) => claim(both, run));
  for (const gap of gapsOf(read)) {
    const { following, enclosed } = facing(gap, read, printed);
    if (enclosed) pairUp(gap, following);
    else if (evenApart) pairUp(gap, following, "end");
  }
  if (evenApart)
    for (const gap of gapsOf(read)) {
      const { leading, enclosed } = facing(gap, read, printed);
      if (!enclosed) pairUp(gap, leading, "start");
    }
}

export function align(read: Letter[], printed: Letter[]): Alignment {
  const both = { read, printed };
  anchor(both, 12);
  anchor(both, 12, digitsAlike);
  anchor(both, 6);
  fill(both, false);
  anchor(both, 3);
  fill(both, true);
  return both;
}
