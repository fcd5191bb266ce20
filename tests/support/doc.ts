import { compoundOf } from "./office";

const short = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const long = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

interface DocParagraph {
  /** With the character that ends it. */
  text: string;
  /** A list of Prl. */
  settings?: number[];
  /** The offsets in its text of a tracked deletion. */
  deleted?: [number, number];
}

export const inList = [0x0b, 0x46, 1, 0];

/** One simple list, and its one use. `\0` in the pattern stands for the number. */
function listOf(pattern: string, formatCode: number) {
  const [list, level, use] = [Buffer.alloc(28), Buffer.alloc(28), Buffer.alloc(16)];
  [list[0], list[26], level[0], level[4], use[0]] = [7, 1, 1, formatCode, 7];
  return {
    73: Buffer.concat([short(1), list, level, short(pattern.length), Buffer.from(pattern, "utf16le")]),
    74: Buffer.concat([long(1), use, long(0)]),
  };
}

const [textAt, pageSize, paragraphsInPage] = [1024, 512, 12];

function paragraphPage(paragraphs: DocParagraph[], offsets: number[]): Buffer {
  const page = Buffer.concat([long(...offsets)], pageSize);
  page[pageSize - 1] = paragraphs.length;
  paragraphs.forEach(({ settings = [] }, at) => {
    const start = 256 + at * 20;
    page[offsets.length * 4 + at * 13] = start / 2;
    page.set([0, Math.ceil((2 + settings.length) / 2), 0, 0, ...settings], start);
  });
  return page;
}

/** Runs that are kept and deleted in turn, between the given offsets. */
function characterPage(offsets: number[]): Buffer {
  const page = Buffer.concat([long(...offsets)], pageSize);
  page[pageSize - 1] = offsets.length - 1;
  page.set([3, 0x00, 0x08, 1], 500);
  for (let run = 1; run < offsets.length - 1; run += 2) page[offsets.length * 4 + run] = 250;
  return page;
}

/** A Word 97 file, as [MS-DOC] lays it out, with a list of 第一章 and a text box. */
export function docOf(paragraphs: DocParagraph[], textBox = ""): Uint8Array {
  const body = paragraphs.map(({ text }) => text).join("");
  const text = Buffer.from(body + textBox, "utf16le");
  const offsets = [textAt];
  for (const paragraph of paragraphs) offsets.push(offsets.at(-1)! + paragraph.text.length * 2);
  const firsts = paragraphs.flatMap((_, at) => (at % paragraphsInPage === 0 ? at : []));
  const firstPage = Math.ceil((textAt + text.length) / pageSize);
  const edges = paragraphs.flatMap(({ deleted = [] }, at) => deleted.map((offset) => offsets[at]! + offset * 2));
  const structures = {
    12: long(textAt, offsets.at(-1)!, firstPage + firsts.length),
    13: long(...firsts.map((at) => offsets[at]!), offsets.at(-1)!, ...firsts.map((_, at) => firstPage + at)),
    33: Buffer.concat([Buffer.of(2), long(16, 0, text.length / 2), short(0), long(textAt), short(0)]),
    56: Buffer.concat([long(0, textBox.length), Buffer.alloc(22)]),
    ...listOf("第\0章", 37),
  };
  const header = Buffer.concat([short(0xa5ec, 0xc1)], textAt);
  for (const [at, value] of [
    [0x20, 14],
    [0x3e, 22],
    [0x98, 93],
  ] as const)
    header.writeUInt16LE(value, at);
  header.writeUInt32LE(body.length, 0x4c);
  header.writeUInt32LE(textBox.length, 0x64);
  let start = 0;
  for (const [index, { length }] of Object.entries(structures)) {
    long(start, length).copy(header, 0x9a + Number(index) * 8);
    start += length;
  }
  const pages = firsts.map((at) =>
    paragraphPage(paragraphs.slice(at, at + paragraphsInPage), offsets.slice(at, at + paragraphsInPage + 1)),
  );
  return compoundOf({
    WordDocument: Buffer.concat([
      Buffer.concat([header, text], firstPage * pageSize),
      ...pages,
      characterPage([textAt, ...edges, offsets.at(-1)!]),
    ]),
    "0Table": Buffer.concat(Object.values(structures)),
  });
}
