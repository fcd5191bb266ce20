import type { DraftBlock } from "@/lib/document/model";
import { plainBlock } from "@/lib/readers/office/rich-text";
import { lockedWorkbook, unreadableWorkbook } from "./errors";
import { cellComment } from "./extras";
import { errorName, type Formatter, formattersById } from "./formats";
import { Records } from "./records";
import { RowCollector, type Sheet } from "./sheet";

// prettier-ignore
const types = {
  begin: 0x809, end: 0x0a, password: 0x2f, dates: 0x22, format: 0x41e, style: 0xe0, sheet: 0x85, strings: 0xfc,
  shared: 0xfd, number: 0x203, short: 0x27e, shorts: 0xbd, label: 0x204, richLabel: 0xd6, flag: 0x205, formula: 0x06,
  result: 0x207, merges: 0xe5, object: 0x5d, objectText: 0x1b6, note: 0x1c,
};
const [commentObject, chartSheet] = [0x19, 0x20];

/** Older versions have records of other shapes. */
export const isExcel97 = (stream: Buffer) =>
  stream.length >= 8 && stream.readUInt16LE(0) === types.begin && stream[5] === 6;

function readGlobals(stream: Buffer) {
  const records = new Records(stream, 0);
  const sheets: { start: number; name: string }[] = [];
  const [strings, formatIds, codes] = [[] as string[], [] as number[], new Map<number, string>()];
  let date1904 = false;
  while (records.next() && records.type !== types.end) {
    const { type, at } = records;
    if (type === types.style) formatIds.push(records.field(2));
    else if (type === types.password) throw lockedWorkbook();
    else if (type === types.dates) date1904 = records.field(0) === 1;
    else if (type === types.format) codes.set(records.field(0), records.string(2));
    else if (type === types.sheet) sheets.push({ start: stream.readUInt32LE(at), name: records.string(6, 1) });
    else if (type === types.strings) {
      records.at += 8;
      // Some programs overstate the count.
      for (let left = stream.readUInt32LE(at + 4); left > 0 && records.hasMore(); left--)
        strings.push(records.string(0));
    }
  }
  const formatterOf = formattersById(codes, date1904);
  return { sheets, strings, formatterAt: (style: number): Formatter => formatterOf(formatIds[style] ?? 0) };
}

const scratch = Buffer.alloc(8);

/** An RK number: 30 bits of an integer or of a double, perhaps in hundredths. */
function shortNumber(bits: number): number {
  scratch.writeInt32LE(bits & ~3, 4);
  return (bits & 2 ? bits >> 2 : scratch.readDoubleLE()) / (bits & 1 ? 100 : 1);
}

const flagText = (value: number | undefined, isError: boolean) =>
  isError ? errorName(value ?? 0) : value ? "TRUE" : "FALSE";

function readSheet(stream: Buffer, start: number, { strings, formatterAt }: ReturnType<typeof readGlobals>): Sheet {
  const records = new Records(stream, start);
  const isChart = stream.readUInt16LE(start + 6) === chartSheet;
  const cells = new RowCollector();
  const [merges, extras, comments] = [[] as Sheet["merges"], [] as DraftBlock[], new Map<number, string>()];
  let [depth, object, formula] = [0, { kind: 0, id: 0 }, { row: 0, column: 0 }];
  const address = () => ({ row: records.field(0), column: records.field(2) });
  const add = (text: string) => cells.add(records.field(0), records.field(2), text);
  const shown = (style: number, value: number) => formatterAt(records.field(style))(String(value));
  const addString = ({ row, column }: typeof formula, offset: number) => cells.add(row, column, records.string(offset));

  while (records.next()) {
    const { type, at, end } = records;
    if (type === types.begin) depth++;
    else if (type === types.end && --depth <= 0) return { rows: cells.finish(), merges, extras };
    // A chart repeats its data in records like those of cells.
    else if (depth > 1 || isChart) continue;
    else if (type === types.shared) {
      const text = strings[stream.readUInt32LE(at + 6)];
      if (text === undefined) break;
      add(text);
    } else if (type === types.short) add(shown(4, shortNumber(stream.readInt32LE(at + 6))));
    else if (type === types.shorts)
      for (let offset = 4, { row, column } = address(); at + offset + 6 <= end; offset += 6)
        cells.add(row, column++, shown(offset, shortNumber(stream.readInt32LE(at + offset + 2))));
    else if (type === types.number || (type === types.formula && records.field(12) !== 0xffff))
      add(shown(4, stream.readDoubleLE(at + 6)));
    else if (type === types.formula) {
      // The result is text in the next record (0), true or false (1), an error (2) or empty (3).
      const kind = stream[at + 6];
      formula = address();
      if (kind === 1 || kind === 2) add(flagText(stream[at + 8], kind === 2));
    } else if (type === types.result) addString(formula, 0);
    else if (type === types.label || type === types.richLabel) addString(address(), 6);
    else if (type === types.flag) add(flagText(stream[at + 6], stream[at + 7] === 1));
    else if (type === types.merges)
      for (let offset = 2; at + offset + 8 <= end; offset += 8) {
        const [row, column] = [records.field(offset), records.field(offset + 4)];
        merges.push({
          row,
          column,
          rows: records.field(offset + 2) - row + 1,
          columns: records.field(offset + 6) - column + 1,
        });
      }
    else if (type === types.object) object = { kind: records.field(4), id: records.field(6) };
    else if (type === types.objectText) {
      const count = records.field(10);
      records.at = end;
      const text = records.characters(count).trim();
      if (object.kind === commentObject) comments.set(object.id, text);
      else if (text) extras.push(plainBlock("paragraph", text, 1));
    } else if (type === types.note)
      extras.push(...cellComment(address(), comments.get(records.field(6)) ?? "", records.string(8)));
  }
  throw unreadableWorkbook();
}

/** The sheets of an Excel 97-2003 workbook. SheetJS takes 3.5 times as long on 20,000 rows, and drops text boxes. */
export function xlsSheets(stream: Buffer): Sheet[] {
  try {
    const book = readGlobals(stream);
    // Many names for one sheet would have it read many times.
    const sheets = new Map(book.sheets.map(({ start, name }) => [start, name]));
    return Array.from(sheets, ([start, name]) => ({ ...readSheet(stream, start, book), name }));
  } catch (error) {
    throw error instanceof RangeError ? unreadableWorkbook() : error;
  }
}
