import type { Span } from "@/lib/document/model";
import type { Language } from "@/lib/errors";
import type { KeyElement } from "@/lib/facts/fact";
import { languageOf } from "@/lib/text/language";
import { brackets, listsOf, type Placed, readFact, type Reading, wordingOf } from "./reading";
import { isValue } from "./segment";
import {
  coverb,
  isFragment,
  negation,
  opensOnSubject,
  resumes,
  saysSomething,
  splitsPhrase,
  tidyWording,
} from "./wording";

export interface Link {
  subject: KeyElement;
  /** Empty when the fact names both without saying how they relate. */
  relation: string;
  object: KeyElement;
  /** What the object is the value of, apart from the subject. Only where a second value would be a conflict. */
  frame?: string;
}

const longestWording = { zh: 16, en: 48 };
const ifWord = { zh: "若", en: "(if) " };
const attribute = /^[为是达约有共]{0,3} ?[\d一二两三四五六七八九十]/;
const singleValued =
  /位于|总部|生于|首都|董事长|总经理|代表人|born in|located in|headquarter|based in|capital|\bCEO\b|president|chair/i;
const enumerating = /包括|例如|下列|includ|such as/i;
const condition = /[的时時后後][，,]|\b(?:if|when|unless|where|for|after)\b/i;

function frameOf({ text, main, clauseOf }: Reading, subject: Placed, value: Placed): string {
  const [own, first] = [clauseOf(value), clauseOf(subject)];
  const namesItsMatter = main.some((other) => other.start >= own.start && other.end <= own.end && !isValue(other.type));
  const standsAlone = own.start > first.start && namesItsMatter && !condition.test(text.slice(0, own.start));
  const dates = main.filter(({ type, start }) => type === "date" && value.type !== "date" && start > own.end);
  const middle = text.slice(standsAlone ? own.start : subject.end, value.start);
  return [text.slice(0, subject.start), middle, text.slice(value.end, own.end), ...dates.map((date) => date.text)].join(
    " ",
  );
}

/** Whom the text is speaking of. A relation's wording is `prefix`, then the text from `from` on. */
interface Topic {
  subjects: Placed[];
  from: number;
  prefix: string;
}

/** The negation in a list's lead-in, as in 不得有下列行为：, which holds for what follows the colon. */
function deniedByLeadIn({ text, clauseOf, negationIn }: Reading, from: number): string {
  const colon = text.slice(0, from).search(/：|: /);
  const at = colon < 0 ? -1 : negationIn(clauseOf({ start: colon, end: colon }).start, colon);
  return at < 0 ? "" : `${tidyWording(text.slice(at, colon))}…`;
}

function relationTo(reading: Reading, { from, prefix }: Topic, objects: Placed[], clause: Span, language: Language) {
  const { text, negationIn } = reading;
  const [first, last, longest] = [objects[0]!, objects.at(-1)!, longestWording[language]];
  const before = wordingOf(reading, from, first.start, longest);
  const rest = wordingOf(reading, last.end, clause.end, longest).replace(/[的等时時]$/, "");
  // A Chinese verb often follows its object, as in 向银行还款.
  const follows = language === "zh" && text[last.end] !== "、" && (rest.length <= longest / 2 || coverb.test(before));
  const after = follows || negationIn(last.end, clause.end) >= 0 ? rest : "";
  const wording = `${before}…${after}`.replace(/…+/g, "…").replace(/…$/, "");
  // No relation is better than a broken one: the two are still joined by their fact.
  const isBroken = () =>
    isFragment(wording) || (first.type === "term" && (splitsPhrase(before, after) || !resumes(before)));
  if (language === "zh" && isBroken()) return "";
  if (!(isValue(first.type) ? /\p{L}/u.test(wording) : saysSomething(wording, language))) return "";
  // A condition is not a claim that it holds.
  const supposed =
    /^(?:如果|若|\s*if\b)/i.test(text.slice(clause.start, clause.end)) || text.startsWith("的，", clause.end - 1);
  return (
    (supposed && !/^(?:如果|若)/.test(wording) ? ifWord[language] : "") +
    deniedByLeadIn(reading, from) +
    prefix +
    wording
  );
}

/**
 * A clause's first name is its subject, and stays so until another clause opens on a name. Every later element is an
 * object, and the relation is the text's own wording up to it, so a triple keeps the fact's modality and negation.
 */
function relate(reading: Reading): Link[] {
  const { text, main, clauseOf, negationIn } = reading;
  const language = languageOf(text);
  const links: Link[] = [];
  let topic: Topic = { subjects: [], from: 0, prefix: "" };
  const lists = listsOf(reading);

  for (const [at, list] of lists.entries()) {
    const [first, last, next] = [list[0]!, list.at(-1)!, lists[at + 1]?.[0]];
    const [previous, subject, isName] = [lists[at - 1]?.at(-1)?.end ?? 0, topic.subjects.at(-1), !isValue(first.type)];
    const clause = { start: clauseOf(first).start, end: clauseOf(last).end };
    const [gap, tail] = [text.slice(previous, first.start), text.slice(last.end, clause.end)];
    const earlier = main.filter(({ start }) => start >= clause.start && start < first.start);
    const lead = earlier.reduce((words, one) => words.replace(one.text, "_"), text.slice(clause.start, first.start));
    const opens = earlier.every(({ type }) => isValue(type)) && opensOnSubject(lead, language);
    const isJoined = /^,? (?:and|that) (?:the |an? )?$/.test(gap) && next !== undefined && next.start < clause.end;
    // In 星河成立于2010年，注册资本为500万元 the second clause gives an attribute of the same subject.
    const isAttribute = opens && subject && subject.type !== "term" && first.type === "term" && attribute.test(tail);

    if (isName && (opens || isJoined) && !isAttribute && (!subject || /(?!等)[\p{L}\d]/u.test(tail))) {
      topic = { subjects: list, from: last.end, prefix: negation.test(lead) ? `${tidyWording(lead)}…` : "" };
      continue;
    }
    if (!subject) continue;
    const followsSubject = subject.end === previous && clause.start <= previous;
    // "The capital of France is Paris" is about France.
    if (followsSubject && /^ of (?:the )?$/.test(gap) && /^\p{Lu}/u.test(first.text) && subject.type === "term") {
      topic = { subjects: list, from: last.end, prefix: `${topic.prefix}${subject.text} ` };
      continue;
    }
    // In "does not make, sell or lease tools" the negation reaches past the comma.
    if (clause.start > previous && (isAttribute || tidyWording(lead)) && negationIn(previous, clause.start) < 0)
      topic.from = clause.start;
    // In 公司的总部 and 标的物的风险, one of the two names only qualifies the other.
    const qualifies = next && !isValue(next.type) && /^[的之-]?$/.test(text.slice(last.end, next.start));
    const isOwned = followsSubject && /^(?:的|['’]s| of(?: the)?|-)? ?$/.test(gap);
    if (isAttribute || (isName && (qualifies || isOwned))) continue;

    const relation = relationTo(reading, topic, list, clause, language);
    const isSingle = !isName || (first.type !== "term" && singleValued.test(relation));
    const comparable = list.length === 1 && isSingle && !enumerating.test(relation);
    for (const one of topic.subjects.slice(0, 5))
      for (const object of list.filter(({ text }) => text !== one.text))
        links.push({ subject: one, relation, object, frame: comparable ? frameOf(reading, one, object) : undefined });
  }
  return links;
}

/** Joins each element that no triple reaches to the fact's first name, so that a fact is one piece of the graph. */
export function joinRest(links: Link[], elements: KeyElement[]): Link[] {
  const centre = links[0]?.subject ?? elements.find(({ type }) => !isValue(type)) ?? elements[0];
  if (!centre) return [];
  const reached = new Set([centre.text]);
  const joined = [...links];
  for (const { subject, object } of links) {
    if (!reached.has(subject.text) && !reached.has(object.text))
      joined.push({ subject: centre, relation: "", object: subject });
    reached.add(subject.text).add(object.text);
  }
  for (const object of elements) if (!reached.has(object.text)) joined.push({ subject: centre, relation: "", object });
  return joined.length > 0 ? joined : [{ subject: centre, relation: "", object: centre }];
}

/** Words that a number is the name of. */
const numbered =
  /(?:组合|組合|方案|附件|附录|附錄|[附图圖]表|[图圖]|(?<![代仪儀电電水手钟鐘])表|步骤|步驟|阶段|階段|类别|類別|类型|類型|案例|示例|选项|選項|序号|序號|编号|編號|第|\b(?:phase|stage|group|type|option|step|tier|figure|table|appendix|annex|no\.)) ?$/i;

/** A number that names one of several, as in 组合1 and "Phase 2", or that heads what follows its colon. */
function isLabel(text: string, number: string): boolean {
  if (!/^\d{1,3}$/.test(number)) return false;
  const at = text.search(new RegExp(`(?<![\\w.,])${number}(?!\\w|[.,]\\d)`));
  if (at < 0) return false;
  const [before, after] = [text.slice(Math.max(0, at - 12), at), text.slice(at + number.length)];
  return (
    numbered.test(before) ||
    (/^ ?[：:](?!\d)/.test(after) && !/(?:[为為是达達有共计計]|\b(?:is|was|are|were|of|to|at)) ?$/.test(before))
  );
}

/** "B. Methods:" leads a fact as its heading. A bare number or a short word in brackets is a citation or a grade. */
function isIncidental(text: string, { text: name, type }: KeyElement): boolean {
  if (/^[A-Z]\. /.test(name)) return text.startsWith(name) && /^[^,]{0,60}: /.test(text);
  const isSlight = /^\d{1,3}$/.test(name) || (type === "term" && /^\p{Script=Han}{2}$/u.test(name));
  return isSlight && text.includes(name) && !text.replace(brackets, "").includes(name) && !/简称|簡稱/.test(text);
}

/** Segmentation makes one term of 星河科技总部. The node is the owner, and the attribute belongs to the relation. */
function ownerOf(element: KeyElement): KeyElement {
  const owner = /^(.{2,}?)的?(?:总部|注册资本|注册地址?|董事长|总经理|法定代表人)$/.exec(element.text)?.[1];
  return owner && !/副$|^[现原前时]任$/.test(owner) ? { text: owner, type: "organisation" } : element;
}

export function proseLinks(text: string, elements: KeyElement[]): Link[] {
  const owners = new Map(elements.map(ownerOf).map((element) => [element.text, element]));
  const kept = [...owners.values()].filter((element) => !isIncidental(text, element) && !isLabel(text, element.text));
  return joinRest(relate(readFact(text, kept)), kept);
}
