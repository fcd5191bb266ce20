import { readFileSync } from "node:fs";
import type { PageReading } from "@/lib/document/model";
import type { NativeFormat, SourceFile } from "./source";

type NativeReader = (bytes: Uint8Array, file: SourceFile) => PageReading[];

const loaders: Record<NativeFormat, () => Promise<NativeReader>> = {
  docx: async () => (await import("./docx/read")).readDocx,
  doc: async () => (await import("./doc/read")).readDoc,
  pptx: async () => (await import("./slides/read")).readSlides,
  ofd: async () => (await import("./ofd/read")).readOfd,
  xlsx: async () => (await import("./sheet/read")).readWorkbook,
  xls: async () => (await import("./sheet/read")).readWorkbook,
  csv: async () => (await import("./sheet/read")).readCsv,
  html: async () => (await import("./html/read")).readHtml,
  markdown: async () => (await import("./markdown/read")).readMarkdown,
  text: async () => (await import("./text/read")).readText,
};

/** Importing a module again takes as long as reading a small file. */
const loaded: Partial<Record<NativeFormat, NativeReader>> = {};

export const readInThisThread = async (file: SourceFile, format: NativeFormat): Promise<PageReading[]> =>
  (loaded[format] ??= await loaders[format]())(readFileSync(file.path), file);
