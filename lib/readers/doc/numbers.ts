import { formatNumber } from "../office/number-formats";
import type { WordFile } from "./binary";

/** The codes of [MS-OSHARED] MSONFC that the library prints as plain digits. */
const formatsByCode: Record<number, string> = {
  10: "ideographDigital",
  11: "japaneseCounting",
  14: "decimalFullWidth",
  18: "decimalEnclosedCircle",
  26: "decimalEnclosedFullstop",
  27: "decimalEnclosedParen",
  28: "decimalEnclosedCircleChinese",
  29: "ideographEnclosedCircle",
  30: "ideographTraditional",
  31: "ideographZodiac",
  33: "taiwaneseCounting",
  34: "ideographLegalTraditional",
  35: "taiwaneseCountingThousand",
  36: "taiwaneseDigital",
  37: "chineseCounting",
  38: "chineseLegalSimplified",
  39: "chineseCountingThousand",
};

const recordSize = 28;
const levelCount = 9;
const tags = { first: 0xfdd0, count: 32, pattern: /[\ufdd0-\ufdef]/ };

interface Level {
  /** Where its pattern starts in the table stream. A character below 9 there stands for that level's number. */
  offset: number;
  pattern: string;
  formats: (string | undefined)[];
}

/** The levels of every list: PlfLst and the LVL records after it, in [MS-DOC]. */
function levelsIn(table: Buffer, start: number): Level[] {
  const levels: Level[] = [];
  const lists = start + 2 <= table.length ? table.readUInt16LE(start) : 0;
  let at = start + 2 + lists * recordSize;
  for (let list = 0; list < lists; list++) {
    const isSimple = (table[start + 2 + list * recordSize + 26] ?? 0) & 1;
    const formats: Level["formats"] = [];
    for (let level = 0; level < (isSimple ? 1 : levelCount); level++) {
      const offset = at + recordSize + (table[at + 24] ?? 0) + (table[at + 25] ?? 0) + 2;
      if (offset > table.length) return levels;
      const isLegal = table[at + 5]! & 4;
      formats.push(formatsByCode[table[at + 4]!]);
      at = offset + table.readUInt16LE(offset - 2) * 2;
      levels.push({ offset, pattern: table.toString("utf16le", offset, at), formats: isLegal ? [] : formats });
    }
  }
  return levels;
}

const isNumberSlot = (character: string) => character.charCodeAt(0) < levelCount;

/** Matches a label as the library prints it from the tagged pattern, and writes it as Word would. */
function restorer({ pattern, formats }: Level, tagAt: number, tag: string) {
  const characters = pattern.split("");
  const source = characters.map((one, at) =>
    at === tagAt ? tag : isNumberSlot(one) ? "(\\w{1,12})" : one.replace(/[^\w\s\x80-\uffff]/, "\\$&"),
  );
  const label = new RegExp(source.join("").trim());
  const write = (_: string, ...numbers: string[]) =>
    characters
      .map((one) => {
        if (!isNumberSlot(one)) return one;
        const [number = "", format] = [numbers.shift(), formats[one.charCodeAt(0)]];
        return format && /^\d+$/.test(number) ? formatNumber(Number(number), format) : number;
      })
      .join("")
      .trim();
  return (text: string) => text.replace(label, write).replaceAll(tag, characters[tagAt]!);
}

/**
 * The library prints 第一章 as 第1章, and does not say which list a label came from. So one character of each such
 * pattern is swapped, in the file's bytes, for a Unicode noncharacter. The function returned rewrites the labels that carry one.
 */
export function tagChineseNumbers({ table, tablePieces: pieces, locate }: WordFile): (text: string) => string {
  const lists = locate("lists");
  const known = new Map<string, string>();
  const restorers = new Map<string | undefined, (text: string) => string>();
  for (const level of lists.length > 0 ? levelsIn(table, lists.start) : []) {
    const characters = level.pattern.split("");
    const formats = characters.filter(isNumberSlot).map((slot) => level.formats[slot.charCodeAt(0)]);
    const tagAt = characters.findIndex((one) => !isNumberSlot(one) && one.trim());
    const key = level.pattern + formats.join();
    if (!formats.some(Boolean) || formats.length > 4 || tagAt < 0 || (!known.has(key) && known.size === tags.count))
      continue;
    const tag = known.get(key) ?? String.fromCharCode(tags.first + known.size);
    known.set(key, tag);
    restorers.set(tag, restorer(level, tagAt, tag));
    Buffer.from(tag, "utf16le").forEach((byte, index) => {
      const [at, size] = [level.offset + tagAt * 2 + index, pieces[0]!.length];
      pieces[Math.floor(at / size)]![at % size] = byte;
    });
  }
  return (text) => restorers.get(tags.pattern.exec(text)?.[0])?.(text) ?? text;
}
