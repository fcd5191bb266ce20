import type { DraftBlock, PageReading } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { plainBlock } from "@/lib/readers/office/rich-text";
import { splitTable } from "@/lib/tables/parts";

/** Puts the title from a file's metadata first, unless its text opens with a title of its own. */
export function withTitle(title: string, blocks: DraftBlock[]): DraftBlock[] {
  const first = blocks.find((block) => block.kind === "heading");
  if (!title || first?.text === title || (first?.level === 1 && blocks.indexOf(first) < 3)) return blocks;
  return [{ ...plainBlock("heading", title, 1), level: 1 }, ...blocks.slice(blocks[0]?.text === title ? 1 : 0)];
}

/** A page of a text format, whose headings are what its author marked. */
export function nativePage(number: number, drafts: DraftBlock[], warnings: Notice[]): PageReading {
  const blocks = drafts.flatMap((block) => {
    if (block.kind === "heading") return { ...block, look: { ...block.look, declared: true } };
    return block.kind === "table" ? splitTable(block) : block;
  });
  return { number, reader: "native", blocks, confidence: 1, warnings };
}
