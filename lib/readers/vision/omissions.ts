import type { Box, DraftBlock } from "@/lib/document/model";
import { sliceBlock } from "@/lib/document/slice";
import { commonest, overlapX, overlapY } from "@/lib/readers/layout/boxes";
import type { Findings, Gap } from "./gaps";
import { byBlock, countWords, isMatched, type Letter } from "./letters";
import { isAside } from "./witness";

/** How near to a picture or a curve a label stands, in points. */
const labelReach = 20;

/** Tells a passage that belongs in the text from the labels of a drawing and the page's edges, which models rightly skip. */
export function judgeOmissions({ printed, lineOf, readElsewhere }: Findings, art: Box[]) {
  const wasRead = byBlock(printed).filter((letters) => !isAside(lineOf(letters[0]!)) && letters.some(isMatched));
  const bodySize =
    commonest(
      wasRead,
      ([first]) => lineOf(first!).fontSize,
      ({ length }) => length,
    ) ?? 0;
  const boxes = wasRead.flatMap(([first]) => first!.block.places.map(({ box }) => box!));
  const top = boxes.reduce((least, box) => Math.min(least, box[1]), Infinity);
  const bottom = boxes.reduce((most, box) => Math.max(most, box[3]), 0);
  const margins = new Set(boxes.map((box) => Math.round(box[0] / 2)));

  return (letters: Letter[], { after }: Gap): boolean => {
    const line = lineOf(letters[0]!);
    const { text } = letters[0]!.block;
    const words = countWords(letters);
    if (isAside(line) || words === 0 || readElsewhere(letters) > 0.7) return false;
    const { kind, look } = line.source!;
    if (kind === "caption" || kind === "footnote") return true;
    if (kind === "table" || (kind === "formula" && words < Math.max(3, letters.length / 8))) return false;
    if (/[。；：！？]$/.test(text) || words >= 15 || (words >= 2 && /[\p{L})][.:;?]$/u.test(text))) return true;
    const isLabel = art.some((box) => overlapX(line.box, box) > -labelReach && overlapY(line.box, box) > -labelReach);
    if ((isLabel && (words < 6 || line.fontSize !== bodySize)) || line.angle || line.fontSize < 0.75 * bodySize)
      return false;
    if (line.box[3] > top && line.box[1] < bottom) return words >= 2 || !after?.read.math;
    if (line.fontSize > 1.1 * bodySize) return true;
    const isRunningHead = /\s\d+$/.test(text) || line.fontSize < 0.95 * bodySize;
    return !isRunningHead && (margins.has(Math.round(line.box[0] / 2)) || look?.centered === true || words >= 5);
  };
}

/** A passage as a block of its own. */
export function blockOf({ lineOf }: Findings, letters: Letter[], { before, after }: Gap): DraftBlock {
  const { block, start } = letters[0]!;
  const source = lineOf(letters[0]!).source!;
  const passage = sliceBlock(
    block,
    before?.printed.block === block ? start : 0,
    after?.printed.block === block ? after.printed.start : undefined,
  );
  const { kind, level, look, text } = source;
  const isWhole = Math.abs(text.length - passage.text.length) <= 2;
  return isWhole ? source : { ...passage, kind: kind === "formula" ? "paragraph" : kind, level, look };
}
