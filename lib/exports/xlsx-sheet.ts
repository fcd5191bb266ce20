import { defineError } from "@/lib/errors";
import { widthOfText } from "@/lib/tables/cells";
import type { Cell, Sheet } from "./sheet";

/** What the sheets of one workbook share. */
export interface Book {
  names: string[];
  /** The style that shows each number format. */
  styles: Map<string, number>;
}

export const mainNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

const longestCell = 32_767;
const mostColumns = 16_384;
/** Excel keeps 15 digits, and shows a whole number of 12 or more in scientific notation. */
const mostDigits = 15;
const plainNumber = /^-?(0|[1-9]\d{0,10}|[1-9]\d{0,2}(?:,\d{3})+)(\.\d+)?(%?)$/;

const tooWide = defineError("too_many_columns", 409, () => ({
  en: `A table has more than the ${mostColumns} columns that Excel allows. Download it as CSV.`,
  zh: `表格的列数超过了 Excel 允许的 ${mostColumns} 列，请下载 CSV。`,
}));

/** Cuts a text to a length, between characters. */
export const cutTo = (text: string, length: number): string => text.slice(0, length).replace(/\p{Cs}$/u, "");

const hex = (character: string) => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");

/**
 * A workbook writes `_x0001_` for what XML cannot hold, so text that looks like that is escaped too. Nothing else is,
 * since some programs show such an escape as it stands.
 */
export const escapeCell = (text: string): string =>
  /[&<>"_\p{Cc}\uFFFE\uFFFF]/u.test(text)
    ? text
        .replace(
          /_(?=x[\da-fA-F]{4}[_\p{Cc}\uFFFE\uFFFF])|(?![\t\n\r\x7f-\x9f])[\p{Cc}\uFFFE\uFFFF]/gu,
          (character) => `_x${hex(character)}_`,
        )
        .replace(/[&<>"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    : text;

const columnName = (column: number): string =>
  (column < 26 ? "" : columnName(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));

const addressOf = (row: number, column: number) => columnName(column) + (row + 1);

function textOf(cell: Cell): string {
  if (typeof cell !== "object" || !cell) return String(cell ?? "");
  return "text" in cell ? cell.text : "date" in cell ? cell.date : cell.prefix + cell.number;
}

/** Text becomes a number only where a number format shows it exactly as it was. */
function numberIn(cell: Cell): [value: number, format: string] | undefined {
  if (typeof cell === "number") return Number.isFinite(cell) ? [cell, "General"] : undefined;
  if (cell && typeof cell === "object" && "date" in cell)
    return [(Date.parse(cell.date) - Date.parse("1899-12-30")) / 86_400_000, "yyyy-mm-dd"];
  if (typeof cell !== "string") return cell && "number" in cell ? [cell.number, `"${cell.prefix}"0`] : undefined;
  const [, whole, fraction = "", percent] = plainNumber.exec(cell) ?? [];
  if (!whole || cell.replace(/\D/g, "").length > mostDigits) return undefined;
  const value = Number(cell.replace(/[,%]/g, "") + (percent ? "e-2" : ""));
  if (Object.is(value, -0)) return undefined;
  return [value, (whole.includes(",") ? "#,##0" : "0") + fraction.replace(/\d/g, "0") + percent];
}

/** A cell's element from the end of its address on. */
function cellEndXml(cell: Cell, text: string, { styles }: Book): string {
  const number = numberIn(cell);
  if (!number) {
    const kept = text.trim().length < text.length || text.includes("\n") ? ' xml:space="preserve"' : "";
    const shown = text.length > longestCell ? `${cutTo(text, longestCell - 3)}[…]` : text;
    return ['" s="1" t="inlineStr"><is><t', kept, ">", escapeCell(shown), "</t></is></c>"].join("");
  }
  const [value, format] = number;
  if (!styles.has(format)) styles.set(format, styles.size + 1);
  return `" s="${styles.get(format)}"><v>${value}</v></c>`;
}

/** A list mostly repeats the cell above, or one of a few labels, so each column keeps its last cells as written. */
const cellsKept = 8;

interface WrittenCell {
  cell: Cell;
  xml: string;
  lines: number;
}

interface Column {
  opening: string;
  recent: WrittenCell[];
  written: number;
}

const rowsMeasured = 100;

/** The columns' widths, judged by the first rows. Text that spans columns, such as a caption, widens none of them. */
function columnWidths(rows: Cell[][], merges: Sheet["merges"] = []): number[] {
  const spanning = new Set(merges.flatMap(({ row, column, columns }) => (columns > 1 ? `${row} ${column}` : [])));
  const widths: number[] = [];
  rows.slice(0, rowsMeasured).forEach((cells, row) =>
    cells.forEach((cell, at) => {
      const text = spanning.has(`${row} ${at}`) ? "" : textOf(cell);
      widths[at] = Math.max(widths[at] ?? 8, widthOfText(text) + 3);
    }),
  );
  return widths.map((width) => Math.min(width, 60));
}

const listOf = (name: string, items: string[]) => (items.length > 0 ? `<${name}>${items.join("")}</${name}>` : "");

/** A worksheet's XML, as its rows come. The first batch sets the columns' widths. */
export async function* sheetXml({ merges = [], list }: Sheet, batches: AsyncIterable<Cell[][]>, book: Book) {
  const spans = new Map(merges.map((merge) => [`${merge.row} ${merge.column}`, merge]));
  const links: string[] = [];
  const columns: Column[] = [];
  let [widths, row]: [number[], number] = [[], 0];

  /** A spreadsheet program does not always fit a row to its wrapped text on opening. */
  function linesOf(text: string, column: number) {
    if (2 * text.length < (widths[column] ?? 0) && !text.includes("\n")) return 1;
    const { rows = 1, columns = 1 } = (spans.size > 0 && spans.get(`${row} ${column}`)) || {};
    let room = 0;
    for (let at = column; at < column + columns; at++) room += widths[at] ?? 0;
    let lines = 0;
    for (const line of text.includes("\n") ? text.split("\n") : [text])
      lines += Math.ceil(widthOfText(line) / ((room || 8) - 2)) || 1;
    return Math.ceil(lines / rows);
  }

  function write(cell: Cell, at: number, column: Column): WrittenCell {
    // Where cells are merged, the same text may need more lines in one row than in another.
    if (spans.size === 0) for (const known of column.recent) if (known.cell === cell) return known;
    const text = textOf(cell);
    const written = { cell, xml: text && cellEndXml(cell, text, book), lines: text ? linesOf(text, at) : 1 };
    return (column.recent[column.written++ % cellsKept] = written);
  }

  function rowXml(cells: Cell[]): string {
    if (cells.length > mostColumns) throw tooWide();
    const number = String(row + 1);
    let [xml, lines] = ["", 1];
    for (let at = 0; at < cells.length; at++) {
      const [cell, column] = [
        cells[at],
        (columns[at] ??= { opening: `<c r="${columnName(at)}`, recent: [], written: 0 }),
      ];
      const written = write(cell, at, column);
      if (!written.xml) continue;
      lines = Math.max(lines, written.lines);
      xml += column.opening + number + written.xml;
      if (typeof cell === "object" && cell && "sheet" in cell)
        links.push(`<hyperlink ref="${addressOf(row, at)}" location="'${escapeCell(book.names[cell.sheet]!)}'!A1"/>`);
    }
    return `<row r="${++row}"${lines > 1 ? ` ht="${Math.min(409, 17 * lines)}" customHeight="1"` : ""}>${xml}</row>`;
  }

  for await (const rows of batches) {
    if (row === 0) {
      widths = columnWidths(rows, merges);
      const sized = widths.map(
        (width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width + 0.8}" customWidth="1"/>`,
      );
      const frozen = list ? '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>' : "";
      yield `<worksheet xmlns="${mainNamespace}"><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
      yield `${listOf("cols", sized)}<sheetData>`;
    }
    yield rows.map(rowXml).join("");
  }
  const whole = `A1:${addressOf(Math.max(row, 1) - 1, Math.max(widths.length, 1) - 1)}`;
  const merged = merges.map(
    ({ row, column, rows, columns }) =>
      `<mergeCell ref="${addressOf(row, column)}:${addressOf(row + rows - 1, column + columns - 1)}"/>`,
  );
  yield `</sheetData>${list ? `<autoFilter ref="${whole}"/>` : ""}${listOf("mergeCells", merged)}${listOf("hyperlinks", links)}`;
  // Or Excel would put a warning on each id that is kept as text.
  yield `<ignoredErrors><ignoredError sqref="${whole}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;
}
