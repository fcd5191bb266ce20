import { isHan, isMatched, type Letter, splitBy } from "./letters";

/** Calls back with the hash and the start of each stretch of `size` letters that all count. */
export function eachStretch(
  letters: Letter[],
  size: number,
  codeOf: (letter: Letter) => number | undefined,
  take: (hash: number, start: number) => void,
): void {
  const base = 1_000_003;
  let leaving = 1;
  for (let power = 0; power < size; power++) leaving = Math.imul(leaving, base);
  for (let at = 0, length = 0, hash = 0; at < letters.length; at++) {
    const code = codeOf(letters[at]!);
    if (code === undefined) {
      length = hash = 0;
      continue;
    }
    hash = (Math.imul(hash, base) + code) | 0;
    if (++length > size) hash = (hash - Math.imul(leaving, codeOf(letters[at - size]!)!)) | 0;
    // V8 keeps integers of 30 bits unboxed.
    if (length >= size) take((hash ^ (hash << 7)) >> 2, at + 1 - size);
  }
}

const anyCode = ({ key }: Letter) => key.charCodeAt(0);
const freeCode = (letter: Letter) => (isMatched(letter) ? undefined : anyCode(letter));

function tally(letters: Letter[], size: number, codeOf: typeof freeCode = anyCode): Map<number, number> {
  const counts = new Map<number, number>();
  eachStretch(letters, size, codeOf, (hash) => counts.set(hash, (counts.get(hash) ?? 0) + 1));
  return counts;
}

/**
 * Tells what share of a passage from one reading is somewhere in the `other`: among its free letters, or as often as
 * in the passage's `own` reading, in case it was paired with the wrong copy. Letters set `aside` do not count.
 */
export function searchElsewhere(own: Letter[], other: Letter[]): (passage: Letter[], aside?: Letter[]) => number {
  const bySize: Map<number, number>[][] = [];
  function countFound(line: Letter[], aside: Letter[]): number {
    const size = Math.min(line.length, line.some(isHan) ? 2 : 5);
    const [free, theirs, ours] = (bySize[size] ??= [
      tally(other, size, freeCode),
      tally(other, size),
      tally(own, size),
    ]);
    const taken = tally(aside, size);
    let found = 0;
    eachStretch(line, size, anyCode, (hash) => {
      const less = taken.get(hash) ?? 0;
      if ((free!.get(hash) ?? 0) > less || (theirs!.get(hash) ?? 0) - less >= (ours!.get(hash) ?? 1)) found++;
    });
    return (found * line.length) / (line.length - size + 1);
  }
  // Line by line, since the cells of a table may come in any order.
  return (passage, aside = []) =>
    splitBy(passage, ({ place }) => place).reduce((sum, line) => sum + countFound(line, aside.slice(0, 200)), 0) /
    passage.length;
}
