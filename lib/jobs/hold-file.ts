import { unknownMark } from "@/lib/document/secrecy";
import { openFile } from "@/lib/readers/open";
import { parsePageRange } from "@/lib/readers/page-range";
import { batchPages, type PageOutcome, readPages } from "@/lib/readers/read-pages";
import { isUnreadable } from "@/lib/readers/route";
import type { SourceFile } from "@/lib/readers/source";
import { markOfPage } from "./hold-marks";

export const firstMark = (pages: PageOutcome[]): string | undefined =>
  pages.map((page) => ("blocks" in page ? markOfPage(page) : undefined)).find(Boolean);

/** Reads the file itself with the built-in readers, so that neither an edit nor a page range can hide its mark. */
export async function markOfFile(file: SourceFile, modelsDir: string, range?: string): Promise<string | undefined> {
  const opened = await openFile(file);
  if ("readings" in opened) return firstMark(opened.readings);
  const source = { file, modelsDir, survey: opened.survey };
  const openings = [1, opened.numbers.find(parsePageRange(range))];
  for (const batch of batchPages("text-layer", opened.numbers)) {
    const pages = await readPages("text-layer", source, batch);
    const scans = pages.filter(
      (page) => openings.includes(page.number) && ("error" in page || isUnreadable(page.need)),
    );
    const numbers = scans.map((page) => page.number);
    const recognised = numbers.length > 0 ? await readPages("ocr", source, numbers) : [];
    const mark = firstMark([...pages, ...recognised]);
    if (mark) return mark;
    if (recognised.some((page) => "error" in page)) return unknownMark;
  }
  return undefined;
}
