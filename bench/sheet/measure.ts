import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { defaultLimits } from "@/lib/limits";
import { readCsv, readWorkbook } from "@/lib/readers/sheet/read";
import { markdownOf } from "../formats/ours";
import { time } from "../support/harness";

// Reads one file to Markdown with one reader, in a process of its own so that the peak memory is that reader's.
const [reader, path = "", runs, expected = ""] = process.argv.slice(2);
const bytes = readFileSync(path);
const isCsv = path.endsWith(".csv");

const factloom = () => markdownOf((isCsv ? readCsv : readWorkbook)(bytes, { path, name: path, limits: defaultLimits }));

async function anydoc(): Promise<() => string> {
  const { initSync, toMarkdownBytes } = await import("@firecrawl/anydoc-wasm");
  const script = createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm");
  initSync({ module: readFileSync(script.replace(/\.js$/, "_bg.wasm")) });
  return () => toMarkdownBytes(bytes, isCsv ? "csv" : "xlsx");
}

const { result, wall, cpu } = await time(reader === "anydoc" ? await anydoc() : factloom, Number(runs));
console.log(
  JSON.stringify({ wall, cpu, megabytes: process.resourceUsage().maxRSS / 1024, complete: result.includes(expected) }),
);
