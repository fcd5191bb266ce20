import type { PageReading } from "@/lib/document/model";
import { detectFormat } from "../format";
import { readInThisThread } from "../native-readers";
import type { NativeFormat, SourceFile } from "../source";

export const hasText = (pages: PageReading[]): boolean =>
  pages.some(({ blocks }) =>
    blocks.some(({ kind, text }) => kind !== "furniture" && kind !== "figure" && /\S/.test(text)),
  );

const picturesOf = (pages: PageReading[]) => pages.flatMap(({ images = [] }) => images);
const isPageNumber = (text: string) => !/\p{L}/u.test(text.replace(/page|of|[第共页]/gi, ""));

/**
 * Whether the file is only a wrapper around pictures, as when scans are pasted into Word. OCR sees the pictures alone,
 * so a header with words, which may be a security mark, must not be there to lose.
 */
export const isScan = (pages: PageReading[]): boolean =>
  pages.every(({ blocks }) =>
    blocks.every(({ kind, text }) => kind === "figure" || (kind === "furniture" && isPageNumber(text))),
  ) &&
  picturesOf(pages).length > 0 &&
  !picturesOf(pages).some(({ name }) => name.endsWith(".webp"));

/** The pictures in reading order, as a zip that mupdf opens with a page for each. */
export async function picturesAsZip(file: SourceFile): Promise<Uint8Array> {
  const { zipSync } = await import("fflate");
  const pictures = picturesOf(await readInThisThread(file, (await detectFormat(file)) as NativeFormat));
  const entries = pictures.map(({ name, bytes }, at) => [`${String(at).padStart(6, "0")}-${name}`, bytes]);
  return zipSync(Object.fromEntries(entries), { level: 0 });
}
