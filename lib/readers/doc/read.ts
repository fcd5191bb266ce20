import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import {
  type Block,
  type Document,
  initSync,
  type Inline,
  type List,
  type Table,
  toDocument,
} from "@firecrawl/anydoc-wasm";
import { type DraftBlock, firstPageOf, type PageReading } from "@/lib/document/model";
import { damagedFile, readerStopped } from "../errors";
import { formatNumber } from "../office/number-formats";
import { PageCollector } from "../office/pages";
import { asFootnote, type Form, formOf, plainBlock, RichText, withLabel } from "../office/rich-text";
import { tableBlocks } from "../office/table";
import { refuse } from "../recognise/refusals";
import type { SourceFile } from "../source";
import { readAsides } from "./asides";
import { openWordFile, statisticsOf } from "./binary";
import { measureBody } from "./layout";
import { tagChineseNumbers } from "./numbers";
import { readStoredText } from "./text";

function parse(bytes: Uint8Array): Document {
  try {
    return toDocument(bytes, "doc");
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "encrypted" || code === "unsupported") throw refuse(code === "encrypted" ? code : "oldWord");
    throw code === "resourceLimit"
      ? readerStopped()
      : damagedFile("Word", { en: "its text cannot be found", zh: "找不到正文" });
  }
}

initSync({
  module: readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
});

export function readDoc(bytes: Uint8Array, { limits }: SourceFile): PageReading[] {
  const tagged = new Uint8Array(bytes);
  const file = openWordFile(tagged);
  const restoreNumber = tagChineseNumbers(file);
  const { blocks, notes, assets } = parse(tagged);
  const stored = readStoredText(file);
  const { steps, stepAt, follow } = measureBody(file, stored);
  /** The stretch of the body that was read last. Notes stay on the one that cites them. */
  let at = follow("");
  let inNote = false;
  const collector = new PageCollector();
  const marks = new Map(notes.map(({ id }, index) => [id, `[${index + 1}]`]));
  const waiting = new Map(notes.map((note) => [note.id, note]));

  function paragraphBlocks({ kind, level, content = [] }: Block): DraftBlock[] {
    const text = new RichText();
    const figures: DraftBlock[] = [];
    const cited: string[] = [];
    function add(inline: Inline, link?: Form): void {
      if (inline.text && !inNote) at = follow(inline.text);
      if (inline.noteId && !inNote) cited.push(inline.noteId);
      const page = at.step;
      const asset = assets[inline.source?.assetId ?? -1];
      if (inline.kind === "link") inline.content?.forEach((inner) => add(inner, formOf({}, inline.target?.value)));
      else if (inline.kind === "image")
        figures.push(
          ...collector.figure(page, inline.alt ?? "", asset && `${asset.id}/${asset.mediaType}`, () => asset?.data),
        );
      else if (inline.kind === "noteRef") text.add(marks.get(inline.noteId ?? "") ?? "", page);
      else if (inline.kind === "lineBreak") text.add("\n", page);
      else if (inline.kind === "checkbox") text.add(inline.checked ? "☒" : "☐", page);
      else
        text.add(
          restoreNumber(inline.text ?? ""),
          page,
          inline.kind === "math" ? { type: "math" } : (link ?? formOf(inline.style ?? {})),
        );
    }
    content.forEach((inline) => add(inline));
    const block = text.toBlock(kind === "heading" ? kind : "paragraph");
    const bold = content.every((inline) => inline.style?.bold || !inline.text?.trim());
    const { size: fontSize, centered, firstLine = 0 } = inNote ? {} : at.format;
    const look = { fontSize, bold, centered, indented: firstLine > 0, declared: kind === "heading" };
    return [
      ...(block ? [{ ...block, look, ...(kind === "heading" && { level }) }] : []),
      ...figures,
      ...cited.flatMap(readNote),
    ];
  }

  function readNote(id: string): DraftBlock[] {
    const note = waiting.get(id);
    waiting.delete(id);
    inNote = true;
    const blocks = asFootnote(convert(note?.blocks ?? []), marks.get(id) ?? "");
    inNote = false;
    return blocks;
  }

  const listBlocks = ({ items, marker, start }: List, level: number) =>
    items.flatMap((item, index) => {
      const label = restoreNumber(
        item.markerLabel ?? `${formatNumber(start + index, marker.replace("Alpha", "Letter"))}.`,
      );
      const [first, ...rest] = convert(item.blocks, level + 1);
      if (!first) return marker === "bullet" ? [] : [{ ...plainBlock("list", label, at.step), level }];
      if (first.kind !== "paragraph") return [first, ...rest];
      const marked = marker === "bullet" ? { ...first, bullet: true } : withLabel(first, `${label} `);
      return [{ ...marked, kind: "list" as const, level }, ...rest];
    });

  const rowsOf = ({ grid }: Table) =>
    grid.map((row) => {
      const cells = row.flatMap(({ cell }, column) =>
        cell ? { column, columns: cell.colSpan, rows: cell.rowSpan, blocks: convert(cell.blocks) } : [],
      );
      return { page: at.step, cells };
    });

  function convert(blocks: Block[], level = 1): DraftBlock[] {
    return blocks.flatMap((block) => {
      if (block.list) return listBlocks(block.list, level);
      if (block.table) return tableBlocks(rowsOf(block.table), block.table.headerRows);
      if (block.text) return plainBlock(block.kind === "math" ? "formula" : "code", block.text, at.step);
      return block.blocks ? convert(block.blocks, level) : paragraphBlocks(block);
    });
  }

  const all = [...convert(blocks), ...[...waiting.keys()].flatMap(readNote), ...readAsides(file, stored, stepAt)];
  all.sort((a, b) => firstPageOf(a) - firstPageOf(b));
  return collector.estimatePages(all, steps, statisticsOf(file), limits);
}
