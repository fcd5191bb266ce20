import type { FactEngine, KeyElement, Triple } from "@/lib/facts/fact";
import { namedWith, type Relation } from "./relations";
import { isValue } from "./segment";

/** A supported fact, with all that the graph needs of it. */
export interface GraphFact {
  id: string;
  page: number;
  text: string;
  engine: FactEngine;
  elements: KeyElement[];
  triples?: Triple[];
  /** The titles of the sections that it lies in, outermost first. */
  headings: string[];
  /** Whether it lies under no heading but the document's own title. */
  underTitleOnly?: boolean;
}

export interface Link {
  subject: KeyElement;
  relation: Relation;
  object: KeyElement;
}

/** In characters. A longer cell is prose, whose own key elements are the nodes. */
const longestCellName = 60;
const mostJoinedElements = 100;

/** A small number with no word after it for what it counts: most often a citation or an item's number. */
function isBareNumber(name: string, text: string): boolean {
  if (!/^\d{1,3}$/.test(name)) return false;
  for (const [, counted] of text.matchAll(/(?<![\d.])(\d{1,3}) ?\p{L}/gu)) if (counted === name) return false;
  return true;
}

/** The relations that a table's cells or the model gave a fact. None is ever read from its wording here. */
export function statedLinksOf({ engine, elements, triples = [] }: GraphFact): Link[] {
  const known = new Map<string, KeyElement>();
  for (const element of elements) known.set(element.text, element);
  const elementOf = (name: string): KeyElement =>
    known.get(name.endsWith(":") || name.endsWith("：") ? name.slice(0, -1) : name) ?? { text: name, type: "term" };
  return triples
    .filter(({ object }) => (engine !== "table" || object.length <= longestCellName) && /[\p{L}\p{N}]/u.test(object))
    .map(({ subject, relation: type, object, negated = false, modality, condition, byRules }) => {
      const madeBy = byRules ? "rules" : engine === "table" ? "table" : "model";
      return {
        subject: elementOf(subject),
        relation: { type, negated, modality, condition, madeBy },
        object: elementOf(object),
      };
    });
}

/**
 * Adds a "named with" link from the fact's first name to each element that no relation reaches, so that a fact is one
 * piece of the graph. A fact with one element links it to itself.
 */
export function withNamedLinks(stated: Link[], elements: KeyElement[], factText: string): Link[] {
  const headers = new Set<string>();
  for (const { relation } of stated) if (relation.madeBy === "table") headers.add(relation.type);
  const isNamed = ({ text }: KeyElement) => !headers.has(text) && !isBareNumber(text, factText);
  const centre =
    stated[0]?.subject ?? elements.find((one) => !isValue(one.type) && isNamed(one)) ?? elements.find(isNamed);
  if (!centre) return [];
  const reached = new Set([centre.text]);
  const links = [...stated];
  const join = (object: KeyElement) => links.push({ subject: centre, relation: namedWith, object });
  for (const { subject, object } of stated) {
    if (!reached.has(subject.text) && !reached.has(object.text)) join(subject);
    reached.add(subject.text).add(object.text);
  }
  // The relations of a table's row mostly reach all its elements.
  if (elements.some(({ text }) => !reached.has(text)))
    for (const element of elements.filter(isNamed).slice(0, mostJoinedElements))
      if (!reached.has(element.text)) join(element);
  if (links.length === 0) join(centre);
  return links;
}
