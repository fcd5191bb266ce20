import { defineNotice } from "@/lib/errors";
import { hasNegation } from "@/lib/text/lexicon";
import { likenessOf, onlyAddsTerms, sharedTerms, termPairsOf, termsBeyond, termsOf } from "@/lib/text/likeness";
import { stemOfWord } from "@/lib/text/stem";
import type { DraftFact } from "./fact";

/**
 * Which part of its source a fact stated when the user edited, accepted or deleted it. A model words a fact differently
 * each time, and one sentence gives several, so neither the wording nor the span alone would know it again.
 */
export interface Decision {
  /** The words of its sources at the time. */
  quote: string;
  /** The fact as it was extracted. Where that is unknown, it is taken to be what `others` leave out of the quote. */
  wording?: string;
  /** The facts from the same words that the user left alone. */
  others: string[];
}

export const repeatsDeleted = defineNotice("repeats_deleted", () => ({
  en: "Part of it repeats a fact that you deleted.",
  zh: "其中一部分与你删除的事实相同。",
}));

export const sourceChanged = defineNotice("source_changed", () => ({
  en: "The text that it rests on has changed since you wrote or accepted it.",
  zh: "在你修改或确认之后，它所依据的原文已有改动。",
}));

/** Whether a fact repeats words, or an order of words, that its source had before an edit and has no longer. */
export function repeatsLostWords(fact: string, before: string, after: string): boolean {
  const piecesOf = (text: string) => new Set([...termsOf(text), ...termPairsOf(text)]);
  return sharedTerms(piecesOf(fact), termsBeyond(piecesOf(before), piecesOf(after))).size > 0;
}

/**
 * Whether the user has since rewritten what a decided fact said, as "rose" to "fell". Adding words, or mending a
 * word's ending, is not a rewriting.
 */
export function wasRewritten(decision: Decision, edited: string): boolean {
  const stemmed = (text: string) => text.toLowerCase().replace(/[a-z]+/g, stemOfWord);
  const [quote, wording, source] = [
    stemmed(decision.quote),
    stemmed(decision.wording ?? decision.quote),
    stemmed(edited),
  ];
  const [mainQuote = ""] = quote.split("\n");
  const hasNewWording = termsBeyond(termPairsOf(source), termPairsOf(quote)).size > 0;
  return hasNewWording && !onlyAddsTerms(mainQuote, source) && repeatsLostWords(wording, mainQuote, source);
}

type Wording = Pick<DraftFact, "text" | "elements">;

/** The share of some terms that a fact must hold to count as stating them. */
const statedShare = 0.6;

const states = (fact: Set<string>, terms: Set<string>) =>
  terms.size > 0 && sharedTerms(fact, terms).size >= statedShare * terms.size;

/** A source that has gained a figure or a name, or gained or lost a negation, says something else than before. */
function statesNews(fact: Wording, source: Set<string>, quote: Set<string>, wording: Set<string>): boolean {
  const gained = sharedTerms(termsBeyond(source, quote), termsOf(fact.text));
  const lost = sharedTerms(termsBeyond(quote, source), termsBeyond(wording, termsOf(fact.text)));
  const named = termsOf(fact.elements.flatMap(({ text, type }) => (type === "term" ? [] : text)).join(" "));
  return [...gained].some((term) => /^\d/.test(term) || named.has(term)) || [...gained, ...lost].some(hasNegation);
}

/**
 * Compares a newly extracted fact with one that the user decided on, from the same span, whose text is now `source`.
 * It is `wider` when it joins that fact with one that the user left alone.
 */
export function compareWithDecision(fact: Wording, source: string, decision: Decision): "same" | "wider" | "other" {
  const quote = termsOf(decision.quote);
  const [said, others] = [termsOf(fact.text), decision.others.map(termsOf)];
  const decided = decision.wording === undefined ? termsBeyond(quote, ...others) : termsOf(decision.wording);
  if (decision.others.includes(fact.text) || statesNews(fact, termsOf(source), quote, decided)) return "other";

  const quoted = (terms: Set<string>) => sharedTerms(terms, quote);
  const closeness = (terms: Set<string>) => likenessOf(quoted(said), quoted(terms)) + likenessOf(said, terms);
  const statesDecided = states(said, termsBeyond(quoted(decided), ...others));
  if (decision.wording === undefined && others.length > 0) return statesDecided ? "same" : "other";
  if (statesDecided && others.some((other) => states(said, termsBeyond(quoted(other), decided)))) return "wider";
  if (others.some((other) => closeness(other) >= closeness(decided))) return "other";
  const saysAllOfIt = others.length === 0 && states(decided, quote);
  return saysAllOfIt || states(said, quoted(decided)) || states(decided, quoted(said)) ? "same" : "other";
}
