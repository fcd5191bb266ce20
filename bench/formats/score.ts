import type { Content } from "./content";

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFKC")
    .match(
      /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu,
    ) ?? [];

interface Link {
  expected: number;
  actual: number;
  before?: Link;
}

/** The indexes of `expected` in a longest common subsequence, by the method of Hunt and Szymanski. */
function foundInOrder(expected: string[], actual: string[]): Set<number> {
  const positions = new Map<string, number[]>(expected.map((item) => [item, []]));
  for (let at = actual.length - 1; at >= 0; at--) positions.get(actual[at]!)?.push(at);
  const ends: Link[] = [];
  expected.forEach((item, index) => {
    for (const at of positions.get(item)!) {
      let [low, high] = [0, ends.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (ends[middle]!.actual < at) low = middle + 1;
        else high = middle;
      }
      if (ends[low]?.actual !== at) ends[low] = { expected: index, actual: at, before: ends[low - 1] };
    }
  });
  const found = new Set<number>();
  for (let link = ends.at(-1); link; link = link.before) found.add(link.expected);
  return found;
}

interface Tally {
  expected: number;
  found: number;
  /** Each run of what is missing or out of order. */
  missing: string[];
}

export function tally(expected: string[], actual: string[]): Tally {
  const found = foundInOrder(expected, actual);
  const marked = expected.map((item, index) => (found.has(index) ? "\n" : `${item} `)).join("");
  return { expected: expected.length, found: found.size, missing: marked.split("\n").filter(Boolean) };
}

const keysOf = (texts: string[]) => texts.map((text) => wordsOf(text).join("")).filter(Boolean);
const cellsOf = (content: Content) => keysOf(content.filter((part) => Array.isArray(part)).flat());

/** A word is a run of letters and digits, or one Chinese or Japanese character. A cell must match whole. */
export function score(expected: { words: Content; cells: Content }, actual: Content) {
  const actualWords = actual.flat().flatMap(wordsOf);
  return {
    words: tally(expected.words.flat().flatMap(wordsOf), actualWords),
    cells: tally(cellsOf(expected.cells), keysOf(actual.flat())),
    cellsInTables: tally(cellsOf(expected.cells), cellsOf(actual)),
    wordsGiven: actualWords.length,
  };
}

export type Score = ReturnType<typeof score>;
