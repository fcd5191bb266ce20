import type { Language } from "@/lib/errors";
import { numberGraph, type NumberedGraph } from "@/lib/graph/numbered-graph";
import { type Relation, wordRelation } from "@/lib/graph/relations";
import { csvCells, toCsv } from "./csv";
import type { CitedFact } from "./fact-list";
import { type ExportedGraph, remarksOnDocuments, slicesOf } from "./graph";
import { estimateColumn, pageCell } from "./pages";
import { asSheets, notCheckedLabel, noteLabel } from "./remarks";
import { besideTriple } from "./repeats";
import type { Sheet, Value } from "./sheet";
import { xlsxOf } from "./xlsx";

export interface ExportedFacts extends ExportedGraph {
  factsOf(documentId: string): AsyncIterable<CitedFact[]>;
  /** The same facts without their sources, which cost the most to read. */
  briefFactsOf(documentId: string): AsyncIterable<{ id: string; page: number; text: string }[]>;
}

const labels = {
  en: {
    sheets: ["Facts", "Triples"],
    fact: ["Document", "Page", "Fact", "Key elements", "Supported", "Made by", "Fact ID"],
    triple: ["Subject", "Relation", "Object", "Subject type", "Object type"],
    source: ["Section", "Source text"],
    byRules: "read by rules",
    answers: ["no", "yes"],
    kinds: {},
  },
  zh: {
    sheets: ["事实", "三元组"],
    fact: ["文档", "页码", "事实", "关键要素", "有原文支持", "提取方式", "事实 ID"],
    triple: ["主体", "关系", "客体", "主体类型", "客体类型"],
    source: ["章节", "原文"],
    byRules: "规则识别",
    answers: ["否", "是"],
    kinds: {
      ...{ model: "模型抽取", verbatim: "原文摘录", table: "表格", user: "手动编辑" },
      ...{ person: "人物", organisation: "机构", place: "地点", date: "日期", quantity: "数量", term: "术语" },
    },
  },
};

/** In characters. A batch of wide rows is sent in pieces. */
const pieceLength = 1 << 20;

/** Its condition, and that rules read it, stand in the same cell, so that no filter or copy loses them. */
function relationCell(relation: Relation, language: Language): string {
  const remark = relation.madeBy === "rules" ? labels[language].byRules : relation.condition;
  return wordRelation(relation) + (remark ? ` [${remark}]` : "");
}

const estimatesIn = ({ documents }: ExportedFacts, language: Language) =>
  estimateColumn(
    documents.some((document) => document.estimatedPages),
    language,
  );

const kindIn = (language: Language, kind: string) => (labels[language].kinds as Record<string, string>)[kind] ?? kind;

/** The way from a fact of one document to the cells of its triples. */
async function triplesFinder({ nodes, linksByFact }: NumberedGraph, documentId: string, language: Language) {
  const linksOf = await linksByFact(documentId);
  return (factId: string) =>
    linksOf(factId)
      .filter(({ relation }) => relation.type)
      .map(({ source, relation, target }): Value[] => {
        const [subject, object] = [nodes[source]!, nodes[target]!];
        const cell = relationCell(relation, language);
        return [subject.name, cell, object.name, kindIn(language, subject.type), kindIn(language, object.type)];
      });
}

/** Each fact's cells, a batch of one document's facts at a time. */
async function* rowsOf(exported: ExportedFacts, document: ExportedFacts["documents"][0], language: Language) {
  const { id: documentId, name, estimatedPages } = document;
  const estimates = estimatesIn(exported, language);
  for await (const facts of exported.factsOf(documentId))
    yield facts.map(({ id, text, elements, engine, supported, checked, sources }) => {
      const { page, section, quote } = sources[0]!;
      const named = elements.map((element) => element.text).join("; ");
      const verdict = checked ? labels[language].answers[Number(supported)] : notCheckedLabel[language];
      return {
        id,
        fact: [name, pageCell(page, estimatedPages, language), text, named, verdict, kindIn(language, engine), id],
        // A row's fact already holds its cells.
        source: [section, engine === "table" ? "" : quote, ...estimates.cell(page, estimatedPages)],
      };
    });
}

const cellsBeside = (cells: Value[], index: number, count: number): Value[] =>
  cells.map((cell) => (typeof cell === "string" ? besideTriple(cell, index, count) : cell));

/** A row for each triple, beside its fact. A fact without one has a row too. */
export async function* factsCsv(exported: ExportedFacts, language: Language): AsyncGenerator<string> {
  const { fact, triple, source } = labels[language];
  const none = [triple.map(() => "")];
  const head = [...fact, ...triple, ...source, ...estimatesIn(exported, language).head];
  const unfinished = exported.documents.filter(({ incomplete }) => incomplete);
  // CSV has no comments. A column that is empty beside every fact keeps a remark from being read as one.
  const [note, lineEnd] = unfinished.length > 0 ? [[noteLabel[language]], ",\r\n"] : [[], "\r\n"];
  const remarks = unfinished.map(({ name, incomplete }) => [name, ...head.slice(1).map(() => ""), incomplete]);
  yield toCsv([[...head, ...note], ...remarks]);
  const whole = await numberGraph(exported.graph);
  for (const document of exported.documents) {
    const triplesOf = await triplesFinder(whole, document.id, language);
    for await (const batch of rowsOf(exported, document, language)) {
      let lines = "";
      for (const row of batch) {
        let around: string[] = [];
        const triples = triplesOf(row.id);
        (triples.length > 0 ? triples : none).forEach((cells, index, { length }) => {
          // From the second triple on the copies are alike, and are quoted once.
          if (index < 2) around = [row.fact, row.source].map((part) => csvCells(cellsBeside(part, index, length)));
          lines += `${around[0]},${csvCells(cells)},${around[1]}${lineEnd}`;
        });
        if (lines.length < pieceLength) continue;
        yield lines;
        lines = "";
      }
      yield lines;
    }
  }
}

/** A sheet of facts and a sheet of triples. Each reads the facts for itself, so that neither is held in memory. */
export async function* factsXlsx(exported: ExportedFacts, language: Language): AsyncGenerator<Uint8Array> {
  const { sheets, fact, triple, source } = labels[language];
  const whole = await numberGraph(exported.graph);
  async function* facts() {
    for (const document of exported.documents)
      for await (const batch of rowsOf(exported, document, language))
        yield batch.map((row) => [...row.fact, ...row.source]);
  }
  async function* triples() {
    for (const { id: documentId, name, estimatedPages } of exported.documents) {
      const triplesOf = await triplesFinder(whole, documentId, language);
      for await (const batch of exported.briefFactsOf(documentId))
        yield* slicesOf(
          batch.flatMap(({ id, page, text }) => {
            const cited = [name, pageCell(page, estimatedPages, language), text, id];
            return triplesOf(id).map((cells, index, { length }) => cells.concat(cellsBeside(cited, index, length)));
          }),
        );
    }
  }
  const sheetOf = (at: number, head: Sheet["rows"][0], more: Sheet["more"]) => ({
    name: sheets[at]!,
    rows: [head],
    more,
    list: true,
  });
  yield* xlsxOf([
    sheetOf(0, [...fact, ...source, ...estimatesIn(exported, language).head], facts()),
    sheetOf(1, [...triple, ...fact.slice(0, 3), fact.at(-1)], triples()),
    ...asSheets(remarksOnDocuments(exported), language),
  ]);
}
