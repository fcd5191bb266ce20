import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PDFDocument } from "mupdf";
import { ledgerCsv } from "../browser/inputs";
import { chosen, corpus } from "../support/harness";

export interface Input {
  name: string;
  label: string;
  file: string;
  /** Its next version, with one page or row changed. */
  revised: string;
  /** A word that the file holds. */
  word: string;
  grid: { rows: string; columns: { name: string; type: string }[] };
}

const folder = mkdtempSync(path.join(tmpdir(), "factloom-features-"));
process.once("exit", () => rmSync(folder, { recursive: true }));

export const scratchPath = (name: string) => path.join(folder, name);

function saved(name: string, content: Uint8Array | string): string {
  writeFileSync(scratchPath(name), content);
  return scratchPath(name);
}

function joined(...parts: [file: string, mostPages?: number][]): Uint8Array {
  const whole = new PDFDocument();
  for (const [file, mostPages = Infinity] of parts) {
    const [part, shared] = [new PDFDocument(readFileSync(file)), whole.newGraftMap()];
    for (let page = 0; page < Math.min(mostPages, part.countPages()); page++) shared.graftPage(-1, part, page);
  }
  return whole.saveToBuffer("compress").asUint8Array();
}

const chinese = (name: string) => corpus("pdf-zh", `${name}.pdf`);
const pdfsIn = (from: string) =>
  readdirSync(from).flatMap((name) => (name.endsWith(".pdf") ? path.join(from, name) : []));
const library = () => [
  ...["annual-report", "civil-code", "government-report", "liver-cancer-guideline"].map(chinese),
  ...pdfsIn(corpus("pdf-en")),
  ...pdfsIn(corpus("olmocr-recorded", "pdfs")),
];

function pdfInput(name: string, word: string, ...parts: Parameters<typeof joined>) {
  const columns = [
    { name: "公司名称", type: "text" },
    { name: "营业收入", type: "amount" },
    { name: "日期", type: "date" },
  ];
  return {
    file: saved(`${name}.pdf`, joined(...parts)),
    revised: saved(`${name}-2.pdf`, joined(...parts, [chinese("standard-numbered-clauses"), 1])),
    word,
    grid: { rows: "document", columns },
  };
}

function sheetInput(rows: number) {
  const csv = String(ledgerCsv(rows));
  const columns = [
    { name: "Order", type: "text" },
    { name: "Goods", type: "text" },
    { name: "Price", type: "amount" },
  ];
  return {
    file: saved("ledger.csv", csv),
    revised: saved("ledger-2.csv", csv.replace(`Order ${rows / 2},`, "Order withdrawn,")),
    word: "timber",
    grid: { rows: "an order", columns },
  };
}

const makers = {
  page: () => ({ label: "1 page", ...pdfInput("page", "公司", [chinese("broker-report"), 1]) }),
  guideline: () => ({ label: "143 pages", ...pdfInput("guideline", "治疗", [chinese("liver-cancer-guideline")]) }),
  library: () => ({
    label: "23 PDFs as one",
    ...pdfInput("library", "公司", ...library().map((file): [string] => [file])),
  }),
  "short-sheet": () => ({ label: "20,000 rows", ...sheetInput(20_000) }),
  sheet: () => ({ label: "200,000 rows", ...sheetInput(200_000) }),
};

/** Each is written when its turn comes. */
export function* chosenInputs(): Generator<Input> {
  for (const name of chosen("inputs", Object.keys(makers) as (keyof typeof makers)[]))
    yield { name, ...makers[name]() };
}
