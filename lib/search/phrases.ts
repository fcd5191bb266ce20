import type { Span } from "@/lib/document/model";
import { simplifiedCode } from "@/lib/text/scripts";
import { foldWord, hashOf, hashOfPlainWord, isCharacterKey, type Token, tokensOf, unitOf } from "./tokens";

/**
 * A token in 16 bits: a simplified character, or a hash of a word with its ending. Two words may share a code, so codes
 * are compared only in texts that the postings show to hold every term of the phrase.
 */
export function codeOfToken(text: string, { key, start, end }: Token): number {
  if (isCharacterKey(key)) return simplifiedCode(key >>> 16);
  return (hashOfPlainWord(text, start, end) ?? hashOf(foldWord(text.slice(start, end)))) & 0xffff;
}

export const codesOf = (text: string, tokens = tokensOf(text)): number[] =>
  tokens.map((token) => codeOfToken(text, token));

/** Where the phrase first begins among the codes from `from` up to `to`, or -1. */
export function indexOfPhrase(codes: ArrayLike<number>, phrase: number[], from = 0, to = codes.length): number {
  for (let start = from; start <= to - phrase.length; start++) {
    let length = 0;
    while (length < phrase.length && codes[start + length] === phrase[length]) length++;
    if (length === phrase.length) return start;
  }
  return -1;
}

export function spansOfPhrase(text: string, phrase: number[]): Span[] {
  const tokens = tokensOf(text);
  const codes = codesOf(text, tokens);
  const spans: Span[] = [];
  for (let at = 0; (at = indexOfPhrase(codes, phrase, at)) >= 0; at += phrase.length)
    spans.push({ start: tokens[at]!.start, end: tokens[at + phrase.length - 1]!.end });
  return spans;
}

/** A heading as other text would name it: "Mercury (planet)" is "Mercury". */
export const nameTokensOf = (title: string): Token[] => tokensOf(title.replace(/[(（][^()（）]*[)）]$/, ""));

export const extendNameKey = (key: number, token: Token): number => {
  const unit = unitOf(token);
  return (Math.imul(key ^ (key >>> 15), 0x9e3779b1) + (unit ^ (unit >>> 16))) >>> 0;
};

/** One number for a run of tokens, by which the index finds a heading. */
export const nameKeyOf = (tokens: Token[]): number => tokens.reduce(extendNameKey, 0);
