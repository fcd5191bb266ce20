import { type Block, placesOf, type Span } from "@/lib/document/model";
import type { Language, Notice } from "@/lib/errors";
import { estimatedPages } from "@/lib/readers/office/estimated";

const labels = {
  en: { page: (page: number) => `p. ${page}`, about: "about ", column: "Estimated page" },
  zh: { page: (page: number) => `第 ${page} 页`, about: "约", column: "估算页码" },
};

export const hasEstimatedPages = (pages: { number: number; warnings?: Notice[] }[]): boolean =>
  pages[0]?.warnings?.some(({ code }) => code === estimatedPages().code) ?? false;

export const pageLabel = (page: number, estimated: boolean, language: Language): string =>
  (estimated ? labels[language].about : "") + labels[language].page(page);

/** A page stays a number for programs. A workbook shows "about" before an estimate. */
export const pageCell = (page: number, estimated: boolean, language: Language) =>
  estimated ? { number: page, prefix: labels[language].about } : page;

/** A CSV has no formats, so a list that holds an estimated page has a last column that says so. */
export const estimateColumn = (needed: boolean, language: Language) => ({
  head: needed ? [labels[language].column] : [],
  cell: (page: number, estimated: boolean) => (needed ? [estimated ? pageLabel(page, true, language) : ""] : []),
});

/** Where a span lies in a spreadsheet. A block there has a place for each of hundreds of rows, in order. */
export function sheetRowOf(block: Block | undefined, span: Span): { sheet?: string; row?: number } {
  const places = block?.places ?? [];
  let [low, high] = [0, places.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (places[middle]!.start <= span.start) low = middle;
    else high = middle;
  }
  return placesOf({ places: places.slice(low, low + 2) }, span)[0] ?? {};
}
