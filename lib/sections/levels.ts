import { type Block, firstPageOf } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { typeOfLook } from "./heading-peers";
import { compareLooks, type HeadingTraits, traitsOf } from "./heading-traits";
import { depthOf, isLegal, parentOf } from "./nesting";
import { follows, parseNumbering } from "./numbering";

/** The headings that are open, outermost first. */
export interface Outline {
  open: HeadingTraits[];
  /** Added to the levels that the file declares, to make room for a title above them. */
  shift?: number;
}

const deepest = 9;
/** A title may come again on a title page and over the text. Type that is on more pages is that of sections. */
const mostTitlePages = 3;

/** What only the whole document says of a heading. */
interface Hindsight {
  nextNumbered?: HeadingTraits;
  /** On how many pages there are headings in its type. */
  pagesOfType: number;
}

/** How many open headings the next number carries on, so that a heading without a number cannot end them. */
function countCarriedOn(open: HeadingTraits[], traits: HeadingTraits, { nextNumbered: next, pagesOfType }: Hindsight) {
  if (!next || traits.family || traits.declared) return 0;
  const before = open.findLastIndex(
    ({ family, path }) => family === next.family && path.length === next.path.length && follows(path, next.path),
  );
  // Larger type that comes again heads parts, through which the chapters are numbered.
  const staysInside =
    before >= 0 && traits.face && !traits.role && (pagesOfType === 1 || compareLooks(traits, open[before]!)! <= 0);
  return Math.max(parentOf(open, next), staysInside ? before : -1) + 1;
}

/**
 * The level of the next heading, from what the file declares, then from numbers, then from looks.
 * Large type with no number, such as a figure's label, cannot end a section that the next number carries on.
 */
export function placeHeading(outline: Outline, heading: Block, hindsight: Hindsight = { pagesOfType: 1 }): number {
  const traits = traitsOf(heading);
  const { open } = outline;
  const depth = Math.min(Math.max(depthOf(open, traits), countCarriedOn(open, traits, hindsight)), deepest - 1);
  traits.inList = traits.path.length === 1 && open.slice(0, depth).some(({ path }) => path.length > 1);
  const sibling = traits.family && open[depth]?.family === traits.family ? open[depth] : undefined;
  // A PDF's outline is often flat, or skips headings, so numbers that say where they belong come first.
  const numbersDecide =
    heading.reader !== "native" &&
    heading.reader !== "user" &&
    traits.family &&
    (isLegal(traits.family) || sibling || open[depth - 1]?.family);
  if (traits.declared && !numbersDecide) {
    outline.shift ??= traits.given === 1 && open[0]?.role === "title" && !open[0].declared ? 1 : 0;
    traits.level = traits.given! + outline.shift;
  } else traits.level = sibling?.declared ? sibling.level : (open[depth - 1]?.level ?? 0) + 1;
  // After a title, only a heading beside it or just like it is one too. Larger type on a later page is a chapter's.
  const [top] = open;
  const isTitle = !top || (top.role === "title" && (top.page === traits.page || !(compareLooks(traits, top)! > 0)));
  if (traits.level === 1 && !traits.family && !traits.role && isTitle && hindsight.pagesOfType <= mostTitlePages)
    traits.role = "title";
  outline.open = [...open.filter(({ level }) => level < traits.level), traits];
  return traits.level;
}

/** The level of each heading by its id, once all of them are known. */
export function settleLevels(headings: Block[]): Map<string, number> {
  const outline: Outline = { open: [] };
  const numbered = headings.flatMap(({ text }, index) => (parseNumbering(text) ? index : []));
  const typeOf = ({ look }: Block) => look?.face && `${typeOfLook(look)} ${!!look.centered}`;
  const pagesOf = new Map(
    [...groupBy(headings, typeOf)].map(([type, all]) => [type, new Set(all.map(firstPageOf)).size]),
  );
  let next = 0;
  const levels = headings.map((heading, index) => {
    if (numbered[next] === index) next++;
    const [type, following] = [typeOf(heading), headings[numbered[next] ?? headings.length]];
    const nextNumbered = following && numbered[next - 1] !== index ? traitsOf(following) : undefined;
    return placeHeading(outline, heading, { nextNumbered, pagesOfType: type ? pagesOf.get(type)! : 1 });
  });
  // Below the reach of a file's outline, one look is one level, even where the text skips the level above it.
  const minor = new Map<string, number[]>();
  const hasOutline = outline.shift !== undefined;
  for (const [index, heading] of hasOutline ? headings.entries() : []) {
    const { size, bold, declared, family, role } = traitsOf(heading);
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
