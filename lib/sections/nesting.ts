import { compareLooks, type Entry, isLesser, startsAlike } from "./entry";
import { families, type Family, follows, isFirst } from "./numbering";

const rankOf = (family: Family) => families.indexOf(family);
export const isLegal = (family?: Family) => !!family && rankOf(family) <= rankOf("article");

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
  if (entry.role === "part") return !(entry.contents && other.family && isLesser(entry, other));
  if (startsAlike(entry, other) && looks === 0) return true;
  if (other.family === "attachment" || (other.declared && !entry.size)) return false;
  if (looks === undefined) return !other.family || other.family === "article";
  return looks > 0 || (looks === 0 && (!other.family || !other.chinese || !!entry.centered));
}

/** The open heading whose number a dotted one extends: 3.1 or 第三章 for 3.1.2. */
export function parentOf(open: Entry[], entry: Entry): number {
  const { family, path } = entry;
  const numbered = open.findLastIndex(
    (other) =>
      family === "decimal" &&
      other.path.length > 0 &&
      !(other.inList && isLesser(other, entry)) &&
      other.path.length < path.length &&
      (other.family === family ||
        (other.path.length === 1 && /^(?:chapter|attachment|english)/.test(other.family ?? ""))) &&
      other.path.every((value, at) => value === path[at]),
  );
  const isOfAppendix = numbered < 0 && entry.lettered && path.length > 1;
  return isOfAppendix ? open.findLastIndex(({ letter }) => letter === path[0]) : numbered;
}

/** How many of the open headings stay open around a new one. */
export function depthOf(open: Entry[], entry: Entry): number {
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
