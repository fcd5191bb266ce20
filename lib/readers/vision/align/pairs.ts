import type { Span } from "@/lib/document/model";
import { type Letter, opensWord } from "./letters";

/** The model's letters and the page's, each knowing its twin. Twins differ only where one is a digit. */
export interface Alignment {
  read: Letter[];
  printed: Letter[];
}

/** Letters that follow each other `from` an index of the model's, and `to` one of the page's. */
export interface Run {
  from: number;
  to: number;
  length: number;
}

/** Pairs the whole words of a run. In a formula each letter is a word. */
export function claim({ read, printed }: Alignment, { from, to, length }: Run): void {
  const isJoint = (offset: number, inside: number) =>
    read[from + inside]!.math || (opensWord(read, from + offset) && opensWord(printed, to + offset));
  let [start, end] = [0, length];
  while (start < end && !isJoint(start, start)) start++;
  while (end > start && !isJoint(end, end - 1)) end--;
  for (let at = start; at < end; at++) [read[from + at]!.twin, printed[to + at]!.twin] = [to + at, from + at];
}

/** The maximal ranges of free letters. */
export function gapsOf(letters: Letter[]): Span[] {
  const gaps: Span[] = [];
  for (let at = 0; at < letters.length; at++) {
    if (letters[at]!.twin >= 0) continue;
    if (gaps.at(-1)?.end === at) gaps.at(-1)!.end++;
    else gaps.push({ start: at, end: at + 1 });
  }
  return gaps;
}

/** The other reading's free letters that follow a gap's left neighbour, and that lead up to its right one. */
export function facing({ start, end }: Span, own: Letter[], other: Letter[]) {
  const from = (own[start - 1]?.twin ?? -1) + 1;
  const to = own[end]?.twin ?? other.length;
  const following = { start: from, end: from };
  const leading = { start: to, end: to };
  while (other[following.end]?.twin === -1) following.end++;
  while (other[leading.start - 1]?.twin === -1) leading.start--;
  return { following, leading, enclosed: following.end === to };
}
