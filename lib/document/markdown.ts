import { isVoidMark } from "./live-text";
import { backticksAround, defuseTex, linkTarget, writeInline } from "./markdown-inline";
import { needsHtml, writeHtmlRows, writePipeRows } from "./markdown-table";
import { Trace, Writer } from "./markdown-writer";
import type { Block, DraftBlock, Span } from "./model";

export interface MarkdownForm {
  markdown: string;
  /** Where a span of a block's text is in the Markdown. The span of a table's row gives the whole row. */
  locate(blockId: string, span: Span): Span;
}

type Write = (writer: Writer) => void;

/** Stands for a picture that the Markdown neither links to nor has the words of. */
const unreadPicture = "<!-- picture: any text in it was not read -->";

const orderedMarker = /^\d{1,9}[.)] (?=\S)/;

/** What makes a list item one in Markdown. An item numbered （一） or (a) has none, and stands as a paragraph. */
const markerOf = (block: DraftBlock) =>
  block.kind !== "list" ? "" : block.bullet ? "- " : (orderedMarker.exec(block.text)?.[0] ?? "");

function isTex({ kind, text, marks }: DraftBlock): boolean {
  const [mark] = marks ?? [];
  return kind === "formula" && mark?.type === "math" && mark.end - mark.start >= text.trim().length;
}

function writeBlock(writer: Writer, block: DraftBlock, indent = "", imageUrl?: string): void {
  const { text, marks = [] } = block;
  const whole = { start: 0, end: text.length };
  if (block.kind === "heading") {
    writer.markup(`${"#".repeat(Math.min(block.level ?? 1, 6))} `);
    writeInline(writer, text, marks, whole, { kind: "heading", lineBreak: " " });
  } else if (block.kind === "code" && !marks.some(isVoidMark)) {
    // Nothing inside a fence can be marked, so code with struck or unread text is written as a paragraph.
    const fence = backticksAround(text, 3);
    writer.markup(`${fence}${/^[\w+#.-]*/.exec(block.language ?? "")?.[0]}\n`);
    writer.text(text, 0, text.length);
    writer.markup(`\n${fence}`);
  } else if (isTex(block)) {
    const lines = text.split(/[\r\n]+/).filter((line) => line.trim());
    writer.open("$$\n", 0);
    writer.text(defuseTex(lines.join("\n").replace(/\$(?=\$)/g, "$ ")), 0, text.length);
    writer.close("\n$$", text.length);
  } else if (imageUrl) {
    writer.markup("![");
    writer.escaped(text, whole, /[\\\]*_`<&$~[]|\s+/g, (match) =>
      match === "[" ? "&#91;" : match.trim() ? `\\${match}` : " ",
    );
    writer.markup(`](${linkTarget(imageUrl)})`);
  } else {
    const marker = markerOf(block);
    const start = block.bullet ? 0 : marker.length;
    writer.markup(indent);
    writer.text(marker, 0, start);
    const lineBreak = `  \n${indent}${" ".repeat(marker.length)}`;
    writeInline(writer, text, marks, { ...whole, start }, { kind: "paragraph", lineBreak });
  }
}

/** Blocks in runs that are written together: each alone, but for the parts of a table. Footnotes wait for its end. */
function groupBlocks<Kind extends DraftBlock>(blocks: Kind[]): Kind[][] {
  const groups: Kind[][] = [];
  let table: Kind[] | undefined;
  for (const block of blocks) {
    if (block.kind === "furniture") continue;
    if (table && block.table?.continues) table.push(block);
    else {
      groups.push([block]);
      if (block.kind !== "footnote") table = block.kind === "table" ? groups.at(-1) : undefined;
    }
  }
  return groups;
}

function writeTable<Kind extends DraftBlock>(writer: Writer, parts: Kind[], put: (part: Kind, write: Write) => void) {
  const html = parts.some(needsHtml);
  if (html) writer.markup("<table>");
  parts.forEach((part, index) => put(part, (to) => (html ? writeHtmlRows : writePipeRows)(to, part, index > 0)));
  if (html) writer.markup("\n</table>");
}

/** The document as GitHub-flavoured Markdown with `$` math. Its text never becomes markup, and furniture is left out. */
export function toMarkdown(
  blocks: Block[],
  { imageUrl }: { imageUrl?: (block: Block) => string | undefined } = {},
): MarkdownForm {
  const writer = new Writer();
  const written = new Map<string, { at: number; write: Write; trace?: Trace }>();
  const put = (block: Block, write: Write) => {
    written.set(block.id, { at: writer.markdown.length, write });
    write(writer);
  };
  let openMarkers: string[] = [];
  for (const group of groupBlocks(blocks)) {
    const block = group[0]!;
    const url = block.kind === "figure" ? imageUrl?.(block) : undefined;
    const [isBlank, isUnread] = [!url && block.text.trim() === "", !url && block.look?.unread];
    if (isUnread) writer.markup(`${writer.markdown && "\n\n"}${unreadPicture}`);
    if (isUnread) openMarkers = [];
    if (isBlank) continue;
    const marker = markerOf(block);
    const parents = marker ? openMarkers.slice(0, (block.level ?? 1) - 1) : [];
    // A nested list that starts at 2 needs a blank line, or it would be read as more of its parent's text.
    const tight = marker && openMarkers.length > 0 && (block.bullet || parents.length < openMarkers.length);
    if (writer.markdown) writer.markup(tight ? "\n" : "\n\n");
    openMarkers = marker ? [...parents, marker] : [];
    if (block.kind === "table") writeTable(writer, group, put);
    else put(block, (to) => writeBlock(to, block, " ".repeat(parents.join("").length), url));
  }

  function locate(blockId: string, span: Span): Span {
    const entry = written.get(blockId);
    if (!entry) return { start: 0, end: 0 };
    if (!entry.trace) entry.write(new Writer((entry.trace = new Trace())));
    const { start, end } = entry.trace.locate(span);
    return { start: entry.at + start, end: entry.at + end };
  }
  return { markdown: writer.markdown && `${writer.markdown}\n`, locate };
}

/** One block as the user edits it. */
export function blockMarkdown(block: DraftBlock): string {
  const writer = new Writer();
  if (block.kind === "table") writeTable(writer, [block], (_, write) => write(writer));
  else writeBlock(writer, block);
  return writer.markdown;
}
