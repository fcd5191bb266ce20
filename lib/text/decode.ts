import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type * as Detector from "jschardet";
import { defineNotice, type Notice } from "@/lib/errors";

const undecodable = defineNotice("undecodable_bytes", (encoding: string, line: number) => ({
  en: `Some bytes are not valid ${encoding} and appear as \ufffd, first in line ${line}. The file may be cut short, or mix encodings.`,
  zh: `部分字节不是有效的 ${encoding} 编码，已显示为 \ufffd（首处在第 ${line} 行）。文件可能不完整，或混用了多种编码。`,
}));

/** With more to choose from, the detector takes a short list of Chinese names for Korean. */
const detectEncodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "windows-1252"];

/** In UTF-16 that is also valid UTF-8, every other byte is tiny. One stray NUL would mislead the detector. */
const mayBeUtf16 = (head: Uint8Array) => head.includes(0) && head.filter((byte) => byte < 9).length * 4 > head.length;

/** The detector rules out UTF-8 for one character that was cut in two, which would garble all the others. */
function isMostlyUtf8(sample: Uint8Array): boolean {
  const others = new TextDecoder().decode(sample).replace(/[\0-~]+/g, "");
  return others.split("\ufffd").length * 5 < others.length;
}

function encodingOf(bytes: Uint8Array): string {
  // The detector takes 100 ms to load, and most files do not need it.
  if (isUtf8(bytes) && !mayBeUtf16(bytes.subarray(0, 1024))) return "utf-8";
  // The first letter that tells encodings apart may come after megabytes of figures.
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 1000) & ~1;
  const sample = bytes.subarray(start, start + 200_000);
  if (isMostlyUtf8(sample)) return "utf-8";
  const { detect } = createRequire(import.meta.url)("jschardet") as typeof Detector;
  // It would take the "°C" of a short English file for one Chinese character.
  const hasPairs = sample.some((byte, at) => byte > 127 && sample[at + 1]! > 127);
  const excludeEncodings = hasPairs ? undefined : ["gb18030", "big5"];
  const name = detect(sample, { detectEncodings, excludeEncodings }).encoding?.toLowerCase() ?? "utf-8";
  if (name === "utf-16") return bytes[0] === 0xfe ? "utf-16be" : "utf-16le";
  return name.replace("-sig", "").replace("16-", "16");
}

// eslint-disable-next-line no-control-regex -- a terminal's colour codes, and the padding of fixed-width exports
const unprinted = /\x1b\[[\d;]*m|\0+/g;

/** Text saved as UTF-8, UTF-16, GB18030, Big5 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): { text: string; warnings: Notice[] } {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses € and curly quotes.
  const text = decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" }).replace(unprinted, "");
  const broken = isUtf8(bytes) ? -1 : text.indexOf("\ufffd");
  const warnings =
    broken < 0 ? [] : [undecodable(decoder.encoding.toUpperCase(), text.slice(0, broken).split("\n").length)];
  return { text, warnings };
}
