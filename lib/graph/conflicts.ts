import { hashOf } from "@/lib/search/tokens";
import { factOf, relationOf } from "./edges";
import { isGeneric } from "./generic";
import type { FactRef, Graph, Part } from "./model";
import { visitAll } from "./nodes";
import { elementTypes } from "./segment";

export interface Conflict {
  subjectId: string;
  relation: string;
  sides: (FactRef & { value: string })[];
}

interface Claim {
  part: Part;
  link: number;
  value: string;
}

const filterSize = 2 ** 24;
/** More values than this are a series, such as a log of readings. */
const mostValues = 6;
const mostClaims = 200;

/** 2020 agrees with March 2020, and 1.5 with 1.50. */
function agree(a: string, b: string): boolean {
  if (a.startsWith("D:")) return a.startsWith(b) || b.startsWith(a);
  return a === b || (a.startsWith("Q:") && a.length < 17 && Number(a.slice(2)) === Number(b.slice(2)));
}

/** Values are compared only with their own kind and unit. */
const kindOf = (id: string) => (/^[QD]:/.test(id) ? id[0] + (/ .*/.exec(id)?.[0] ?? "") : "");

function visitClaims(graph: Graph, visit: (part: Part, link: number, slot: number) => void): Promise<void> {
  return visitAll(graph.parts, (part) => {
    const { frames, subjects, hashes } = part.segment;
    const known = new Uint32Array(hashes.length);
    frames.forEach((frame, link) => {
      if (frame)
        visit(part, link, ((known[subjects[link]!] ||= hashOf(part.idOf(subjects[link]!))) + frame) % filterSize);
    });
  });
}

/** The values that a claim's fact gives to other terms, when the claim is of a term too. */
function termValuesBeside({ part, link }: Claim): Map<string, string> {
  const { linkFacts, subjects, objects, frames, types } = part.segment;
  const isOfTerm = (at: number) => elementTypes[types[subjects[at]!]!] === "term";
  const values = new Map<string, string>();
  if (!isOfTerm(link)) return values;
  for (const step of [-1, 1])
    for (let at = link + step; linkFacts[at] === linkFacts[link]; at += step)
      if (frames[at] && subjects[at] !== subjects[link] && isOfTerm(at))
        values.set(part.idOf(subjects[at]!), part.idOf(objects[at]!));
  return values;
}

/** Two lists of measures, such as assets and profit, that differ in all they share are of different, unnamed owners. */
function areOfDifferentOwners(one: Claim, other: Claim): boolean {
  const theirs = termValuesBeside(other);
  const shared = [...termValuesBeside(one)].filter(([term]) => theirs.has(term));
  return shared.length > 0 && shared.every(([term, value]) => !agree(value, theirs.get(term)!));
}

function conflictAmong(claims: Claim[]): Conflict | undefined {
  const values: Claim[] = [];
  // The most exact first, so that a year does not stand for two different days in it.
  for (const claim of claims.toSorted((a, b) => b.value.length - a.value.length))
    if (!values.some(({ value }) => agree(value, claim.value)) && values.push(claim) > mostValues) return undefined;
  if (values.every((one, at) => values.slice(at + 1).every((other) => areOfDifferentOwners(one, other))))
    return undefined;
  const sides = claims
    .filter((claim) => values.includes(claim))
    .map(({ part, link }) => ({ ...factOf(part, link), value: part.segment.names.at(part.segment.objects[link]!) }));
  const { part, link } = claims[0]!;
  // One fact with two values is a range or a list, and so are two rows of one document.
  const isRow = part.segment.frames[link]! % 2 === 1;
  if (new Set(sides.map(({ documentId, factId }) => documentId + (isRow ? "" : factId))).size < sides.length)
    return undefined;
  return { subjectId: part.idOf(part.segment.subjects[link]!), relation: relationOf(part, link), sides };
}

/** Facts that say the same of the same node, but for one value. */
export async function findConflicts(graph: Graph): Promise<Conflict[]> {
  // Nearly every claim is the only one of its kind. Counting by hash first keeps those out of memory.
  const counts = new Uint8ClampedArray(filterSize);
  await visitClaims(graph, (_part, _link, slot) => counts[slot]!++);
  const groups = new Map<string, Claim[]>();
  await visitClaims(graph, (part, link, slot) => {
    if (counts[slot]! < 2) return;
    const { subjects, objects, frames } = part.segment;
    const [subject, value] = [part.idOf(subjects[link]!), part.idOf(objects[link]!)];
    const key = [frames[link], kindOf(value), isGeneric(subject) ? part.documentId : "", subject].join("\n");
    if (!groups.has(key)) groups.set(key, []);
    const claims = groups.get(key)!;
    if (claims.length < mostClaims || claims.at(-1)!.value !== value) claims.push({ part, link, value });
  });
  const conflicts: Conflict[] = [];
  await visitAll(groups.values(), (claims) => {
    const conflict = claims.length > 1 && conflictAmong(claims);
    if (conflict) conflicts.push(conflict);
  });
  return conflicts;
}
