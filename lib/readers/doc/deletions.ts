import { openCompoundFile } from "../office/compound";
import { eachSetting, numberAt, openWordFile, rangesIn, type WordFile } from "./binary";
import { piecesOf } from "./text";

/** sprmCFRMarkDel in [MS-DOC]. */
const markedDeleted = 0x0800;
const pageSize = 512;
/** It takes a character's place and prints nothing, so every stored position stays right. */
const optionalHyphen = 0x1f;
/** The ends of cells and sections and the signs of fields, which the file's other structures count on. */
const structural = new Set([0x07, 0x0c, 0x13, 0x14, 0x15]);

/** The stretches of the main stream that are marked as deleted, in order. */
function deletionsIn({ main, structure }: WordFile): { start: number; end: number }[] {
  const pages = new Set(rangesIn(structure("characterPages"), 4).map(({ record }) => numberAt(record, 0, 4)));
  const runs = [...pages].flatMap((number) => {
    const page = main.subarray(number * pageSize, (number + 1) * pageSize);
    const count = numberAt(page, pageSize - 1, 1);
    return Array.from({ length: count }).flatMap((_, run) => {
      const at = 2 * numberAt(page, (count + 1) * 4 + run, 1);
      const settings = page.subarray(at + 1, at && at + 1 + numberAt(page, at, 1));
      let isDeleted = false;
      eachSetting(settings, (code, value) => code === markedDeleted && (isDeleted = (settings[value]! & 1) === 1));
      return isDeleted ? { start: numberAt(page, run * 4, 4), end: numberAt(page, run * 4 + 4, 4) } : [];
    });
  });
  return runs.sort((a, b) => a.start - b.start);
}

/** The file with its tracked changes accepted. The library would read 30, corrected to 45, as 3045. */
export function withoutDeletions(bytes: Uint8Array): Uint8Array {
  const file = openWordFile(bytes);
  const deletions = deletionsIn(file);
  if (deletions.length === 0) return bytes;
  const main = Buffer.from(file.main);
  let [next, reached] = [0, 0];
  for (const { start, end, offset, size } of piecesOf(file).sort((a, b) => a.offset - b.offset)) {
    const limit = Math.min(main.length - 1, offset + (end - start) * size);
    for (let at = Math.max(offset, reached); at < limit; reached = at += size) {
      while ((deletions[next]?.end ?? Infinity) <= at) next++;
      const isDeleted = at >= (deletions[next]?.start ?? Infinity);
      if (isDeleted && !structural.has(main.readUIntLE(at, size))) main.writeUIntLE(optionalHyphen, at, size);
    }
  }
  const copy = Buffer.from(bytes);
  let written = 0;
  for (const piece of openCompoundFile(copy).get("WordDocument")!.pieces())
    written += main.copy(piece, 0, Math.min(written, main.length));
  return copy;
}
