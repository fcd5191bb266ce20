import type { KeyElement } from "@/lib/facts/fact";
import { hashOf, scanTokens, unitOf } from "@/lib/search/tokens";
import { parseNumbering } from "@/lib/sections/numbering";
import { groupBy } from "@/lib/lists";
import { foldName } from "../fold";
import type { GraphFact, Link } from "../links";
import { keyOfLabel, namedWith, packQualifiers } from "../relations";
import { isProperName, isValue } from "../segment";

/** How a second value for the same subject and frame is treated. Segments store the index. */
export const certainties = ["exact", "toConfirm", "toConfirmAcrossDocuments"] as const;

/** A value that a fact gives to a thing, which another fact could contradict. */
export interface StatedValue extends Link {
  /** A hash of all else that two facts must share to speak of the same: heading, relation, conditions. */
  frame: number;
  certainty: (typeof certainties)[number];
}

/** A sentence with more values than this is a list of figures, and comparing its wording would cost their square. */
const mostValuesInSentence = 8;
const fillers = /[的了是为于在达约共有计人]|\b(?:the|an?|is|was|are|were|has|had|have|of|in|on|at|to|about|its|s)\b/g;

/** The same for the same words in any order. */
function hashOfWords(text: string): number {
  const words = new Set<number>();
  scanTokens(foldName(text).replace(fillers, " "), (key) => words.add(unitOf({ key })));
  return hashOf([...words].sort().join());
}

/** A section keeps its subject when a new version gives it another number. */
const withoutNumber = (title: string) => foldName(title.slice(parseNumbering(title)?.length ?? 0) || title);

/** The rows of a table share one list of headings. */
const paths = new WeakMap<string[], string>();
const pathOf = (headings: string[]) =>
  paths.get(headings) ?? paths.set(headings, headings.map(withoutNumber).join("\n")).get(headings)!;

/** A row's figure is of its table's title, its column, and every other cell that is not a figure itself. */
function valuesOfRow({ text, headings, elements }: GraphFact, links: Link[]): StatedValue[] {
  // The colon of （单位：元） does not end the title, since the row's group may follow it.
  const title = /^.{0,200}?(?=：| — )/.exec(text.replace(/（[^（）：]{0,4}单位 ?：[^（）]{1,60}）/, ""))?.[0] ?? "";
  const table = hashOf(`${pathOf(headings)}\n${title}`);
  const labelHashes = links.map(({ object }) => (object.type === "quantity" ? 0 : hashOf(object.text)));
  const labels = labelHashes.reduce((sum, hash) => sum + hash, 0);
  // A form's subject is only its title, which two people's copies share.
  const namesItsSubject = elements.some(({ text }) => text === links[0]?.subject.text);
  return links.map(({ subject, relation, object }, at) => ({
    subject,
    relation,
    object,
    frame: hashOf(`${table} ${labels - labelHashes[at]!} ${relation.type}`),
    certainty: namesItsSubject && isValue(object.type) ? "exact" : "toConfirmAcrossDocuments",
  }));
}

/** The objects of the model's relations. Several objects of one relation are a list, and none of them excludes another. */
function valuesOfRelations({ elements }: GraphFact, links: Link[], heading: string): StatedValue[] {
  const frameOf = ({ relation, object }: Link) => {
    const dates = object.type === "date" ? [] : elements.filter(({ type }) => type === "date").map(({ text }) => text);
    const conditions = hashOfWords([relation.condition, ...dates].join(" "));
    return hashOf([heading, keyOfLabel(relation.type), packQualifiers(relation), conditions].join("\n"));
  };
  const bySubjectAndType = groupBy(links, ({ subject, relation }) => `${subject.text}\n${relation.type}`);
  return [...bySubjectAndType.values()].flatMap(([link, ...others]) => {
    const { type } = link!.object;
    if (others.length > 0 || (link!.relation.negated && !isValue(type))) return [];
    const certainty = isValue(type) || isProperName(type) ? "toConfirm" : "toConfirmAcrossDocuments";
    return { ...link!, frame: frameOf(link!), certainty };
  });
}

/** Each date and quantity of a sentence, framed by the rest of its words. The nearest name stands for its subject. */
function valuesOfWording({ text, elements }: GraphFact, heading: string): StatedValue[] {
  const values = elements.filter(({ type }) => isValue(type));
  if (values.length > mostValuesInSentence) return [];
  const isName = ({ type }: KeyElement) => !isValue(type);
  return values.flatMap((object, ordinal) => {
    const at = elements.indexOf(object);
    const subject = elements.slice(0, at).findLast(isName) ?? elements.slice(at).find(isName);
    if (!subject) return [];
    // A sentence may change several quantities at once, but figures of different years do not conflict.
    const masked = [subject, ...(object.type === "date" ? [object] : values.filter(({ type }) => type === "quantity"))];
    const rest = masked.reduce((words, element) => words.replace(element.text, " "), text);
    const frame = hashOf(`${heading}\n${ordinal} ${hashOfWords(rest)}`);
    return { subject, relation: namedWith, object, frame, certainty: "toConfirm" };
  });
}

export function valuesStatedBy(fact: GraphFact, links: Link[]): StatedValue[] {
  if (fact.engine === "table") return valuesOfRow(fact, links);
  const heading = fact.underTitleOnly ? "" : withoutNumber(fact.headings.at(-1) ?? "");
  const ofModel = links.filter(({ relation }) => relation.madeBy === "model");
  return [...valuesOfRelations(fact, ofModel, heading), ...valuesOfWording(fact, heading)];
}
