import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { lostCondition, opposite } from "./doubts";
import type { Reading } from "./reading";
import { agreement } from "./tokens";

const must = /应当|必须|应该|须|\b(?:must|shall|required to|ha(?:s|ve) to)\b/g;
const may = /可以|有权|\b(?:may|can|allowed to)\b/g;

/** A word of the source that limits what follows it, and the words that keep that limit in a fact. */
const limits: [written: RegExp, kept: RegExp][] = [
  [
    /(?<![模虚草])拟(?![定订])|打算|预计|计划(?=[在于]|\d)|\b(?:plan(?:s|ned)?|intend(?:s|ed)?|hopes?|expect(?:s|ed)?) to\b/g,
    /拟|打算|预[计期]|计划|将|\b(?:plan|intend|hope|expect|aim|will|want)/,
  ],
  [/可能(?!性)|\b(?:may|might)\b/g, /可|或许|也许|风险|\b(?:may|might|can|could|possib|allowed|permitted|likely|risk)/],
  [
    /声称|据称|谎称|\b(?:claim(?:s|ed)?|(?:allege|argue|believe)[sd]?) that\b|\ballegedly\b|\bAccording to \p{Lu}[^,]{1,30},/gu,
    /称|认为|\b(?:claim|alleg|argu|belie|view|thought|thinks?|said|says?|according)/i,
  ],
  [/\b(?:potential|possible) [a-z]+ (?:for|of)\b/g, /\b(?:may|might|can|could|possib|potential|stud)/],
  [
    /\b(?:(?:associated|correlated) with|linked to)\b/g,
    /\b(?:associat|correlat|link|relat|connect|tied|member|part of)/,
  ],
  [
    /(?:最多|至多|至少|\b(?:up to|at (?:least|most)|(?:more|less|fewer) than))(?= ?[$€£]?\d)/g,
    /最|至[多少]|超过|以[上下内]|[少多低高]于|[上下]限|\b(?:up to|least|most|than|over|under|max|min|limit)/i,
  ],
];

/** The word that stands in the source before something that the fact says, and nowhere else says plainly. */
function findGoverning(fact: Reading, source: Reading, words: RegExp): string | undefined {
  const least = languageOf(fact.text) === "zh" ? 2 : 1;
  const reach = (from: number) =>
    fact.tokens.reduce((most, _, at) => Math.max(most, agreement(fact.tokens, at, source.tokens, from, 1)), 0);
  return [...source.text.matchAll(words)].find(({ 0: word, index }) => {
    const first = source.tokens.findIndex(({ start }) => start >= index + word.length);
    // The verb of "may be given for fever" is often reworded.
    const isReworded = reach(first) === 0 && source.text.startsWith(" be ", index + word.length);
    const next = first + Number(isReworded && first >= 0);
    const own = reach(next);
    const key = source.tokens[next]?.key;
    return own >= least && !source.tokens.some((token, at) => at !== next && token.key === key && reach(at) >= own);
  })?.[0];
}

const perPeriod = /每([次日天周月年])[^，；。每]{0,8}$/;

/** 200毫克 each time is not 200毫克 a day. */
function checkRates(fact: Reading, source: Reading): Notice | undefined {
  const periodOf = ({ text }: Reading, start: number) =>
    perPeriod.exec(text.slice(Math.max(0, start - 10), start))?.[1]?.replace("天", "日");
  for (const { value, unit, start, end } of fact.quantities) {
    const equal = source.quantities.filter((other) => other.value === value && other.unit === unit);
    const [own, cited] = [periodOf(fact, start), equal.map((other) => periodOf(source, other.start))];
    if (own && cited[0] && cited.every((period) => period && period !== own))
      return opposite(`每${own}`, `每${cited[0]}`);
    const times = equal.map((other) => /^ (twice|\w+ times) /.exec(source.text.slice(other.end))?.[1]);
    if (times[0] && times.every(Boolean) && /^ (?:a|per|each) day|^ daily/.test(fact.text.slice(end)))
      return lostCondition(times[0]);
  }
}

/** A right is no duty, and a plan, a possibility, a claim or a bound is no plain fact. */
export function checkForce(fact: Reading, source: Reading): Notice | undefined {
  for (const [cited, written] of [
    [may, must],
    [must, may],
  ] as const) {
    const [instead, own] = [findGoverning(fact, source, cited), fact.text.match(written)?.[0]];
    if (instead && own && !fact.text.match(cited)) return opposite(own, instead);
  }
  for (const [written, kept] of limits) {
    const limit = kept.test(fact.text) ? undefined : findGoverning(fact, source, written);
    if (limit) return lostCondition(limit);
  }
  return checkRates(fact, source);
}
