import type { DraftBlock } from "@/lib/document/model";
import { overlapX, overlapY } from "./boxes";
import { markFootnotes } from "./footnotes";
import { partsFields } from "./form-rows";
import { gatherFormulas } from "./formulas";
import { continuesBlock, isNoteOn, joinBlocks } from "./joining";
import type { PageContext } from "./kinds";

interface ColumnOfBlocks {
  blocks: DraftBlock[];
  isLabel?: boolean;
}

const floating = new Set<DraftBlock["kind"]>(["figure", "table", "caption", "footnote"]);

const runsOn = (before: DraftBlock, after: DraftBlock) =>
  !partsFields(before.text, after.text) && continuesBlock(before, after);

/** Small print close under a picture is its caption, even without a number. `text` is the running text before it. */
function describesFigure(
  figure: DraftBlock | undefined,
  block: DraftBlock,
  text: DraftBlock | undefined,
  bodySize: number,
) {
  const [above, box, size] = [figure?.places[0]?.box, block.places[0]?.box, block.look?.fontSize];
  if (figure?.kind !== "figure" || block.kind !== "paragraph" || !above || !box || !size) return false;
  const isSmall = size < 0.93 * Math.min(bodySize, text?.look?.fontSize ?? bodySize);
  return isSmall && overlapX(above, box) > 0 && overlapY(above, box) > -2 * size;
}

/** In ems. */
const widestLeading = 0.8;
/** How many columns back a paragraph's start is sought. */
const columnsTried = 6;

function isJustUnder(before: DraftBlock, after: DraftBlock): boolean {
  const [above, box, size] = [before.places.at(-1)?.box, after.places[0]?.box, after.look?.fontSize];
  if (!above || !box || !size || size !== before.look?.fontSize || box[1] < above[1]) return false;
  return overlapX(above, box) > 0 && Math.abs(overlapY(above, box)) < widestLeading * size;
}

/** Text that flows around a picture or a box changes its width, and so its column, between one line and the next. */
function joinAroundFloats(columns: ColumnOfBlocks[], { spelling }: PageContext): void {
  for (const [at, { blocks, isLabel }] of columns.entries()) {
    const first = blocks[0];
    if (!first || isLabel) continue;
    const overlapOf = (earlier: DraftBlock[]) => overlapX(earlier.at(-1)!.places.at(-1)!.box!, first.places[0]!.box!);
    const [above] = columns
      .slice(Math.max(0, at - columnsTried), at)
      .map((column) => column.blocks)
      .filter((earlier) => earlier.length > 0 && isJustUnder(earlier.at(-1)!, first))
      .sort((a, b) => overlapOf(b) - overlapOf(a));
    if (above && runsOn(above.at(-1)!, first)) above.push(joinBlocks(above.pop()!, blocks.shift()!, spelling));
  }
}

/** A paragraph runs on into the next column, past any figures and footnotes between. */
export function joinColumns(columns: ColumnOfBlocks[], context: PageContext): DraftBlock[] {
  const blocks: DraftBlock[] = [];
  let open = -1;
  joinAroundFloats(columns, context);
  for (const { blocks: column, isLabel } of columns) {
    markFootnotes(column, context);
    let first = true;
    for (const block of gatherFormulas(column)) {
      const flows =
        !isLabel &&
        !floating.has(block.kind) &&
        !isNoteOn(blocks.at(-1), block) &&
        !describesFigure(blocks.at(-1), block, blocks[open], context.bodySize);
      if (flows && first && open >= 0 && runsOn(blocks[open]!, block))
        blocks[open] = joinBlocks(blocks[open]!, block, context.spelling);
      else if (blocks.push(block) && flows) open = blocks.length - 1;
      if (flows) first = false;
    }
  }
  return blocks;
}
