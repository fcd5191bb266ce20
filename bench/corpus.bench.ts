import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import * as mupdf from "mupdf";
import { pymupdf4llm } from "./pdf/readers";
import type { FileCost } from "./pdf/time-reader";
import { corpus, report } from "./support/harness";

// PDF to Markdown over any folder of PDFs, with OCR off for all. Each reader has a process of its own, so that its
// background compiling and collecting are charged to no other. It reads one file to warm up, and then each file once.

const most = { files: 40, pages: 60 };
const { values } = parseArgs({ strict: false, options: { whole: { type: "boolean" } } });
/** pymupdf4llm is so slow that it gets only one file in four, unless `--whole` is given. */
const slowPeerEvery = values.whole ? 1 : 4;

/** Infinite for a file that cannot be opened, which leaves it out. */
function countPages(pdf: string): number {
  try {
    const document = mupdf.Document.openDocument(readFileSync(pdf), "application/pdf");
    const pages = document.needsPassword() ? 0 : document.countPages();
    document.destroy();
    return pages || Infinity;
  } catch {
    return Infinity;
  }
}

mupdf.setLog(() => {});
const short = readdirSync(corpus(), { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith(".pdf"))
  .sort()
  .map((name) => ({ pdf: corpus(name), pages: countPages(corpus(name)) }))
  .filter(({ pages }) => pages <= most.pages);
const [warmUp, ...files] = short.filter((_, at) => at % Math.ceil(short.length / most.files) === 0);

function costsOf(reader: string): FileCost[] {
  const script = path.join(import.meta.dirname, "pdf", "time-reader.ts");
  const pdfs = [warmUp!, ...files].map(({ pdf }) => pdf);
  const { stdout } = spawnSync(process.execPath, [...process.execArgv, script, reader, ...pdfs], {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
  return (JSON.parse(stdout.trim().split("\n").at(-1)!) as FileCost[]).slice(1);
}

const readers = ["Factloom", "mupdf's text alone", "liteparse", "pdf-inspector"];
const costs = Object.fromEntries(readers.map((reader) => [reader, costsOf(reader)]));
const all = files.map((_, at) => at);
const few = all.filter((at) => at % slowPeerEvery === 0);
const slow = pymupdf4llm([warmUp!, ...few.map((at) => files[at]!)].map(({ pdf }) => pdf))?.slice(1);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const ours = costs.Factloom!;
report(
  "CPU milliseconds a page",
  Object.entries({
    all,
    "those that need no model": all.filter((at) => ours[at]!.doubted === 0),
    "a sample": few,
  }).map(([name, some]) => {
    const pages = sum(some.map((at) => files[at]!.pages));
    return {
      files: `${name} (${some.length})`,
      pages,
      "pages that the table models see": sum(some.map((at) => ours[at]!.doubted)),
      ...Object.fromEntries(readers.map((reader) => [reader, sum(some.map((at) => costs[reader]![at]!.cpu)) / pages])),
      pymupdf4llm: some === few && slow ? sum(slow.map(({ cpu }) => cpu)) / pages : undefined,
    };
  }),
);
