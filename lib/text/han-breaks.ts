let segmenter: Intl.Segmenter | undefined;

/** In characters on each side of a break. */
const context = 6;

/** Whether a break between two texts falls inside a Chinese word. The runtime's own dictionary costs nothing to load. */
export function cutsHanWord(before: string, after: string): boolean {
  const [tail, head] = [before.slice(-context), after.slice(0, context)];
  if (!/\p{sc=Han}$/u.test(tail) || !/^\p{sc=Han}/u.test(head)) return false;
  segmenter ??= new Intl.Segmenter("zh", { granularity: "word" });
  return segmenter.segment(tail + head).containing(tail.length)!.index < tail.length;
}
