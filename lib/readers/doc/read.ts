import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { type Document, initSync, toDocument } from "@firecrawl/anydoc-wasm";
import { firstPageOf, type PageReading } from "@/lib/document/model";
import { damagedFile, readerStopped } from "../errors";
import { PageCollector, unreadObject } from "../office/pages";
import { refuse } from "../recognise/refusals";
import type { SourceFile } from "../source";
import { readAsides } from "./asides";
import { openWordFile, statisticsOf } from "./binary";
import { convertDocument } from "./blocks";
import { withoutDeletions } from "./deletions";
import { measureBody } from "./layout";
import { withoutLists } from "./lists";
import { embeddedObjectsIn, readStoredText } from "./text";

function parse(bytes: Uint8Array): Document {
  try {
    return toDocument(bytes, "doc");
  } catch (error) {
    const { code } = error as { code?: string };
    if (code === "encrypted" || code === "unsupported") throw refuse(code === "encrypted" ? code : "oldWord");
    throw code === "resourceLimit"
      ? readerStopped()
      : damagedFile("Word", { en: "its text cannot be found", zh: "找不到正文" });
  }
}

initSync({
  module: readFileSync(createRequire(import.meta.url).resolve("@firecrawl/anydoc-wasm/anydoc_wasm_bg.wasm")),
});

/** The library reads the body's text, tables, notes and pictures. Numbers, pages and the other stories are read here. */
export function readDoc(saved: Uint8Array, { limits }: SourceFile): PageReading[] {
  const bytes = withoutDeletions(saved);
  const file = openWordFile(bytes);
  const document = parse(withoutLists(bytes, file));
  const text = readStoredText(file);
  const body = measureBody(file, text, limits);
  const collector = new PageCollector();
  for (const position of embeddedObjectsIn(text.body)) collector.warn(body.stepAt(position), unreadObject());
  const blocks = convertDocument(document, body, collector).concat(readAsides(file, text, body.stepAt));
  blocks.sort((a, b) => firstPageOf(a) - firstPageOf(b));
  return collector.estimatePages(blocks, body.steps, statisticsOf(file), limits);
}
