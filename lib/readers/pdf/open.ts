import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import * as mupdf from "mupdf";
import { AppError, notFound } from "@/lib/errors";
import { emptyFile, passwordRequired, passwordWrong } from "@/lib/readers/errors";
import type { SourceFile } from "@/lib/readers/source";
import { destroyPage } from "./contents-drawing";
import { brokenPage, brokenStructure, cutShort, noPages, notPdf, tooManyPages, tooManyPixels } from "./errors";
import { mendOverrunRanges } from "./overrun-ranges";

const keptDocuments = 3;
/** Smaller files are loaded whole, which saves a system call for each object. */
const largestLoaded = 8 * 2 ** 20;
/** mupdf keeps every object that it has parsed, so a document is opened afresh after this many pages. */
const pagesPerOpening = 500;

const opened = new Map<string, { document: mupdf.Document; pagesRead: number }>();

const identities = new WeakMap<SourceFile, { size: number; key: string }>();

const lostContent = /zlib error|read error|premature end|syntax error|content stream|cannot (find|load) (object|page)/;
let damageReports = 0;
mupdf.setLog((message) => {
  if (lostContent.test(message)) damageReports++;
});

/** mupdf steps over data that it cannot decode and only logs the fact. This says whether it did so during `work`. */
export function watchDamage<Result>(work: () => Result): { result: Result; damaged: boolean } {
  const before = damageReports;
  return { result: work(), damaged: damageReports > before };
}

function readPart(file: SourceFile, position: number, length: number): string {
  const descriptor = openSync(file.path, "r");
  try {
    const bytes = Buffer.alloc(length);
    return bytes.toString("latin1", 0, readSync(descriptor, bytes, 0, length, position));
  } finally {
    closeSync(descriptor);
  }
}

/** Padding may follow the end marker, but an object after it is the start of a part that never ends. */
function isCutShort(file: SourceFile, size: number): boolean {
  const tail = readPart(file, Math.max(0, size - 2 ** 20), 2 ** 20);
  const end = Math.max(tail.lastIndexOf("%%EOF"), tail.lastIndexOf("startxref"));
  return end < 0 || /\d obj\b/.test(tail.slice(end));
}

function openStream(file: SourceFile, size: number, type: string): mupdf.Document {
  if (size <= largestLoaded) return mupdf.Document.openDocument(readFileSync(file.path), type);
  const descriptor = openSync(file.path, "r");
  const stream = new mupdf.Stream({
    fileSize: () => size,
    read: (memory, offset, length, position) => readSync(descriptor, memory, offset, length, position),
    close: () => closeSync(descriptor),
  });
  try {
    return mupdf.Document.openDocument(stream, type);
  } finally {
    stream.destroy();
  }
}

function openPdf(file: SourceFile, size: number): mupdf.Document {
  let document: mupdf.Document | undefined;
  try {
    document = openStream(file, size, "application/pdf");
    if (document.asPDF()?.wasRepaired() && isCutShort(file, size)) throw cutShort();
    if (document.needsPassword()) {
      if (!file.password) throw passwordRequired();
      if (!document.authenticatePassword(file.password)) throw passwordWrong();
    }
    if (document.countPages() === 0) throw noPages();
    return document;
  } catch (error) {
    document?.destroy();
    if (error instanceof AppError) throw error;
    throw isCutShort(file, size) ? cutShort() : brokenStructure("PDF");
  }
}

/** The size comes from the header, before any pixel is decoded. */
async function openImage(file: SourceFile, size: number, type: string): Promise<mupdf.Document> {
  const { default: sharp } = await import("sharp");
  try {
    const { width, height } = await sharp(file.path, { limitInputPixels: false }).metadata();
    checkPixels(width * height, file.limits.pageMegapixels);
    return openStream(file, size, `image/${type.toLowerCase()}`);
  } catch (error) {
    throw error instanceof AppError ? error : brokenStructure(type);
  }
}

export function checkPixels(pixels: number, megapixels: number): void {
  if (pixels > megapixels * 1e6) throw tooManyPixels(pixels / 1e6, megapixels);
}

/** An Office or OFD file that holds only pictures opens with a page for each. */
async function openScan(file: SourceFile): Promise<mupdf.Document> {
  const { picturesAsZip } = await import("@/lib/readers/office/scan");
  return mupdf.Document.openDocument(await picturesAsZip(file), "application/x-cbz");
}

const signatures = Object.entries({
  PNG: ["\x89PNG"],
  JPEG: ["\xff\xd8\xff"],
  TIFF: ["II*\0", "MM\0*"],
  Office: ["PK", "\xd0\xcf\x11\xe0"],
});

function formatOf(file: SourceFile): string {
  const head = readPart(file, 0, 4096);
  const image = signatures.find(([, starts]) => starts.some((start) => head.startsWith(start)));
  if (!image && !head.includes("%PDF-")) throw notPdf();
  return image?.[0] ?? "PDF";
}

function close(key: string): void {
  opened.get(key)?.document.destroy();
  opened.delete(key);
}

/** Each task has its own copy of `file`, so the disk is asked once a task and not once a page. */
function identify(file: SourceFile) {
  if (!identities.has(file)) {
    const { size, mtimeMs } = statSync(file.path);
    identities.set(file, {
      size,
      key: JSON.stringify([file.path, size, mtimeMs, file.password, file.limits.pageMegapixels]),
    });
  }
  return identities.get(file)!;
}

async function open(file: SourceFile) {
  const { size, key } = identify(file);
  if ((opened.get(key)?.pagesRead ?? 0) >= pagesPerOpening) close(key);
  let entry = opened.get(key);
  if (!entry) {
    if (size === 0) throw emptyFile();
    const format = formatOf(file);
    const opener = format === "PDF" ? openPdf : format === "Office" ? openScan : openImage;
    entry = { document: await opener(file, size, format), pagesRead: 0 };
  }
  opened.delete(key);
  opened.set(key, entry);
  if (opened.size > keptDocuments) close(opened.keys().next().value!);
  return entry;
}

/** The document belongs to this thread's cache: do not destroy it. */
export async function openDocument(file: SourceFile): Promise<mupdf.Document> {
  const { document } = await open(file);
  const count = document.countPages();
  if (count > file.limits.pages) throw tooManyPages(count, file.limits.pages);
  return document;
}

/** Lends a page, numbered from 1, for as long as `use` runs. */
export async function withPage<Result>(
  file: SourceFile,
  number: number,
  use: (page: mupdf.Page) => Result | Promise<Result>,
): Promise<Result> {
  const entry = await open(file);
  if (!Number.isInteger(number) || number < 1 || number > entry.document.countPages()) throw notFound();
  entry.pagesRead++;
  let page: mupdf.Page;
  try {
    page = entry.document.loadPage(number - 1);
  } catch {
    throw brokenPage(formatOf(file), number);
  }
  try {
    mendOverrunRanges(entry.document, page);
    return await use(page);
  } finally {
    destroyPage(page);
  }
}
