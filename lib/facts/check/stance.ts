import type { Notice } from "@/lib/errors";
import { lostCondition, opposite, wrongName } from "./doubts";
import type { Reading } from "./reading";
import { countShared, gramsIn } from "./tokens";

/** What was "built by Nordkran" was built by no one else. */
function checkAgent(fact: Reading, source: Reading): Notice | undefined {
  for (const [, verb, agent = ""] of source.text.matchAll(/\b([a-z]+ed|built|written|made|won) by ([^,.;]+)/g)) {
    const subject = new RegExp(
      `^(.+?)(?<!\\b(?:is|was|are|were|been|be|being|also|later)) ${verb} (?:the|an?|\\p{Lu})`,
      "u",
    ).exec(fact.text)?.[1];
    const isOnlyPassive = source.text.split(` ${verb} `).length === 2;
    const isPointedTo = /^(?:h(?:im|er|is)|them|its?)\b/.test(agent);
    if (
      subject &&
      isOnlyPassive &&
      !isPointedTo &&
      countShared(subject, agent) === 0 &&
      countShared(subject, source.text) > 0
    )
      return wrongName(subject, agent);
  }
}

/** A piece of "X被A、B批准" that lacks X is about nothing. */
function checkPatient(fact: Reading, source: Reading): Notice | undefined {
  const [, patient = "", done = ""] = /(?:^|[，：])([^，：被]{2,30})被([^，；。]+)/.exec(source.text) ?? [];
  const isPiece = patient && fact.tokens.every(({ key }) => done.toLowerCase().includes(key));
  return isPiece && countShared(patient, fact.text) === 0 ? lostCondition(patient) : undefined;
}

/** A view ends where the sentence turns to another. */
function checkSpeaker(fact: Reading, source: Reading): Notice | undefined {
  const [, speaker, view = ""] = /([^，]{2,20}?)\s?(?:认为|主张|声称|指出)，?(.+)/.exec(fact.text) ?? [];
  const from = speaker ? source.text.indexOf(speaker) : -1;
  if (!speaker || from < 0) return undefined;
  const [held = "", ...others] = source.text.slice(from).split(/，(?:而(?!且)|然而|但)/);
  const other = others.find(
    (clause) => countShared(view, clause) > countShared(view, held) + 1 && /认为|观点|主张/.test(clause),
  );
  return other ? wrongName(speaker, other.split("，")[0]) : undefined;
}

/** Words that take a side, give a rank or name a cause, and the words of a source that bear them out. */
const strong: [written: RegExp, grounds: RegExp][] = [
  [
    /\b(?:against|oppos\w+|reject\w*)\b/,
    /against|oppos|reject|anti|versus|\bvs?\b|critic|refus|resist|protect|defen|prevent|defeat|beat|fight|protest|over\b/i,
  ],
  [
    /\b(?:primary|main|sole|principal)\b/,
    /primar|main|\bsole|principal|chief|most|major|best|only|lead|key|central|focus/i,
  ],
  [
    /\b(?:(?<!not )only|solely|exclusively)\b/,
    /only|\bsole|exclusiv|alone|just|merely|single|except|unless|limited|\bno/i,
  ],
  [/导致|引起|造成|引发/, /[致因使故而令]|引[起发]|造成|由于|所以|以至|诱发|于是|结果|产生|带来|源于/],
];

/** A fact keeps who did or said a thing, and neither drops a hedge nor takes a side of its own. */
export function checkStance(fact: Reading, source: Reading): Notice | undefined {
  for (const [written, grounds] of strong) {
    const word = written.exec(fact.text)?.[0];
    if (word && !grounds.test(source.text)) return opposite(word);
  }
  // "Not always safe" is not "not safe".
  const [, hedge, after = ""] =
    /(?:\bnot|n['’]t)\b[^,;.]{0,40}? (merely|always|necessarily|entirely|solely) ([^,;.]{1,40})/.exec(source.text) ??
    [];
  const denied = /(?:\bnot|n['’]t)\b(.*)/.exec(fact.text)?.[1] ?? "";
  if (hedge && countShared(denied, after) > 0 && !/ly\b|always|just|only/.test(denied.replace(/\p{Lu}\S*/gu, "")))
    return lostCondition(hedge);
  const [, past, post] = /\b(?:an?|the) (former|retired) ([a-z]+)/.exec(source.text) ?? [];
  if (past && new RegExp(` is (?:an?|the) ${post}(?: (?:with|at|for|of) |\\.?$)`).test(fact.text))
    return lostCondition(past);
  // Of "left, or had died", neither is said.
  const [, first = "", second] = /([^,;]{1,120}),? (or (?:had|has|have|was|were|did) [^,.;]+)/.exec(source.text) ?? [];
  const isOfChoice = second && 2 * countShared(fact.text, `${first} ${second}`) > gramsIn(fact.text).size;
  if (isOfChoice && !/\b(?:or|some|may|can)\b/i.test(fact.text)) return lostCondition(second);
  return checkAgent(fact, source) ?? checkPatient(fact, source) ?? checkSpeaker(fact, source);
}
