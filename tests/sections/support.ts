import type { Block, DraftBlock, PageReading, Reader } from "@/lib/document/model";
import { plainBlock } from "@/lib/readers/office/rich-text";
import { addPage, endAssembly, startAssembly, type Assembly } from "@/lib/sections/assemble";

/** A paragraph's text, or a block without its places. */
export type Line = string | (Partial<DraftBlock> & { text: string });

export function pageOf(lines: Line[], number = 1, reader: Reader = "native"): PageReading {
  const blocks = lines.map((line) =>
    typeof line === "string"
      ? plainBlock("paragraph", line, number)
      : { ...plainBlock("paragraph", line.text, number), ...line },
  );
  return { number, reader, blocks, confidence: 1, warnings: [] };
}

/** Stores the state as JSON between pages, as the jobs do. */
export function assemble(pages: PageReading[]): Block[] {
  let assembly = startAssembly();
  const blocks = pages.flatMap((page) => {
    assembly = JSON.parse(JSON.stringify(assembly)) as Assembly;
    return addPage(assembly, page);
  });
  return [...blocks, ...endAssembly(assembly)];
}

export const blocksOf = (...lines: Line[]): Block[] => assemble([pageOf(lines)]);

export const outlineOf = (blocks: Block[]): string[] =>
  blocks.filter(({ kind }) => kind === "heading").map(({ level = 1, text }) => `${"#".repeat(level)} ${text}`);
