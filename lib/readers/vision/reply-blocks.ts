import type { DraftBlock } from "@/lib/document/model";
import type { Limits } from "@/lib/limits";
import { markdownToBlocks } from "@/lib/readers/markdown/blocks";
import { editBlock } from "./repair/edits";
import type { Layer } from "./layer";
import { mendPipeTables } from "./pipes";
import { tidyMarkdown } from "./tidy";

const styleOrBrace = /\\(?:text(?:tt|it|bf|sc|rm|sf|superscript)|emph|url)\{|[{}]/g;

/** olmOCR writes `\texttt{…}` and the like in running text, where nothing would render them. */
function withoutTextStyles(block: DraftBlock): DraftBlock {
  if (block.kind === "formula" || block.kind === "code" || !block.text.includes("\\")) return block;
  const isLiteral = new Uint8Array(block.text.length);
  for (const { type, start, end } of block.marks ?? [])
    if (type === "math" || type === "code") isLiteral.fill(1, start, end);
  const opened: boolean[] = [];
  const edits = [...block.text.matchAll(styleOrBrace)].flatMap(({ 0: text, index }) => {
    if (isLiteral[index]) return [];
    if (text !== "}") opened.push(text !== "{");
    return (text === "}" ? opened.pop() : text !== "{") ? { start: index, end: index + text.length, text: "" } : [];
  });
  return editBlock(block, edits);
}

/** The blocks of a model's Markdown, as it meant them. */
export function replyBlocks(markdown: string, { reading, lines }: Layer, limits: Limits): DraftBlock[] {
  const blocks = markdownToBlocks(tidyMarkdown(mendPipeTables(markdown)), reading.number, limits);
  const isAboutTex = lines.some(({ text }) => /\\[a-z]+\{/.test(text));
  return isAboutTex
    ? blocks
    : blocks.map(withoutTextStyles).filter(({ text, kind }) => text.trim() || kind === "figure");
}
