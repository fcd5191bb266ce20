import { middleOf, widthOf } from "./boxes";
import { findHeadSlots } from "./head-slots";
import type { Line, PositionedPage } from "./positioned";
import { roundSize } from "./style";

const pageNumber =
  /^[-—–·\s]*(?:(?:page\s*|第\s*)?\d{1,4}(?:\s*页)?(?:\s*(?:\/|of|[,，]?\s*共)\s*\d{1,4}\s*页?)?|[ivx]{1,6}|[Ⅰ-Ⅻ]{1,3})[-—–·\s]*$/i;

export const isPageNumber = ({ text }: Line) => pageNumber.test(text);

/** The same for a running line on every page, whatever its page number. Absent away from the margins. */
function runningKey({ text, box }: Line, { height }: PositionedPage, shift = 0): string | undefined {
  const share = middleOf(box) / height;
  if (share > 0.14 && share < 0.86) return undefined;
  return `${Math.round(share * 40) + shift} ${text.replace(/\d+/g, "#").replace(/\s/g, "").slice(0, 80)}`;
}

/** The same for the page number on every page: how far it is from the page's place in the file. */
function folioKey(line: Line, { number, height }: PositionedPage): string | undefined {
  const share = middleOf(line.box) / height;
  const printed = (share < 0.2 || share > 0.8) && isPageNumber(line) && /\d+/.exec(line.text)?.[0];
  return printed ? `${share < 0.5 ? "top" : "foot"} ${Number(printed) - number}` : undefined;
}

const mostKeys = 100;
/** Marks the key of a line that only two of many pages share. */
const twice = "twice ";

/** Marks the key of a line in a slide title's type that all pages after the cover share. */
const banner = "banner ";
/** The least size of a slide's title: in points, and as a share of the page's height. */
const slideTitle = { size: 20, share: 0.04 };

const hasSlideTitleType = ({ text, fontSize }: Line, { width, height }: PositionedPage) =>
  width > height && fontSize >= Math.max(slideTitle.size, slideTitle.share * height) && /\p{L}{2}/u.test(text);

function findBanners(pages: PositionedPage[]): string[] {
  const [first = [], ...others] = pages
    .filter(({ number }) => number > 1)
    .map((page) => page.lines.flatMap((line) => (hasSlideTitleType(line, page) && runningKey(line, page)) || []));
  return first.filter((key) => others.every((keys) => keys.includes(key))).map((key) => banner + key);
}

/** A title may stay for many slides, and still names only its part of the deck. The deck's own banner is on all. */
export const isSlideTitle = (line: Line, page: PositionedPage, running: string[] = []): boolean =>
  hasSlideTitleType(line, page) && !running.includes(banner + runningKey(line, page));

/** The keys of the lines that recur in the margins of a sample of pages. */
export function findRunning(pages: PositionedPage[]): string[] {
  const counts = new Map<string, number>();
  for (const page of pages) {
    for (const key of new Set(page.lines.flatMap((line) => [runningKey(line, page), folioKey(line, page)])))
      if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count > 1)
    .sort((a, b) => b[1] - a[1])
    .map(([key, count]) => (count === 2 && pages.length > 5 ? twice + key : key))
    .slice(0, mostKeys)
    .concat(findHeadSlots(pages), findBanners(pages));
}

export const recursTwice = (line: Line, page: PositionedPage, running: string[]): boolean =>
  [runningKey(line, page), folioKey(line, page)].some((key) => running.includes(twice + key));

/** In ems: how long a line of running text is at least, and how far the next one is at most. */
const prose = { width: 15, gap: 1 };

/** How near the running text of a sample comes to the top and to the foot of its pages, in points. */
export function findTextMargins(pages: PositionedPage[], running: string[], bodySize: number) {
  const margins = { top: Infinity, foot: Infinity };
  for (const page of pages) {
    for (const [at, line] of page.lines.entries()) {
      const next = page.lines[at + 1];
      if (!next || line.angle || widthOf(line.box) < prose.width * line.fontSize) continue;
      const gap = next.box[1] - line.box[3];
      const isBody = [line, next].every(({ fontSize }) => roundSize(fontSize) === bodySize);
      if (!isBody || Math.abs(gap) > prose.gap * bodySize || next.box[3] <= line.box[3]) continue;
      if (isRunning(line, page, running, false) || isRunning(next, page, running, false)) continue;
      margins.top = Math.min(margins.top, line.box[1]);
      margins.foot = Math.min(margins.foot, page.height - next.box[3]);
    }
  }
  return Number.isFinite(margins.top) ? margins : undefined;
}

/** On a page that is turned, the same words lie at another share of its height. */
export const isRunning = (line: Line, page: PositionedPage, running: string[] = [], mayShift = true): boolean =>
  (mayShift && /\p{L}{3}/u.test(line.text) ? [0, 1, -1, 2, -2] : [0]).some((shift) =>
    running.includes(runningKey(line, page, shift) ?? ""),
  );

/** Whether a number is the one that this page should have, by those on the others. */
export const isFolio = (line: Line, page: PositionedPage, running: string[] = []): boolean =>
  running.includes(folioKey(line, page) ?? "");
