import type { Box, DraftBlock } from "@/lib/document/model";
import { concatBlocks } from "@/lib/document/slice";
import { isAmount, typeOfCell } from "@/lib/tables/cells";

interface Shape {
  blocks: DraftBlock[];
  box: Box;
}

/** A bare 1 or 02 numbers a step, and measures nothing. */
const isFigure = (text: string) => isAmount(typeOfCell(text.replace(/\+$/, ""))) && !/^\d$/.test(text);

/** The two lines as one, if one is a figure and the other says what it measures. */
function labelled(lines: DraftBlock[]): DraftBlock[] | undefined {
  const [upper, lower] = lines;
  if (!upper || !lower || lines.length > 2 || lines.some(({ kind }) => kind !== "paragraph")) return undefined;
  const words = lines.filter(({ text }) => !isFigure(text));
  return words.length === 1 && typeOfCell(words[0]!.text) === "label" ? [concatBlocks(upper, " ", lower)] : undefined;
}

function standsOn([left, top, right, bottom]: Box, lower: Box): boolean {
  const middle = (lower[0] + lower[2]) / 2;
  return lower[1] > top && lower[1] - bottom < (bottom - top) / 2 && middle > left && middle < right;
}

/** The shapes' blocks, with each key figure joined to the label under or over it, so that a fact has both. */
export function withLabelledFigures(shapes: Shape[]): DraftBlock[] {
  let taken = -1;
  return shapes.flatMap(({ blocks, box }, at) => {
    if (at === taken) return [];
    const next = shapes[at + 1];
    const pair = next && standsOn(box, next.box) && labelled([...blocks, ...next.blocks]);
    if (pair) taken = at + 1;
    return pair || (labelled(blocks) ?? blocks);
  });
}
