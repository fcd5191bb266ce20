import type { Box, DraftBlock } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { spellingOf } from "@/lib/text/hyphens";
import { joinColumns } from "./across-columns";
import { commonest } from "./boxes";
import { findColumns } from "./columns";
import { declaredOn } from "./declared-headings";
import { holdsDiagram } from "./diagrams";
import { diagramFlattened, formulaFlattened, layerUnchecked } from "./errors";
import { findDiagrams, findFigures } from "./figures";
import { fittedJudges, type Judges } from "./fitted/judges";
import { findSeparators } from "./footnotes";
import { withFormRowsWhole } from "./form-rows";
import { foldCases, hasIndexedEquations, hasStackedFormula } from "./formulas";
import { findFurniture } from "./furniture";
import { regroupHeadings } from "./heading-lines";
import { lineBlock, nestLists, type PageContext, toBlock } from "./kinds";
import { withoutLineNumbers } from "./line-numbers";
import { withListingsMarked } from "./listings";
import { findMasthead } from "./masthead";
import { findStrays, withoutOrnaments } from "./ornaments";
import { findParagraphs, usualGap } from "./paragraphs";
import type { Item, Line, PositionedPage } from "./positioned";
import { mergeRows } from "./rows";
import { bodySizeOf, type DocumentStyle, isScanLayer, isTypewritten, usesOfType } from "./style";
import { findTables } from "./tables/find";
import { withTickBoxes } from "./tick-boxes";
import { turnUpright } from "./turning";

export function contextOf(page: PositionedPage, style: DocumentStyle, judges: Judges): PageContext {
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
    pageTypes: usesOfType(page.lines),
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
  const marked = withListingsMarked(withTickBoxes(upright));
  const page = { ...upright, lines: foldCases(withoutLineNumbers({ ...upright, lines: marked })) };
  const context = contextOf(page, style, judges);
  const furniture = findFurniture(page, context);
  const { diagrams, rest: outside } = findDiagrams(
    page,
    withoutOrnaments(
      page.lines.filter((line) => !furniture.has(line)),
      context.bodySize,
    ),
    context.bodySize,
  );
  const found = findTables(
    { ...page, lines: outside },
    { margins: [...furniture], drawn: page.lines, spelling: context.spelling },
  );
  for (const line of found.fromMargins) furniture.delete(line);
  for (const line of findStrays(found.rest)) furniture.add(line);
  const { figures, rest } = findFigures(
    page,
    found.rest.filter((line) => !furniture.has(line)),
    [...found.tables, ...diagrams].map(({ box }) => box),
    context.bodySize,
  );
  const items = withFormRowsWhole(rest).map((line): Item =>
    (line.angle ?? 0) % 180 === 90 ? { box: line.box, block: lineBlock(line, "paragraph", page.number) } : line,
  );
  // On slides with few words, the commonest size of type may be that of the titles.
  const columns = findColumns(
    [...items, ...found.tables, ...diagrams, ...figures],
    Math.min(context.bodySize, 20),
    page,
  ).map((column) => ({ ...column, items: mergeRows(column.items) }));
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
  const hasDiagram = holdsDiagram(body, page);

  const margin = (top: boolean) => [...furniture].filter(({ box }) => box[3] < page.height / 4 === top);
  const inMargin = (line: Line) => lineBlock(line, "furniture", page.number);
  const masthead = findMasthead(margin(true), context)?.map((row) => ({ ...inMargin(row), look: { masthead: true } }));
  const blocks: DraftBlock[] = [...(masthead ?? margin(true).map(inMargin)), ...body, ...margin(false).map(inMargin)];
  if (restore)
    for (const block of blocks)
      block.places = block.places.map((place) => ({ ...place, box: place.box && restore(place.box) }));
  const isStacked = hasStackedFormula(page.lines, page.rules);
  const warnings = [
    ...(isStacked ? [formulaFlattened()] : []),
    ...(hasDiagram ? [diagramFlattened()] : []),
    ...(isScanLayer(page.lines) ? [layerUnchecked()] : []),
  ];
  const hasFormula =
    isStacked || body.some(({ kind, text }) => kind === "formula" && text.length > 5) || hasIndexedEquations(rest);
  return {
    blocks,
    need: found.unsure ? "table" : hasFormula ? "formula" : undefined,
    warnings,
  };
}
