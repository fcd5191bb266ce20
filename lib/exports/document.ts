import { type Block, preambleId, type Section } from "@/lib/document/model";
import { type MarkdownForm, toMarkdown } from "@/lib/document/markdown";
import type { Language, Notice } from "@/lib/errors";
import type { FactEngine, FactSource, KeyElement } from "@/lib/facts/fact";
import { estimatedPages } from "@/lib/readers/office/estimated";
import { languageOf } from "@/lib/text/language";
import { hasEstimatedPages, sheetRowOf } from "./pages";
import { asComments, notCheckedLabel, remarksOnText, remarksOnWork } from "./remarks";

export interface ExportedFact {
  id: string;
  text: string;
  elements: KeyElement[];
  engine: FactEngine;
  supported: boolean;
  /** False when the model wrote it and could not judge it. */
  checked: boolean;
  doubt?: Notice;
  /** The main one first. */
  sources: (FactSource & { page: number })[];
}

/** What the text exports are made from. Facts come in batches, since there can be hundreds of thousands. */
export interface ExportedDocument {
  name: string;
  status: string;
  error: Notice | null;
  pageRange?: string;
  /** The models that read its pages and wrote its facts, where any did. */
  models: { reading?: string; facts?: string };
  pages: {
    number: number;
    reader: string | null;
    state: string;
    confidence: number | null;
    warnings: Notice[];
    error: Notice | null;
  }[];
  sections: Section[];
  blocks: Block[];
  facts: AsyncIterable<ExportedFact[]>;
}

export const languageSample = { blocks: 200, charactersEach: 500 };

/** The language that most of the text is in, for an export whose reader named none. */
export function mainLanguageOf(blocks: { text: string }[]): Language {
  return languageOf(
    blocks
      .slice(0, languageSample.blocks)
      .map((block) => block.text.slice(0, languageSample.charactersEach))
      .join(" "),
  );
}

export function markdownOf(
  { blocks, ...read }: { blocks: Block[] } & Parameters<typeof remarksOnText>[0],
  language: Language,
  imageUrl?: (block: Block) => string | undefined,
): MarkdownForm {
  const { markdown, locate } = toMarkdown(blocks, { imageUrl });
  return {
    locate,
    markdown: markdown + asComments(remarksOnText(read, language)),
  };
}

export async function* jsonArray<Item>(batches: AsyncIterable<Item[]>, write: (item: Item) => string | undefined) {
  let separator = "\n";
  yield "[";
  for await (const batch of batches) {
    const entries = batch.flatMap((item) => write(item) ?? []);
    if (entries.length === 0) continue;
    yield separator + entries.join(",\n");
    separator = ",\n";
  }
  yield "\n]";
}

/** A fact in both JSON exports, which differ in how they cite its sources. */
export function factJson(
  { id, text, elements, supported, checked, doubt, engine }: Omit<ExportedFact, "sources">,
  [source, ...alsoAt]: object[],
  language: Language,
  sectionId?: string,
): string {
  const keyElements = elements.map((element) => element.text);
  return JSON.stringify({
    id,
    sectionId,
    text,
    keyElements,
    supported,
    checked,
    doubt: doubt?.[language],
    engine,
    source,
    alsoAt,
  });
}

const labels = {
  en: {
    text: "Recognised text:",
    facts: "Knowledge graph extraction:",
    fact: "atomic_fact",
    elements: "key_elements",
    page: "page",
    engine: "made_by",
  },
  zh: {
    text: "识别能力展示:",
    facts: "知识图谱抽取:",
    fact: "原子事实",
    elements: "关键元素",
    page: "页码",
    engine: "生成方式",
  },
};

const engineNames: Record<Language, Record<FactEngine, string>> = {
  en: { model: "model", verbatim: "verbatim", table: "table", user: "user" },
  zh: { model: "模型", verbatim: "原文摘录", table: "表格", user: "用户" },
};

/** The text, any `reports`, and last one JSON array of the supported facts. */
export async function* combinedFile(document: ExportedDocument, language: Language, reports: string[] = []) {
  const label = labels[language];
  const caveat = asComments([
    ...(hasEstimatedPages(document.pages) ? [estimatedPages()[language]] : []),
    ...remarksOnWork(document, language),
  ]);
  yield [`${label.text}\n${markdownOf(document, language).markdown}${caveat}`, ...reports, `${label.facts}\n`].join(
    "\n",
  );
  yield* jsonArray(document.facts, (fact) => {
    if (!fact.supported) return undefined;
    const entry = {
      [label.fact]: fact.text,
      [label.elements]: fact.elements.map((element) => element.text),
      [label.page]: fact.sources[0]?.page,
      [label.engine]: engineNames[language][fact.engine],
      ...(!fact.checked && { [notCheckedLabel[language]]: true }),
    };
    return `  ${JSON.stringify(entry)}`;
  });
  yield "\n";
}

export async function* jsonFile(document: ExportedDocument, language: Language) {
  const { markdown, locate } = markdownOf(document, language);
  const blocks = new Map(document.blocks.map((block) => [block.id, block]));
  const bodies = new Map<string, Block[]>(document.sections.map((section) => [section.id, []]));
  for (const block of document.blocks) if (block.id !== block.sectionId) bodies.get(block.sectionId)?.push(block);

  function sourceOf(source: ExportedFact["sources"][number]) {
    const { start, end } = locate(source.blockId, source);
    const { sheet, row } = sheetRowOf(blocks.get(source.blockId), source);
    return { page: source.page, sheet, row, quote: markdown.slice(start, end), start, end };
  }

  const head = {
    version: 1,
    name: document.name,
    status: document.status,
    error: document.error?.[language] ?? null,
    pageRange: document.pageRange,
    models: document.models,
    estimatedPages: hasEstimatedPages(document.pages),
    markdown,
    pages: document.pages.map(({ number, reader, state, confidence, warnings, error }) => ({
      number,
      // A page that nothing could read was at least tried on its text layer.
      reader: reader ?? "text-layer",
      status: state,
      confidence,
      warnings: [...warnings, ...(error ? [error] : [])].map((notice) => notice[language]),
    })),
    sections: document.sections.map(({ id, parentId, level, title, firstPage, lastPage }) => {
      return { id, parentId, level, title, text: toMarkdown(bodies.get(id)!).markdown.trimEnd(), firstPage, lastPage };
    }),
  };
  yield `${JSON.stringify(head).slice(0, -1)},"facts":`;
  yield* jsonArray(document.facts, (fact) => {
    const sectionId = blocks.get(fact.sources[0]!.blockId)?.sectionId ?? document.sections[0]?.id ?? preambleId;
    return factJson(fact, fact.sources.map(sourceOf), language, sectionId);
  });
  yield "}\n";
}
