import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { defaultLimits } from "@/lib/limits";
import { readDoc } from "@/lib/readers/doc/read";
import { docOf, inList } from "../support/doc";
import { compoundOf } from "../support/office";

const read = (bytes: Uint8Array) => readDoc(bytes, { path: "", name: "a.doc", limits: defaultLimits });
const textsOf = (bytes: Uint8Array) => read(bytes).map(({ blocks }) => blocks.map(({ text }) => text));
const item = (text: string) => ({ text, settings: inList });

test("items get their Chinese numbers, an empty one counts, and typed digits stay", () => {
  const bytes = docOf([item("总则\r"), { text: "见第3章\r" }, item("\r"), item("附则\r")]);
  expect(textsOf(bytes)).toEqual([["第一章 总则", "见第3章", "第二章", "第三章 附则"]]);
});

test("a table cell that holds only its automatic number shows it", () => {
  const [inTable, endsRow] = [
    [0x16, 0x24, 1],
    [0x17, 0x24, 1],
  ];
  const row = (name: string) => [
    { text: "\x07", settings: [...inTable, ...inList] },
    { text: `${name}\x07`, settings: inTable },
    { text: "\x07", settings: [...inTable, ...endsRow] },
  ];
  expect(textsOf(docOf([...row("预算"), ...row("人事"), { text: "\r" }]))).toEqual([["第一章\t预算\n第二章\t人事"]]);
});

test("a forced break starts a page, and that is no estimate", () => {
  const pages = read(docOf([{ text: "one\r" }, { text: "\ftwo\r" }]));
  expect(pages).toMatchObject([
    { blocks: [{ text: "one" }], warnings: [] },
    { blocks: [{ text: "two" }], warnings: [] },
  ]);
});

test("long text runs over pages, each of which says that its number is an estimate", () => {
  const pages = read(docOf(Array.from({ length: 150 }, (_, at) => ({ text: `Line ${at}\r` }))));
  expect(pages.map(({ warnings }) => warnings[0]?.code)).toEqual(Array(3).fill("estimated_pages"));
  expect(pages.flatMap(({ blocks }) => blocks)).toHaveLength(150);
});

test("a text box is kept, and an embedded object is warned of", () => {
  const bytes = docOf([{ text: "See \x13 EMBED Equation.3 \x14\x15\r" }], "In the box\r");
  expect(read(bytes)).toMatchObject([
    { blocks: [{ text: "See" }, { text: "In the box" }], warnings: [{ code: "embedded_object" }] },
  ]);
});

test("a file with any bytes changed is read or refused by name", () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(5000), fc.nat(255)), { maxLength: 40 }), (changes) => {
      const bytes = docOf([item("总则\r"), { text: "a\fb\r" }], "box\r");
      for (const [at, value] of changes) bytes[at] = value;
      try {
        expect(read(bytes).length).toBeGreaterThan(0);
      } catch (error) {
        expect(error).toBeInstanceOf(AppError);
      }
    }),
    { numRuns: 150 },
  ));

test("a Word file without a body is called damaged", () =>
  expect(() => read(compoundOf({ WordDocument: Buffer.alloc(9) }))).toThrow("damaged"));

test("tracked deletions are left out, and a deleted item takes no number", () => {
  const bytes = docOf([
    { text: "Pay in 3045 days\r", deleted: [7, 9] },
    { ...item("作废\r"), deleted: [0, 3] },
    item("总则\r"),
  ]);
  expect(textsOf(bytes)).toEqual([["Pay in 45 days", "第一章 总则"]]);
});
