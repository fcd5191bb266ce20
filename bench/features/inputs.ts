import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PDFDocument } from "mupdf";
import { ledgerCsv } from "../browser/inputs";
import { corpus } from "../support/harness";

export interface Input {
  label: string;
  file: string;
  /** A word that the file holds. */
  word: string;
}

const folder = mkdtempSync(path.join(tmpdir(), "factloom-features-"));
process.once("exit", () => rmSync(folder, { recursive: true }));

function saved(name: string, content: Uint8Array): string {
  writeFileSync(path.join(folder, name), content);
  return path.join(folder, name);
}

function joined(files: string[], mostPages = Infinity): Uint8Array {
  const whole = new PDFDocument();
  for (const file of files) {
    const [part, shared] = [new PDFDocument(readFileSync(file)), whole.newGraftMap()];
    for (let page = 0; page < Math.min(mostPages, part.countPages()); page++) shared.graftPage(-1, part, page);
  }
  return whole.saveToBuffer("compress").asUint8Array();
}

const chinese = (name: string) => corpus("pdf-zh", `${name}.pdf`);
const pdfsIn = (from: string) =>
  readdirSync(from).flatMap((name) => (name.endsWith(".pdf") ? path.join(from, name) : []));
const library = [
  ...["annual-report", "civil-code", "government-report", "liver-cancer-guideline"].map(chinese),
  ...pdfsIn(corpus("pdf-en")),
  ...pdfsIn(corpus("olmocr-recorded", "pdfs")),
];

export const inputs: Input[] = [
  { label: "1 page", file: saved("page.pdf", joined([chinese("broker-report")], 1)), word: "公司" },
  { label: "143 pages", file: chinese("liver-cancer-guideline"), word: "治疗" },
  { label: "23 PDFs as one", file: saved("library.pdf", joined(library)), word: "公司" },
  { label: "200,000 rows", file: saved("ledger.csv", ledgerCsv(200_000)), word: "timber" },
];
