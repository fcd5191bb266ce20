import { utils, write } from "@e965/xlsx";
import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { openCompoundFile } from "@/lib/readers/office/compound";
import { legacySheets } from "@/lib/readers/sheet/legacy";
import { xlsSheets } from "@/lib/readers/sheet/xls";

const short = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const long = (...values: number[]) => Buffer.from(Int32Array.from(values).buffer);
const wide = (text: string) => Buffer.concat([Buffer.of(1), Buffer.from(text, "utf16le")]);
const string = (text: string) => Buffer.concat([short(text.length), wide(text)]);

function record(type: number, ...parts: Buffer[]): Buffer {
  const data = Buffer.concat(parts);
  return Buffer.concat([short(type, data.length), data]);
}

function bookOf(globals: Buffer[], cells: Buffer[]): Buffer {
  const head = (start: number) =>
    Buffer.concat([
      record(0x809, short(0x600, 5)),
      ...globals,
      record(0x85, long(start), short(0), Buffer.of(1), wide("表")),
      record(0x0a),
    ]);
  return Buffer.concat([head(head(0).length), record(0x809, short(0x600, 0x10)), ...cells, record(0x0a)]);
}

const textsOf = (book: Buffer) => xlsSheets(book)[0]!.rows.map(({ texts }) => texts);
const style = (format: number) => record(0xe0, short(0, format));
const objectText = (kind: number, id: number, text: string) => [
  record(0x5d, short(0x15, 18, kind, id)),
  record(0x1b6, Buffer.alloc(10), short(text.length)),
  record(0x3c, wide(text)),
];

const sample = () =>
  bookOf(
    [
      style(0),
      style(31),
      record(0xfc, long(2, 2), short(4), Buffer.from("\0ab")),
      record(0x3c, wide("中文"), string("next")),
    ],
    [
      record(0xfd, short(0, 0, 0), long(0)),
      record(0xfd, short(0, 1, 0), long(1)),
      record(0xbd, short(1, 0, 1), long((45293 << 2) | 2), short(0), long((-1234 << 2) | 3), short(1)),
      record(0x06, short(2, 0, 0, 0, 0, 0, 0xffff)),
      record(0x207, string("result")),
      record(0x205, short(2, 1, 0), Buffer.of(7, 1)),
      ...objectText(6, 1, "Draft"),
      ...objectText(0x19, 2, "Check"),
      record(0x1c, short(1, 0, 0, 2), string("Audit")),
    ],
  );

test("strings cut between records, Chinese dates, short numbers, results and errors read as displayed", () =>
  expect(textsOf(sample())).toEqual([
    ["ab中文", "next"],
    ["2024年1月2日", "-12.34"],
    ["result", "#DIV/0!"],
  ]));

test("text boxes and comments are kept", () =>
  expect(xlsSheets(sample())[0]!.extras?.map(({ text }) => text)).toEqual([
    "Draft",
    "Comment on A2 (author: Audit): Check",
  ]));

test("a chart's copy of its data is not read as cells", () => {
  const chart = [record(0x809, short(0x600, 0x20)), record(0x204, short(0, 0, 0), string("copy")), record(0x0a)];
  expect(textsOf(bookOf([], [record(0x204, short(0, 0, 0), string("cell")), ...chart]))).toEqual([["cell"]]);
});

test("an encrypted workbook, and one that is cut short, say so", () => {
  expect(() => xlsSheets(bookOf([record(0x2f, short(1))], []))).toThrow("encrypted");
  expect(() => xlsSheets(sample().subarray(0, -30))).toThrow("damaged");
});

test("a stream with any bytes changed is read or refused by name", () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(300), fc.nat(255)), { maxLength: 6 }), (changes) => {
      const bytes = sample();
      for (const [at, value] of changes) bytes[at] = value;
      try {
        expect(xlsSheets(bytes)).toBeInstanceOf(Array);
      } catch (error) {
        expect(error).toBeInstanceOf(AppError);
      }
    }),
    { numRuns: 500 },
  ));

test("any workbook gives the cells and merges that SheetJS reads from it", () => {
  const format = fc.constantFrom("General", "0.00", "0.0%", "#,##0", "m/d/yy", "h:mm:ss", 'yyyy"年"m"月"d"日"');
  const number = fc.oneof(fc.integer(), fc.double({ min: -1e6, max: 1e6, noNaN: true }));
  // Long strings fill more than one record. SheetJS never finishes writing much longer ones.
  const text = fc.tuple(fc.string({ unit: fc.constantFrom(..."ab é中文"), minLength: 1 }), fc.constantFrom(1, 1, 150));
  const cell = fc.oneof(
    fc.record({ t: fc.constant("n"), v: number, z: format }),
    fc.record({ t: fc.constant("e"), v: fc.constantFrom(0, 7, 15, 42) }),
    text.map(([unit, times]) => unit.repeat(times)),
    fc.boolean(),
    fc.constant(null),
  );
  fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 5 }), { minLength: 1 }), fc.nat(3), (rows, merged) => {
      const sheet = { ...utils.aoa_to_sheet(rows), "!merges": [{ s: { r: 0, c: merged }, e: { r: merged, c: 4 } }] };
      const bytes = write(utils.book_new(sheet, "表"), { type: "buffer", bookType: "biff8", bookSST: true }) as Buffer;
      expect(xlsSheets(openCompoundFile(bytes).get("Workbook")!())).toEqual(legacySheets(bytes));
    }),
    { numRuns: 60 },
  );
});
