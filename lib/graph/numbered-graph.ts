import { factOf, relationOf } from "./edges";
import type { Graph, GraphNode, Part } from "./model";
import { describeNode, mergeSpellings, type Spelling, spellingAt, visitAll } from "./nodes";

/** Every node, and for each part the node of each entry. Most have one spelling, so only the others get a list. */
async function numberNodes(graph: Graph) {
  const numbers = new Map<string, number>();
  const first: Spelling[] = [];
  const further = new Map<number, Spelling[]>();
  function numberOf(part: Part, entry: number): number {
    const id = part.idOf(entry);
    const number = numbers.get(id);
    if (number === undefined) {
      numbers.set(id, first.length);
      return first.push(spellingAt(part, entry)) - 1;
    }
    if (first[number]!.name === part.segment.names.at(entry)) first[number]!.mentions += part.segment.mentions[entry]!;
    else (further.get(number) ?? further.set(number, []).get(number)!).push(spellingAt(part, entry));
    return number;
  }
  const numbersIn = new Map<Part, Uint32Array>();
  await visitAll(graph.parts, (part) =>
    numbersIn.set(
      part,
      part.segment.hashes.map((_, entry) => numberOf(part, entry)),
    ),
  );
  const nodes: GraphNode[] = [];
  await visitAll(numbers, ([id, number]) => {
    const others = further.get(number);
    nodes.push(describeNode(graph, id, others ? mergeSpellings([first[number]!, ...others]) : [first[number]!])!);
  });
  return { nodes, numbersIn };
}

/** Every node of a graph, and every link between two different ones, for the exports. */
export async function numberGraph(graph: Graph) {
  const { nodes, numbersIn } = await numberNodes(graph);

  /** From the link `first` to the end of the part, or of that link's fact. Their ends are indexes in `nodes`. */
  function linksOf(part: Part, first = 0, ofOneFact = false) {
    const { subjects, objects, linkFacts } = part.segment;
    const ofEntries = numbersIn.get(part)!;
    const links = [];
    for (let link = first; link < subjects.length && !(ofOneFact && linkFacts[link] !== linkFacts[first]); link++) {
      const [source, target] = [ofEntries[subjects[link]!]!, ofEntries[objects[link]!]!];
      if (source !== target) links.push({ source, target, relation: relationOf(part, link), link });
    }
    return links;
  }

  return {
    nodes,
    linksOf: (part: Part) =>
      linksOf(part).map(({ source, target, relation, link }) => ({
        source,
        target,
        relation,
        fact: factOf(part, link),
      })),
    /** The way from a fact of one document to its links. */
    async linksByFact(documentId: string) {
      const parts = graph.parts.filter((part) => part.documentId === documentId);
      // One number for a part and a link in it, since an object for each fact would keep the collector busy.
      const starts = new Map<string, number>();
      await visitAll(
        parts.entries(),
        ([
          at,
          {
            segment: { linkFacts, factIds },
          },
        ]) =>
          linkFacts.forEach(
            (fact, link) => fact === linkFacts[link - 1] || starts.set(factIds.at(fact), link * parts.length + at),
          ),
      );
      return (factId: string) => {
        const start = starts.get(factId);
        return start === undefined ? [] : linksOf(parts[start % parts.length]!, Math.floor(start / parts.length), true);
      };
    },
  };
}

export type NumberedGraph = Awaited<ReturnType<typeof numberGraph>>;
