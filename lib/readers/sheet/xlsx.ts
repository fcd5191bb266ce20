import type { Limits } from "@/lib/limits";
import type { Part } from "@/lib/readers/office/package";
import { attribute, child, childrenNamed, isTrue, numberAttribute, parseXml, type XmlElement } from "@/lib/readers/xml";
import { readCells, type Workbook } from "./cells";
import { missingPart } from "./errors";
import { extrasOf } from "./extras";
import { type Formatter, formattersById } from "./formats";
import type { Sheet } from "./sheet";
import { sharedStrings } from "./strings";

/** Most of a style sheet is fonts and borders, so only the two lists that bear on numbers are parsed. */
function formattersOf(styles: string, date1904: boolean, limits: Limits): Formatter[] {
  const list = (name: string): readonly XmlElement[] => {
    const start = styles.search(new RegExp(`<(\\w+:)?${name}\\b`));
    return start < 0 ? [] : parseXml(styles.slice(start), limits).children;
  };
  const codes = new Map(
    list("numFmts").map((format) => [numberAttribute(format, "numFmtId"), attribute(format, "formatCode")]),
  );
  const formatterOf = formattersById(codes, date1904);
  return list("cellXfs").map((style) => formatterOf(numberAttribute(style, "numFmtId") ?? 0));
}

export function* xlsxSheets(main: Part): Generator<Sheet> {
  const { limits } = main;
  const workbook = main.xml();
  const date1904 = isTrue(attribute(child(workbook, "workbookPr"), "date1904"));
  const book: Workbook = {
    strings: sharedStrings(main.byType("sharedStrings")?.text() ?? "", limits),
    formatters: formattersOf(main.byType("styles")?.text() ?? "", date1904, limits),
    date1904,
    limits,
  };
  const pictured = new Set<string>();
  for (const sheet of childrenNamed(child(workbook, "sheets"), "sheet")) {
    const name = attribute(sheet, "name") ?? "";
    const part = main.byId(attribute(sheet, "r:id"));
    const bytes = part?.bytes();
    if (!part || !bytes) throw missingPart(name);
    yield { ...readCells(part.name, bytes, book), ...extrasOf(part, main, pictured), name };
  }
}
