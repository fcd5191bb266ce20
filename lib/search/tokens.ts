import type { Span } from "@/lib/document/model";
import { simplifiedCode, writtenCodes } from "@/lib/text/scripts";
import { stemOfWord } from "@/lib/text/stem";

/**
 * A word, or one character of a script without spaces. A character's key holds it in the upper 16 bits and the next
 * character in the lower, so a pair is one key and a character alone is a range. A word's key is a hash below them all.
 */
export interface Token extends Span {
  key: number;
}

const firstCharacter = 0x3040;
const firstCharacterKey = firstCharacter * 0x10000;

export const isCharacterKey = (key: number): boolean => key >= firstCharacterKey;

const [separator, letter, digit, character] = [1, 2, 3, 4];
const unspaced = /^[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}ー]$/u;
// The class of each character, filled in when it is first met. A regular expression for every character is too slow.
const classes = new Uint8Array(0x110000);
const codes = new Map<number, number>();

function classify(point: number): number {
  const written = String.fromCodePoint(point);
  const plain = written.normalize("NFKC");
  if (!unspaced.test(plain))
    return /\p{Nd}/u.test(written) ? digit : /[\p{L}\p{M}\p{Nl}\u00ad]/u.test(written) ? letter : separator;
  const code = plain.codePointAt(0)!;
  // The few characters outside the range share the codes that surrogates leave free.
  if (code !== point || code < firstCharacter || code > 0xffff)
    codes.set(point, code < firstCharacter || code > 0xffff ? 0xd800 + (code % 0x800) : code);
  return character;
}

const classOf = (point = 0) => (classes[point] ||= classify(point));
const codeOf = (point: number) => (point >= 0x4e00 && point < 0xa000 ? point : (codes.get(point) ?? point));
const widthOf = (point: number) => (point > 0xffff ? 2 : 1);

/** A word without differences of width, case and accents, and a number without its commas. */
export const foldWord = (word: string): string =>
  word
    .normalize("NFKD")
    .replace(/[\p{M},\u00ad]/gu, "")
    .toLowerCase();

const emptyHash = 0x811c9dc5 | 0;
const extendHash = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
const endHash = (hash: number) => (hash >>> 0) % firstCharacterKey;

export function hashOf(text: string): number {
  let hash = emptyHash;
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
  return endHash(hash);
}

/** `hashOf(foldWord(word))` without making a string, for a word of ASCII letters, digits and points. */
export function hashOfPlainWord(text: string, start: number, end: number): number | undefined {
  let hash = emptyHash;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7a || code < 0x2e) return undefined;
    hash = extendHash(hash, code >= 0x41 && code <= 0x5a ? code + 0x20 : code);
  }
  return endHash(hash);
}

const knownWords = new Map<string, number>();

function keyOfWord(word: string): number {
  if (word.length > 12 || /\d/.test(word)) return stemKey(word);
  let key = knownWords.get(word);
  if (key === undefined) {
    if (knownWords.size > 50_000) knownWords.clear();
    knownWords.set(word, (key = stemKey(word)));
  }
  return key;
}

const stemKey = (word: string) => hashOf(stemOfWord(foldWord(word)));

/** A decimal point, or a comma before exactly three digits. */
const insideNumber = /[.．](?=\p{Nd})|,(?=\d{3}(?!\d))/uy;

function endOfWord(text: string, start: number): number {
  let [end, last] = [start, separator];
  while (end < text.length) {
    const point = text.codePointAt(end)!;
    const kind = classOf(point);
    if (kind === character) break;
    if (kind === separator) {
      insideNumber.lastIndex = end;
      if (last !== digit || !insideNumber.test(text)) break;
    }
    last = kind;
    end += widthOf(point);
  }
  return end;
}

/** Visits each token with its key as written, traditional or simplified, which is how indexes store it. */
export function scanTokens(text: string, visit: (key: number, start: number, end: number) => void): void {
  for (let start = 0, end; start < text.length; start = end) {
    const point = text.codePointAt(start)!;
    const kind = classOf(point);
    end = start + widthOf(point);
    if (kind === character) {
      // Headings are often spaced out, as in 总　则.
      const next = text.codePointAt(text[end] === " " || text[end] === "\u3000" ? end + 1 : end);
      visit(codeOf(point) * 0x10000 + (classOf(next) === character ? codeOf(next!) : 0), start, end);
    } else if (kind !== separator) {
      end = endOfWord(text, start);
      // A word that starts with a digit has no stem.
      const ofNumber = kind === digit ? hashOfPlainWord(text, start, end) : undefined;
      visit(ofNumber ?? keyOfWord(text.slice(start, end)), start, end);
    }
  }
}

const simplifiedKey = (key: number) =>
  isCharacterKey(key) ? simplifiedCode(key >>> 16) * 0x10000 + simplifiedCode(key & 0xffff) : key;

/** A text's tokens, with traditional characters given the keys of their simplified forms. */
export function tokensOf(text: string): Token[] {
  const tokens: Token[] = [];
  scanTokens(text, (key, start, end) => tokens.push({ key: simplifiedKey(key), start, end }));
  return tokens;
}

/** Every stored key that a token's key stands for. */
export const writtenKeys = (key: number): number[] =>
  isCharacterKey(key)
    ? writtenCodes(key >>> 16).flatMap((first) => writtenCodes(key & 0xffff).map((next) => first * 0x10000 + next))
    : [key];

/** The key of a word, or of the first character of a Chinese pair. */
export const unitOf = ({ key }: Pick<Token, "key">): number => (isCharacterKey(key) ? key - (key % 0x10000) : key);

/** A form in which `includes` tells whether one text names another, whatever their case, width and endings. */
export const phraseOf = (tokens: Token[]): string => ` ${tokens.map(unitOf).join(" ")} `;
