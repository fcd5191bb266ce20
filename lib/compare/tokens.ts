import { diffArrays } from "diff";
import type { Span } from "@/lib/document/model";
import { hanDigits, hanFinancialNumerals, hanNumerals, pattern } from "@/lib/text/lexicon";
import { numberLengthOf } from "./parts";

/** A word, a figure in digits or in Chinese numerals, any other Chinese character, or a sign. Spaces lie between tokens. */
export interface Token extends Span {
  value: string;
}

/** The same stretch in the old passage and in the new one. */
export type Anchor = [old: Span, next: Span];

export const articleReference = pattern(
  "u",
)`第 ?[${hanNumerals}\d]{1,9} ?条(?:之[${hanNumerals}]{1,3})?|\bArticle \d+\b`;
const unspacedScripts = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}`;
const numerals = hanNumerals + hanFinancialNumerals;
const hanNumber = `[${numerals}][${numerals}万亿]*(?:点[${hanDigits}]+)?`;
const tokenForm = pattern(
  "gu",
)`${articleReference.source}|\p{Nd}+(?:[.,]\p{Nd}+)*|${hanNumber}|(?:(?![${unspacedScripts}])[\p{L}\p{M}])+|\S`;

/** Where the lines of a passage open with a number, such as 第五条 or (a). */
export const numberSpansOf = (passage: string): Span[] =>
  [...passage.matchAll(/[^\n]+/g)].flatMap(({ 0: line, index }) => {
    const length = numberLengthOf(line);
    return length > 0 ? { start: index, end: index + length } : [];
  });

export const tokensOf = (text: string, offset = 0): Token[] =>
  [...text.matchAll(tokenForm)].map(({ 0: written, index }) => ({
    value: written.replaceAll(" ", ""),
    start: offset + index,
    end: offset + index + written.length,
  }));

/** A diff's cost grows with the square of its length. A stretch that needs more is shown as replaced whole. */
const maxEditLength = 1_000;

/** Walks a diff, and gives the items that are equal, and each stretch between them, to its own function. */
export function walkDiff<Item>(
  old: Item[],
  next: Item[],
  keyOf: (item: Item) => string,
  on: { equal: (old: Item, next: Item) => void; different?: (old: Item[], next: Item[]) => void },
): void {
  const steps = diffArrays(old.map(keyOf), next.map(keyOf), { maxEditLength }) ?? [];
  let [from, to, fromEqual, toEqual] = [0, 0, 0, 0];
  for (const { added, removed, count } of steps) {
    if (added) to += count;
    else if (removed) from += count;
    else {
      on.different?.(old.slice(fromEqual, from), next.slice(toEqual, to));
      for (let step = 0; step < count; step++) on.equal(old[from++]!, next[to++]!);
      [fromEqual, toEqual] = [from, to];
    }
  }
  on.different?.(old.slice(fromEqual), next.slice(toEqual));
}

function sentencesOf(tokens: Token[]): Token[][] {
  const sentences: Token[][] = [[]];
  for (const token of tokens) {
    sentences.at(-1)!.push(token);
    const isTitle = token.start === 0 && articleReference.test(token.value);
    if (isTitle || /^[。；.;!?！？]$/.test(token.value)) sentences.push([]);
  }
  return sentences.filter((sentence) => sentence.length > 0);
}

/** A lone character that two rewritten stretches happen to share would only cut them into scraps. */
function withoutChanceMatches(matches: [Token, Token][]): [Token, Token][] {
  const chanceDistance = 3;
  const apart = (a?: [Token, Token], b?: [Token, Token]) =>
    a && b && b[0].start - a[0].end + b[1].start - a[1].end > chanceDistance;
  return matches.filter(
    (match, at) =>
      !(/^\p{sc=Han}$/u.test(match[0].value) && apart(matches[at - 1], match) && apart(match, matches[at + 1])),
  );
}

/** The tokens that two passages share, in order. Whole sentences go first, so a new one borrows no words from them. */
export function matchTokens(old: Token[], next: Token[]): Anchor[] {
  const matches: [Token, Token][] = [];
  const equal = (a: Token, b: Token) => void matches.push([a, b]);
  const byToken = (a: Token[], b: Token[]) => walkDiff(a, b, ({ value }) => value, { equal });
  walkDiff(sentencesOf(old), sentencesOf(next), (tokens) => tokens.map(({ value }) => value).join(" "), {
    equal: (a, b) => a.forEach((token, at) => equal(token, b[at]!)),
    different: (a, b) => byToken(a.flat(), b.flat()),
  });
  return withoutChanceMatches(matches);
}
