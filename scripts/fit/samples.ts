import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { deserialize, serialize } from "node:v8";
import * as mupdf from "mupdf";
import { defaultLimits } from "@/lib/limits";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { positionedPage } from "@/lib/readers/pdf/lines";
import { openDocument, withPage } from "@/lib/readers/pdf/open";
import { readOutline } from "@/lib/readers/pdf/outline";
import { sampleNumbers, type Survey, surveyOf } from "@/lib/readers/pdf/survey";
import { readTags, type Tag } from "@/lib/readers/pdf/tags";
import { judgeTextLayer } from "@/lib/readers/pdf/trust";
import type { GivenLabel } from "./given-labels";

export type SampledPage = PositionedPage & { tags: Tag[] };

/** Some pages of a document, with all that can label them. */
export interface Sample {
  name: string;
  file: string;
  survey: Survey;
  /** Only those with a sound text layer. */
  pages: SampledPage[];
  /** The `.tex` or `.dtx` file of the same name. */
  source?: string;
}

/** An outline labels few lines of a page, so more pages are taken where there is one. */
const openingPages = { plain: 10, outlined: 36 };
const middlePages = 6;
const officeFile = /\.(?:docx?|odt|rtf)$/i;

async function extract(file: string, labelled: GivenLabel[] = []) {
  const source = { path: file, name: file, limits: defaultLimits };
  const document = await openDocument(source);
  const pageCount = document.countPages();
  const outline = await readOutline(source);
  // The weights are for files without an outline, whose pages are searched more closely for bold type.
  document.asPDF()?.getTrailer().get("Root").delete("Outlines");
  const opening = (outline?.length ?? 0) > 4 ? openingPages.outlined : openingPages.plain;
  const isTaken = (number: number) =>
    labelled.some(({ page }) => page === number) ||
    number <= opening ||
    (number > pageCount / 2 && number <= pageCount / 2 + middlePages);
  const pages = [];
  for (let number = 1; number <= pageCount; number++) {
    if (!isTaken(number) && !sampleNumbers(pageCount).includes(number)) continue;
    const read = await withPage(source, number, (page) => {
      const positioned = positionedPage(page, number);
      const isTagged = !(page as mupdf.PDFPage).getObject().get("StructParents").isNull();
      const isSound = isTaken(number) && !judgeTextLayer(positioned, () => 0).need;
      return { ...positioned, rules: positioned.rules(), tags: isTagged ? readTags(page) : [], isSound };
    }).catch(() => undefined);
    if (read) pages.push(read);
  }
  return { pageCount, outline, pages };
}

/** LibreOffice tags what it prints, which labels the paragraphs and headings. */
function printOfficeFiles(files: string[], cache: string): string[] {
  const printed = (file: string) => path.join(cache, `${path.parse(file).name}.pdf`);
  const missing = files.filter((file) => !existsSync(printed(file)));
  const filter = 'pdf:writer_pdf_Export:{"UseTaggedPDF":{"type":"boolean","value":"true"}}';
  const profile = `-env:UserInstallation=${pathToFileURL(path.join(cache, "profile")).href}`;
  if (missing.length > 0) {
    const { error } = spawnSync("soffice", [profile, "--convert-to", filter, "--outdir", cache, ...missing]);
    if (error) console.error(`Office files are left out, since LibreOffice did not run: ${error.message}`);
  }
  return files.map(printed).filter((file) => existsSync(file));
}

/** Yields a sample of each PDF and office file under a folder. Pages are kept in `cache`, and read only once. */
export async function* samplesIn(
  folder: string,
  cache: string,
  given?: Map<string, GivenLabel[]>,
): AsyncGenerator<Sample> {
  mupdf.setLog(() => {});
  mkdirSync(cache, { recursive: true });
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .sort()
    .map((name) => path.join(folder, name));
  const pdfs = files.filter((file) => /\.pdf$/i.test(file));
  const officeFiles = files.filter((file) => officeFile.test(file));
  for (const file of [...pdfs, ...printOfficeFiles(officeFiles, cache)]) {
    const name = pdfs.includes(file) ? path.relative(folder, file).replaceAll(path.sep, "_") : path.basename(file);
    const kept = path.join(cache, `${name}.pages`);
    if (!existsSync(kept)) writeFileSync(kept, serialize(await extract(file, given?.get(file)).catch(() => undefined)));
    const extracted = deserialize(readFileSync(kept)) as Awaited<ReturnType<typeof extract>> | undefined;
    if (!extracted) continue;
    const { pageCount, outline } = extracted;
    const pages = extracted.pages.map((page) => ({ ...page, rules: () => page.rules }));
    const surveyed = pages.filter(({ number }) => sampleNumbers(pageCount).includes(number));
    const source = [".tex", ".dtx"].map((ending) => file.slice(0, -4) + ending).find((other) => existsSync(other));
    yield {
      name,
      file,
      survey: { ...surveyOf(surveyed, pageCount), outline },
      pages: pages.filter(({ isSound }) => isSound),
      source: source && readFileSync(source, "utf8"),
    };
  }
}
