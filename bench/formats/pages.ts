import { readFileSync } from "node:fs";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { PageReading } from "@/lib/document/model";
import { readDocx } from "@/lib/readers/docx/read";
import type { Sample } from "./corpus";

const pageOfEachCharacter = (pages: PageReading[]) =>
  pages
    .flatMap(({ blocks }) => blocks.filter(({ kind }) => kind !== "furniture"))
    .flatMap(({ places }) => places.flatMap(({ start, end, page }) => Array<number>(end - start).fill(page)));

/** For a file of five pages or more that Word rendered: how much text the estimate puts on Word's page. */
export function checkEstimates(file: Sample) {
  const bytes = readFileSync(file.path);
  const parts = unzipSync(bytes);
  const body = strFromU8(parts["word/document.xml"] ?? new Uint8Array());
  const bare = body.replaceAll("<w:lastRenderedPageBreak/>", "");
  const rendered = bare === body ? [] : readDocx(bytes, file);
  if (rendered.length < 5 || rendered[0]!.warnings.some(({ code }) => code === "estimated_pages")) return [];
  const expected = pageOfEachCharacter(rendered);
  return ["kept", "taken out"].map((count) => {
    const statistics: typeof parts = count === "kept" ? {} : { "docProps/app.xml": new Uint8Array() };
    const pages = readDocx(
      zipSync({ ...parts, "word/document.xml": strToU8(bare), ...statistics }, { level: 0 }),
      file,
    );
    const errors = pageOfEachCharacter(pages).map((page, at) => Math.abs(page - (expected[at] ?? rendered.length)));
    const within = (most: number) => (100 * errors.filter((error) => error <= most).length) / errors.length;
    return {
      file: file.name,
      "stored page count": count,
      "Word's pages": rendered.length,
      estimated: pages.length,
      "% on the page": within(0),
      "% within one": within(1),
    };
  });
}
