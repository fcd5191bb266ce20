import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as mupdf from "mupdf";
import { makeOcrWeights } from "@/tests/support/ocr-weights";
import { assemble, factloom, peers, readAll, readPages } from "./pdf/readers";
import { type PageTest, passes, similarity } from "./pdf/score";
import { corpus, report } from "./support/harness";

const pdfsIn = (folder: string) =>
  readdirSync(corpus(folder))
    .filter((name) => name.endsWith(".pdf"))
    .map((name) => corpus(folder, name));
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

async function scorePageTests(): Promise<void> {
  const tests = ["dataset.jsonl", "blanks.jsonl"]
    .flatMap((name) => readFileSync(corpus("olmocr-tests", name), "utf8").split("\n"))
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line) as PageTest)
    .filter(({ type }) => type !== "math");
  const keyOf = ({ pdf, page }: PageTest) => `${pdf} ${page}`;
  const pages = [...new Map(tests.map((test) => [keyOf(test), test])).values()];
  const folder = mkdtempSync(path.join(tmpdir(), "factloom-bench-"));
  const pdfs = pages.map(({ pdf, page }, index) => {
    const source = corpus("olmocr-tests", "pdfs", pdf);
    const document = new mupdf.PDFDocument(readFileSync(source));
    if (document.countPages() === 1) return source;
    document.rearrangePages([page - 1]);
    writeFileSync(path.join(folder, `${index}.pdf`), document.saveToBuffer("").asUint8Array());
    return path.join(folder, `${index}.pdf`);
  });
  const models = makeOcrWeights(folder);
  const outputs = await readAll(pdfs, {
    Factloom: factloom,
    "Factloom with OCR (npm's copy of PP-OCRv4)": (pdf) => factloom(pdf, models),
    ...peers,
  });
  rmSync(folder, { recursive: true });
  const rows = outputs.map(([reader, texts]) => {
    const passed = tests.filter((test) => passes(test, texts[pages.findIndex((page) => keyOf(page) === keyOf(test))]!));
    const share = (type: string) =>
      [passed, tests].map((some) => some.filter((test) => test.type === type).length).join("/");
    return {
      reader,
      all: `${passed.length}/${tests.length}`,
      ...Object.fromEntries(tests.map(({ type }) => [type, share(type)])),
    };
  });
  report("olmOCR-Bench sample, all types but math", rows);
}

async function scoreSimilarity(): Promise<void> {
  const pdfs = pdfsIn("pdf-en");
  const rows = (await readAll(pdfs, { Factloom: factloom, ...peers })).map(([reader, texts]) => {
    const scores = pdfs.map((pdf, index) => similarity(texts[index]!, readFileSync(pdf.replace(/pdf$/, "md"), "utf8")));
    return {
      reader,
      mean: sum(scores) / scores.length,
      ...Object.fromEntries(pdfs.map((pdf, index) => [path.basename(pdf), scores[index]])),
    };
  });
  report("Text similarity to the source Markdown", rows);
}

/** A boundary is known by the eight Han characters before it and the four after. Headings are left out on both sides. */
async function scoreParagraphs(): Promise<void> {
  const boundaries = (paragraphs: string[]) => {
    const texts = paragraphs
      .map((text) => text.replace(/^第\S{1,9}条(?:\s|$)/, "").replace(/\P{sc=Han}/gu, ""))
      .filter(Boolean);
    return texts.slice(1).map((text, index) => `${texts[index]!.slice(-8)}|${text.slice(0, 4)}`);
  };
  const folder = corpus("laws", "civil-code");
  const truth = readdirSync(folder).flatMap((name) =>
    boundaries(
      readFileSync(path.join(folder, name), "utf8")
        .split("INFO END")[1]!
        .split("\n")
        .filter((line) => !line.startsWith("#")),
    ),
  );
  const blocks = assemble(await readPages(corpus("pdf-zh", "civil-code.pdf")));
  const found = boundaries(
    blocks.filter(({ kind }) => kind === "paragraph" || kind === "list").map(({ text }) => text),
  );
  const within = (some: string[], all: Set<string>) => some.filter((key) => all.has(key)).length / some.length;
  report("Paragraph boundaries in the Civil Code", [
    {
      boundaries: truth.length,
      "recall %": 100 * within(truth, new Set(found)),
      "precision %": 100 * within(found, new Set(truth)),
    },
  ]);
}

async function countNeeds(): Promise<void> {
  const rows = [];
  for (const pdf of pdfsIn("pdf-zh").filter((pdf) => !/garbled|scan|no-text/.test(path.basename(pdf)))) {
    const pages = await readPages(pdf);
    const count = (need: string) => pages.filter((page) => page.need === need).length;
    rows.push({
      file: path.basename(pdf),
      pages: pages.length,
      sent: pages.filter((page) => page.need).length,
      table: count("table"),
      formula: count("formula"),
    });
  }
  const total = { file: "all", pages: sum(rows.map((row) => row.pages)), sent: sum(rows.map((row) => row.sent)) };
  report("Born-digital pages that `needed` sends to the model", [...rows, total]);
}

await scoreParagraphs();
await countNeeds();
await scorePageTests();
await scoreSimilarity();
