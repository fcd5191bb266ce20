import { isUtf8 } from "node:buffer";
import { createRequire } from "node:module";
import type * as Detector from "jschardet";

const detectEncodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "big5", "windows-1252"];

/** In UTF-16 that is also valid UTF-8, every other byte is tiny. One stray NUL would mislead the detector. */
const mayBeUtf16 = (head: Uint8Array) => head.includes(0) && head.filter((byte) => byte < 9).length * 4 > head.length;

function encodingOf(bytes: Uint8Array): string {
  // The detector takes 100 ms to load, and most files do not need it.
  if (isUtf8(bytes) && !mayBeUtf16(bytes.subarray(0, 1024))) return "utf-8";
  const { detect } = createRequire(import.meta.url)("jschardet") as typeof Detector;
  const name = detect(bytes, { detectEncodings }).encoding?.toLowerCase() ?? "utf-8";
  if (name === "utf-16") return bytes[0] === 0xfe ? "utf-16be" : "utf-16le";
  return name.replace("-sig", "").replace("16-", "16");
}

// eslint-disable-next-line no-control-regex -- a terminal's colour codes, and the padding of fixed-width exports
const unprinted = /\x1b\[[\d;]*m|\0+/g;

/** Text saved as UTF-8, UTF-16, GB18030, Big5 or Windows-1252, without its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Unless it streams, Node 20 reads Windows-1252 as Latin-1, which loses € and curly quotes.
  return decoder.decode(bytes, { stream: decoder.encoding === "windows-1252" }).replace(unprinted, "");
}
