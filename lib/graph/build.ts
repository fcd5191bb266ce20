import type { KeyElement, Triple } from "@/lib/facts/fact";
import { hashOf, scanTokens, unitOf } from "@/lib/search/tokens";
import { foldName } from "./fold";
import { isEmptyWord } from "./generic";
import { keyOf } from "./keys";
import { costOfWording, tellingness } from "./rank";
import { elementTypes, packSegment } from "./segment";
import { tableLinks } from "./table-links";
import { proseLinks } from "./triples";

interface GraphFact {
  id: string;
  page: number;
  text: string;
  elements: KeyElement[];
  triples?: Triple[];
}

const mostElements = 100;
const fillers = /[的了是为于在达约共有计人]|\b(?:the|an?|is|was|are|were|has|had|have|of|in|on|at|to|about|its|s)\b/g;

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** The same for the same words in any order. It is odd for a table's row, and never 0. */
function hashFrame(frame: string, isRow: boolean): number {
  const words = new Set<number>();
  scanTokens(foldName(frame).replace(fillers, " "), (key) => words.add(unitOf({ key })));
  return 2 * (hashOf([...words].sort().join()) + 1) + Number(isRow);
}

/** The items of a list all start with its lead-in, which the document says only once. */
function withoutSharedLead(text: string, before = ""): string {
  const lead = /^.{4,600}?(?:：|: )/.exec(text)?.[0];
  return lead && before.startsWith(lead) ? text.slice(lead.length) : text;
}

interface Entry {
  key: string;
  name: string;
  type: KeyElement["type"];
  mentions: number;
  /** The last fact that mentioned it. */
  fact: number;
  hash: number;
  at: number;
}

/** The spellings that facts use, in the order of their first use. */
function collectEntries() {
  const all: Entry[] = [];
  const byType = new Map(elementTypes.map((type) => [type, new Map<string, Entry>()]));
  function entryOf(element: KeyElement): Entry {
    const { text, type } = element;
    const known = byType.get(type)!.get(text);
    if (known) return known;
    const entry = { key: keyOf(element), name: oneLine(text), type, mentions: 0, fact: -1, hash: 0, at: 0 };
    byType.get(type)!.set(text, entry);
    all.push(entry);
    return entry;
  }
  return { all, entryOf };
}

export function buildSegment(facts: GraphFact[]): Uint8Array {
  const { all, entryOf } = collectEntries();
  const isNode = (element: KeyElement) => {
    const { key } = entryOf(element);
    return key !== "" && !isEmptyWord(key, element.text);
  };
  const relations = new Map([["", 0]]);
  const [ofProse, ofRows] = [new Map<string, number>(), new Map<string, number>()];
  function frameOf(frame: string, isRow: boolean) {
    const frames = isRow ? ofRows : ofProse;
    return frames.get(frame) ?? frames.set(frame, hashFrame(frame, isRow)).get(frame)!;
  }

  const links: { subject: Entry; object: Entry; relation: number; frame: number; fact: number }[] = [];
  for (const [fact, { text, elements, triples = [] }] of facts.entries()) {
    const isRow = triples.length > 0;
    const found = isRow
      ? tableLinks(text, elements, triples)
      : proseLinks(text, elements.filter(isNode).slice(0, mostElements));
    const own = isRow ? text : withoutSharedLead(text, facts[fact - 1]?.text);
    function mention(entry: Entry) {
      if (entry.fact !== fact && (own === text || entry.mentions === 0 || own.includes(entry.name))) entry.mentions++;
      entry.fact = fact;
    }
    for (const link of found) {
      const [subject, object] = [entryOf(link.subject), entryOf(link.object)];
      if (isRow && !(subject.key && object.key)) continue;
      mention(subject);
      mention(object);
      if (!relations.has(link.relation)) relations.set(link.relation, relations.size);
      const frame = link.frame === undefined ? 0 : frameOf(link.frame, isRow);
      links.push({ subject, object, relation: relations.get(link.relation)!, frame, fact });
    }
  }

  const used = all.filter((entry) => entry.mentions > 0);
  for (const entry of used) entry.hash = hashOf(entry.key);
  used.sort((a, b) => a.hash - b.hash).forEach((entry, at) => (entry.at = at));
  const scores = used.map(({ key, type, mentions }) => tellingness(key, type, mentions));

  return packSegment({
    hashes: used.map(({ hash }) => hash),
    types: used.map(({ type }) => elementTypes.indexOf(type)),
    mentions: used.map(({ mentions }) => mentions),
    ranked: [...used.keys()].sort((a, b) => scores[b]! - scores[a]!),
    keys: used.map(({ key }) => key),
    names: used.map(({ name }) => name),
    subjects: links.map(({ subject }) => subject.at),
    objects: links.map(({ object }) => object.at),
    linkRelations: links.map(({ relation }) => relation),
    linkFacts: links.map(({ fact }) => fact),
    frames: links.map(({ frame }) => frame),
    relations: [...relations.keys()].map(oneLine),
    relationCosts: Array.from(relations.keys(), costOfWording),
    pages: facts.map((fact) => fact.page),
    factIds: facts.map((fact) => fact.id),
  });
}
