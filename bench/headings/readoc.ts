import { editDistance } from "@/bench/pdf/score";
import type { Heading } from "./score";

// READoc's two measures of headings (github.com/icip-cas/READoc, src/evaluation), written anew from its definitions.

/** It takes every line that starts with #, even in a code block, with the marks in it but without links' targets. */
function headingLines(markdown: string): string[] {
  const underlined = (sign: string) => new RegExp(`((?:^.+\\n)+?)${sign}+\\n`, "gm");
  const joined = (hashes: string) => (_: string, title: string) => `${hashes} ${title.replaceAll("\n", " ").trim()}\n`;
  const plain = markdown
    .replace(underlined("^="), joined("#"))
    .replace(underlined("^-"), joined("##"))
    .replace(/!\[.*?\]\(.*?\)/g, "")
    .replace(/\[(.*?)\]\(.*?\)/g, "$1");
  return plain.match(/^#{1,6} +.+/gm) ?? [];
}

const unlikeness = (a: string, b: string) => editDistance(a, b) / Math.max(a.length, b.length, 1);

/** Where the subtree of each heading ends. */
const subtreeEnds = (headings: Heading[]) =>
  headings.map(({ level }, at) => {
    const end = headings.findIndex((other, index) => index > at && other.level <= level);
    return end < 0 ? headings.length : end;
  });

/** The tree edit distance, where changing a title costs the share of it that differs. A forest is a range of headings. */
function treeDistance(a: Heading[], b: Heading[]): number {
  const [endsA, endsB] = [subtreeEnds(a), subtreeEnds(b)];
  const renames = a.map((one) => b.map((other) => unlikeness(one.title, other.title)));
  const known = new Map<string, number>();
  function between(fromA: number, toA: number, fromB: number, toB: number): number {
    if (fromA === toA || fromB === toB) return toA - fromA + toB - fromB;
    const key = [fromA, toA, fromB, toB].join();
    if (!known.has(key)) {
      const [endA, endB] = [endsA[fromA]!, endsB[fromB]!];
      const paired =
        renames[fromA]![fromB]! + between(fromA + 1, endA, fromB + 1, endB) + between(endA, toA, endB, toB);
      known.set(
        key,
        Math.min(paired, 1 + between(fromA + 1, toA, fromB, toB), 1 + between(fromA, toA, fromB + 1, toB)),
      );
    }
    return known.get(key)!;
  }
  return between(0, a.length, 0, b.length);
}

const headingOf = (line: string): Heading => ({ level: line.indexOf(" "), title: line.replace(/^#+/, "").trim() });

/** The edit similarity of the headings run together, and that of their trees, each a mean over the files. */
export function scoreAsReadoc(sources: string[], outputs: string[]) {
  const score = { "READoc's EDS": 0, "READoc's TEDS": 0 };
  for (const [index, source] of sources.entries()) {
    const [wanted, got] = [headingLines(source), headingLines(outputs[index]!)];
    const distance = treeDistance(got.map(headingOf), wanted.map(headingOf));
    score["READoc's EDS"] += (1 - unlikeness(got.join("\n"), wanted.join("\n"))) / sources.length;
    score["READoc's TEDS"] += (1 - distance / Math.max(wanted.length, got.length)) / sources.length;
  }
  return score;
}
