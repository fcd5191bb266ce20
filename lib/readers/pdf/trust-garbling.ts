import { Kind, kindCount, kinds } from "./trust-characters";

type Counts = Uint32Array;

const sum = (counts: Counts, first: number, last = first) => {
  let total = 0;
  for (let kind = first; kind <= last; kind++) total += counts[kind]!;
  return total;
};
const hanIn = (counts: Counts) => sum(counts, Kind.frequentHan, Kind.rareHan);
const sizeOf = (counts: Counts) => sum(counts, 0, kindCount - 1) - sum(counts, Kind.filler);

/** Fills `counts`, and finds the longest run of glyphs with no character and the leaps between unrelated scripts. */
function scanLine(text: string, counts: Counts) {
  let run = 0;
  let longestRun = 0;
  let leaps = 0;
  let previous = 0x20;
  counts.fill(0);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const kind = kinds[code]!;
    if (kind === Kind.unmapped || kind === Kind.privateUse) {
      // One private glyph, alone or repeated, is a bullet, a tick box or a piece of a brace.
      if (kind === Kind.privateUse && (run === 0 || text.codePointAt(index) === previous)) {
        run ||= 1;
        previous = text.codePointAt(index)!;
        continue;
      }
      longestRun = Math.max(longestRun, ++run);
    } else run = 0;
    if (kind === Kind.smallScript && kinds[previous] === kind && Math.abs(code - previous) > 0x180) leaps++;
    counts[kind]!++;
    if (code < 0xd800) previous = code;
    else if (code < 0xdc00 || code > 0xdfff) previous = text.codePointAt(index)!;
  }
  return { longestRun, leaps };
}

/** Valid characters that no language puts together. Fonts break one at a time, so this is asked of each line. */
function isNonsense(counts: Counts, leaps: number): boolean {
  const [size, rare] = [sizeOf(counts), sum(counts, Kind.rareHan)];
  const mostlyRare = rare >= 4 && rare > 0.55 * hanIn(counts) && rare > 0.3 * size;
  const misdecoded = size >= 8 && sum(counts, Kind.accented) > size / 2;
  return mostlyRare || misdecoded || (leaps >= 2 && leaps > size / 6);
}

/** Ordinary characters in the wrong places: the frequent ones make up two thirds of real Chinese. */
function hasShuffledHan(counts: Counts, texts: string[]): boolean {
  const han = hanIn(counts);
  if (han < 50 || sum(counts, Kind.kana) > han / 10 || sum(counts, Kind.frequentHan) > han / 5) return false;
  // A table that repeats a few words is no sample of the language.
  return new Set(texts.join("").match(/\p{sc=Han}/gu)).size >= 40;
}

/** Letters shifted along the alphabet. Eleven letters make up over half of any language that is written with it. */
function hasShiftedLetters(counts: Counts, texts: string[]): boolean {
  const isUnlikely = (sample: Counts) => {
    const letters = sum(sample, Kind.vowel, Kind.consonant);
    return letters >= 80 && sum(sample, Kind.consonant) > 0.52 * letters && sum(sample, Kind.vowel) < 0.3 * letters;
  };
  if (!isUnlikely(counts) || hanIn(counts) > sizeOf(counts) / 5) return false;
  // Variables, hexadecimal, keys and gene sequences are not words.
  const words = texts
    .flatMap((text) => text.split(/[^\w+/]+/))
    .filter((word) => /^[a-z]{4,30}$/i.test(word) && !/^(?:[a-f]+|[acgtu]+)$/i.test(word));
  const inWords = new Uint32Array(kindCount);
  scanLine(words.join(""), inWords);
  return isUnlikely(inWords) && sizeOf(inWords) > sizeOf(counts) / 3;
}

/** Whether a page's lines are garbled in whole or in part, and the share of their characters that is lost. */
export function measureGarbling(texts: string[]): { garbled: boolean; lostShare: number } {
  const [line, page] = [new Uint32Array(kindCount), new Uint32Array(kindCount)];
  let [nonsense, longestRun] = [0, 0];
  for (const text of texts) {
    const scan = scanLine(text, line);
    longestRun = Math.max(longestRun, scan.longestRun);
    if (isNonsense(line, scan.leaps)) nonsense += sizeOf(line);
    for (let kind = 0; kind < kindCount; kind++) page[kind]! += line[kind]!;
  }
  const size = Math.max(1, sizeOf(page));
  const lostShare = Math.min(1, (nonsense + sum(page, Kind.unmapped, Kind.privateUse)) / size);
  // Formulas leave a few unmapped glyphs together. In Chinese, four are already a heading.
  const lostPhrase = longestRun >= (hanIn(page) > size / 5 ? 4 : 12);
  const symbols = size >= 40 && sum(page, Kind.lowSymbol) > size / 5 && sum(page, Kind.vowel) < size / 12;
  const garbled =
    lostShare > 0.1 ||
    lostPhrase ||
    nonsense >= 16 ||
    symbols ||
    hasShuffledHan(page, texts) ||
    hasShiftedLetters(page, texts);
  return { garbled, lostShare };
}
