import * as mupdf from "mupdf";
import { loadConfig } from "@/lib/config";
import { toMarkdown } from "@/lib/document/markdown";
import { convertFile } from "@/lib/documents/pipeline/convert";
import { doubtsTables } from "@/lib/readers/confidence";
import { surveyPages } from "@/lib/readers/pdf";
import { read as readWithTableModels } from "@/lib/readers/table-models/table-models.worker";
import { hasTableWeights } from "@/lib/readers/table-models/weights";
import { sourceFile } from "../ocr/pages";
import { time } from "../support/harness";
import { floor } from "./floor";
import { peers } from "./readers";

// Takes a reader's name and PDFs, and prints as its last line what each file cost, as JSON.

export interface FileCost {
  /** In milliseconds, over all threads. */
  cpu: number;
  /** How many pages were left in doubt for the table models. */
  doubted: number;
}

/** The table models run in this process, so that their CPU time is counted. */
async function timeFactloom(pdf: string): Promise<FileCost> {
  const { result: pages, cpu } = await time(async () => {
    const { blocks, pages } = await convertFile(pdf);
    toMarkdown(blocks);
    return pages;
  });
  const doubted = pages.filter((page) => "blocks" in page && page.need !== "unread" && doubtsTables(page));
  const { modelsDir } = loadConfig();
  if (doubted.length === 0 || !hasTableWeights(modelsDir)) return { cpu, doubted: doubted.length };
  // The pipeline keeps the survey that it made, so this second one is not timed.
  const file = sourceFile(pdf);
  const survey = await surveyPages(file);
  const models = await time(async () => {
    for (const { number } of doubted) await readWithTableModels({ file, survey, number, modelsDir, threads: 1 });
  });
  return { cpu: cpu + models.cpu, doubted: doubted.length };
}

mupdf.setLog(() => {});
const [reader, ...pdfs] = process.argv.slice(2);
const other: (pdf: string) => Promise<unknown> = peers[reader!] ?? floor;
const costs: FileCost[] = [];
for (const pdf of pdfs) {
  if (reader === "Factloom") costs.push(await timeFactloom(pdf));
  else costs.push({ cpu: (await time(() => other(pdf).catch(() => {}))).cpu, doubted: 0 });
}
console.log(`\n${JSON.stringify(costs)}`);
