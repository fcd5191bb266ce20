import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type * as Detector from "jschardet";
import { defineNotice, type Notice } from "@/lib/errors";

const guessedEncoding = defineNotice("guessed_encoding", (encoding: string) => ({
  en: `The file does not say how it is encoded, and was read as ${encoding}. If some letters look wrong, save it as UTF-8.`,
  zh: `文件未标明编码，已按 ${encoding} 读取。如有乱码，请另存为 UTF-8。`,
}));

const undecodable = defineNotice("undecodable_bytes", (encoding: string, line: number) => ({
  en: `Some bytes are not valid ${encoding} and appear as \ufffd, first in line ${line}. The file may be cut short, or mix encodings.`,
  zh: `部分字节不是有效的 ${encoding} 编码，已显示为 \ufffd（首处在第 ${line} 行）。文件可能不完整，或混用了多种编码。`,
}));

const wide = ["utf-16", "utf-16-le", "utf-16-be"];
const doubleByte = ["gb18030", "big5", "cp932", "cp949"];
const singleByte = ["cp874", "mac-roman", ...[0, 1, 2, 3, 4, 5, 6, 7].map((page) => `windows-125${page}`)];
/** A short file fits many encodings about as well, so any but these has to fit clearly better. */
const usual = /^(?:utf|gb18030|big5|windows-1252)/;
const decoderNames: Record<string, string> = {
  cp932: "shift_jis",
  cp949: "euc-kr",
  cp874: "windows-874",
  macroman: "macintosh",
};
const sampleLength = 100_000;

/** In UTF-16 that is also valid UTF-8, every other byte is tiny. One stray NUL would mislead the detector. */
const mayBeUtf16 = (head: Uint8Array) => head.includes(0) && head.filter((byte) => byte < 9).length * 4 > head.length;

/** UTF-8 with a character cut in two, as a program leaves it that shortens a field by bytes. */
function isMostlyUtf8(sample: Uint8Array): boolean {
  const others = new TextDecoder().decode(sample).replace(/[\0-~]+/g, "");
  return others.split("\ufffd").length * 5 < others.length;
}

/** The encoding to read with, and the one that the detector would have chosen. */
function encodingsOf(bytes: Uint8Array): [chosen: string, rival?: string] {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return ["utf-16le"];
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return ["utf-16be"];
  const head = bytes.subarray(0, 1024);
  if (isUtf8(bytes) && !mayBeUtf16(head)) return ["utf-8"];
  // The first letter that tells encodings apart may come after megabytes of figures.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1000) & ~1;
  const sample = bytes.subarray(start, start + sampleLength);
  if (isMostlyUtf8(sample)) return ["utf-8"];
  const hasPairs = sample.some((byte, at) => byte > 127 && sample[at + 1]! > 127);
  // The detector takes 100 ms to load, and most files do not need it.
  const { detectAll } = createRequire(import.meta.url)("jschardet") as typeof Detector;
  const detectEncodings = [...wide, ...(hasPairs ? doubleByte : []), ...singleByte];
  const fits = detectAll(sample, { detectEncodings, minimumThreshold: 0 }).flatMap(({ encoding, confidence }) => {
    const name = encoding?.toLowerCase().replace("16-", "16");
    return name ? { name: decoderNames[name] ?? name, confidence } : [];
  });
  const [best = { name: "utf-8", confidence: 0 }] = fits;
  const common = fits.find(({ name }) => usual.test(name)) ?? best;
  return best.confidence > Math.max(0.04, 1.5 * common.confidence) ? [best.name] : [common.name, best.name];
}

// eslint-disable-next-line no-control-regex -- a terminal's colour codes, and the padding of fixed-width exports
const unprinted = /\x1b\[[\d;]*m|\0+/g;

/** Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses € and curly quotes. */
const decodeAs = (encoding: string, bytes: Uint8Array) =>
  new TextDecoder(encoding).decode(bytes, { stream: encoding === "windows-1252" }).replace(unprinted, "");

/** Text in Unicode or a Windows code page, without its byte order mark, and any doubt about its letters. */
export function decodeFile(bytes: Uint8Array): { text: string; warnings: Notice[] } {
  const [encoding, rival = encoding] = encodingsOf(bytes);
  const [text, name] = [decodeAs(encoding, bytes), encoding.toUpperCase()];
  const broken = text.indexOf("\ufffd");
  if (broken >= 0 && !isUtf8(bytes))
    return { text, warnings: [undecodable(name, text.slice(0, broken).split("\n").length)] };
  return { text, warnings: rival !== encoding && decodeAs(rival, bytes) !== text ? [guessedEncoding(name)] : [] };
}

export const decodeText = (bytes: Uint8Array): string => decodeFile(bytes).text;
