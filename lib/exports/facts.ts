import { defineError, type Language } from "@/lib/errors";
import type { CitedFact } from "./fact-list";
import { allNodes, type ExportedGraph, type ExportedLink, linksOf } from "./graph";
import { type Sheet, toCsv } from "./spreadsheet";

export interface ExportedFacts extends ExportedGraph {
  factsOf(documentId: string): AsyncIterable<CitedFact[]>;
  /** The ids of those facts, where they are not all of the document's. */
  chosenIn(documentId: string): Promise<Set<string> | undefined>;
}

const labels = {
  en: {
    sheets: ["Facts", "Triples"],
    fact: ["Document", "Page", "Fact", "Key elements", "Supported", "Made by", "Fact ID"],
    triple: ["Subject", "Relation", "Object", "Subject type", "Object type"],
    source: ["Section", "Source text"],
    answers: ["no", "yes"],
    kinds: {},
  },
  zh: {
    sheets: ["事实", "三元组"],
    fact: ["文档", "页码", "事实", "关键要素", "有原文支持", "提取方式", "事实 ID"],
    triple: ["主体", "关系", "客体", "主体类型", "客体类型"],
    source: ["章节", "原文"],
    answers: ["否", "是"],
    kinds: {
      ...{ model: "模型抽取", verbatim: "原文摘录", table: "表格", user: "手动编辑" },
      ...{ person: "人物", organisation: "机构", place: "地点", date: "日期", quantity: "数量", term: "术语" },
    },
  },
};

/** A workbook is built in memory. */
const mostWorkbookRows = 300_000;

const tooManyRows = defineError("too_many_rows", 413, () => ({
  en: `There are more than ${mostWorkbookRows.toLocaleString("en")} facts and triples, too many for a workbook. Download the CSV instead.`,
  zh: `事实和三元组超过 ${mostWorkbookRows / 10_000} 万行，无法导出为工作簿。请改为下载 CSV。`,
}));

const kindIn = (language: Language, kind: string) => (labels[language].kinds as Record<string, string>)[kind] ?? kind;

const tripleCells = ({ subject, relation, object }: ExportedLink, language: Language) => [
  subject.name,
  relation,
  object.name,
  kindIn(language, subject.type),
  kindIn(language, object.type),
];

/** Each fact's cells and those of its triples, a few hundred facts at a time. */
async function* rowsOf({ graph, documents, factsOf, chosenIn }: ExportedFacts, language: Language) {
  const nodes = await allNodes(graph);
  for (const document of documents) {
    const segments = linksOf(
      graph.parts.filter((part) => part.documentId === document.id),
      nodes,
    );
    const chosen = await chosenIn(document.id);
    // Facts and segments are in the same order, so only the triples of the facts at hand are held.
    const ahead = new Map<string, string[][]>();
    for await (const facts of factsOf(document.id)) {
      while (ahead.size < facts.length) {
        const { value: links, done } = segments.next();
        if (done) break;
        for (const link of links)
          if (link.relation && (!chosen || chosen.has(link.factId)))
            ahead.set(link.factId, [...(ahead.get(link.factId) ?? []), tripleCells(link, language)]);
      }
      yield facts.map(({ id, text, elements, engine, supported, sources }) => {
        const named = elements.map((element) => element.text).join("; ");
        const triples = ahead.get(id) ?? [];
        ahead.delete(id);
        return {
          triples,
          // A row's fact already holds its cells.
          source: [sources[0]?.section, engine === "table" ? "" : sources[0]?.quote],
          fact: [
            document.name,
            sources[0]?.page,
            text,
            named,
            labels[language].answers[Number(supported)],
            kindIn(language, engine),
            id,
          ],
        };
      });
    }
  }
}

/** A row for each triple, beside its fact. A fact without one has a row too. */
export async function* factsCsv(exported: ExportedFacts, language: Language): AsyncGenerator<Uint8Array> {
  const { fact, triple, source } = labels[language];
  const [none, orderMark] = [triple.map(() => ""), toCsv([]).length];
  yield toCsv([[...fact, ...triple, ...source]]);
  for await (const batch of rowsOf(exported, language)) {
    const rows = batch.flatMap((row) =>
      (row.triples.length > 0 ? row.triples : [none]).map((cells) => [...row.fact, ...cells, ...row.source]),
    );
    yield toCsv(rows).subarray(orderMark);
  }
}

export async function factSheets(exported: ExportedFacts, language: Language): Promise<Sheet[]> {
  const { sheets, fact, triple, source } = labels[language];
  const cited = <Cell>(cells: Cell[]) => [...cells.slice(0, 3), cells.at(-1)];
  const [facts, triples]: [Sheet["rows"], Sheet["rows"]] = [[[...fact, ...source]], [[...triple, ...cited(fact)]]];
  for await (const batch of rowsOf(exported, language)) {
    for (const row of batch) {
      facts.push([...row.fact, ...row.source]);
      for (const cells of row.triples) triples.push([...cells, ...cited(row.fact)]);
    }
    if (facts.length + triples.length > mostWorkbookRows) throw tooManyRows();
  }
  return [facts, triples].map((rows, at) => ({ name: sheets[at]!, rows, list: true }));
}
