import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import * as mupdf from "mupdf";
import { corpus } from "../support/harness";

/** Only the start of each document is searched. */
const pagesSearched = 25;

export interface SampledPage<Key> {
  /** A PDF of that page alone. */
  pdf: string;
  name: string;
  key: Key;
}

/** The first pages of each PDF in the corpus for which `keyOf` has an answer, from documents spread evenly over it. */
export function samplePages<Key>(
  folder: string,
  most: number,
  keyOf: (page: mupdf.Page, number: number) => Key | undefined,
  perDocument = 1,
): SampledPage<Key>[] {
  mupdf.setLog(() => {});
  const names = readdirSync(corpus(), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".pdf"));
  const sample: SampledPage<Key>[] = [];
  const order = names.sort().map((name, at) => ({ name, rank: (at * 0.618034) % 1 }));
  for (const { name } of order.sort((a, b) => a.rank - b.rank)) {
    if (sample.length >= most) break;
    const document = mupdf.Document.openDocument(readFileSync(corpus(name)), "application/pdf").asPDF()!;
    const enough = Math.min(most, sample.length + perDocument);
    for (let index = 0; !document.needsPassword() && index < Math.min(pagesSearched, document.countPages()); index++) {
      const page = document.loadPage(index);
      const key = keyOf(page, index + 1);
      page.destroy();
      if (key === undefined) continue;
      const [alone, pdf] = [new mupdf.PDFDocument(), path.join(folder, `${readdirSync(folder).length}.pdf`)];
      alone.graftPage(0, document, index);
      writeFileSync(pdf, alone.saveToBuffer("").asUint8Array());
      alone.destroy();
      sample.push({ pdf, name: `${name} ${index + 1}`, key });
      if (sample.length >= enough) break;
    }
    document.destroy();
  }
  return sample;
}
