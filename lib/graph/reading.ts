import type { Span } from "@/lib/document/model";
import type { KeyElement } from "@/lib/facts/fact";
import { isValue } from "./segment";
import { clauseBreak, listing, negation, tidyWording, withoutSyllables } from "./wording";

export type Placed = KeyElement & Span;

export const brackets = /[(（[][^()（）[\]]{0,200}[)）\]]/g;
const mostPlaces = 4;

/** Each element at the first few of its places that no longer element covers. */
function placeElements(text: string, elements: KeyElement[]): Placed[] {
  const claimed = new Uint8Array(text.length);
  const placed: Placed[] = [];
  for (const element of elements.toSorted((a, b) => b.text.length - a.text.length)) {
    const { length } = element.text;
    const isFree = (at: number) =>
      !claimed.subarray(at, at + length).includes(1) &&
      !/^\w\w/.test(text.slice(Math.max(0, at - 1), at && at + 1)) &&
      !/^[a-z]{2}/.test(text.slice(at + length - 1, at + length + 1));
    let left = isValue(element.type) ? 1 : mostPlaces;
    for (
      let start = text.indexOf(element.text);
      start >= 0 && left > 0;
      start = text.indexOf(element.text, start + 1)
    ) {
      if (!isFree(start)) continue;
      claimed.fill(1, start, start + length);
      placed.push({ ...element, start, end: start + length });
      left--;
    }
  }
  return placed.sort((a, b) => a.start - b.start);
}

/** The text with its asides blanked, the elements outside them, and where its clauses lie. */
export function readFact(written: string, elements: KeyElement[]) {
  const placed = placeElements(written, elements);
  const isInElement = (at: number) => placed.some(({ start, end }) => start <= at && at < end);
  const text = written.replace(brackets, (aside, at: number) =>
    isInElement(at) || negation.test(aside) ? aside : " ".repeat(aside.length),
  );
  const breaks = [...text.matchAll(clauseBreak)].filter(({ index }) => !isInElement(index));
  const clauseOf = ({ start }: Span): Span => {
    const before = breaks.findLast(({ index }) => index < start);
    const end = breaks.find(({ index }) => index > start)?.index ?? text.length;
    return { start: before ? before.index + before[0].length : 0, end };
  };
  const plain = withoutSyllables(
    text,
    elements.map((element) => element.text),
  );
  /** Where the first negation between two places is, or -1. */
  const negationIn = (from: number, to: number) => {
    const at = plain.slice(from, to).search(negation);
    return at < 0 ? at : from + at;
  };
  return { text, clauseOf, negationIn, main: placed.filter(({ start }) => text[start] !== " ") };
}

export type Reading = ReturnType<typeof readFact>;

/** Runs of elements that only a comma or an "and" parts. */
export function listsOf({ text, main, clauseOf }: Reading): Placed[][] {
  const lists: Placed[][] = [];
  for (const [at, element] of main.entries()) {
    const [before, after] = [main[at - 1], main[at + 1]];
    const gap = text.slice(before?.end, element.start);
    const rest = text.slice(element.end, Math.min(after?.start ?? Infinity, clauseOf(element).end));
    // In "…, and Beta sold…" the comma ends a clause.
    const startsClause =
      /[,，]|\band\b/.test(gap) &&
      /\p{L}/u.test(rest) &&
      !listing.test(rest) &&
      (lists.length > 1 || /[,，]/.test(gap));
    const alike = before && isValue(before.type) === isValue(element.type);
    if (alike && gap.trim() && listing.test(gap) && !(startsClause && (after || /[，]/.test(gap))))
      lists.at(-1)!.push(element);
    else lists.push([element]);
  }
  return lists;
}

/** The words between two places. A long stretch keeps its two ends, unless that would lose a negation. */
export function wordingOf({ text, main, negationIn }: Reading, from: number, to: number, longest: number): string {
  const between = main.filter(({ start, end }) => start >= from && end <= to);
  const whole = tidyWording(text.slice(from, to));
  if (whole.length <= longest || !between[0]) return whole;
  const [cut, resume] = [between[0].start, between.at(-1)!.end];
  return negationIn(cut, resume) >= 0 ? whole : tidyWording(`${text.slice(from, cut)}…${text.slice(resume, to)}`);
}
