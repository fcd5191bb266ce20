import type { CellObject, WorkBook } from "@e965/xlsx";
import type { DraftBlock } from "@/lib/document/model";
import { cellComment } from "./extras";
import { lockedWorkbook, unreadableWorkbook } from "./errors";
import { builtInFormat, formatterOf, type Formatter } from "./formats";
import { RowCollector, type Sheet } from "./sheet";
import { sheetJs } from "./sheetjs";

/** SheetJS gives built-in formats their American patterns, and the Chinese ones none. */
const dateFormats = Object.fromEntries(
  [14, 22, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 50, 51, 52, 53, 54, 55, 56, 57, 58].map((id) => [
    id,
    builtInFormat(id),
  ]),
);

function openBook(bytes: Uint8Array): WorkBook {
  try {
    return sheetJs().read(bytes, { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? lockedWorkbook() : unreadableWorkbook();
  }
}

const errorNames: Record<number, string> = {
  0: "#NULL!",
  7: "#DIV/0!",
  15: "#VALUE!",
  23: "#REF!",
  29: "#NAME?",
  36: "#NUM!",
};

/** Binary workbooks (XLS, XLSB) and Excel 2003 XML. */
export function legacySheets(bytes: Uint8Array): Sheet[] {
  const book = openBook(bytes);
  const date1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const formatters = new Map<string, Formatter>();
  const textOf = ({ t, v = "", z = "" }: CellObject): string => {
    if (t === "b") return v ? "TRUE" : "FALSE";
    if (t === "e") return errorNames[Number(v)] ?? "#N/A";
    if (t !== "n") return v instanceof Date ? v.toISOString().replace("T00:00:00.000Z", "") : String(v);
    const code = z === "m/d/yy" ? dateFormats[14]! : z === "m/d/yy h:mm" ? dateFormats[22]! : String(z);
    if (!formatters.has(code)) formatters.set(code, formatterOf(code, date1904));
    return formatters.get(code)!(String(v));
  };

  return book.SheetNames.map((name) => {
    const { "!data": data = [], "!merges": ranges = [] } = book.Sheets[name] ?? {};
    const collector = new RowCollector();
    const extras: DraftBlock[] = [];
    data.forEach((cells: (CellObject | undefined)[] | undefined, row: number) =>
      cells?.forEach((cell, column) => {
        if (cell) collector.add(row, column, textOf(cell));
        for (const { t, a } of cell?.c ?? []) extras.push(...cellComment({ row, column }, t, a));
      }),
    );
    const merges = ranges.map(({ s, e }) => ({ row: s.r, column: s.c, rows: e.r - s.r + 1, columns: e.c - s.c + 1 }));
    return { name, rows: collector.finish(), merges, extras };
  });
}
