import { UndirectedGraph } from "graphology";
import louvain from "graphology-communities-louvain";
import type { ElementType } from "@/lib/facts/fact";
import { edgesAmong, visitLinks } from "./edges";
import { isGeneric } from "./generic";
import type { Graph, GraphEdge, GraphNode } from "./model";
import { createTally, describeNodes, occurrencesOf, visitAll } from "./nodes";

const mostCandidates = 60_000;
const edgesPerNode = 2;

/** Each node keeps the edges that are most its own, so a word that goes with everything does not gather them all. */
function strongest(nodes: GraphNode[], edges: GraphEdge[]) {
  const mentions = new Map(nodes.map((node) => [node.id, node.mentions]));
  const kept = new Map<string, number>();
  const take = (id: string) => kept.set(id, (kept.get(id) ?? 0) + 1).get(id)! <= edgesPerNode;
  return edges
    .map((edge) => {
      const [a, b] = [mentions.get(edge.source)!, mentions.get(edge.target)!];
      const share = Math.min(edge.links, a, b) / Math.sqrt(a * b);
      return { edge, weight: edge.relation ? share : share / 2 };
    })
    .sort((a, b) => b.weight - a.weight)
    .filter(({ edge }) => [take(edge.source), take(edge.target)].includes(true) || edges.length <= 2 * nodes.length);
}

/** A few of a node's neighbours, from the first segment that names it. */
function firstNeighbours(graph: Graph, id: string): string[] {
  const [occurrence] = occurrencesOf(graph, id);
  const entries = new Set<number>();
  if (occurrence) visitLinks(occurrence, (_link, other) => entries.size < edgesPerNode && entries.add(other));
  return Array.from(entries, (entry) => occurrence!.part.idOf(entry));
}

/** The first of these nodes, with those that an edge reaches ahead of those that none does. */
async function connect(graph: Graph, ids: string[], limit: number, types?: ElementType[]) {
  const candidates = await describeNodes(graph, ids, Math.ceil(1.3 * limit), types);
  const all = await edgesAmong(
    graph,
    candidates.map((node) => node.id),
  );
  const joined = new Set(all.flatMap((edge) => [edge.source, edge.target]));
  const nodes = candidates.toSorted((a, b) => Number(joined.has(b.id)) - Number(joined.has(a.id))).slice(0, limit);
  return { nodes, all, joined: joined.size };
}

/** The most telling nodes, their strongest edges, and the clusters that those form. Cluster 0 holds the first node. */
export async function overviewOf(graph: Graph, limit: number, types?: ElementType[]) {
  const tally = createTally(graph, types);
  const share = Math.max(20, mostCandidates / graph.parts.length);
  await visitAll(graph.parts, (part) => {
    let taken = 0;
    for (const entry of part.segment.ranked) if (tally.add(part, entry) && ++taken >= share) break;
  });
  const ranked = tally.ranked();
  const ids = ranked.filter((id) => !isGeneric(id));
  let shown = await connect(graph, ids, limit, types);
  // A short contract may hang on 甲方 and 乙方 alone.
  if (ranked.length <= limit && shown.joined <= ids.length / 3) shown = await connect(graph, ranked, limit, types);
  // The common values of a list's columns meet only in its rows, so some rows are brought in to join them.
  if (shown.joined < shown.nodes.length / 3 && ids.length > limit && !types) {
    const bridged = shown.nodes.flatMap(({ id }) => [id, ...firstNeighbours(graph, id)]);
    shown = await connect(graph, [...new Set(bridged)], limit);
  }
  const { nodes, all } = shown;

  const network = new UndirectedGraph();
  // Ids are a document's words, and the clustering keeps nodes in a plain object.
  const numbers = new Map(nodes.map((node, at) => [node.id, network.addNode(at)]));
  const edges = strongest(
    nodes,
    all.filter(({ source, target }) => numbers.has(source) && numbers.has(target)),
  );
  for (const { edge, weight } of edges) network.addEdge(numbers.get(edge.source), numbers.get(edge.target), { weight });
  const communities = louvain(network, { randomWalk: false, resolution: 0.8 });
  const order = [...new Set(nodes.map((_, at) => communities[at]))];
  return {
    nodes: nodes.map((node, at) => ({ ...node, cluster: order.indexOf(communities[at]) })),
    edges: edges.map(({ edge }) => edge),
    more: ranked.length > nodes.length,
  };
}
