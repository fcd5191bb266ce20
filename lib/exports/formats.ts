import type { Wording } from "@/lib/errors";

/** `document` is the short menu. `text`, `facts`, `tables` and `programs` are the groups that hold every format. */
type Menu = "document" | "text" | "facts" | "tables" | "programs" | "collection" | "graph";

export interface ExportFormat {
  /** Follows the document's own name. */
  ending: string;
  label: Wording;
  /** Its place in each menu that offers it. */
  menus: Partial<Record<Menu, number>>;
  /** It can hold only the facts that pass a filter, or only their tables. */
  filters?: true;
}

/** What the API accepts and the menus offer. Pages import this file, so the code of each format is in writers.ts. */
export const exportFormats = {
  txt: {
    ending: ".txt",
    label: { en: "Text and facts (.txt)", zh: "文本与事实（.txt）" },
    menus: { text: 1, collection: 2 },
    filters: true,
  },
  md: {
    ending: ".md",
    label: { en: "Markdown (.md)", zh: "Markdown（.md）" },
    menus: { document: 1, text: 2, collection: 1 },
  },
  json: {
    ending: ".json",
    label: { en: "Everything, with sources (.json)", zh: "全部数据及出处（.json）" },
    menus: { programs: 1 },
    filters: true,
  },
  "facts-txt": {
    ending: ".facts.txt",
    label: { en: "Facts as text", zh: "事实（文本）" },
    menus: { facts: 4 },
    filters: true,
  },
  "facts-json": {
    ending: ".facts.json",
    label: { en: "Facts as JSON", zh: "事实（JSON）" },
    menus: { facts: 3 },
    filters: true,
  },
  zip: {
    ending: ".zip",
    label: { en: "Markdown with figures (.zip)", zh: "Markdown 及插图（.zip）" },
    menus: { text: 3 },
  },
  "tables-csv": {
    ending: ".tables.csv",
    label: { en: "Tables as CSV", zh: "表格（CSV）" },
    menus: { tables: 2 },
    filters: true,
  },
  "tables-xlsx": {
    ending: ".tables.xlsx",
    label: { en: "Tables for Excel", zh: "表格（Excel）" },
    menus: { document: 3, tables: 1 },
    filters: true,
  },
  csv: {
    ending: ".facts.csv",
    label: { en: "Facts and triples as CSV", zh: "事实与三元组（CSV）" },
    menus: { facts: 2, collection: 4 },
    filters: true,
  },
  xlsx: {
    ending: ".facts.xlsx",
    label: { en: "Facts and triples for Excel", zh: "事实与三元组（Excel）" },
    menus: { document: 2, facts: 1, collection: 3, graph: 1 },
    filters: true,
  },
  graphml: {
    ending: ".graphml",
    label: { en: "Graph (GraphML)", zh: "图谱（GraphML）" },
    menus: { programs: 3, graph: 2 },
  },
  cypher: {
    ending: ".cypher",
    label: { en: "Graph (Cypher)", zh: "图谱（Cypher）" },
    menus: { programs: 4, graph: 3 },
  },
  jsonl: {
    ending: ".jsonl",
    label: { en: "Chunks for other systems (.jsonl)", zh: "供其他系统使用的分块（.jsonl）" },
    menus: { programs: 2, collection: 5 },
  },
} satisfies Record<string, ExportFormat>;

export type FormatName = keyof typeof exportFormats;

export const formatsInMenu = (menu: Menu) =>
  Object.entries<ExportFormat>(exportFormats)
    .flatMap(([name, { label, menus }]) => (menus[menu] ? { name, label, place: menus[menu] } : []))
    .sort((a, b) => a.place - b.place);
