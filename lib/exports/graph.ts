import type { Graph } from "@/lib/graph/model";
import { numberGraph, type NumberedGraph } from "@/lib/graph/numbered-graph";
import { wordRelation } from "@/lib/graph/relations";
import { groupBy } from "@/lib/lists";
import { besideTriple } from "./repeats";
import { escapeXml } from "./xml";

export interface ExportedGraph {
  graph: Graph;
  /** `incomplete` is the remark on a document whose results are not whole. */
  documents: { id: string; name: string; estimatedPages: boolean; incomplete?: string }[];
  /** The text of these facts of one document, by id. */
  textsOf(documentId: string, factIds: string[]): Promise<Map<string, string>>;
}

export const remarksOnDocuments = ({ documents }: ExportedGraph): string[] =>
  documents.flatMap(({ name, incomplete }) =>
    incomplete ? `${name}: ${incomplete}`.replace(/[\s\p{Cc}]+/gu, " ") : [],
  );

async function* edgesOf({ graph, documents, textsOf }: ExportedGraph, whole: NumberedGraph) {
  const byId = new Map(documents.map((document) => [document.id, document]));
  for (const part of graph.parts) {
    const { name: document, estimatedPages } = byId.get(part.documentId)!;
    const links = whole.linksOf(part);
    const texts = await textsOf(
      part.documentId,
      links.map(({ fact }) => fact.factId),
    );
    const byFact = groupBy(links, ({ fact }) => fact.factId);
    yield* slicesOf(
      [...byFact.values()].flatMap((ofFact) =>
        ofFact.map(({ source, target, relation, fact: { documentId, factId, page } }, index) => {
          const fact = besideTriple(texts.get(factId) ?? "", index, ofFact.length);
          const { type: relationType, negated, modality, condition = "", madeBy } = relation;
          // One literal: spreading would take most of the export's time.
          const properties = {
            relation: wordRelation(relation),
            relationType,
            negated,
            modality,
            condition,
            madeBy,
            documentId,
            factId,
            page,
            fact,
            document,
            estimatedPage: estimatedPages || undefined,
          };
          return { source, target, properties };
        }),
      ),
    );
  }
}

export function* slicesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += 500) yield items.slice(at, at + 500);
}

const graphmlKeys = {
  node: { label: "string", type: "string", mentions: "int" },
  edge: {
    relation: "string",
    relationType: "string",
    negated: "boolean",
    modality: "string",
    condition: "string",
    madeBy: "string",
    fact: "string",
    factId: "string",
    document: "string",
    documentId: "string",
    page: "int",
    estimatedPage: "boolean",
  },
};

type Properties = Record<string, string | number | boolean | undefined>;

/** Writes the properties that are given. Most are as in the row before, and are then not written anew. */
function propertyWriter(write: (key: string, value: NonNullable<Properties[string]>) => string, separator = "") {
  const before: Record<string, { value: Properties[string]; written: string }> = {};
  return (properties: Properties): string => {
    let all = "";
    for (const key in properties) {
      const value = properties[key];
      if (value === undefined) continue;
      if (before[key]?.value !== value) before[key] = { value, written: write(key, value) };
      all += all ? separator + before[key]!.written : before[key]!.written;
    }
    return all;
  };
}

export async function* graphmlOf(exported: ExportedGraph): AsyncGenerator<string> {
  yield '<?xml version="1.0" encoding="UTF-8"?>\n<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n';
  for (const [owner, keys] of Object.entries(graphmlKeys))
    for (const [name, type] of Object.entries(keys))
      yield `<key id="${name}" for="${owner}" attr.name="${name}" attr.type="${type}"/>\n`;
  yield '<graph edgedefault="directed">\n';
  const remarks = remarksOnDocuments(exported);
  if (remarks.length > 0) yield `<desc>${escapeXml(remarks.join("\n"))}</desc>\n`;
  const whole = await numberGraph(exported.graph);
  const dataOf = propertyWriter((key, value) => `<data key="${key}">${escapeXml(String(value))}</data>`);
  let number = 0;
  for (const slice of slicesOf(whole.nodes))
    yield slice
      .map(({ name, type, mentions }) => `<node id="n${number++}">${dataOf({ label: name, type, mentions })}</node>\n`)
      .join("");
  for await (const edges of edgesOf(exported, whole))
    yield edges
      .map(
        ({ source, target, properties }) =>
          `<edge source="n${source}" target="n${target}">${dataOf(properties)}</edge>\n`,
      )
      .join("");
  yield "</graph>\n</graphml>\n";
}

/** Every escape that JSON writes is one of Cypher's.  */
const cypherWriter = () => propertyWriter((key, value) => `${key}: ${JSON.stringify(value)}`, ", ");

const cypherRows = (rows: string[]) => rows.map((row) => `  {${row}}`).join(",\n");

/** A label is part of the query, so only a type's letters and digits get into it. */
function labelOf(type: string): string {
  const words = type.match(/[\p{L}\p{N}]+/gu) ?? ["term"];
  return `\`${words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join("")}\``;
}

/** For Neo4j 5. Running it twice adds nothing. */
export async function* cypherOf(exported: ExportedGraph): AsyncGenerator<string> {
  // Cypher expands \u escapes even in a comment, where one in a file's name could end the line.
  for (const remark of remarksOnDocuments(exported)) yield `// ${remark.replaceAll("\\", "/")}\n`;
  yield "CREATE CONSTRAINT element_id IF NOT EXISTS FOR (n:Element) REQUIRE n.id IS UNIQUE;\n";
  const whole = await numberGraph(exported.graph);
  const write = cypherWriter();
  for (const [type, nodes] of groupBy(whole.nodes, (node) => node.type))
    for (const slice of slicesOf(nodes))
      yield `UNWIND [\n${cypherRows(slice.map((node) => write({ ...node })))}\n] AS row\nMERGE (n:Element {id: row.id}) SET n += row, n:${labelOf(type)};\n`;
  for await (const edges of edgesOf(exported, whole)) {
    const rows = edges.map(
      ({ source, target, properties }) =>
        `${write({ source: whole.nodes[source]!.id, target: whole.nodes[target]!.id })}, ${write(properties)}`,
    );
    yield `UNWIND [\n${cypherRows(rows)}\n] AS row
MATCH (a:Element {id: row.source}) MATCH (b:Element {id: row.target})
MERGE (a)-[r:RELATES {documentId: row.documentId, factId: row.factId, relation: row.relation, condition: row.condition}]->(b)
SET r.relationType = row.relationType, r.negated = row.negated, r.modality = row.modality, r.madeBy = row.madeBy,
  r.fact = row.fact, r.document = row.document, r.page = row.page, r.estimatedPage = row.estimatedPage;\n`;
  }
}
