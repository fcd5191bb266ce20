import { stringify } from "csv-stringify/sync";
import type { CellObject } from "@e965/xlsx";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Merge } from "@/lib/document/model";
import { widthOfText } from "@/lib/tables/cells";

type Value = string | number | boolean | null | undefined;

/** A value, or a link to the workbook's sheet with that index. */
type Cell = Value | { text: string; sheet: number };

export interface Sheet {
  name: string;
  rows: Cell[][];
  merges?: Merge[];
  /** Its first row names its columns, stays in view and offers filters. */
  list?: boolean;
}

const longestCell = 32_767;
const longestName = 31;
/** Excel keeps 15 digits, and shows a whole number of 12 or more in scientific notation. */
const mostDigits = 15;
const plainNumber = /^-?(0|[1-9]\d{0,10}|[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)?(%?)$/;

function csvCell(cell: Value): string {
  const text = String(cell ?? "");
  if (typeof cell !== "string") return text;
  const formula = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) && !/^[-+]?[\d,.]*%?$|^-+$/.test(text);
  // The apostrophe also stops Excel from rounding a long id or dropping a leading zero.
  return formula || /^(?:\d{16,}|0\d+)$/.test(text) ? `'${text}` : text;
}

/** UTF-8 with the byte order mark that Excel needs. Text that Excel would run or change gets a leading apostrophe. */
export function toCsv(rows: Value[][]): Uint8Array {
  const text = stringify(
    rows.map((row) => row.map(csvCell)),
    { record_delimiter: "windows", quoted_match: /[\r\n;\t]/ },
  );
  return new TextEncoder().encode(`\ufeff${text}`);
}

/** Text becomes a number only where a number format shows it exactly as it was. */
function xlsxCell(cell: Cell, names: string[]): CellObject | undefined {
  if (typeof cell === "number") return { t: "n", v: cell };
  if (typeof cell === "boolean") return { t: "b", v: cell };
  if (!cell) return undefined;
  if (typeof cell === "object") return { t: "s", v: cell.text, l: { Target: `#'${names[cell.sheet]}'!A1` } };
  const [, whole, fraction = "", percent] = plainNumber.exec(cell) ?? [];
  if (!whole || cell.replace(/\D/g, "").length > mostDigits) return { t: "s", v: cell.slice(0, longestCell) };
  const v = Number(cell.replace(/[,%]/g, "") + (percent ? "e-2" : ""));
  if (Object.is(v, -0)) return { t: "s", v: cell };
  return { t: "n", v, z: (whole.includes(",") ? "#,##0" : "0") + fraction.replace(/\d/g, "0") + percent };
}

/** Excel refuses a workbook whose sheet names are long, repeated or hold certain characters. */
function nameSheets(sheets: Sheet[]): string[] {
  const taken = new Set(["history"]);
  return sheets.map((sheet, at) => {
    const clean = sheet.name.replace(/[\\/?*[\]:'\p{Cc}]/gu, " ").trim() || "Sheet";
    const cut = (suffix: string) => clean.slice(0, longestName - suffix.length).replace(/\p{Cs}$/u, "") + suffix;
    let name = cut("");
    for (let copy = at + 1; taken.has(name.toLowerCase()); copy++) name = cut(` (${copy})`);
    taken.add(name.toLowerCase());
    return name;
  });
}

const textOf = (cell: Cell) => String((typeof cell === "object" ? cell?.text : cell) ?? "");

/** Text that spans columns, such as a caption, widens none of them. */
function columnWidths({ rows, merges = [] }: Sheet): number[] {
  const spanning = new Set(merges.flatMap(({ row, column, columns }) => (columns > 1 ? `${row} ${column}` : [])));
  const widths: number[] = [];
  rows.slice(0, 100).forEach((cells, row) =>
    cells.forEach((cell, at) => {
      const text = spanning.has(`${row} ${at}`) ? "" : textOf(cell);
      widths[at] = Math.max(widths[at] ?? 8, widthOfText(text) + 3);
    }),
  );
  return widths.map((width) => Math.min(width, 60));
}

/** In points. A spreadsheet program does not always fit a row to its wrapped text on opening. */
function rowHeights({ rows, merges = [] }: Sheet, widths: number[]): (number | undefined)[] {
  const spans = new Map(merges.map((merge) => [`${merge.row} ${merge.column}`, merge]));
  function linesOf(text: string, row: number, column: number) {
    if (2 * text.length < (widths[column] ?? 0)) return 1;
    const { rows = 1, columns = 1 } = spans.get(`${row} ${column}`) ?? {};
    const room = widths.slice(column, column + columns).reduce((sum, width) => sum + width, 0) || 8;
    return Math.ceil(widthOfText(text) / (room - 2) / rows);
  }
  return rows.map((cells, row) => {
    const lines = cells.reduce((most: number, cell, column) => Math.max(most, linesOf(textOf(cell), row, column)), 1);
    return lines > 1 ? Math.min(409, 17 * lines) : undefined;
  });
}

/** The free SheetJS can neither wrap text nor freeze a row, so its XML is given both afterwards. */
function withLayout(workbook: Uint8Array, sheets: Sheet[]): Uint8Array {
  const parts = unzipSync(workbook);
  const edit = (name: string, change: (xml: string) => string) =>
    (parts[name] = strToU8(change(strFromU8(parts[name]!))));
  const wrapped = 'applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>';
  edit("xl/styles.xml", (xml) => xml.replace(/(<xf [^>]*)\/>/g, `$1 ${wrapped}`));
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  for (const [at, { list }] of sheets.entries())
    if (list)
      edit(`xl/worksheets/sheet${at + 1}.xml`, (xml) =>
        xml.replace(/(<sheetView [^>]*)\/>/, `$1>${frozen}</sheetView>`),
      );
  return zipSync(parts, { level: 3 });
}

/** A workbook of values. No cell is a formula. */
export async function toXlsx(sheets: Sheet[]): Promise<Uint8Array> {
  const { utils, write } = await import("@e965/xlsx");
  const written = sheets.length > 0 ? sheets : [{ name: "", rows: [] }];
  const names = nameSheets(written);
  const book = utils.book_new();
  written.forEach(({ name, rows, merges = [], list }: Sheet, at) => {
    const sheet = utils.aoa_to_sheet(
      rows.map((row) => row.map((cell) => xlsxCell(cell, names))),
      { dense: true },
    );
    const widths = columnWidths({ name, rows, merges });
    sheet["!cols"] = widths.map((wch) => ({ wch }));
    sheet["!rows"] = rowHeights({ name, rows, merges }, widths).map((hpt) => ({ hpt }));
    sheet["!merges"] = merges.map(({ row, column, rows, columns }) => ({
      s: { r: row, c: column },
      e: { r: row + rows - 1, c: column + columns - 1 },
    }));
    if (list) sheet["!autofilter"] = { ref: sheet["!ref"]! };
    utils.book_append_sheet(book, sheet, names[at]);
  });
  return withLayout(write(book, { type: "buffer", bookType: "xlsx", bookSST: true }), written);
}
