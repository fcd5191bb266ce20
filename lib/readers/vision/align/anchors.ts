import { isDigit, isHan, type Letter, opensLine } from "./letters";
import { type Alignment, claim, type Run } from "./pairs";
import { eachStretch } from "./stretches";

/** In Latin letters. Less than this may be the same by chance. */
const telling = 16;

const weigh = (letters: Letter[]) =>
  letters.reduce((sum, letter) => sum + (isHan(letter) ? 3 : isDigit(letter) ? 2 : 1), 0);

type Coding = (letter: Letter) => number | undefined;
const exactly: Coding = ({ key, twin }) => (twin < 0 ? key.charCodeAt(0) : undefined);
export const digitsAlike: Coding = (letter) => (letter.twin < 0 && isDigit(letter) ? 0 : exactly(letter));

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

/** Pairs what both readings start with, which on a page that was read well is nearly all of it. */
export function anchorStart(both: Alignment): void {
  const run = withoutOverhang(both, runThrough(both, 0, 0, exactly));
  if (run.length >= 4 * telling) claim(both, run);
}

/** Pairs the runs that are unique in both readings, longest first, in whatever order they come. */
export function anchor(both: Alignment, size: number, codeOf = exactly): void {
  const inRead = indexStretches(both.read, size, codeOf);
  if (inRead.size === 0) return;
  const inPrint = indexStretches(both.printed, size, codeOf);
  const reached = new Map<number, number>();
  const seeds: Run[] = [];
  for (const [hash, from] of inRead) {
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
