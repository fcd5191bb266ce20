import { mustBeginWord, wordGroupsOf } from "@/lib/search/filter-words";
import type { Span } from "@/lib/document/model";

/** Where a filter's words stand in a text, in order and apart. */
export function matchesIn(text: string, words?: string): Span[] {
  const longestFirst = wordGroupsOf(words)
    .flat()
    .sort((a, b) => b.length - a.length);
  if (longestFirst.length === 0) return [];
  const patternOf = (word: string) =>
    mustBeginWord(word) ? `(?<![a-z])${word}` : word.replace(/[\\^$.*+?()[\]{}]/g, "\\$&");
  const any = new RegExp(longestFirst.map(patternOf).join("|"), "gi");
  return Array.from(text.matchAll(any), ({ 0: found, index }) => ({ start: index, end: index + found.length }));
}
