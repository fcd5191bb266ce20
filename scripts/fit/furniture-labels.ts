import { groupBy } from "@/lib/lists";
import { centerOf, middleOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Sample, SampledPage } from "./samples";
import { tagAt } from "./tags";

// A document's repeats reveal its furniture, which each page must then show by itself.

/** As shares of the page's height: where repeats are sought, and where a first page has furniture of its own. */
const margin = { repeats: 0.2, firstPage: 0.1 };
const fewestPages = 3;
/** In points: lines this close to one height share a band. */
const bandReach = 3;
/** A band is furniture when repeats fill it on so many of all the pages, and of the pages that use it at all. */
const leastShare = { ofAll: 0.3, ofUsers: 0.6 };
/** Repeats in larger type are the titles of slides, and those in more pieces are a table's header. */
const most = { sizeOverBody: 1.3, sizeOverPage: 0.022, pieces: 4 };
const bareNumber = /^\W*(?:\d{1,4}|[ivx]{1,6})\W*$/i;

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

/** As a share of the page's height: how far apart two pages may set one running line. */
const drift = 0.015;

/**
 * `labelFurniture` calls text whatever fills no band. That includes true heads and footers: those of the front matter,
 * those that name a short section, and those of spreads, whose numbers grow by two. It also calls
 * furniture the rules that are typed as underscores. This takes such lines' labels away.
 */
export function withoutDoubtful(labels: Map<Line, boolean>, { pages }: Sample): Map<Line, boolean> {
  const outermost = pages.flatMap((page) =>
    page.lines.flatMap((line) => {
      const share = middleOf(line.box) / page.height;
      const words = line.text.toLowerCase().replace(/\b[ivx]+\b|\P{L}/gu, "");
      return Math.min(share, 1 - share) < margin.firstPage ? [{ line, page, share, words }] : [];
    }),
  );
  const sound = new Map(labels);
  for (const { line, page, share, words } of outermost) {
    const isLevel = (other: { share: number }) => Math.abs(other.share - share) < drift;
    const others = outermost.filter((other) => other.page !== page && isLevel(other));
    const recurs = words.length > 1 && others.some((other) => other.words === words);
    const isAmongHeads = others.some((other) => labels.get(other.line) && other.line.fontSize === line.fontSize);
    if (labels.get(line) === false && (recurs || isAmongHeads)) sound.delete(line);
  }
  for (const [line, isFurniture] of labels) if (isFurniture && !/[\p{L}\p{N}]/u.test(line.text)) sound.delete(line);
  return sound;
}
