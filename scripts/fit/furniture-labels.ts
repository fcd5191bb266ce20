import { groupBy } from "@/lib/lists";
import { centerOf, middleOf, widthOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Sample, SampledPage } from "./samples";
import { tagAt } from "./tags";

// A document's repeats reveal its furniture, which each page must then show by itself.

/** As shares of the page's height: where repeats are sought, where a first page has furniture of its own, and where most lies. */
const margin = { repeats: 0.2, firstPage: 0.1, outer: 0.12 };
const fewestPages = 3;
/** In points: lines this close to one height share a band. */
const bandReach = 3;
/** A band is furniture when repeats fill it on so many of all the pages, and of the pages that use it at all. */
const leastShare = { ofAll: 0.3, ofUsers: 0.6 };
/** Repeats in larger type are the titles of slides, and those in more pieces are a table's header. */
const most = { sizeOverBody: 1.3, sizeOverPage: 0.022, pieces: 4 };
const bareNumber = /^\W*(?:\d{1,4}|[ivx]{1,6})\W*$/i;

/** Layout copies lines, and the label goes with the copy. */
export type LabelledLine = Line & { isFurniture?: boolean };

interface Placed {
  line: Line;
  page: SampledPage;
  atTop: boolean;
  /** From the nearer edge, in points. */
  depth: number;
}

/** The text as it is, and with each of its numbers taken as the page's. */
function keysOf({ line, page, atTop }: Placed): string[] {
  const text = line.text.replace(/\s/g, "");
  const counted = [...text.matchAll(/\d+/g)].map(
    ({ 0: digits, index }) =>
      `${text.slice(0, index)}<${Number(digits) - page.number}>${text.slice(index + digits.length)}`,
  );
  return [text, ...counted].map((key) => `${atTop} ${key}`);
}

const isLevelWith = (a: Placed) => (b: Placed) => a.atTop === b.atTop && Math.abs(a.depth - b.depth) <= bandReach;
const countPages = (lines: Placed[]) => new Set(lines.map(({ page }) => page)).size;

/** True for furniture and false for text. A line that the repeats leave in doubt has no label. */
export function labelFurniture({ pages, survey: { bodySize = 10 } }: Sample): Map<Line, boolean> {
  const labels = new Map<Line, boolean>();
  if (pages.length < fewestPages) return labels;
  const placed = pages.flatMap((page) =>
    page.lines.flatMap((line): Placed[] => {
      const middle = middleOf(line.box);
      const depth = Math.min(middle, page.height - middle);
      return line.angle ? [] : [{ line, page, atTop: middle < page.height / 2, depth }];
    }),
  );
  const marginal = placed.filter(({ depth, page }) => depth < margin.repeats * page.height);
  const keyed = marginal.flatMap((each) => keysOf(each).map((key) => ({ key, each })));
  const twins = [...groupBy(keyed, ({ key }) => key).values()].map((group) => group.map(({ each }) => each));
  const repeats = new Set(twins.flatMap((all) => all.filter((each) => countPages(all.filter(isLevelWith(each))) > 1)));
  const inBands = new Set(
    marginal.filter((each) => {
      const users = marginal.filter(isLevelWith(each));
      const filled = countPages(users.filter((user) => repeats.has(user)));
      return filled >= Math.max(fewestPages, leastShare.ofAll * pages.length, leastShare.ofUsers * countPages(users));
    }),
  );
  const [deepestAtFoot, deepestAtTop] = [false, true].map((atTop) =>
    Math.max(0, ...[...inBands].map((each) => (each.atTop === atTop ? each.depth : 0))),
  );
  const sides = groupBy(marginal, ({ page, atTop }) => `${page.number} ${atTop}`);
  for (const each of placed) {
    const { line, page, atTop, depth } = each;
    const side = sides.get(`${page.number} ${atTop}`) ?? [];
    const isLarge =
      line.fontSize > Math.min(most.sizeOverBody * bodySize, most.sizeOverPage * Math.max(page.width, page.height));
    if (inBands.has(each)) {
      const row = side.filter(isLevelWith(each));
      const isOutermost = side.every((other) => other.depth >= depth || inBands.has(other));
      if (!isLarge && isOutermost && row.length <= most.pieces && row.some((other) => repeats.has(other)))
        labels.set(line, true);
      continue;
    }
    const tag = tagAt(page.tags, centerOf(line.box), middleOf(line.box));
    const inDoubt =
      repeats.has(each) ||
      (depth < margin.repeats * page.height && (bareNumber.test(line.text) || tag?.path === "")) ||
      (!isLarge && depth < (atTop ? deepestAtTop! : deepestAtFoot!) + bandReach) ||
      (!isLarge && page.number === 1 && !tag && depth < margin.firstPage * page.height);
    if (!inDoubt) labels.set(line, false);
  }
  return labels;
}

/** As shares of the page's height: how far apart two pages may set one running line, and where the body surely is. */
const drift = 0.015;
const inBody = 0.25;
const fewestUprights = 3;
const headingSize = 1.1;

/** Whether a line is in a ruled table that goes on into the body of the page. */
function headsGrid({ box }: Line, page: SampledPage): boolean {
  const uprightsAt = (y: number) =>
    new Set(
      page.rules().flatMap((rule) => (rule[1] <= y && y <= rule[3] && widthOf(rule) < 3 ? Math.round(rule[0]) : [])),
    );
  const below = uprightsAt(inBody * page.height);
  return [...uprightsAt(middleOf(box))].filter((x) => below.has(x)).length >= fewestUprights;
}

/**
 * Takes away the labels that `labelFurniture` is known to get wrong. It calls text whatever fills no band: the heads of
 * front matter and of short sections, and footers of spreads, whose numbers grow by two. It calls furniture a table's
 * head that comes again, a rule typed as underscores, and section 2 where that opens page 2.
 */
export function withoutDoubtful(labels: Map<Line, boolean>, { pages, survey: { bodySize = 10 } }: Sample) {
  const marginal = pages.flatMap((page) =>
    page.lines.flatMap((line) => {
      const share = middleOf(line.box) / page.height;
      const words = line.text.toLowerCase().replace(/\b[ivx]+\b|\P{L}/gu, "");
      return Math.min(share, 1 - share) < margin.outer ? [{ line, page, share, words }] : [];
    }),
  );
  const sound = new Map(labels);
  for (const { line, page, share, words } of marginal) {
    const level = marginal.filter((other) => Math.abs(other.share - share) < drift);
    const others = level.filter((other) => other.page !== page);
    const recurs = words.length > 1 && others.some((other) => other.words === words);
    if (!labels.get(line)) {
      const isAmongHeads = others.some((other) => labels.get(other.line) && other.line.fontSize === line.fontSize);
      if (recurs || isAmongHeads) sound.delete(line);
    } else if (words && !recurs && line.bold && line.fontSize > headingSize * bodySize)
      for (const other of level) if (other.page === page) sound.delete(other.line);
  }
  for (const page of pages)
    for (const line of page.lines)
      if (labels.get(line) && (!/[\p{L}\p{N}]/u.test(line.text) || headsGrid(line, page))) sound.delete(line);
  return sound;
}
