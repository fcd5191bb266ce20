import type { Box, DraftBlock } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { spellingOf } from "@/lib/text/hyphens";
import { commonest, overlapX, overlapY } from "./boxes";
import { findColumns } from "./columns";
import { declaredOn } from "./declared-headings";
import { formulaFlattened } from "./errors";
import { findFigures } from "./figures";
import { fittedJudges, type Judges } from "./fitted/judges";
import { findSeparators, markFootnotes } from "./footnotes";
import { foldCases, gatherFormulas, hasIndexedEquations, hasStackedFormula } from "./formulas";
import { findFurniture } from "./furniture";
import { regroupHeadings } from "./heading-lines";
import { continuesBlock, isNoteOn, joinBlocks } from "./joining";
import { lineBlock, nestLists, type PageContext, toBlock } from "./kinds";
import { withoutLineNumbers } from "./line-numbers";
import { findMasthead } from "./masthead";
import { withoutOrnaments } from "./ornaments";
import { findParagraphs, usualGap } from "./paragraphs";
import type { Item, Line, PositionedPage } from "./positioned";
import { mergeRows } from "./rows";
import { bodySizeOf, type DocumentStyle, isTypewritten, sharesOfType } from "./style";
import { findTables } from "./tables/find";
import { turnUpright } from "./turning";

const floating = new Set<DraftBlock["kind"]>(["figure", "table", "caption", "footnote"]);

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

/** A paragraph runs on into the next column, past any figures and footnotes between. */
function joinColumns(columns: { blocks: DraftBlock[]; isLabel?: boolean }[], context: PageContext): DraftBlock[] {
  const blocks: DraftBlock[] = [];
  let open = -1;
  for (const { blocks: column, isLabel } of columns) {
    markFootnotes(column, context);
    let first = true;
    for (const block of gatherFormulas(column)) {
      const flows =
        !isLabel &&
        !floating.has(block.kind) &&
        !isNoteOn(blocks.at(-1), block) &&
        !describesFigure(blocks.at(-1), block, blocks[open], context.bodySize);
      if (flows && first && open >= 0 && continuesBlock(blocks[open]!, block))
        blocks[open] = joinBlocks(blocks[open]!, block, context.spelling);
      else if (blocks.push(block) && flows) open = blocks.length - 1;
      if (flows) first = false;
    }
  }
  return blocks;
}

function contextOf(page: PositionedPage, style: DocumentStyle, judges: Judges): PageContext {
  const own = bodySizeOf(page.lines) ?? 10;
  const recognised = page.lines.some((line) => line.confidence !== undefined);
  // A full page in larger type than the rest of the document has a body of its own.
  const ownBody = recognised || !style.bodySize || (own > style.bodySize && page.lines.length > 15);
  let separators: Box[] | undefined;
  const lengthOf = ({ text }: Line) => text.length;
  return {
    ...style,
    declared: declaredOn(page, style),
    number: page.number,
    height: page.height,
    bodySize: ownBody ? own : style.bodySize!,
    bodyFont: commonest(page.lines, (line) => line.font, lengthOf),
    bodyColor: commonest(page.lines, (line) => line.color, lengthOf),
    page,
    judges,
    shareOfType: sharesOfType(page.lines),
    separators: () => (separators ??= findSeparators(page)),
    spelling: spellingOf(() => page.lines.map(({ text }) => text), style.compounds),
    typewritten: style.typewritten ?? isTypewritten(page.lines),
  };
}

/** Turns positioned lines into blocks in reading order, and says when a vision model would do better. */
export function layoutPage(
  displayed: PositionedPage,
  style: DocumentStyle = {},
  judges = fittedJudges,
): { blocks: DraftBlock[]; need?: "formula" | "table"; warnings: Notice[] } {
  const { page: upright, restore } = turnUpright({
    ...displayed,
    lines: displayed.lines.filter((line) => line.text.trim()),
  });
  const page = { ...upright, lines: foldCases(withoutLineNumbers(upright)) };
  const context = contextOf(page, style, judges);
  const furniture = findFurniture(page, context);
  const found = findTables(
    {
      ...page,
      lines: withoutOrnaments(
        page.lines.filter((line) => !furniture.has(line)),
        context.bodySize,
      ),
    },
    { margins: [...furniture], drawn: page.lines, spelling: context.spelling },
  );
  for (const line of found.fromMargins) furniture.delete(line);
  const { figures, rest } = findFigures(
    page,
    found.rest,
    found.tables.map(({ box }) => box),
    context.bodySize,
  );
  const items = rest.map((line): Item =>
    (line.angle ?? 0) % 180 === 90 ? { box: line.box, block: lineBlock(line, "paragraph", page.number) } : line,
  );
  // On slides with few words, the commonest size of type may be that of the titles.
  const columns = findColumns([...items, ...found.tables, ...figures], Math.min(context.bodySize, 20), page).map(
    (column) => ({ ...column, items: mergeRows(column.items) }),
  );
  const setting = {
    gap: usualGap(columns.map(({ items }) => items)),
    context,
    // Vertical columns often end far above the foot of the page.
    pageWidth: columns.length === 1 && page.width === displayed.width ? page.width : undefined,
  };
  const body = joinColumns(
    columns.map(({ items, isLabel }) => ({
      isLabel,
      blocks: regroupHeadings(findParagraphs(items, setting), context).map((part) =>
        "lines" in part ? toBlock(part, context) : part,
      ),
    })),
    context,
  );
  nestLists(body);

  const margin = (top: boolean) => [...furniture].filter(({ box }) => box[3] < page.height / 4 === top);
  const inMargin = (line: Line) => lineBlock(line, "furniture", page.number);
  const masthead = findMasthead(margin(true), context)?.map((row) => ({ ...inMargin(row), look: { masthead: true } }));
  const blocks: DraftBlock[] = [...(masthead ?? margin(true).map(inMargin)), ...body, ...margin(false).map(inMargin)];
  if (restore)
    for (const block of blocks)
      block.places = block.places.map((place) => ({ ...place, box: place.box && restore(place.box) }));
  const isStacked = hasStackedFormula(page.lines, page.rules);
  const hasFormula =
    isStacked || body.some(({ kind, text }) => kind === "formula" && text.length > 5) || hasIndexedEquations(rest);
  return {
    blocks,
    need: found.unsure ? "table" : hasFormula ? "formula" : undefined,
    warnings: isStacked ? [formulaFlattened()] : [],
  };
}
