import type { Block } from "@/lib/document/model";
import { compareLooks, type Entry, entryOf } from "./entry";
import { depthOf, isLegal, parentOf } from "./nesting";
import { parseNumbering } from "./numbering";

/** The headings that are open, outermost first. */
export interface Outline {
  open: Entry[];
  /** Added to the levels that the file declares, to make room for a title above them. */
  shift?: number;
}

const deepest = 9;

/**
 * The level of the next heading, from what the file declares, then from numbers, then from looks.
 * Large type with no number, such as a figure's label, cannot end a section that the next number carries on.
 */
export function placeHeading(outline: Outline, heading: Block, nextNumbered?: Block): number {
  const entry = entryOf(heading);
  const { open } = outline;
  const carriedOn = nextNumbered && !entry.family && !entry.declared ? parentOf(open, entryOf(nextNumbered)) + 1 : 0;
  const depth = Math.min(Math.max(depthOf(open, entry), carriedOn), deepest - 1);
  entry.inList = entry.path.length === 1 && open.slice(0, depth).some(({ path }) => path.length > 1);
  const sibling = entry.family && open[depth]?.family === entry.family ? open[depth] : undefined;
  // A PDF's outline is often flat, or skips headings, so numbers that say where they belong come first.
  const numbersDecide =
    heading.reader !== "native" &&
    heading.reader !== "user" &&
    entry.family &&
    (isLegal(entry.family) || sibling || open[depth - 1]?.family);
  if (entry.declared && !numbersDecide) {
    outline.shift ??= entry.given === 1 && open[0]?.role === "title" && !open[0].declared ? 1 : 0;
    entry.level = entry.given! + outline.shift;
  } else entry.level = sibling?.declared ? sibling.level : (open[depth - 1]?.level ?? 0) + 1;
  // After a title, only a heading beside it or just like it is one too. Larger type on a later page is a chapter's.
  const [top] = open;
  const isTitle = !top || (top.role === "title" && (top.page === entry.page || !(compareLooks(entry, top)! > 0)));
  if (entry.level === 1 && !entry.family && !entry.role && isTitle) entry.role = "title";
  outline.open = [...open.filter(({ level }) => level < entry.level), entry];
  return entry.level;
}

/** The level of each heading by its id, once all of them are known. */
export function settleLevels(headings: Block[]): Map<string, number> {
  const outline: Outline = { open: [] };
  const numbered = headings.flatMap(({ text }, index) => (parseNumbering(text) ? index : []));
  let next = 0;
  const levels = headings.map((heading, index) => {
    if (numbered[next] === index) next++;
    return placeHeading(outline, heading, headings[numbered[next] ?? headings.length]);
  });
  // Below the reach of a file's outline, one look is one level, even where the text skips the level above it.
  const minor = new Map<string, number[]>();
  const hasOutline = outline.shift !== undefined;
  for (const [index, heading] of hasOutline ? headings.entries() : []) {
    const { size, bold, declared, family, role } = entryOf(heading);
    if (!size || declared || family || role || levels[index] === 1) continue;
    const look = `${size} ${bold}`;
    if (minor.get(look)?.push(index) === undefined) minor.set(look, [index]);
  }
  for (const indexes of minor.values()) {
    if (indexes.some((index) => (levels[index + 1] ?? 0) > levels[index]!)) continue;
    const lowest = indexes.reduce((level, index) => Math.max(level, levels[index]!), 0);
    for (const index of indexes) levels[index] = lowest;
  }
  return new Map(headings.map(({ id }, index) => [id, levels[index]!]));
}
