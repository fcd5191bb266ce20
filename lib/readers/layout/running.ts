import { middleOf } from "./boxes";
import { findHeadSlots } from "./head-slots";
import type { Line, PositionedPage } from "./positioned";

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

/** The keys of the lines that recur in the margins of a sample of pages. */
export function findRunning(pages: PositionedPage[]): string[] {
  const counts = new Map<string, number>();
  for (const page of pages) {
    for (const key of new Set(page.lines.flatMap((line) => [runningKey(line, page), folioKey(line, page)])))
      if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts]
    .filter(([, count]) => count >= (pages.length > 5 ? 3 : 2))
    .map(([key]) => key)
    .slice(0, 100)
    .concat(findHeadSlots(pages));
}

/** On a page that is turned, the same words lie at another share of its height. */
export const isRunning = (line: Line, page: PositionedPage, running: string[] = [], mayShift = true): boolean =>
  (mayShift && /\p{L}{3}/u.test(line.text) ? [0, 1, -1, 2, -2] : [0]).some((shift) =>
    running.includes(runningKey(line, page, shift) ?? ""),
  );

/** Whether a number is the one that this page should have, by those on the others. */
export const isFolio = (line: Line, page: PositionedPage, running: string[] = []): boolean =>
  running.includes(folioKey(line, page) ?? "");
