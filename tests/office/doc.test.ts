import fc from "fast-check";
import { expect, test } from "vitest";
import { AppError } from "@/lib/errors";
import { defaultLimits } from "@/lib/limits";
import { openWordFile } from "@/lib/readers/doc/binary";
import { tagChineseNumbers } from "@/lib/readers/doc/numbers";
import { readDoc } from "@/lib/readers/doc/read";
import { openCompoundFile } from "@/lib/readers/office/compound";
import { compoundOf } from "../support/office";

function withOneList(pattern: string, formatCode: number, tableSize: number) {
  const [header, table] = [Buffer.alloc(1024), Buffer.alloc(tableSize)];
  header.writeUInt32LE(30, 0x2e6);
  table.writeUInt16LE(1);
  table[28] = 1;
  table[34] = formatCode;
  table.writeUInt16LE(pattern.length, 58);
  table.write(pattern, 60, "utf16le");
  return compoundOf({ WordDocument: header, "0Table": table });
}

test.each([200, 5000])(
  "a Chinese number in a table stream of %i bytes is restored, and typed digits are not",
  (size) => {
    const bytes = withOneList("第\0章", 37, size);
    const restore = tagChineseNumbers(openWordFile(bytes));
    const tagged = Buffer.concat(openCompoundFile(bytes).get("0Table")!()).toString("utf16le", 60, 66);
    expect(restore(`${tagged.replace("\0", "12")} 见第3章`)).toBe("第十二章 见第3章");
  },
);

test("a compound file with any bytes changed is opened or refused by name", () =>
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(3000), fc.nat(255)), { maxLength: 40 }), (changes) => {
      const bytes = withOneList("(\0)", 37, 200);
      for (const [at, value] of changes) bytes[at] = value;
      try {
        expect(tagChineseNumbers(openWordFile(bytes))("plain")).toBe("plain");
      } catch (error) {
        expect(error).toBeInstanceOf(AppError);
      }
    }),
  ));

test("a Word file without a body is called damaged", () => {
  const bytes = compoundOf({ WordDocument: Buffer.alloc(9) });
  expect(() => readDoc(bytes, { path: "", name: "a.doc", limits: defaultLimits })).toThrow("damaged");
});
