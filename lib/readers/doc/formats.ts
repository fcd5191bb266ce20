import type { BlockKind } from "@/lib/document/model";
import type { Setting } from "../office/rich-text";
import { type Paper, paperOf, type Spacing } from "../office/ruler";
import { countedAt, numberAt, rangeAt, eachSetting, rangesIn, type WordFile } from "./binary";

export interface Format extends Spacing, Setting {
  role?: BlockKind;
  listId?: string;
  listLevel?: number;
  centered?: boolean;
  breakBefore?: boolean;
  inTable?: boolean;
  endsRow?: boolean;
  rowHeight?: number;
  cellWidths?: number[];
  /** Where in the data stream a picture's character has its header. */
  pictureAt?: number;
}

const pointsIn = (operand: Buffer, at = 0) => operand.readInt16LE(at) / 20;
const isOn = (operand: Buffer) => operand[0] === 1;

function lineSpacing(operand: Buffer): Format {
  const line = pointsIn(operand);
  return { line: Math.abs(line), lineRule: operand[2] ? "auto" : line < 0 ? "exact" : "atLeast" };
}

function cellWidths(operand: Buffer): Format {
  const count = Math.min(operand[2] ?? 0, (operand.length - 5) >> 1);
  return {
    cellWidths: Array.from({ length: count }, (_, at) => pointsIn(operand, 5 + at * 2) - pointsIn(operand, 3 + at * 2)),
  };
}

/** The settings that bear on layout and numbering, by their Sprm codes in [MS-DOC]. */
const meaningsByCode: Record<number, (operand: Buffer) => Format> = {
  0x2403: (operand) => ({ centered: isOn(operand) }),
  0x2461: (operand) => ({ centered: isOn(operand) }),
  0x2406: (operand) => ({ keepsWithNext: isOn(operand) }),
  0x2407: (operand) => ({ breakBefore: isOn(operand) }),
  0x2416: (operand) => ({ inTable: isOn(operand) }),
  0x2417: (operand) => ({ endsRow: isOn(operand) }),
  0x2447: (operand) => ({ offGrid: !isOn(operand) }),
  0x246d: (operand) => ({ closeUp: isOn(operand) }),
  0x260a: (operand) => ({ listLevel: operand[0] }),
  0x460b: (operand) => ({ listId: String(Math.abs(operand.readInt16LE())) }),
  0x2a48: (operand) => ({ shift: ["", "superscript", "subscript"][operand[0]!] }),
  0x4845: (operand) => ({ rise: operand.readInt16LE() / 2 }),
  0x4a43: (operand) => ({ size: operand.readUInt16LE() / 2 }),
  0x6412: lineSpacing,
  0x6a03: (operand) => ({ pictureAt: operand.readUInt32LE() }),
  0x840e: (operand) => ({ right: pointsIn(operand) }),
  0x840f: (operand) => ({ left: pointsIn(operand) }),
  0x8411: (operand) => ({ firstLine: pointsIn(operand) }),
  0x845d: (operand) => ({ right: pointsIn(operand) }),
  0x845e: (operand) => ({ left: pointsIn(operand) }),
  0x8460: (operand) => ({ firstLine: pointsIn(operand) }),
  0x9407: (operand) => ({ rowHeight: Math.abs(pointsIn(operand)) }),
  0xa413: (operand) => ({ before: pointsIn(operand) }),
  0xa414: (operand) => ({ after: pointsIn(operand) }),
  0xd608: cellWidths,
};

const meanings = new Map(Object.entries(meaningsByCode).map(([code, meaning]) => [Number(code), meaning]));

function withSettings(base: Format, list: Buffer): Format {
  const format = { ...base };
  eachSetting(list, (code, at) => Object.assign(format, meanings.get(code)?.(list.subarray(at))));
  return format;
}

/** Built-in styles have fixed numbers: the title, captions, and the levels of a table of contents. */
const roleOf = (id: number): BlockKind | undefined =>
  id === 62 ? "heading" : id === 34 ? "caption" : id >= 19 && id <= 27 ? "contents" : undefined;

/** The format of each paragraph style, by its index: the STSH. */
function readStyles(sheet: Buffer): (index: number) => Format {
  const records: Buffer[] = [];
  for (let at = 2 + numberAt(sheet, 0, 2); at < sheet.length; at += 2 + records.at(-1)!.length)
    records.push(countedAt(sheet, at));
  const known = new Map<number, Format>();
  const styleAt = (index: number): Format => {
    const record = records[index];
    if (known.has(index) || !record) return known.get(index) ?? { size: 10 };
    known.set(index, {});
    const name = numberAt(sheet, 4, 2);
    const first = name + 4 + numberAt(record, name, 2) * 2;
    const paragraph = countedAt(record, first);
    const character = countedAt(record, first + 2 + paragraph.length + (paragraph.length & 1));
    const inherited = withSettings(styleAt(numberAt(record, 2, 2) >> 4), paragraph.subarray(2));
    return known
      .set(index, {
        ...withSettings(inherited, character),
        style: String(index),
        role: roleOf(numberAt(record, 0, 2) & 0xfff),
      })
      .get(index)!;
  };
  return styleAt;
}

const pageSize = 512;

/** Finds the settings for an offset in the main stream, through the pages that hold them: the FKPs. */
function indexPages({ main, structure }: WordFile, kind: "characterPages" | "paragraphPages") {
  const pages = rangesIn(structure(kind), 4);
  return (offset: number): Buffer => {
    const start = numberAt(rangeAt(pages, offset)?.record ?? main.subarray(0, 0), 0, 4) * pageSize;
    const page = main.subarray(start, start && start + pageSize);
    const count = numberAt(page, pageSize - 1, 1);
    let run = 0;
    while (run < count - 1 && numberAt(page, run * 4 + 4, 4) <= offset) run++;
    const at = 2 * numberAt(page, (count + 1) * 4 + run * (kind === "paragraphPages" ? 13 : 1), 1);
    const length = at && numberAt(page, at, 1);
    if (kind === "characterPages") return page.subarray(at + 1, at + 1 + length);
    return length
      ? page.subarray(at + 1, at + 2 * length)
      : page.subarray(at + 2, at && at + 2 + 2 * numberAt(page, at + 1, 1));
  };
}

/** A paragraph's format, from the offset of its mark, with the size of the character at another offset. */
export function readFormats(file: WordFile): (mark: number, character: number) => Format {
  const styleAt = readStyles(file.structure("styles"));
  const [paragraphAt, characterAt] = [indexPages(file, "paragraphPages"), indexPages(file, "characterPages")];
  return (mark, character) => {
    const own = paragraphAt(mark);
    return withSettings(withSettings(styleAt(numberAt(own, 0, 2)), own.subarray(2)), characterAt(character));
  };
}

export function readSections({ main, structure }: WordFile): { end: number; continuous: boolean; paper: Paper }[] {
  return rangesIn(structure("sections"), 12).map(({ end, record }) => {
    const list = countedAt(main, numberAt(record, 2, 4));
    const settings = new Map<number, Buffer>();
    eachSetting(list, (code, at) => settings.set(code, list.subarray(at)));
    const twips = (code: number) => settings.get(code)?.readInt16LE();
    const paper = paperOf({
      width: twips(0xb01f) ?? 12240,
      height: twips(0xb020) ?? 15840,
      left: twips(0xb021) ?? 1800,
      right: twips(0xb022) ?? 1800,
      top: twips(0x9023),
      bottom: twips(0x9024),
      columns: (twips(0x500b) ?? 0) + 1,
      charSpace: twips(0x5032) === 1 ? settings.get(0x7030)?.readInt32LE() : undefined,
      pitch: twips(0x5032) ? twips(0x9031) : undefined,
    });
    return { end, continuous: (settings.get(0x3009)?.[0] ?? 2) < 2, paper };
  });
}
