import { builtInElementTypes, type KeyElement } from "@/lib/facts/fact";
import { hashOf } from "@/lib/search/tokens";
import { certainties, valuesStatedBy } from "./conflicts/values";
import { isEmptyWord } from "./generic";
import { keyOf } from "./keys";
import { type GraphFact, statedLinksOf, withNamedLinks } from "./links";
import { tellingness, weightOfMention } from "./rank";
import { namedWith, packQualifiers, type Relation } from "./relations";
import { packSegment } from "./segment";

const oneLine = (text: string) => text.replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Types are filtered by a list with commas, and "Person" is the built-in "person". */
function tidyType(written: string): string {
  const type = oneLine(written.replaceAll(",", " ")) || "term";
  return builtInElementTypes.find((builtIn) => builtIn === type.toLowerCase().replace("ization", "isation")) ?? type;
}

/** The items of a list all start with its lead-in, which the document says only once. */
function withoutSharedLead(text: string, before: string): string {
  const lead = /^.{4,600}?(?:：|: )/.exec(text)?.[0];
  return lead && before.startsWith(lead) ? text.slice(lead.length) : text;
}

/** One spelling of a name, with one type. */
interface SegmentEntry {
  key: string;
  name: string;
  type: string;
  mentions: number;
  weight: number;
  /** The last fact that mentioned it. */
  fact: number;
  hash: number;
  /** Its place in the segment, once all are known. */
  at: number;
}

/** The spellings that facts use, in the order of their first use. */
function collectEntries() {
  const all: SegmentEntry[] = [];
  const byType = new Map<string, { type: string; entries: Map<string, SegmentEntry> }>();
  function entryOf({ text, type: written }: KeyElement): SegmentEntry {
    const { type, entries } =
      byType.get(written) ?? byType.set(written, { type: tidyType(written), entries: new Map() }).get(written)!;
    let entry = entries.get(text);
    if (!entry) {
      entry = {
        key: keyOf({ text, type }),
        name: oneLine(text),
        type,
        mentions: 0,
        weight: 0,
        fact: -1,
        hash: 0,
        at: 0,
      };
      entries.set(text, entry);
      all.push(entry);
    }
    return entry;
  }
  return { all, entryOf };
}

function collectRelations() {
  const all: Relation[] = [];
  const byQualifiers: Map<string, number>[] = [];
  function numberOf(relation: Relation): number {
    const numbers = (byQualifiers[packQualifiers(relation)] ??= new Map());
    const key = relation.condition ? `${relation.type}\0${relation.condition}` : relation.type;
    return numbers.get(key) ?? numbers.set(key, all.push(relation) - 1).get(key)!;
  }
  numberOf(namedWith);
  return { all, numberOf };
}

export function buildSegment(facts: Iterable<GraphFact>): Uint8Array {
  const { all, entryOf } = collectEntries();
  const relations = collectRelations();
  const hasKey = (element: KeyElement) => entryOf(element).key !== "";
  const isNode = (element: KeyElement) => hasKey(element) && !isEmptyWord(entryOf(element).key, element.text);

  const links = {
    subjects: [] as SegmentEntry[],
    objects: [] as SegmentEntry[],
    relations: [] as number[],
    facts: [] as number[],
  };
  const values = { ...structuredClone(links), frames: [] as number[], certainties: [] as number[] };
  function addTo(columns: typeof links, subject: SegmentEntry, object: SegmentEntry, relation: number, fact: number) {
    columns.subjects.push(subject);
    columns.objects.push(object);
    columns.relations.push(relation);
    columns.facts.push(fact);
  }

  const [pages, factIds]: [number[], string[]] = [[], []];
  let textBefore = "";
  for (const fact of facts) {
    const number = factIds.push(fact.id) - 1;
    pages.push(fact.page);
    const stated = statedLinksOf(fact).filter(({ subject, object }) => hasKey(subject) && hasKey(object));
    const elements = fact.elements.filter(fact.engine === "table" ? hasKey : isNode);
    const own = fact.engine === "table" ? fact.text : withoutSharedLead(fact.text, textBefore);
    textBefore = fact.text;
    function mention(entry: SegmentEntry, isRelated: boolean) {
      if (entry.fact !== number && (own === fact.text || entry.mentions === 0 || own.includes(entry.name))) {
        entry.mentions++;
        entry.weight += weightOfMention(entry.name, fact, isRelated);
      }
      entry.fact = number;
    }
    for (const link of withNamedLinks(stated, elements, fact.text)) {
      const [subject, object] = [entryOf(link.subject), entryOf(link.object)];
      mention(subject, link.relation !== namedWith);
      mention(object, link.relation !== namedWith);
      addTo(links, subject, object, relations.numberOf(link.relation), number);
    }
    for (const value of valuesStatedBy(elements.length < fact.elements.length ? { ...fact, elements } : fact, stated)) {
      const [subject, object] = [entryOf(value.subject), entryOf(value.object)];
      if (subject.fact !== number || object.fact !== number) continue;
      addTo(values, subject, object, relations.numberOf(value.relation), number);
      values.frames.push(value.frame);
      values.certainties.push(certainties.indexOf(value.certainty));
    }
  }

  const used = all.filter((entry) => entry.mentions > 0);
  for (const entry of used) entry.hash = hashOf(entry.key);
  used.sort((a, b) => a.hash - b.hash).forEach((entry, at) => (entry.at = at));
  const scores = used.map(({ key, type, weight }) => tellingness(key, type, weight));
  const typeNumbers = new Map([...new Set(used.map(({ type }) => type))].map((type, at) => [type, at]));

  return packSegment({
    hashes: used.map(({ hash }) => hash),
    types: used.map(({ type }) => typeNumbers.get(type)!),
    mentions: used.map(({ mentions }) => mentions),
    weights: used.map(({ weight }) => weight),
    ranked: [...used.keys()].sort((a, b) => scores[b]! - scores[a]!),
    keys: used.map(({ key }) => key),
    names: used.map(({ name }) => name),
    typeNames: [...typeNumbers.keys()],
    subjects: links.subjects.map(({ at }) => at),
    objects: links.objects.map(({ at }) => at),
    linkRelations: links.relations,
    linkFacts: links.facts,
    valueSubjects: values.subjects.map(({ at }) => at),
    valueObjects: values.objects.map(({ at }) => at),
    valueRelations: values.relations,
    valueFacts: values.facts,
    valueFrames: values.frames,
    valueCertainties: values.certainties,
    relationTypes: relations.all.map(({ type }) => oneLine(type)),
    relationConditions: relations.all.map(({ condition = "" }) => oneLine(condition)),
    relationQualifiers: relations.all.map(packQualifiers),
    pages,
    factIds,
  });
}
