import type { Notice } from "@/lib/errors";
import { lostCondition, notInSource, opposite, wrongName } from "./doubts";
import { keysAt, holdsAll, type Reading, textAt } from "./reading";
import { gramsIn } from "./tokens";

const copula =
  /^(?<subject>(?:\p{Lu}\S* ){1,5})(?:is|was) (?:an? (?<kind>[\w -]+)|(?<made>released|published|located) in .*|in \p{Lu}.*)\.?$/u;
/** The last of these before a noun tells whether the noun says what the subject is. */
const equating = "is|was|as|be|been|being|became|becomes?|remains?|named|elected|appointed|considered|turned";
const relating = "in|on|for|over|with|to|from|by|including|such(?: \\w+){0,3} as|such";
const links = new RegExp(`\\b(?:(?<relating>${relating})|${equating})\\b|, (?:an?|the)\\b`, "gi");

/** A person is not the film that they acted in, nor in the region that their birthplace is in. */
export function checkPerson(fact: Reading, source: Reading, headings: Reading): Notice | undefined {
  const { subject = "", kind, made } = copula.exec(fact.text)?.groups ?? {};
  const surname = keysAt(fact, { start: 0, end: subject.length }).at(-1);
  const isTitled = headings.mentions.some(
    (one) => one.type === "person" && keysAt(headings, one).includes(surname ?? ""),
  );
  if (!isTitled || (kind && / (?:of|in|for|to|at|with|from) /.test(kind))) return undefined;
  if (made) return source.text.includes(made) ? undefined : notInSource();
  if (!kind) return /\bborn\b/.test(source.text) && !/\b(?:is|was) in\b/.test(source.text) ? notInSource() : undefined;

  const named = source.tokens.filter(({ key }) => key === fact.tokens.at(-1)?.key);
  const isSaid = named.some(
    ({ start, end }) =>
      source.text.startsWith(` ${subject}`, end) ||
      ![...source.text.slice(0, start).matchAll(links)].at(-1)?.groups?.relating,
  );
  return named.length === 0 || isSaid ? undefined : notInSource();
}

const adjectiveAsPlace = /\b(?:in|from|of|to|and) (?:the )?(?:\p{Lu}\p{Ll}+ )?(\p{Lu}\p{Ll}+(?:an|ish|ese|er))\.?$/u;

/** Stems make "Bosnian" equal to "Bosnia". Where a place belongs, the word must be the source's own. */
export function checkPlace(fact: Reading, source: Reading): Notice | undefined {
  const place = adjectiveAsPlace.exec(fact.text)?.[1];
  const cited = source.tokens.find(({ key }) => key === fact.tokens.at(-1)?.key);
  return place && cited && !source.text.includes(place) ? wrongName(place, textAt(source, cited)) : undefined;
}

/** One of the main parties is not the main party. */
export function checkSole(fact: Reading, source: Reading): Notice | undefined {
  const foremost = /最(?![近终后初])..(?!.*之一)/.exec(fact.text)?.[0];
  const among = source.text.split(/[，；。]/).filter((clause) => foremost && clause.includes(foremost));
  if (foremost && among.length > 0 && among.every((clause) => clause.slice(clause.indexOf(foremost)).includes("之一")))
    return lostCondition("之一");
  const kind =
    / (?:is|was) the ((?:main|leading|major|largest|best|first|only|most \w+) [a-z -]+?)(?= (?:in|of|on|for) |\.?$)/.exec(
      fact.text,
    )?.[1];
  const plural = kind?.replace(/y$/, "ie").concat("s");
  return kind && plural && source.text.includes(plural) ? opposite(`the ${kind}`, plural) : undefined;
}

/** What a sentence says of its own plural subject is not said of another, even one from the heading. */
export function checkTopic(fact: Reading, source: Reading): Notice | undefined {
  const [own] = fact.mentions;
  const [, cited] =
    /^(?:[^,]{1,60}, )?(?![Oo]thers)(\p{L}+s) (?:are|were|have|can|may|also)\b/u.exec(source.text) ?? [];
  if (own?.start !== 0 || !cited || !/^\p{L}+s$/u.test(textAt(fact, own))) return undefined;
  const isSaid = holdsAll(keysAt(fact, own), source) || holdsAll([...gramsIn(cited)], fact);
  return isSaid ? undefined : wrongName(textAt(fact, own), cited);
}
