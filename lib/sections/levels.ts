import type { Block } from "@/lib/document/model";
import { families, follows, isFirst, parseNumbering, type Family } from "./numbering";
import { hasHan, isGapTitle, nameOf } from "./titles";

interface Entry {
  level: number;
  /** The level that its reader gave it. */
  given?: number;
  family?: Family;
  path: number[];
  /** `title` heads the document; a `part`, such as the abstract, is at its top level but holds none of its chapters. */
  role?: "title" | "part";
  /** It has a plain number, such as 2., under a heading whose own number has parts, such as 2.7. */
  inList?: boolean;
  contents?: boolean;
  declared?: boolean;
  size?: number;
  bold?: boolean;
  centered?: boolean;
  chinese: boolean;
}

/** The headings that are open, outermost first. */
export interface Outline {
  open: Entry[];
  /** Added to the levels that the file declares, to make room for a title above them. */
  shift?: number;
}

const deepest = 9;
const rankOf = (family: Family) => families.indexOf(family);
const isLegal = (family?: Family) => !!family && rankOf(family) <= rankOf("article");

function entryOf({ text, look, level, reader }: Block): Entry {
  const name = nameOf(text);
  const { family, path = [] } =
    parseNumbering(text) ?? (name === "book" || name === "attachment" ? { family: name } : {});
  const role = (name && !family) || isGapTitle(text) ? "part" : undefined;
  const { fontSize: size, bold, centered } = look ?? {};
  const declared = level !== undefined && (look?.declared || reader === "user");
  return {
    level: 1,
    given: level,
    family,
    path,
    role,
    contents: name === "contents",
    declared,
    size,
    bold,
    centered,
    chinese: hasHan(text) || /^[（(]/.test(text),
  };
}

/** Positive when `a` looks more important than `b`, zero when they look alike, and undefined when nothing is known. */
function compareLooks(a: Entry, b: Entry): number | undefined {
  if (!a.size || !b.size) return a.family || b.family || !a.given || !b.given ? undefined : b.given - a.given;
  if (Math.abs(a.size - b.size) > a.size * 0.04) return a.size - b.size;
  return (
    Number(a.bold ?? false) - Number(b.bold ?? false) ||
    (a.family || b.family ? 0 : Number(a.centered ?? false) - Number(b.centered ?? false))
  );
}

/** Whether `a` is in clearly smaller type, as the items of a list are beside a chapter with the same number. */
const isLesser = (a: Entry, b: Entry) => !!a.size && !!b.size && a.size < 0.88 * b.size;

/** The open heading that a numbered one carries on from. */
function siblingOf(open: Entry[], entry: Entry): number {
  const depth = isLegal(entry.family) ? 0 : entry.path.length;
  const alike = (other: Entry) =>
    other.family === entry.family &&
    (depth === 0 || other.path.length === depth) &&
    !(other.inList && isLesser(other, entry));
  const sequent = open.findLastIndex((other) => alike(other) && follows(other.path, entry.path));
  const nearest = open.findLastIndex(alike);
  // Under （1）, a new 1. starts a deeper list, unless it looks just like the open one.
  const restarts = depth === 1 && entry.path[0] === 1 && nearest >= 0 && (compareLooks(entry, open[nearest]!) ?? 0) < 0;
  return sequent >= 0 ? sequent : restarts ? -1 : nearest;
}

function closesNumbered(entry: Entry & { family: Family }, other: Entry): boolean {
  const looks = compareLooks(entry, other);
  if (other.role === "title") return false;
  if (other.family === entry.family) return other.path.length > entry.path.length && !isLesser(entry, other);
  if (entry.family === "attachment") return true;
  if (other.family === "attachment") return false;
  if (other.role === "part") return looks === undefined || looks >= 0 || !/^(?:han|comma|bracket)/.test(entry.family);
  if (!other.family)
    return other.declared
      ? !!entry.declared && entry.given! <= other.given!
      : looks === undefined
        ? isLegal(entry.family) && entry.family !== "article"
        : looks > 0 || (looks === 0 && (!entry.chinese || (entry.family === "chapter" && !!entry.size)));
  const first = isFirst({ ...entry, length: 0 });
  const outranks = rankOf(entry.family) < rankOf(other.family);
  if (isLegal(entry.family)) return outranks && (isLegal(other.family) || !first || entry.family !== "article");
  return (
    !isLegal(other.family) && ((looks ?? 0) > 0 ? outranks || !first : outranks && !first && entry.path.length === 1)
  );
}

function closesUnnumbered(entry: Entry, other: Entry): boolean {
  const looks = compareLooks(entry, other);
  if (other.role === "title") return !entry.role && !!entry.size && looks !== undefined && looks >= 0;
  // A chapter may open with contents of its own.
  if (entry.role === "part") return !(entry.contents && !other.role && isLesser(entry, other));
  if (other.family === "attachment" || (other.declared && !entry.size)) return false;
  if (looks === undefined) return !other.family || other.family === "article";
  return looks > 0 || (looks === 0 && (!other.family || !other.chinese || !!entry.centered));
}

/** The open heading whose number a dotted one extends: 3.1 or 第三章 for 3.1.2. */
function parentOf(open: Entry[], entry: Entry): number {
  const { family, path } = entry;
  return open.findLastIndex(
    (other) =>
      family === "decimal" &&
      other.path.length > 0 &&
      !(other.inList && isLesser(other, entry)) &&
      other.path.length < path.length &&
      (other.family === family ||
        (other.path.length === 1 && /^(?:chapter|attachment|english)/.test(other.family ?? ""))) &&
      other.path.every((value, at) => value === path[at]),
  );
}

/** How many of the open headings stay open around a new one. */
function depthOf(open: Entry[], entry: Entry): number {
  const { family } = entry;
  const sibling = family ? siblingOf(open, entry) : -1;
  const parent = parentOf(open, entry);
  if (sibling >= 0 || parent >= 0) return sibling > parent && parent < 0 ? sibling : parent + 1;
  const closes = (other: Entry) =>
    family ? closesNumbered({ ...entry, family }, other) : closesUnnumbered(entry, other);
  let depth = open.length;
  while (depth > 0 && closes(open[depth - 1]!)) depth--;
  return depth;
}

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
  if (entry.level === 1 && !entry.family && !entry.role && (open.length === 0 || open[0]?.role === "title"))
    entry.role = "title";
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
