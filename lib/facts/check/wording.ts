import { languageOf } from "@/lib/text/language";
import { tagChinese, type Word } from "@/lib/text/words";
import { isName, keysAt, type Reading } from "./reading";
import { gramsOf, type Token } from "./tokens";

/** The share of a fact's tokens that must be in the cited text, and by language in that or the text around it. */
const leastShare = { cited: 0.2, en: 0.5, zh: 0.65, zhPairs: 0.5 };

const mostAdded = 0.4;

const keysOf = (tokens: Token[]) => tokens.map(({ key }) => key);

function shareIn(own: string[], others: string[]): number {
  const known = new Set(others);
  return own.filter((key) => known.has(key)).length / (own.length || 1);
}

/** Whether what a fact says of its subject has words of the cited text. The name alone would let anything be said. */
export function drawsOn(fact: Reading, source: Reading): boolean {
  const subject = fact.mentions.find((mention) => mention.start === 0 && isName(mention));
  const said = fact.tokens.filter(({ start }) => start >= (subject?.end ?? 0));
  return shareIn(keysOf(said.length > 0 ? said : fact.tokens), keysOf(source.tokens)) >= leastShare.cited;
}

const leavesOpen = ({ text }: Reading) => text.split("（").length > text.split("）").length;

/** A broken character, an open bracket, or a foreign or transliterated word that the text lacks is never a rewording. */
function isGarbled(fact: Reading, source: Reading, around: Token[]): boolean {
  const known = keysOf(around).join("");
  const isStrange = ({ text, tag }: Word) => /^\p{L}{3}/u.test(text) && /^(?:eng|x|nrt?|ns)$/.test(tag);
  return (
    (fact.text.includes("\ufffd") && !source.text.includes("\ufffd")) ||
    (leavesOpen(fact) && !leavesOpen(source)) ||
    tagChinese(fact.text).some((word) => isStrange(word) && !known.includes(keysAt(fact, word).join("")))
  );
}

/** The stems of words that say what a figure is, and the wording that implies each. */
const implied: [string, RegExp][] = [
  ["maximu", /\b(?:not exceed|up to|at most|no more than)\b/],
  ["minimu", /\b(?:at least|no (?:less|fewer) than)\b/],
  ["dail", /\b(?:a|per|each|every) day\b/],
  ["dos", /\d ?(?:m?g|ml|mcg)\b/],
];

/** A rewording brings a new word or two. Words from the text around count only in what the fact is about. */
export function addsWords(fact: Reading, source: Reading, headings: Reading, around: Token[]): boolean {
  const [cited, near] = [new Set(keysOf([...source.tokens, ...headings.tokens])), new Set(keysOf(around))];
  if (languageOf(fact.text) === "zh") return isGarbled(fact, source, around);
  const refersBack = /\b(?:it|its|they|them|their|this|these)\b/i.test(source.text);
  const isReferent = ({ key, start }: Token) =>
    near.has(key) &&
    fact.mentions.some((one, at) => one.start <= start && start < one.end && (at === 0 || refersBack || isName(one)));
  const said = fact.tokens.filter(({ start }) => start >= (fact.mentions[0]?.start === 0 ? fact.mentions[0].end : 0));
  const isUnit = ({ start }: Token) => fact.quantities.some((one) => one.start < start && start < one.end);
  for (const [word, grounds] of implied) if (grounds.test(source.text)) cited.add(word);
  const added = said.filter((token) => !cited.has(token.key) && !isReferent(token) && !isUnit(token)).length;
  return added >= 2 && added >= mostAdded * said.length;
}

/** Whether most of a fact is in the text. Any long Chinese text has the right characters, so their pairs count too. */
export function isGrounded({ text, tokens }: Reading, around: Token[]): boolean {
  const language = languageOf(text);
  const known = keysOf(around);
  if (shareIn(keysOf(tokens), known) < leastShare[language]) return false;
  if (language === "en") return true;
  const [first] = tagChinese(text);
  const subject = /^[nv]/.test(first?.tag ?? "") ? tokens.filter(({ end }) => end <= first!.end) : [];
  const isStranger = subject.length > 0 && shareIn(keysOf(subject), known) === 0;
  return !isStranger && shareIn(gramsOf(tokens), [...known, ...gramsOf(around)]) >= leastShare.zhPairs;
}
