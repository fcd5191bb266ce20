import { genericTerms } from "../elements/chinese-words";
import type { Mention } from "../elements/mention";
import { holdsAll, isName, keysAt, occurrences, opens, type Reading, textAt } from "./reading";

/** What a fact may take names from, besides the cited text. */
export interface Surroundings {
  headings: Reading;
  /** The sentences before the cited one, nearest last. */
  before: Reading[];
}

export const personal = /\b(?:he|she|him|his|her)\b/i;
const impersonal = /\b(?:it|they|its|their|them|this|these|there)\b/i;
const definite = /^(?:[^,]{1,40}, )?[Tt]he [a-z]/;

/** Whether an English name from outside the cited text can be what a word in that text refers to. */
export function resolvesReference(
  fact: Reading,
  name: Mention,
  source: Reading,
  { headings, before }: Surroundings,
): boolean {
  const keys = keysAt(fact, name);
  // A fact that keeps "he" has not put this name in its place.
  const stillPoints = personal.test(fact.text) && !opens(fact, name);
  const titled = headings.mentions.filter(({ type }) => type === "person").flatMap((one) => keysAt(headings, one));
  const isTitled = titled.includes(keys.at(-1) ?? "");
  // Whoever "he" or "she" stands for is no place.
  const asPlace =
    /\b(?:is|are|was|were|born|located) (?:in|at) $/.test(fact.text.slice(0, name.start)) &&
    !/['’]s/.test(fact.text.slice(name.start));
  const isMisplaced = asPlace && personal.test(source.text) && !impersonal.test(source.text);
  if (isMisplaced && (isTitled || name.type === "person")) return false;
  // Nor is that person a time, a kind or what a thing is called.
  const isComplement = /\b(?:called|named|in|during|an?|the) $/.test(fact.text.slice(0, name.start));
  const isPossessive = /^['’]s/.test(fact.text.slice(name.end));
  if (isComplement && !isPossessive && !opens(fact, name) && isTitled && /^(?:He|She) /.test(source.text)) return false;
  if (holdsAll(keys, headings, source)) return !(stillPoints && (name.type === "person" || isTitled));
  const earlier = before.filter((sentence) => holdsAll(keys, sentence, source));
  if (earlier.length === 0) return false;
  // A fuller form of a name that is there: "the dam" for "Skerra Dam".
  if (holdsAll(keys.slice(-1), source)) return true;
  const wasSubject = earlier.some((sentence) =>
    sentence.mentions.some((other) => opens(sentence, other) && keysAt(sentence, other).includes(keys.at(-1) ?? "")),
  );
  const recent = earlier.some((sentence) => before.slice(-2).includes(sentence));
  if (
    personal.test(source.text) &&
    !stillPoints &&
    (wasSubject || (recent && name.type === "person" && opens(fact, name) && titled.length === 0))
  )
    return true;
  // In "she married Pierre and they moved", the sentence itself says who they are.
  const open = source.text.replace(/(?<=\p{Lu}\p{Ll}{1,30} and )they\b/gu, "");
  // A pronoun that opens the sentence can only be the fact's subject.
  const refers = opens(fact, name) ? impersonal.test(open) || definite.test(open) : impersonal.test(open.slice(1));
  // Any two capitalised words are typed as a person, so it takes a "he" or "she" to be sure of one.
  const isPerson = name.type === "person" && before.some((sentence) => personal.test(sentence.text));
  return refers && !isPerson && (wasSubject || recent);
}

/** Nouns that a rewording adds to say what a clause is, or what a figure is, as 人数 before 320人. */
const framing = /^(?:期间|所在地|位置|名称|义务|权利|责任|企业|产品|手段|类别|种类|定义)$/;
const measure = /^(?:[人总次]数|[期年]限|日期|.?率)$/;

/** Whether a Chinese name or term that the cited text lacks is from the text around it, or only rewords it. */
export function accountsForTerm(
  fact: Reading,
  term: Mention,
  source: Reading,
  { headings, before }: Surroundings,
): boolean {
  const [keys, written] = [keysAt(fact, term), textAt(fact, term)];
  // A sentence drops its subject without a pronoun, so any name just before it may be meant.
  const mayRefer =
    isName(term) ||
    fact.mentions.find(({ type }) => type !== "date") === term ||
    /[该其此这它他她前上]/.test(source.text);
  const context = mayRefer ? [headings, ...before] : [headings];
  if (context.some(({ tokens }) => occurrences(keys, tokens).length > 0)) return true;
  if (written.includes("·")) return false;
  if (isName(term)) return holdsAll(keys, source);
  const isNew = (key: string) => !holdsAll([key], source, ...context);
  const namesFigure = measure.test(written) && fact.quantities.length + fact.dates.length > 0;
  return (
    genericTerms.has(written) || framing.test(written) || namesFigure || 2 * keys.filter(isNew).length <= keys.length
  );
}
