import type { KeyElement, Triple } from "@/lib/facts/fact";
import { hashOf, tokensOf, unitOf } from "@/lib/search/tokens";
import { foldName } from "./fold";
import { isEmptyWord } from "./generic";
import { keyOf } from "./keys";
import { costOfWording, tellingness } from "./rank";
import { elementTypes, packSegment } from "./segment";
import { tableLinks } from "./table-links";
import { type Link, proseLinks } from "./triples";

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
  const words = new Set(tokensOf(foldName(frame).replace(fillers, " ")).map(unitOf));
  return 2 * (hashOf([...words].sort().join()) + 1) + Number(isRow);
}

/** The items of a list all start with its lead-in, which the document says only once. */
function withoutSharedLead(text: string, before = ""): string {
  const lead = /^.{4,600}?(?:：|: )/.exec(text)?.[0];
  return lead && before.startsWith(lead) ? text.slice(lead.length) : text;
}

export function buildSegment(facts: GraphFact[]): Uint8Array {
  const entries = new Map<
    string,
    { key: string; name: string; type: KeyElement["type"]; mentions: number; at: number }
  >();
  function entryOf({ text, type }: KeyElement) {
    let entry = entries.get(type + text);
    if (!entry)
      entries.set(type + text, (entry = { key: keyOf({ text, type }), name: oneLine(text), type, mentions: 0, at: 0 }));
    return entry;
  }
  const isNode = (element: KeyElement) => {
    const { key } = entryOf(element);
    return key !== "" && !isEmptyWord(key, element.text);
  };

  const links: (Link & { fact: number })[] = [];
  for (const [fact, { text, elements, triples }] of facts.entries()) {
    const found = triples?.length
      ? tableLinks(text, elements, triples).filter(({ subject, object }) => entryOf(subject).key && entryOf(object).key)
      : proseLinks(text, elements.filter(isNode).slice(0, mostElements));
    const own = triples?.length ? text : withoutSharedLead(text, facts[fact - 1]?.text);
    for (const entry of new Set(found.flatMap(({ subject, object }) => [entryOf(subject), entryOf(object)])))
      if (own === text || entry.mentions === 0 || own.includes(entry.name)) entry.mentions++;
    for (const link of found) links.push({ ...link, fact });
  }

  const used = [...entries.values()]
    .filter((entry) => entry.mentions > 0)
    .map((entry) => ({ entry, hash: hashOf(entry.key), score: tellingness(entry.key, entry.type, entry.mentions) }))
    .sort((a, b) => a.hash - b.hash);
  used.forEach(({ entry }, at) => (entry.at = at));
  const relations = new Map(
    [...new Set(["", ...links.map((link) => link.relation)])].map((relation, at) => [relation, at]),
  );
  const frames = new Map<string, number>();
  function frameOf({ frame, fact }: (typeof links)[number]) {
    if (frame === undefined) return 0;
    const isRow = Boolean(facts[fact]!.triples?.length);
    if (!frames.has(`${isRow} ${frame}`)) frames.set(`${isRow} ${frame}`, hashFrame(frame, isRow));
    return frames.get(`${isRow} ${frame}`)!;
  }

  return packSegment({
    hashes: used.map(({ hash }) => hash),
    types: used.map(({ entry }) => elementTypes.indexOf(entry.type)),
    mentions: used.map(({ entry }) => entry.mentions),
    ranked: [...used.keys()].sort((a, b) => used[b]!.score - used[a]!.score),
    keys: used.map(({ entry }) => entry.key),
    names: used.map(({ entry }) => entry.name),
    subjects: links.map((link) => entryOf(link.subject).at),
    objects: links.map((link) => entryOf(link.object).at),
    linkRelations: links.map((link) => relations.get(link.relation)!),
    linkFacts: links.map((link) => link.fact),
    frames: links.map(frameOf),
    relations: [...relations.keys()].map(oneLine),
    relationCosts: Array.from(relations.keys(), costOfWording),
    pages: facts.map((fact) => fact.page),
    factIds: facts.map((fact) => fact.id),
  });
}
