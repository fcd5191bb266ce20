import type { CellObject, WorkBook } from "@e965/xlsx";
import type { DraftBlock } from "@/lib/document/model";
import { cellComment } from "./extras";
import { lockedWorkbook, unreadableWorkbook } from "./errors";
import { builtInFormat, errorName, formatterOf, type Formatter } from "./formats";
import { RowCollector, type Sheet } from "./sheet";
import { sheetJs } from "./sheetjs";

/** SheetJS gives the reader's own short date an American pattern. */
const localDates: Record<string, string> = { "m/d/yy": builtInFormat(14), "m/d/yy h:mm": builtInFormat(22) };

function openBook(bytes: Uint8Array): WorkBook {
  try {
    return sheetJs().read(bytes, { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false });
  } catch (error) {
    throw /password|encrypt/i.test(String(error)) ? lockedWorkbook() : unreadableWorkbook();
  }
}

/** The rare kinds of workbook: XLSB, Excel 95 and Excel 2003 XML. */
export function legacySheets(bytes: Uint8Array): Sheet[] {
  const book = openBook(bytes);
  const date1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const formatters = new Map<string, Formatter>();
  const textOf = ({ t, v = "", z = "" }: CellObject): string => {
    if (t === "b") return v ? "TRUE" : "FALSE";
    if (t === "e") return errorName(Number(v));
    if (t !== "n") return v instanceof Date ? v.toISOString().replace("T00:00:00.000Z", "") : String(v);
    const code = localDates[z] ?? String(z);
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
