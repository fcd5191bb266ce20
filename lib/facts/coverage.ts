import { languageOf } from "@/lib/text/language";
import { tagEnglish } from "@/lib/text/words";
import { datesOf, valuesOf } from "./check/numbers";
import { isName, keysAt, read, type Reading } from "./check/reading";
import { type Token, tokensOf } from "./check/tokens";

/** A paraphrase changes some words. More than this share of a text, or of a phrase in it, is a loss. */
const mostMissing = { text: 1 / 3, phrase: 0.6 };
/** The fewest missing tokens that count. A Chinese word is about two. */
const leastLoss = { en: 3, zh: 5 };
const phraseEnd = /[，；：、（）()—]|[,;:] | (?=(?:and|but|which|who|where|when|while|unless|if|because|except) )/;
/** Words that tie a text together, which a fact is right to drop. */
const linking =
  /\b(?:in (?:addition|conclusion|fact)|for (?:example|instance)|as well as|additionally|moreover|furthermore|however|including)\b|此外|另外|同时|总之|例如|下列|其中/gi;

function dropsFigure(source: Reading, said: Reading): boolean {
  const values = new Set(said.quantities.flatMap((quantity) => valuesOf(said, quantity)));
  const dates = datesOf(said);
  const isSaid = (value: number) => values.has(value) || dates.some(({ year }) => year === value);
  const counted = source.quantities.filter(
    ({ start, end, vague }) => !vague && source.mentions.some((one) => one.start < end && start < one.end),
  );
  return (
    counted.some((quantity) => !valuesOf(source, quantity).some(isSaid)) ||
    source.dates.some((date) =>
      (["year", "month", "day"] as const).some(
        (part) => date[part] !== undefined && !dates.some((other) => other[part] === date[part]),
      ),
    )
  );
}

/** Whether facts leave out a number, a date, a name or a good part of the words of a text. */
export function leavesOut(facts: string[], text: string): boolean {
  if (facts.some((fact) => fact.includes(text.slice(0, -1)))) return false;
  const [source, said] = [read(text.replace(linking, "")), read(facts.join("; "))];
  const keys = new Set(said.tokens.map(({ key }) => key));
  const language = languageOf(text);

  const dropsName = source.mentions.filter(isName).some((name) => {
    // A surname stands for its person, and an ordinary word has a capital when it comes first.
    const words = keysAt(source, name).slice(language === "en" && name.type === "person" ? -1 : 0);
    const mayBeOrdinary = language === "en" && name.start === 0 && words.length === 1 && name.type === "term";
    return !mayBeOrdinary && words.some((key) => !keys.has(key));
  });
  const dropsWords = (tokens: Token[], share: number, least: number) => {
    const missing = tokens.filter(({ key }) => !keys.has(key) && !/^[\d〇一二三四五六七八九十百千万亿]/.test(key));
    return missing.length >= least && missing.length > share * tokens.length;
  };
  // In "The vote to build a dam failed", one word is the news.
  const last = language === "en" ? tagEnglish(source.text).findLast(({ tag }) => tag !== "PUNCT") : undefined;
  const dropsOutcome = last?.tag === "VERB" && keysAt(source, last).some((key) => !keys.has(key));
  return (
    dropsName ||
    dropsOutcome ||
    dropsFigure(source, said) ||
    dropsWords(source.tokens, mostMissing.text, leastLoss[language]) ||
    source.text.split(phraseEnd).some((phrase) => {
      // All that a short item of a list has is one word.
      const tokens = tokensOf(phrase);
      const least = Math.max(language === "zh" ? 2 : 1, Math.min(tokens.length, leastLoss[language]));
      return dropsWords(tokens, mostMissing.phrase, source.text.startsWith(phrase) ? leastLoss[language] : least);
    })
  );
}
