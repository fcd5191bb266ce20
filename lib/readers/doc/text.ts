import { numberAt, rangeAt, rangesIn, type WordFile } from "./binary";

const compressed = 0x40000000;
const western = new TextDecoder("windows-1252");

/** Where in the main stream each run of the document's characters lies, and how many bytes a character takes there. */
export function piecesOf({ structure }: WordFile) {
  const list = structure("pieces");
  let at = 0;
  while (list[at] === 1) at += 3 + numberAt(list, at + 1, 2);
  return rangesIn(list.subarray(at + 5), 8).map(({ start, end, record }) => {
    const offset = numberAt(record, 2, 4);
    return offset & compressed
      ? { start, end, offset: (offset - compressed) >> 1, size: 1 }
      : { start, end, offset, size: 2 };
  });
}

/** The document's characters as stored, control codes included, and where in the main stream each one lies. */
export function readStoredText(file: WordFile) {
  const [{ main }, pieces] = [file, piecesOf(file)];
  let text = "";
  for (const { start, end, offset, size } of pieces) {
    const bytes = main.subarray(offset, offset + Math.max(0, end - start) * size);
    // Pieces may all name the same bytes, and must not outgrow the file that way.
    if (text.length < main.length) text += size === 1 ? western.decode(bytes) : bytes.toString("utf16le");
  }
  // The stories follow one another in this order.
  const lengths = [0x4c, 0x50, 0x54, 0x5c, 0x60, 0x64].map((field) => main.readUInt32LE(field));
  let end = 0;
  const [body = "", , headers = "", comments = "", , textBoxes = ""] = lengths.map((length) =>
    text.slice(end, (end += length)),
  );
  const offsetOf = (position: number) => {
    const piece = rangeAt(pieces, position);
    return piece ? piece.offset + (position - piece.start) * piece.size : 0;
  };
  return { body, headers, comments, textBoxes, offsetOf };
}

export type StoredText = ReturnType<typeof readStoredText>;

/* eslint-disable no-control-regex -- Word marks fields, cells and objects with control codes */
/** Blanks the instructions of fields, keeping every position. */
export const withoutInstructions = (text: string): string =>
  text.replace(/\x13[^\x13-\x15\r]*/g, (instruction) => "\0".repeat(instruction.length));

export const embeddedObjectsIn = (text: string): number[] =>
  Array.from(text.matchAll(/\x13 ?EMBED /g), ({ index }) => index);

/** The lines of a story that the library leaves out. */
export const linesOf = (story: string): string[] =>
  withoutInstructions(story)
    .split(/[\r\x07]/)
    .map((line) =>
      line
        .replace(/[\t\v]/g, " ")
        .replaceAll("\x1e", "-")
        .replace(/[\0-\x1f]/g, "")
        .trim(),
    )
    .filter(Boolean);
/* eslint-enable no-control-regex */
