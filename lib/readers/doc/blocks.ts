import type { Block, Document, Inline, Table } from "@firecrawl/anydoc-wasm";
import type { DraftBlock } from "@/lib/document/model";
import { fitsHeading } from "../office/headings";
import type { PageCollector } from "../office/pages";
import { asFootnote, type Form, formOf, plainBlock, RichText } from "../office/rich-text";
import { type Row, tableBlocks } from "../office/table";
import { startFollowing } from "./follow";
import type { Body, Stretch } from "./layout";

/** Turns the library's document into blocks, each with the step, number and look of its place in the stored body. */
export function convertDocument(document: Document, body: Body, collector: PageCollector): DraftBlock[] {
  const follow = startFollowing(body);
  const marks = new Map(document.notes.map(({ id }, index) => [id, `[${index + 1}]`]));
  const waiting = new Map(document.notes.map((note) => [note.id, note]));
  /** The stretch that was read last. A note stays on the one that cites it. */
  let at = follow("").stretch;
  let inNote = false;

  function readNote(id: string): DraftBlock[] {
    const note = waiting.get(id);
    waiting.delete(id);
    inNote = true;
    const blocks = asFootnote(convert(note?.blocks ?? []), marks.get(id) ?? "");
    inNote = false;
    return blocks;
  }

  function paragraphBlocks({ kind: stated, level, content = [] }: Block): DraftBlock[] {
    const text = new RichText();
    const figures: DraftBlock[] = [];
    const cited: string[] = [];
    let first: Stretch | undefined;
    function add(inline: Inline, link?: Form): void {
      let words = inline.text ?? "";
      if (words.trim() && !inNote) {
        const { start, stretch } = follow(words);
        [at, words] = [stretch, body.withScripts(words, start)];
        first ??= at;
      }
      if (inline.noteId && !inNote) cited.push(inline.noteId);
      const asset = document.assets[inline.source?.assetId ?? -1];
      if (inline.kind === "link") inline.content?.forEach((inner) => add(inner, formOf({}, inline.target?.value)));
      else if (inline.kind === "image")
        figures.push(
          ...collector.figure(at.step, inline.alt ?? "", asset && `${asset.id}/${asset.mediaType}`, () => asset?.data),
        );
      else if (inline.kind === "noteRef") text.add(marks.get(inline.noteId ?? "") ?? "", at.step);
      else if (inline.kind === "lineBreak") text.add("\n", at.step);
      else if (inline.kind === "checkbox") text.add(inline.checked ? "☒" : "☐", at.step);
      else text.add(words, at.step, inline.kind === "math" ? { type: "math" } : (link ?? formOf(inline.style ?? {})));
    }
    content.forEach((inline) => add(inline));
    const { label, format: { role, size: fontSize, centered, firstLine = 0, style } = {} } = first ?? {};
    if (first) first.label = undefined;
    // The first nine styles after Normal are always the built-in headings.
    const isHeading = stated === "heading" && fitsHeading(text.text.trim(), /^[1-9]$/.test(style ?? ""));
    const kind = isHeading ? stated : (role ?? (label?.text || label?.bullet ? "list" : "paragraph"));
    const block = text.toBlock(kind, label?.text);
    if (block) {
      const bold = content.every((inline) => inline.style?.bold || !inline.text?.trim());
      block.look = { fontSize, bold, centered, indented: firstLine > 0, declared: kind === "heading" };
      if (kind === "heading") block.level = level ?? 1;
      if (kind === "list") Object.assign(block, { level: label!.depth }, label!.bullet && { bullet: true });
    }
    return [...(block ? [block] : []), ...figures, ...cited.flatMap(readNote)];
  }

  function rowsOf({ grid }: Table): Row[] {
    let step = 0;
    return grid.map((slots, row) => {
      // A cell that is merged into the one above still has its own place in the stored row.
      const stored = slots.flatMap(({ cell, originRow, originCol }, column) =>
        cell || (originRow !== row && originCol === column)
          ? { cell, column, blocks: convert(cell?.blocks ?? []) }
          : [],
      );
      // A row without words cannot be found by them, and is taken to follow the last.
      step = Math.max(at.step, step > 0 && !inNote ? step + 1 : 0);
      const cells = stored.flatMap(({ cell, column, blocks }, index) => {
        const label = blocks.length === 0 && body.cellLabels.get(step)?.[index]?.trim();
        const shown = label ? [plainBlock("list", label, step)] : blocks;
        return cell ? { column, columns: cell.colSpan, rows: cell.rowSpan, blocks: shown } : [];
      });
      return { page: step, cells };
    });
  }

  function convert(blocks: Block[]): DraftBlock[] {
    return blocks.flatMap((block) => {
      if (block.list) return block.list.items.flatMap((item) => convert(item.blocks));
      // The library takes the first row of nearly any table for a header, also that of a form.
      if (block.table) return tableBlocks(rowsOf(block.table));
      if (block.text) return plainBlock(block.kind === "math" ? "formula" : "code", block.text, at.step);
      return block.blocks ? convert(block.blocks) : paragraphBlocks(block);
    });
  }

  const blocks = convert(document.blocks);
  // The library leaves out a paragraph that holds only its number.
  for (const { label, format, step } of body.stretches)
    if (label?.text && !format.inTable)
      blocks.push({ ...plainBlock("list", label.text.trim(), step), level: label.depth });
  return blocks.concat([...waiting.keys()].flatMap(readNote));
}
