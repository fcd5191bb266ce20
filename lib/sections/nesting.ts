import { compareLooks, type HeadingTraits, isLesser, startsAlike } from "./heading-traits";
import { families, type Family, follows, isFirst } from "./numbering";

const rankOf = (family: Family) => families.indexOf(family);
export const isLegal = (family?: Family) => !!family && rankOf(family) <= rankOf("article");

/** The open heading that a numbered one carries on from. */
function siblingOf(open: HeadingTraits[], heading: HeadingTraits): number {
  const depth = isLegal(heading.family) ? 0 : heading.path.length;
  const alike = (other: HeadingTraits) =>
    other.family === heading.family &&
    (depth === 0 || other.path.length === depth) &&
    !(other.inList && isLesser(other, heading));
  const sequent = open.findLastIndex((other) => alike(other) && follows(other.path, heading.path));
  const nearest = open.findLastIndex(alike);
  // Under （1）, a new 1. starts a deeper list, unless it looks just like the open one.
  const restarts =
    depth === 1 && heading.path[0] === 1 && nearest >= 0 && (compareLooks(heading, open[nearest]!) ?? 0) < 0;
  return sequent >= 0 ? sequent : restarts ? -1 : nearest;
}

function closesNumbered(heading: HeadingTraits & { family: Family }, other: HeadingTraits): boolean {
  const looks = compareLooks(heading, other);
  if (other.role === "title") return false;
  if (other.contents) return true;
  if (other.family === heading.family) {
    // Under 4.2.3, a 1. that is no larger starts a list.
    const startsList = heading.path.join() === "1" && looks !== undefined && looks <= 0;
    return other.path.length > heading.path.length && !isLesser(heading, other) && !startsList;
  }
  if (heading.family === "attachment") return true;
  if (other.family === "attachment") return false;
  if (other.role === "part") return looks === undefined || looks >= 0 || !/^(?:han|comma|bracket)/.test(heading.family);
  if (!other.family)
    return other.declared
      ? !!heading.declared && heading.given! <= other.given!
      : looks === undefined
        ? isLegal(heading.family) && heading.family !== "article"
        : looks > 0 || (looks === 0 && (!heading.chinese || (heading.family === "chapter" && !!heading.size)));
  const first = isFirst({ ...heading, length: 0 });
  const outranks = rankOf(heading.family) < rankOf(other.family);
  if (isLegal(heading.family)) return outranks && (isLegal(other.family) || !first || heading.family !== "article");
  return (
    !isLegal(other.family) && ((looks ?? 0) > 0 ? outranks || !first : outranks && !first && heading.path.length === 1)
  );
}

function closesUnnumbered(heading: HeadingTraits, other: HeadingTraits): boolean {
  const looks = compareLooks(heading, other);
  if (other.role === "title") return !heading.role && !!heading.size && looks !== undefined && looks >= 0;
  if (other.contents) return true;
  // A chapter may open with contents of its own.
  if (heading.role === "part") return !(heading.contents && other.family && isLesser(heading, other));
  if (startsAlike(heading, other) && looks === 0) return true;
  // A paper may set "Abstract" a little larger than its sections, which are no part of it.
  if (other.role === "part" && other.page === 1 && heading.size && !isLesser(heading, other)) return true;
  if (other.family === "attachment" || (other.declared && !heading.size)) return false;
  if (looks === undefined) return !other.family || other.family === "article";
  // An official document sets every level in one size, so there like looks say nothing.
  const isOfficial = other.chinese && !/^(?:chapter|section|decimal)$/.test(other.family ?? "decimal");
  return looks > 0 || (looks === 0 && (!isOfficial || !!heading.centered));
}

/** The open heading whose number a dotted one extends: 3.1 or 第三章 for 3.1.2. */
export function parentOf(open: HeadingTraits[], heading: HeadingTraits): number {
  const { family, path } = heading;
  // A paper sets 4.1 right under 四、, and an official document has （一） between them.
  const isOfficial = open.some((other) => other.family === "hanBracket");
  const outer = isOfficial ? /^(?:chapter|attachment|english)/ : /^(?:chapter|attachment|english|han)/;
  const numbered = open.findLastIndex(
    (other) =>
      family === "decimal" &&
      other.path.length > 0 &&
      !(other.inList && (isLesser(other, heading) || path.at(-1) !== 1)) &&
      other.path.length < path.length &&
      (other.family === family || (other.path.length === 1 && outer.test(other.family ?? ""))) &&
      other.path.every((value, at) => value === path[at]),
  );
  const isOfAppendix = numbered < 0 && heading.lettered && path.length > 1;
  return isOfAppendix ? open.findLastIndex(({ letter }) => letter === path[0]) : numbered;
}

/** How many of the open headings stay open around a new one. */
export function depthOf(open: HeadingTraits[], heading: HeadingTraits): number {
  const { family } = heading;
  const sibling = family ? siblingOf(open, heading) : -1;
  const parent = parentOf(open, heading);
  if (sibling >= 0 || parent >= 0) return sibling > parent && parent < 0 ? sibling : parent + 1;
  const closes = (other: HeadingTraits) =>
    family ? closesNumbered({ ...heading, family }, other) : closesUnnumbered(heading, other);
  let depth = open.length;
  while (depth > 0 && closes(open[depth - 1]!)) depth--;
  return depth;
}
