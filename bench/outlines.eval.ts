import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import * as mupdf from "mupdf";
import { convertFile } from "@/lib/documents/pipeline/convert";
import { type Heading, headingsIn, matchOutline, printedAmong, withoutOtherNumbers } from "./headings/outline-score";
import { corpus, report } from "./support/harness";

// Any PDF's own outline is an answer key for its headings, so this scores whatever PDFs the corpus holds.

const { values } = parseArgs({ strict: false, options: { pages: { type: "string" }, each: { type: "boolean" } } });
/** Longer files are left out. */
const mostPages = Number(values.pages ?? Infinity);
const fewestEntries = 10;
const mostEntriesAPage = 50;

function listedIn(items: ReturnType<mupdf.Document["loadOutline"]> | undefined, parent?: Heading): Heading[] {
  return (items ?? []).flatMap(({ title = "", page = -2, down }) => {
    const heading = { title: title.normalize("NFKC"), page: page + 1, parent };
    return [heading, ...listedIn(down, heading)];
  });
}

function rawText(document: mupdf.Document, number: number): string {
  if (number < 1 || number > document.countPages()) return "";
  const page = document.loadPage(number - 1);
  const structured = page.toStructuredText("");
  const text = structured.asText();
  for (const each of [structured, page]) each.destroy();
  return text;
}

/** A file that is refused finds no headings. One that mupdf cannot open has no outline to score against. */
async function score(pdf: string, listed: Heading[], printed: Heading[]) {
  const { blocks } = await convertFile(pdf).catch(() => ({ blocks: [] }));
  const read = headingsIn(blocks);
  const scoreAs = (change: (headings: Heading[]) => Heading[]) => ({
    all: matchOutline(change(listed), change(read)),
    printed: matchOutline(change(printed), change(read)),
  });
  return { ...scoreAs((headings) => headings), unnumbered: scoreAs(withoutOtherNumbers) };
}

function openWithOutline(file: string) {
  try {
    const document = mupdf.Document.openDocument(readFileSync(file)).asPDF()!;
    return { document, listed: document.needsPassword() ? [] : listedIn(document.loadOutline()) };
  } catch {
    return undefined;
  }
}

type Score = Awaited<ReturnType<typeof score>>;

function rowOf(file: string, scores: Score["unnumbered"][]) {
  const total = (count: (score: Score["unnumbered"]) => number) => scores.reduce((sum, each) => sum + count(each), 0);
  const [entries, printed] = [total(({ all }) => all.listed.length), total(({ printed }) => printed.listed.length)];
  return {
    file,
    files: scores.length,
    entries,
    "found, %": (100 * total(({ all }) => all.twins.size)) / entries,
    "under the right parent, %": (100 * total(({ all }) => all.placed.size)) / entries,
    "headings that it does not list": total(({ all }) => all.unlisted.size),
    "entries printed on their page": printed,
    "of those found, %": (100 * total(({ printed }) => printed.twins.size)) / printed,
    "of those under the right parent, %": (100 * total(({ printed }) => printed.placed.size)) / printed,
  };
}

mupdf.setLog(() => {});
const folder = mkdtempSync(path.join(tmpdir(), "factloom-eval-"));
const [whole, stripped] = [new Map<string, Score>(), new Map<string, Score>()];
const pdfs = readdirSync(corpus(), { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".pdf"));
for (const [index, name] of pdfs.entries()) {
  const opened = openWithOutline(corpus(name));
  if (!opened) continue;
  const { document, listed } = opened;
  // Pages that were cut out of a book may still carry its whole outline.
  const isOwn = listed.length >= fewestEntries && listed.length <= mostEntriesAPage * document.countPages();
  if (isOwn && document.countPages() <= mostPages) {
    const printed = printedAmong(listed, (page) => rawText(document, page));
    const bare = path.join(folder, `${index}.pdf`);
    document.getTrailer().get("Root").delete("Outlines");
    writeFileSync(bare, document.saveToBuffer("").asUint8Array());
    whole.set(name, await score(corpus(name), listed, printed));
    stripped.set(name, await score(bare, listed, printed));
  }
  document.destroy();
}
rmSync(folder, { recursive: true });

if (values.each)
  report(
    "Each PDF with its outline taken out",
    [...stripped].map(([name, each]) => rowOf(name, [each])),
  );
report("Headings against each PDF's own outline", [
  rowOf("as it is", [...whole.values()]),
  rowOf("with its outline taken out", [...stripped.values()]),
  rowOf(
    "the same, where an entry may lack 三、, 附录A or IV.",
    [...stripped.values()].map(({ unnumbered }) => unnumbered),
  ),
]);
