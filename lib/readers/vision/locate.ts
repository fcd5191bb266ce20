import { placesOf, type DraftBlock, type Place } from "@/lib/document/model";
import { isMatched, type Letter } from "./letters";
import type { Evidence } from "./witness";

/** Gives a block the line boxes, the look and the heading evidence of the printed letters that it matches. */
export function locate(letters: Letter[], { printed, lineOf }: Evidence): DraftBlock {
  const { block } = letters[0]!;
  const matched = letters.filter(isMatched);
  if (block.kind === "figure" || matched.length === 0) return block;
  const places: Place[] = [];
  let last: Place | undefined;
  for (const { start, twin } of matched) {
    const line = lineOf(printed[twin]!).row ?? printed[twin]!.place;
    if (line === last || start <= (places.at(-1)?.start ?? -1)) continue;
    last = line;
    if (places.length > 0) places.at(-1)!.end = start;
    places.push({ ...line, start: places.length > 0 ? start : 0, end: block.text.length });
  }
  if (block.kind === "table")
    return { ...block, places: block.places.map((row) => ({ ...row, box: placesOf({ places }, row)[0]?.box })) };
  const { source } = lineOf(printed[matched[matched.length >> 1]!.twin]!);
  if (!source) return { ...block, places };
  const isWhole = Math.abs(source.text.length - block.text.length) <= 0.2 * block.text.length + 2;
  const named = isWhole && block.kind === "paragraph" && /heading|caption|footnote|contents/.test(source.kind);
  return { ...block, places, look: source.look, ...(named && { kind: source.kind, level: source.level }) };
}
