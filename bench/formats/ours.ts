import { toMarkdown } from "@/lib/document/markdown";
import type { PageReading } from "@/lib/document/model";
import { detectFormat } from "@/lib/readers/format";
import { readNative } from "@/lib/readers/native";
import type { NativeFormat, SourceFile } from "@/lib/readers/source";

/** As the product reads a file: recognised in this thread, and read in a worker. */
export const readPages = async (file: SourceFile) => readNative(file, (await detectFormat(file)) as NativeFormat);

const settled = { revision: 1, reader: "native", confidence: 1, sectionId: "" } as const;

export const markdownOf = (pages: PageReading[]): string =>
  toMarkdown(
    pages.flatMap(({ blocks, number }) => blocks.map((block, at) => ({ id: `${number}.${at}`, ...settled, ...block }))),
  ).markdown;
