import type * as mupdf from "mupdf";
import type { OutlineEntry } from "@/lib/readers/layout/style";
import type { SourceFile } from "@/lib/readers/source";
import { openDocument } from "./open";

const mostEntries = 5000;

export async function readOutline(file: SourceFile): Promise<OutlineEntry[] | undefined> {
  const document = await openDocument(file);
  if (!document.isPDF()) return undefined;
  const entries: OutlineEntry[] = [];
  const visit = (items: ReturnType<mupdf.Document["loadOutline"]> | undefined, level: number) => {
    for (const { title, page, down } of items ?? []) {
      if (title && page !== undefined) entries.push({ title: title.slice(0, 200), level, page: page + 1 });
      if (level < 6) visit(down, level + 1);
    }
  };
  try {
    visit(document.loadOutline(), 1);
  } catch {
    // A broken outline costs no text, and fonts and numbering still find the headings.
  }
  return entries.slice(0, mostEntries);
}
