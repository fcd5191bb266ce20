import type * as mupdf from "mupdf";

const drawings = new WeakMap<mupdf.Page, mupdf.DisplayList>();

/** The drawing of a page without its annotations, parsed once for all the checks that need it. It belongs to the page. */
export function contentsOf(page: mupdf.Page): mupdf.DisplayList {
  if (!drawings.has(page)) drawings.set(page, page.toDisplayList(false));
  return drawings.get(page)!;
}

export function destroyPage(page: mupdf.Page): void {
  drawings.get(page)?.destroy();
  page.destroy();
}
