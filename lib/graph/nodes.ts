import { setImmediate as nextTurn } from "node:timers/promises";
import type { ElementType } from "@/lib/facts/fact";
import { hashOf } from "@/lib/search/tokens";
import { idOfMerge } from "./assemble";
import type { Graph, GraphNode, Part } from "./model";
import { tellingness } from "./rank";
import { elementTypes, entriesOf } from "./segment";

const sliceMilliseconds = 15;

/** Visits each item, and lets other requests in between. */
export async function visitAll<Item>(items: Iterable<Item>, visit: (item: Item) => void): Promise<void> {
  let started = performance.now();
  for (const item of items) {
    visit(item);
    if (performance.now() - started < sliceMilliseconds) continue;
    await nextTurn();
    started = performance.now();
  }
}

export interface Occurrence {
  part: Part;
  entries: number[];
}

export function occurrencesOf(graph: Graph, id: string): Occurrence[] {
  const keys = graph.keysOf(id).map((key) => ({ key, hash: hashOf(key) }));
  const found: Occurrence[] = [];
  for (const part of graph.parts) {
    const entries: number[] = [];
    for (const { key, hash } of keys)
      for (const entry of entriesOf(part.segment, key, hash)) if (part.idOf(entry) === id) entries.push(entry);
    if (entries.length > 0) found.push({ part, entries });
  }
  return found;
}

export interface Spelling {
  name: string;
  key: string;
  base: string;
  type: ElementType;
  mentions: number;
}

export function spellingAt({ segment, baseOf }: Part, entry: number): Spelling {
  const { names, keys, types, mentions } = segment;
  const type = elementTypes[types[entry]!]!;
  return { name: names.at(entry), type, key: keys.at(entry), base: baseOf(entry), mentions: mentions[entry]! };
}

/** One for each name, the commonest first. */
export function mergeSpellings(all: Spelling[]): Spelling[] {
  const spellings = new Map<string, Spelling>();
  for (const spelling of all) {
    const known = spellings.get(spelling.name);
    if (known) known.mentions += spelling.mentions;
    else spellings.set(spelling.name, spelling);
  }
  return [...spellings.values()].sort((a, b) => b.mentions - a.mentions || (a.name < b.name ? -1 : 1));
}

export const spellingsOf = (occurrences: Occurrence[]): Spelling[] =>
  mergeSpellings(occurrences.flatMap(({ part, entries }) => entries.map((entry) => spellingAt(part, entry))));

/** A node goes by the user's name for it, else by the full name that the text defines, else by its commonest spelling. */
export function describeNode(
  graph: Graph,
  id: string,
  spellings = spellingsOf(occurrencesOf(graph, id)),
): GraphNode | undefined {
  const leading = id.startsWith("M:") ? spellings.filter(({ base }) => idOfMerge(base) === id) : [];
  const candidates = leading.length > 0 ? leading : spellings;
  const lead = candidates.find(({ key, base }) => key === base) ?? candidates[0];
  if (!lead) return undefined;
  const edit = graph.edits.get(id);
  return {
    id,
    name: edit?.name ?? (lead.key === lead.base ? undefined : graph.fullNames.get(lead.base)) ?? lead.name,
    type: edit?.type ?? lead.type,
    mentions: spellings.reduce((sum, { mentions }) => sum + mentions, 0),
  };
}

const allows = (types: ElementType[] | undefined, type: ElementType): boolean => !types || types.includes(type);

/** The first `limit` of these ids that have one of the types. */
export async function describeNodes(graph: Graph, ids: string[], limit: number, types?: ElementType[]) {
  const nodes: GraphNode[] = [];
  await visitAll(ids, (id) => {
    if (nodes.length === limit) return;
    if (!graph.described.has(id)) graph.described.set(id, describeNode(graph, id));
    const node = graph.described.get(id);
    if (node && allows(types, node.type)) nodes.push(node);
  });
  return nodes;
}

/** Adds up the mentions of entries by node, leaving out those of other types. */
export function createTally(graph: Graph, types?: ElementType[]) {
  const totals = new Map<string, { id: string; type: ElementType; mentions: number }>();
  return {
    add({ segment, idOf }: Part, entry: number): boolean {
      const id = idOf(entry);
      const type = graph.edits.get(id)?.type ?? elementTypes[segment.types[entry]!]!;
      if (!allows(types, type)) return false;
      const total = totals.get(id);
      if (total) total.mentions += segment.mentions[entry]!;
      else totals.set(id, { id, type, mentions: segment.mentions[entry]! });
      return true;
    },
    ranked: (): string[] =>
      Array.from(totals.values(), ({ id, type, mentions }) => ({ id, score: tellingness(id, type, mentions) }))
        .sort((a, b) => b.score - a.score || (a.id < b.id ? -1 : 1))
        .map(({ id }) => id),
  };
}
