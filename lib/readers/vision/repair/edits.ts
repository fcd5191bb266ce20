import type { DraftBlock, Span } from "@/lib/document/model";
import { rowSpansOf } from "@/lib/document/table";

interface Edit extends Span {
  text: string;
}

/** A change to one of the model's blocks. */
export interface Repair extends Edit {
  kind: "changed" | "dropped" | "invented";
  block: DraftBlock;
}

/** Keeps a table's header and merged cells on their rows, where rows were put in. */
function reshape(table: DraftBlock, text: string, moved: Int32Array): Pick<DraftBlock, "places" | "table"> {
  const spans = rowSpansOf({ text });
  let at = 0;
  const rows = rowSpansOf(table).map(({ start }) => {
    while (spans[at]!.end < moved[start]! && at < spans.length - 1) at++;
    return at;
  });
  const { headerRows, merges } = table.table!;
  return {
    places: spans.map((span) => ({ ...table.places[0]!, ...span })),
    table: {
      ...table.table,
      headerRows: headerRows && rows[headerRows - 1]! + 1,
      merges: merges.map((merge) => {
        const row = rows[merge.row]!;
        return { ...merge, row, rows: rows[merge.row + merge.rows - 1]! - row + 1 };
      }),
    },
  };
}

/** Applies edits, keeping places and marks on their words. An edit that overlaps an earlier one is left out. */
export function editBlock(block: DraftBlock, edits: Edit[]): DraftBlock {
  if (edits.length === 0) return block;
  const moved = new Int32Array(block.text.length + 1);
  let [text, done] = ["", 0];
  const copyUpTo = (end: number) => {
    for (let offset = done; offset <= end; offset++) moved[offset] = text.length + offset - done;
    text += block.text.slice(done, end);
  };
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    if (edit.start < done) continue;
    copyUpTo(edit.start);
    moved.fill(text.length, edit.start, edit.end);
    text += edit.text;
    done = edit.end;
  }
  copyUpTo(block.text.length);
  // Text put in just after a formula is no part of it.
  const inserted = new Map(edits.flatMap(({ start, end, text }) => (start === end ? [[start, text.length]] : [])));
  const move = <Item extends Span>(item: Item) => ({
    ...item,
    start: moved[item.start]!,
    end: moved[item.end]! - (inserted.get(item.end) ?? 0),
  });
  const marks = block.marks?.map(move).filter(({ start, end }) => end > start);
  const shape = block.table
    ? reshape(block, text, moved)
    : {
        places: block.places.map((place) => ({
          ...place,
          start: place.start && moved[place.start]!,
          end: moved[place.end]!,
        })),
      };
  return { ...block, text, ...shape, ...(marks && { marks }) };
}
