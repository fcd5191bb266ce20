import type { PageReading } from "@/lib/document/model";
import { noContent } from "./errors";
import { readInThisThread } from "./native-readers";
import { checkPageCount, onlyPictures } from "./office/pages";
import { hasText, isScan } from "./office/scan";
import type { NativeFormat, SourceFile } from "./source";

export async function read({ file, format }: { file: SourceFile; format: NativeFormat }): Promise<PageReading[]> {
  const pages = await readInThisThread(file, format);
  checkPageCount(pages.length, file.limits);
  if (hasText(pages) || isScan(pages)) return pages;
  throw pages.some(({ images, warnings }) => images?.length || warnings.length) ? onlyPictures() : noContent();
}
