import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { defaultLimits } from "@/lib/limits";
import { openArchive } from "@/lib/readers/archive";
import { detectFormat } from "@/lib/readers/format";
import { readNative } from "@/lib/readers/native";
import { compoundOf, docxOf, ofdOf, paragraph, pptxOf, shape, zipOf } from "../support/office";

const folder = mkdtempSync(path.join(tmpdir(), "formats-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name: string, data: string | Uint8Array) {
  writeFileSync(path.join(folder, name), data);
  return { path: path.join(folder, name), name, limits: defaultLimits };
}

test.each([
  ["word.PDF", "docx", docxOf(paragraph("a"))],
  ["writer.wps", "doc", compoundOf({ WordDocument: Buffer.alloc(9) })],
  ["host.doc", "xls", compoundOf({ Workbook: Buffer.alloc(9), "Inner/WordDocument": Buffer.alloc(9) })],
  ["slides", "pptx", pptxOf([])],
  ["page.xls", "html", "<table><tr><td>1</td></tr></table>"],
  ["words.pdf", "text", "A PDF starts with %PDF-1.7."],
  ["junk.txt", "pdf", "HTTP/1.1 200 OK\n\n%PDF-1.4\nstartxref\n9\n%%EOF"],
  ["wide.dat", "csv", Buffer.from("a\tb\n1\t2\n3\t4\n", "utf16le")],
])("%s is recognised as %s", async (name, format, data) => expect(await detectFormat(saved(name, data))).toBe(format));

test.each([
  ["empty", ""],
  ["Rich Text", "{\\rtf1 a}"],
  ["ZIP archives", zipOf({ "a.txt": "a" })],
  ["Pages", zipOf({ "Index/Document.iwa": "a" })],
  ["OpenDocument", zipOf({ mimetype: "application/vnd.oasis.opendocument.text" })],
  ["encrypted Office", compoundOf({ EncryptedPackage: Buffer.alloc(9) })],
  [".ppt", compoundOf({ "PowerPoint Document": Buffer.alloc(9) })],
  ["binary", new Uint8Array(99)],
  ["cut short", docxOf("").subarray(0, 200)],
])("a refusal says: %s", (words, data) => expect(detectFormat(saved("a.docx", data))).rejects.toThrow(words));

test("the unpacked limit holds when the directory understates a size", () => {
  const zip = Buffer.from(zipOf({ a: new Uint8Array(2 ** 21) }));
  zip.writeUInt32LE(10, zip.indexOf("PK\x01\x02") + 24);
  expect(() => openArchive(zip, { ...defaultLimits, unpackedMegabytes: 1 }).read("a")).toThrow("too many megabytes");
  expect(() => openArchive(zip, { ...defaultLimits, archiveEntries: 0 })).toThrow("too many parts");
});

test("a slide is a page, with its title first and its shapes from the top", async () => {
  const slide = shape("low", 50) + shape("high", 10) + shape("Title", 90, '<p:ph type="title"/>');
  const pages = await readNative(saved("a.pptx", pptxOf([slide, ""])), "pptx");
  expect(pages.map(({ blocks }) => blocks.map(({ text }) => text))).toEqual([["Title", "high", "low"], []]);
});

test("OFD text is laid out, and a file without text is no success", async () => {
  expect(await readNative(saved("a.ofd", ofdOf("会议通知")), "ofd")).toMatchObject([
    { blocks: [{ text: "会议通知" }] },
  ]);
  await expect(readNative(saved("b.ofd", ofdOf("")), "ofd")).rejects.toThrow("holds no text");
  await expect(readNative(saved("b.docx", docxOf("<w:p/>")), "docx")).rejects.toMatchObject({ code: "no_content" });
});
