import { readFileSync } from "node:fs";
import wordListPath from "word-list";

/** After a prefix that takes a hyphen, or in a longer compound. */
const takesHyphen = /(?:\b(?:self|non|well|cross|half|high|low|long|short|large|real|two|three|so)|-\p{L}+)-$/iu;
const isAffix = (first: string, second: string) =>
  /^(?:anti|auto|hyper|inter|macro|meta|micro|multi|nano|over|para|poly|post|super|trans|under)$/.test(first) ||
  /^(?:able|ally|ated|ence|less|ment|ness|tive|wise)s?$/.test(second);

let words: Buffer | undefined;

/** The list is sorted, a word a line, and is searched as it lies on disk: splitting it would take a tenth of a second. */
function isWord(word: string): boolean {
  words ??= readFileSync(wordListPath);
  let [low, high] = [0, words.length];
  while (low < high) {
    const start = words.lastIndexOf(10, Math.max(0, ((low + high) >> 1) - 1)) + 1;
    const end = words.indexOf(10, start) + 1 || words.length + 1;
    const found = words.toString("latin1", start, end - 1);
    if (found === word) return true;
    if (found < word) low = end;
    else high = start;
  }
  return false;
}

/** Whether the hyphen that ends a text only breaks a word, and does not join two as in "capacity-approaching". */
export function breaksWord(tail: string, next: string): boolean {
  if (!tail.endsWith("-")) return false;
  const first = /[\p{Lu}\p{Ll}]+(?=-$)/u.exec(tail)?.[0].toLowerCase();
  const second = /^\p{Ll}+(?![\p{Ll}-])/u.exec(next)?.[0];
  if (!first || !second || takesHyphen.test(tail)) return false;
  if (first.length < 4 || second.length < 4 || isAffix(first, second)) return true;
  return isWord(first + second) || !isWord(first) || !isWord(second);
}
