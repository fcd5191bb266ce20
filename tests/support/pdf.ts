import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { defaultLimits } from "@/lib/limits";
import type { SourceFile } from "@/lib/readers/source";

/** `x` and `y` are the start of the baseline, in points from the top left. */
export interface TextSpec {
  text: string;
  x: number;
  y: number;
  size?: number;
  /** One of PDF's standard fonts, such as `Helvetica-Bold` or `Courier`. Text beyond Latin-1 uses mupdf's CJK font. */
  font?: string;
  /** Clockwise, in degrees. */
  angle?: number;
  /** Not painted, like the layer that OCR software puts over a scan. */
  invisible?: boolean;
  /** Filled and stroked, which is how a font with no bold face is made bold. */
  stroked?: boolean;
}

export interface PageSpec {
  width?: number;
  height?: number;
  rotate?: mupdf.Rotate;
  texts?: TextSpec[];
  /** Straight strokes, each from one corner of its box to the other. */
  strokes?: Box[];
  /** PNG or JPEG. */
  images?: { bytes: Uint8Array; box: Box }[];
  /** Further content operators, with PDF's own origin at the bottom left. */
  operators?: string;
}

interface PdfOptions {
  password?: string;
  outline?: { title: string; page: number }[];
}

const isLatin = (text: string) => /^[ -ÿ]*$/.test(text);

function writePage(document: mupdf.PDFDocument, fontOf: (name: string) => mupdf.PDFObject, page: PageSpec) {
  const { width = 595, height = 842 } = page;
  const resources = { Font: {} as Record<string, unknown>, XObject: {} as Record<string, unknown> };
  const images = (page.images ?? []).map(({ bytes, box: [left, top, right, bottom] }, index) => {
    resources.XObject[`I${index}`] = document.addImage(new mupdf.Image(bytes));
    return `q ${right - left} 0 0 ${bottom - top} ${left} ${height - bottom} cm /I${index} Do Q`;
  });
  const strokes = (page.strokes ?? []).map(([x0, y0, x1, y1]) => `${x0} ${height - y0} m ${x1} ${height - y1} l S`);
  const texts = (page.texts ?? []).map(({ text, x, y, size = 11, font = "Helvetica", angle = 0, ...paint }) => {
    const name = isLatin(text) ? font : "zh-Hans";
    resources.Font[name] = fontOf(name);
    const bytes = isLatin(text) ? Buffer.from(text, "latin1") : Buffer.from(text, "utf16le").swap16();
    const turn = mupdf.Matrix.rotate(-angle).slice(0, 4);
    const matrix = [...turn, x, height - y].map((value) => value.toFixed(4)).join(" ");
    return `BT /${name} ${size} Tf ${paint.invisible ? 3 : paint.stroked ? 2 : 0} Tr ${matrix} Tm <${bytes.toString("hex")}> Tj ET`;
  });
  const content = [...images, "0.5 w", ...strokes, ...texts, page.operators ?? ""].join("\n");
  document.insertPage(-1, document.addPage([0, 0, width, height], page.rotate ?? 0, resources, content));
}

/** A PDF, A4 unless told otherwise. A page given as a string has that text set by `flow`. */
export function buildPdf(pages: (PageSpec | string)[], { password, outline = [] }: PdfOptions = {}): Uint8Array {
  const document = new mupdf.PDFDocument();
  const fonts = new Map<string, mupdf.PDFObject>();
  const fontOf = (name: string) => {
    if (!fonts.has(name)) {
      const font = new mupdf.Font(name);
      fonts.set(name, name === "zh-Hans" ? document.addCJKFont(font, name) : document.addSimpleFont(font));
    }
    return fonts.get(name)!;
  };
  for (const page of pages) writePage(document, fontOf, typeof page === "string" ? { texts: flow(page) } : page);
  const bookmarks = document.outlineIterator();
  for (const { title, page } of outline) bookmarks.insert({ title, uri: `#page=${page}`, open: true });
  const encryption = password ? `,encrypt=aes-256,user-password=${password},owner-password=${password}` : "";
  const bytes = document.saveToBuffer(`compress${encryption}`).asUint8Array().slice();
  document.destroy();
  return bytes;
}

type FlowOptions = Partial<Omit<TextSpec, "text">> & { width?: number; indent?: number };

/** Wraps text into lines. A newline starts a paragraph: indented when `indent` is given, and otherwise after a gap. */
export function flow(text: string, { x = 72, y = 100, width = 451, indent = 0, ...style }: FlowOptions = {}) {
  const { size = 11, font = "Helvetica" } = style;
  const face = new mupdf.Font(font);
  const lines: TextSpec[] = [];
  for (const paragraph of text.split("\n")) {
    const latin = isLatin(paragraph);
    const measure = (line: string) =>
      size * [...line].reduce((sum, char) => sum + (latin ? face.advanceGlyph(face.encodeCharacter(char)) : 1), 0);
    let line = { ...style, text: "", x: x + indent, y };
    for (const word of latin ? paragraph.split(/(?<= )/) : paragraph) {
      if (line.text && line.x + measure((line.text + word).trimEnd()) > x + width) {
        lines.push(line);
        line = { ...style, text: "", x, y: (y += size * 1.4) };
      }
      line.text += word;
    }
    lines.push(line);
    y += size * (indent ? 1.4 : 2.4);
  }
  return lines;
}

let folder: string | undefined;
let saved = 0;

/** Saves bytes in a temporary folder, which is removed when the process ends. */
export function saveFile(bytes: Uint8Array, overrides: Partial<SourceFile> = {}): SourceFile {
  if (!folder) {
    const made = (folder = mkdtempSync(path.join(tmpdir(), "factloom-pdf-")));
    process.once("exit", () => rmSync(made, { recursive: true, force: true }));
  }
  const file = { path: path.join(folder, String(saved++)), name: "test.pdf", limits: defaultLimits, ...overrides };
  writeFileSync(file.path, bytes);
  return file;
}
