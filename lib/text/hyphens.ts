import { readFileSync } from "node:fs";
import wordListPath from "word-list";

/** Matches a line's end whose hyphen belongs to the word: after a prefix such as "self", or in a longer compound. */
const takesHyphen = /(?:\b(?:self|non|well|cross|half|high|low|long|short|large|real|two|three|so)|-\p{L}+)-$/iu;
const isAffix = (first: string, second: string) =>
  /^(?:auto|hyper|inter|macro|meta|micro|nano|over|para|poly|sub|super|trans|under)$/.test(first) ||
  /^(?:able|ally|ated|ence|less|ment|ness|tive)s?$/.test(second);
/** Matches the second part of a compound, whatever its first is. */
const endsCompound = /^(?:based|driven|free|level|like|oriented|related|specific|wise)$/;
/** After a capitalised word, a compound goes on with a participle or an adjective, and a name with any syllable. */
const describes = /(?:ed|ing|[ae]nt|al|ar|ic|ive|ble|ous|scale|time|order|class|style|type)$/;

const inDoubleName = /\p{Lu}\p{Ll}+-\p{Lu}\p{Ll}+-$/u;

let words: Buffer | undefined;

/** The list is sorted, a word a line, and is searched as it lies on disk: splitting it would take a tenth of a second. */
function firstWordFrom(word: string): string {
  words ??= readFileSync(wordListPath);
  let [low, high, first] = [0, words.length, ""];
  while (low < high) {
    const start = words.lastIndexOf(10, Math.max(0, ((low + high) >> 1) - 1)) + 1;
    const end = words.indexOf(10, start) + 1 || words.length + 1;
    const found = words.toString("latin1", start, end - 1);
    if (found < word) low = end;
    else [high, first] = [start, found];
  }
  return first;
}

export const isWord = (word: string): boolean => word !== "" && firstWordFrom(word) === word;
export const beginsWord = (letters: string): boolean => firstWordFrom(letters).startsWith(letters);

/** Whether the document has a word, given in lower case, whole on one line. */
export type Spelling = (word: string) => boolean;

const wordOrCompound = /\p{L}+(?:-\p{L}+)*/gu;
const wordsIn = (text: string) =>
  text
    .toLowerCase()
    .replace(/[\u2010\u2011]/g, "-")
    .match(wordOrCompound) ?? [];
/** A compound as each pair of its neighbouring parts, since a line can end at any of its hyphens. */
const pairsIn = (word: string) =>
  word.split("-").flatMap((part, at, parts) => (at > 0 ? `${parts[at - 1]}-${part}` : []));

export const compoundsIn = (texts: string[]): string[] => [
  ...new Set(
    texts
      .filter((text) => /[-\u2010\u2011]\p{L}/u.test(text))
      .flatMap(wordsIn)
      .flatMap(pairsIn),
  ),
];

/** The texts are read only once a hyphen needs them. */
export function spellingOf(texts: () => string[], compounds: string[] = []): Spelling {
  let known: Set<string> | undefined;
  return (word) => (known ??= new Set([...compounds, ...compoundsIn(texts()), ...texts().flatMap(wordsIn)])).has(word);
}

/** An address, a path, a file's name or a code, in which every character counts. */
const literal = /\w@|:\/\/|^\W?(?:www\.|\/)|[a-z]{2}\.[a-z]{2}|\d-/;
/**
 * A part shorter than this is no evidence of a compound, since the word list has so many short words that any syllable
 * is one.
 */
const shortestPart = 4;

/** The letters that open compounds such as "e-mail" and "n-ary". */
const prefixLetter = /[aenx]/;

/** Whether the hyphen that ends a text only breaks a word, and does not join two as in "capacity-approaching". */
export function breaksWord(tail: string, next: string, isWritten?: Spelling): boolean {
  if (!tail.endsWith("-")) return false;
  const start = /[\p{Lu}\p{Ll}]+(?=-$)/u.exec(tail)?.[0];
  const end = /^(?:\p{Ll}+|\p{Lu}{2,}(?![\p{Ll}\d-]))/u.exec(next)?.[0];
  if (!start || !end) return false;
  if (start === "http" && next.startsWith("s://")) return true;
  if (literal.test(/[!-~]*$/.exec(tail)![0] + /^[!-~]*/.exec(next)![0])) return false;
  const [first, second] = [start.toLowerCase(), end.toLowerCase()];
  if (isWritten?.(`${first}-${second}`)) return false;
  // As in "day-to-day", whose last two parts make a word too.
  if (/(\p{L}+)-\p{L}+-$/u.exec(tail)?.[1]!.toLowerCase() === second) return false;
  if (start.length < 2) {
    // TeX breaks one letter off names and acronyms that are in no dictionary, and with some patterns off any word.
    if (!isWord(first + second)) {
      const isSurname = /\p{Lu}\p{Ll}+ .-$/u.test(tail) && /^\p{Ll}{3,4}[.,]/u.test(next);
      const isName = end === second && second.length > 2 && (isSurname || !isWord(second));
      return start !== first && (isName || !!isWritten?.(first + second));
    }
    if (end !== second || prefixLetter.test(first)) return false;
    return start === first || !isWord(second);
  }
  if (isWritten?.(first + second)) return true;
  if (end !== second)
    return start === start.toUpperCase() && isWord(first + second) && !(isWord(first) && isWord(second));
  const endsInWord = second.length >= shortestPart && isWord(second);
  if (isWord(first + second)) return !(endsInWord && /^(?:non|self|well|real)$/.test(first));
  const isSyllable = second.length < 3 || !(isWord(second) || describes.test(second));
  if (inDoubleName.test(tail) && !isWord(first) && isSyllable && next[end.length] !== "-") return true;
  if (takesHyphen.test(tail) || next[end.length] === "-" || start === start.toUpperCase()) return false;
  if (endsCompound.test(second) || (first === "co" && endsInWord)) return false;
  const isInsideSentence = /[\p{L},(] ?\p{Lu}\p{Ll}+-$/u.test(tail);
  if (isInsideSentence && !describes.test(second) && !/^ \p{Ll}{4}/u.test(next.slice(end.length))) return true;
  // A word of three letters opens many a compound, but also many a name.
  const opensWithWord =
    first.length >= shortestPart - (start === first ? 1 : 0) && (isWord(first) || /^(?:multi|neuro)$/.test(first));
  return !opensWithWord || !endsInWord || isAffix(first, second);
}

/** As in "pre- and post-war", where the hyphen waits for a later word. */
export const isSuspended = (tail: string, next: string): boolean =>
  /\p{L}-$/u.test(tail) && /^(?:and|or|to) \p{L}+-/u.test(next.slice(0, 40));
