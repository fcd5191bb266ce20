import { readdirSync, readFileSync, rmSync, copyFileSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as mupdf from "mupdf";
import { readTextLayer, surveyPages } from "@/lib/readers/pdf";
import { buildPdf, saveFile } from "@/tests/support/pdf";
import { floor } from "./pdf/floor";
import { factloom, peers, pymupdf4llm } from "./pdf/readers";
import { corpus, report, time } from "./support/harness";

const runs = 3;
const folder = mkdtempSync(path.join(tmpdir(), "factloom-bench-"));
mupdf.setLog(() => {});

async function watchMemory(pageCount: number): Promise<void> {
  const file = saveFile(
    buildPdf(
      Array.from({ length: pageCount }, (_, index) => `Reach ${index} of the river runs to the sea. `.repeat(40)),
    ),
  );
  const survey = await surveyPages(file);
  const samples = [];
  for (let read = 0; read < pageCount;) {
    await readTextLayer(
      file,
      survey,
      Array.from({ length: 20 }, () => ++read),
    );
    if (read % 500 === 0) samples.push({ "pages read": read, "resident MB": process.memoryUsage.rss() / 2 ** 20 });
  }
  report("Memory over a long generated file", samples);
}

await watchMemory(3000);

const readers = { Factloom: factloom, ...peers, "mupdf alone": floor };
const files = readdirSync(corpus("pdf-zh"))
  .map((name) => ({ name, pdf: corpus("pdf-zh", name) }))
  .map((file) => ({ ...file, pages: mupdf.Document.openDocument(readFileSync(file.pdf)).countPages() }))
  .filter(({ pages }) => pages >= 50);
let copied = 0;

/** Each run has a copy of its own, so that no worker has the document open already. */
function copyOf(pdf: string): string {
  const copy = path.join(folder, `${copied++}.pdf`);
  copyFileSync(pdf, copy);
  return copy;
}

async function timeReaders(chosen: Record<string, (pdf: string) => Promise<unknown>>, withPython = false) {
  const rows = [];
  for (const { name, pdf, pages } of files) {
    const rowOf = (reader: string, { wall, cpu }: { wall: number; cpu: number }) => ({
      file: name,
      pages,
      reader,
      "wall ms a page": wall / pages,
      "CPU ms a page": cpu / pages,
    });
    for (const [reader, read] of Object.entries(chosen)) {
      const copies = Array.from({ length: runs + 1 }, () => copyOf(pdf));
      await read(copies.pop()!);
      rows.push(rowOf(reader, await time<unknown>(() => read(copies.pop()!), runs)));
    }
    const python = withPython ? pymupdf4llm([pdf])?.[0] : undefined;
    if (python) rows.push(rowOf("pymupdf4llm", python));
  }
  return rows;
}

// pymupdf4llm is far slower than the rest, so it runs only on request.
const first = await timeReaders(readers, process.argv.includes("--slow-peers"));
report(`PDF to Markdown with tables, median of ${runs} warm runs`, first);
// V8 is still compiling during those runs. A server that has been up for a while is past that.
report(
  "The same again, later in the same process",
  await timeReaders({ Factloom: factloom, liteparse: peers.liteparse! }),
);
rmSync(folder, { recursive: true });
