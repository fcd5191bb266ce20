import { readFileSync } from "node:fs";
import * as mupdf from "mupdf";

/** mupdf's structured text alone, on one thread: what no reader built on it can beat in CPU time. */
export async function floor(pdf: string): Promise<void> {
  const document = mupdf.Document.openDocument(readFileSync(pdf));
  for (let index = 0; index < document.countPages(); index++) {
    const page = document.loadPage(index);
    page.toStructuredText("").destroy();
    page.destroy();
  }
  document.destroy();
}
