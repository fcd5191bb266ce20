import type { Span } from "@/lib/document/model";
import { anchor, anchorStart, digitsAlike } from "./anchors";
import { pairInOrder } from "./in-order";
import { isDigit, keysOf, type Letter, opensLine, opensWord } from "./letters";
import { type Alignment, claim, facing, gapsOf } from "./pairs";

/** Pairs what lies between the same two anchors in both readings, or with a `side`, what goes on from one anchor. */
function fill(both: Alignment, side?: "following" | "leading"): void {
  for (const gap of gapsOf(both.read)) {
    const faced = facing(gap, both.read, both.printed);
    // The edge of the page is no anchor, since the model may start or end elsewhere.
    const isAnchored = side === "following" ? gap.start > 0 : side === "leading" && gap.end < both.read.length;
    if (!faced.enclosed && !isAnchored) continue;
    const open = faced.enclosed ? undefined : side === "leading" ? "start" : "end";
    for (const run of pairInOrder(both, gap, faced[side ?? "following"], open)) claim(both, run);
  }
}

const isNumberInBrackets = (letter: Letter) => isDigit(letter) && letter.block.text[letter.start - 1] === "(";

/** The stretches of free letters, cut where `opens` says. */
function freeParts(letters: Letter[], opens: (at: number) => boolean): Span[] {
  const parts: Span[] = [];
  for (const { start, end } of gapsOf(letters))
    for (let at = start; at < end; at++) {
      if (at === start || opens(at)) parts.push({ start: at, end: at });
      parts.at(-1)!.end++;
    }
  return parts;
}

/** Pairs short lines that are drawn far from their place, such as a formula's number, when only one of each is left. */
function pairStrays(both: Alignment, opens: (letter: Letter) => boolean): void {
  for (const mask of [(keys: string) => keys, (keys: string) => keys.replace(/\d/g, "0")]) pairAlike(both, opens, mask);
}

function pairAlike(both: Alignment, opens: (letter: Letter) => boolean, mask: (keys: string) => string): void {
  const { read, printed } = both;
  const index = (letters: Letter[], parts: Span[]) => {
    const byKey = new Map<string, Span | undefined>();
    for (const part of parts) {
      const first = letters[part.start]!;
      const key = mask(keysOf(letters.slice(part.start, part.end)));
      if (opens(first) && (key.length > 2 || isDigit(first))) byKey.set(key, byKey.has(key) ? undefined : part);
    }
    return byKey;
  };
  const isLine = ({ start, end }: Span) => opensLine(printed, start) && opensLine(printed, end);
  const lines = index(printed, freeParts(printed, (at) => opensLine(printed, at)).filter(isLine));
  for (const [key, ours] of index(
    read,
    freeParts(read, (at) => opensLine(read, at) || isNumberInBrackets(read[at]!)),
  )) {
    const theirs = lines.get(key);
    if (!ours || !theirs) continue;
    const differing = read.slice(ours.start, ours.end).filter(({ key }, at) => key !== printed[theirs.start + at]!.key);
    if (differing.length <= 1) claim(both, { from: ours.start, to: theirs.start, length: ours.end - ours.start });
  }
}

const longestSlide = 200;

/** What is left out among repeats could be any of them. It is taken to end with a printed line and a row of the model's. */
function slideGaps({ read, printed }: Alignment): void {
  for (const { start, end } of gapsOf(printed)) {
    const at = printed[end]?.twin;
    if (at === undefined || printed[start - 1]?.twin !== at - 1) continue;
    const fit = (by: number) =>
      opensWord(read, at + by) && opensWord(printed, start + by) && opensWord(printed, end + by)
        ? 2 * Number(opensLine(read, at + by)) +
          3 * (Number(opensLine(printed, start + by)) + Number(opensLine(printed, end + by)))
        : -1;
    const reach = Math.min(longestSlide, end - start);
    let best = 0;
    for (
      let by = 0;
      by < reach && printed[end + by]?.twin === at + by && printed[end + by]!.key === printed[start + by]!.key;
      by++
    )
      if (fit(by + 1) > fit(best)) best = by + 1;
    for (
      let by = -1;
      by >= -reach && printed[start + by]?.twin === at + by && printed[end + by]!.key === printed[start + by]!.key;
      by--
    )
      if (fit(by) > fit(best)) best = by;
    for (let by = Math.min(0, best); by < Math.max(0, best); by++) {
      const [to, from] = best > 0 ? [start + by, end + by] : [end + by, start + by];
      [printed[from]!.twin, printed[to]!.twin, read[at + by]!.twin] = [-1, at + by, to];
    }
  }
}

/** Pairs the model's letters with the page's, by the surest evidence first. */
export function align(read: Letter[], printed: Letter[]): Alignment {
  const both = { read, printed };
  anchorStart(both);
  anchor(both, 12);
  anchor(both, 12, digitsAlike);
  anchor(both, 6);
  pairStrays(both, isNumberInBrackets);
  fill(both);
  anchor(both, 3);
  pairStrays(both, (letter) => isNumberInBrackets(letter) || !isDigit(letter));
  fill(both, "following");
  fill(both, "leading");
  slideGaps(both);
  return both;
}
