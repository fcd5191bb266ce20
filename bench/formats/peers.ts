import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { initSync, toMarkdownBytes } from "@firecrawl/anydoc-wasm";
import mammoth from "mammoth";
import { python } from "../support/harness";
import { contentOfMarkdown, contentOfMarkup } from "./content";
import { options, type Sample } from "./corpus";
import { cacheFor } from "./expected";

initSync({ module: readFileSync(new URL(import.meta.resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm"))) });

const withoutPictures = { convertImage: mammoth.images.imgElement(async () => ({ src: "" })) };

const nodePeers = [
  {
    name: "mammoth",
    groups: ["docx"],
    convert: async (file: Sample) => (await mammoth.convertToHtml({ path: file.path }, withoutPictures)).value,
    contentOf: contentOfMarkup,
  },
  {
    name: "anydoc",
    groups: ["docx", "doc", "pptx", "xlsx", "xls", "csv"],
    convert: async (file: Sample) => toMarkdownBytes(readFileSync(file.path), file.group === "csv" ? "csv" : undefined),
    contentOf: contentOfMarkdown,
  },
];

export const peersOf = (group: string) =>
  options.alone ? [] : nodePeers.filter(({ groups }) => groups.includes(group));

export const markitdownReads = ({ group }: Sample) => !["doc", "ofd"].includes(group);

/** One result a file, empty where it failed; none at all where markitdown is not installed. */
export function runMarkitdown(files: Sample[], runs: number): { text?: string; wall?: number; cpu?: number }[] {
  const { status, stdout } = spawnSync(python, [path.join(import.meta.dirname, "markitdown_peer.py"), String(runs)], {
    input: JSON.stringify(files.map((file) => file.path)),
    encoding: "utf8",
    maxBuffer: 2 ** 30,
  });
  if (status === 0) return JSON.parse(stdout);
  console.log("Skipped markitdown: name a Python that has it with --python PATH.");
  return [];
}

export function markitdownTexts(files: Sample[]): Map<Sample, string | undefined> {
  const stored = (file: Sample) => path.join(cacheFor(file.path), "markitdown.json");
  const fresh = files.filter((file) => !existsSync(stored(file)));
  for (const [index, { text }] of (fresh.length > 0 ? runMarkitdown(fresh, 1) : []).entries()) {
    mkdirSync(cacheFor(fresh[index]!.path), { recursive: true });
    writeFileSync(stored(fresh[index]!), JSON.stringify({ text }));
  }
  const done = files.filter((file) => existsSync(stored(file)));
  return new Map(done.map((file) => [file, JSON.parse(readFileSync(stored(file), "utf8")).text]));
}
