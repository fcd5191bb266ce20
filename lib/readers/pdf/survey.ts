import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { findRunning, findTextMargins } from "@/lib/readers/layout/running";
import { bodySizeOf, type DocumentStyle, isTypewritten, roundSize, sharesOfType } from "@/lib/readers/layout/style";
import { turnUpright } from "@/lib/readers/layout/turning";
import { findTemplateArt } from "@/lib/readers/layout/unread-pictures";
import type { SourceFile } from "@/lib/readers/source";
import { compoundsIn } from "@/lib/text/hyphens";
import { type Extraction, extractPage, keepSample } from "./extract";
import { openDocument, withPage } from "./open";

export interface Survey extends DocumentStyle {
  pageCount: number;
}

/** The survey is sent with every batch of pages. */
const mostCompounds = 300;

/** The first page and pairs of neighbours, since left and right pages have different headers. */
export function sampleNumbers(count: number): number[] {
  const pairs = [0.2, 0.5, 0.8].flatMap((share) => [Math.ceil(count * share), Math.ceil(count * share) + 1]);
  return [...new Set([1, ...pairs])].filter((number) => number <= count);
}

/** All of a survey but the outline. */
export async function survey(file: SourceFile): Promise<Survey> {
  const document = await openDocument(file);
  const pageCount = document.countPages();
  if (!document.isPDF()) return { pageCount };
  const sample: Extraction[] = [];
  for (const number of sampleNumbers(pageCount)) {
    // A page that cannot be read is reported when its own turn comes.
    const extraction = await withPage(file, number, (page) => extractPage(page, number)).catch(() => undefined);
    if (extraction) sample.push(extraction);
  }
  keepSample(document, sample);
  return surveyOf(
    sample.map(({ positioned }) => positioned),
    pageCount,
  );
}

export function surveyOf(sample: PositionedPage[], pageCount: number): Survey {
  const pages = sample.flatMap((page) => (page.lines.length > 0 ? turnUpright(page).page : []));
  const lines = pages.flatMap((page) => page.lines);
  const bodySize = bodySizeOf(lines);
  const larger = lines.filter((line) => !line.angle && line.text.length > 2 && line.fontSize >= 1.14 * bodySize!);
  const headingSizes = [...new Set(larger.map((line) => roundSize(line.fontSize)))].sort((a, b) => b - a).slice(0, 8);
  const running = pages.length > 1 ? findRunning(pages) : undefined;
  return {
    pageCount,
    bodySize,
    headingSizes,
    typeShares: sharesOfType(lines),
    compounds: compoundsIn(lines.map(({ text }) => text)).slice(0, mostCompounds),
    templateArt: findTemplateArt(sample),
    typewritten: isTypewritten(lines),
    running,
    textMargins: running && bodySize ? findTextMargins(pages, running, bodySize) : undefined,
  };
}
