import { languageOf } from "@/lib/text/language";
import { tagChinese } from "@/lib/text/words";
import { isName } from "./names";
import type { Reading } from "./reading";
import { gramsOf, type Token } from "./tokens";

/** The share of a fact's tokens that must be in the cited text, and by language in that or the text around it. */
const leastShare = { cited: 0.2, en: 0.5, zh: 0.65, zhPairs: 0.5 };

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
