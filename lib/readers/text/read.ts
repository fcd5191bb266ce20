import type { DraftBlock, PageReading } from "@/lib/document/model";
import { tableBlock } from "@/lib/document/table";
import { plainBlock } from "@/lib/readers/office/rich-text";
import type { SourceFile } from "@/lib/readers/source";
import { countHeaderRows } from "@/lib/tables/headers";
import { decodeText } from "@/lib/text/decode";
import { nativePage } from "./page";
import { unwrap, wrapWidthOf } from "./wrapping";

const bullet = /^(?:[-*+]\s+|[•●▪◦]\s*)(?=\S)/;
const cellsOf = (line: string) => (line.trim().includes("\t") ? line.split("\t") : []);

function textBlock(text: string, page: number): DraftBlock {
  const marker = bullet.exec(text)?.[0];
  if (!marker) return plainBlock("paragraph", text, page);
  return { ...plainBlock("list", text.slice(marker.length), page), level: 1, bullet: true };
}

/** Lines with the same number of tabs, unless the tab only follows an item's number. */
function tableAt(lines: string[], start: number): string[][] {
  const width = cellsOf(lines[start] ?? "").length;
  if (width === 0 || (width === 2 && /^\s*(?:第.{1,9}|[\d.]*\.\d*|\S{1,4}[)）、]|[-*•])\t/.test(lines[start]!)))
    return [];
  const grid: string[][] = [];
  for (let row = start; row < lines.length && lines[row]!.split("\t").length === width; row++)
    grid.push(lines[row]!.split("\t"));
  return grid;
}

function pageBlocks(lines: string[], page: number, wrapWidth: number): DraftBlock[] {
  const blocks: DraftBlock[] = [];
  let prose: string[] = [];
  const flush = () => {
    for (const text of unwrap(prose, wrapWidth)) blocks.push(textBlock(text, page));
    prose = [];
  };
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const grid = tableAt(lines, index);
    if (grid.length > 1) {
      flush();
      blocks.push(tableBlock(grid, { headerRows: countHeaderRows(grid, []), merges: [] }, () => ({ page })));
      index += grid.length - 1;
    } else if (prose.length === 1 && /^(?:={3,}|-{3,})\s*$/.test(line) && prose[0]!.length <= line.length * 2) {
      blocks.push({ ...plainBlock("heading", prose.pop()!.trim(), page), level: line.startsWith("=") ? 1 : 2 });
    } else if (line.trim()) prose.push(line);
    else flush();
  }
  flush();
  return blocks;
}

/** Plain text, with a line for each paragraph or hard-wrapped. A form feed starts a page. */
export function readText(bytes: Uint8Array, _file: SourceFile): PageReading[] {
  const pages = decodeText(bytes)
    .trimEnd()
    .split("\f")
    .map((page) => page.split(/\r\n|[\r\n\u0085\u2028\u2029]/));
  const wrapWidth = wrapWidthOf(pages.flat());
  return pages.map((lines, index) => nativePage(index + 1, pageBlocks(lines, index + 1, wrapWidth)));
}
