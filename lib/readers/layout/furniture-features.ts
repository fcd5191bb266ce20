import type { Box } from "@/lib/document/model";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import { centerOf, heightOf, middleOf, overlapX, overlapY, widthOf } from "./boxes";
import type { Features } from "./fitted/scorer";
import { fillsHeadSlot } from "./head-slots";
import type { PageContext } from "./kinds";
import type { Line, PositionedPage } from "./positioned";
import { isFolio, isPageNumber, isRunning, recursTwice } from "./running";
import { hasExactType, typeOf } from "./style";
import { shareOf } from "./tables/bands";

/** A row of lines near the top or the foot of the page. */
export interface Row {
  lines: Line[];
  box: Box;
  /** To the next row inward, in ems. */
  gap: number;
  /** From the edge, as a share of the page's height. */
  depth: number;
}

/** One edge of a page, and its rows from the outside in. */
export interface Edge {
  page: PositionedPage;
  context: PageContext;
  atTop: boolean;
  rows: Row[];
  /** Of all the page's level text. */
  bounds: Box;
}

const opensContent = pattern(
  "i",
)`^(?:第.{1,8}[编編章节節条條]|[${hanOneToTen}]+、|(?:table|fig(?:ure|\.)|[图表]+)\s*\d|[*†‡•¹²³⁴-⁹①-⑳]|(?:注|(?:资料|数据)?来源|notes?|sources?|ref) ?[:：]|\[[\w .,]+\]|\(in \w+s)`;
export const imprint = /©|copyright|all rights reserved|^confidential\b|\bpage \d+ of \d|^www\.|版权所有|^第 ?\d+ ?页/i;
const publication = /https?:|www\.|\.(?:com|org|gov)\b|\b(?:doi|issn|vol|no|pp|page|rev)\b|\b(?:19|20)\d\d\b|[|·]/i;
const dated =
  /\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|\d{4} ?年|\b(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.?,? \d/;
const namesDocument =
  /\b(?:report|manual|guide|journal|proceedings|transactions|policy|version|draft|et al|inc|ltd)\b|报告|手册|学报|论文|声明|公司|第 ?\d+ ?[卷期]/i;
/** In ems. Rows that are closer than this belong together. */
export const stackGap = 0.9;
/** In ems. A wider gap says no more than this one. */
export const widestGap = 12;
/** As shares of the page's height: how far in furniture may lie, and how far a running block of fields may reach. */
export const deepest = { row: 0.25, fields: 0.14 };

export const largestSize = (lines: Line[]) => lines.reduce((size, line) => Math.max(size, line.fontSize), 0);

/** How far inward of a row the nearest wide rule lies, in ems. */
function distanceToRule({ page, context, atTop }: Edge, { box }: Row): number {
  let nearest = widestGap;
  for (const rule of page.rules()) {
    const distance = ((atTop ? 1 : -1) * (rule[1] - middleOf(box))) / context.bodySize;
    if (distance > 0 && distance < nearest && widthOf(rule) > page.width / 2) nearest = distance;
  }
  return nearest;
}

/** The rows that stand close together with this one, as the lines of a head or of a paragraph do. */
function measureStack(edge: Edge, index: number): Features {
  const { rows, context } = edge;
  let [from, to] = [index, index];
  while (from > 0 && rows[from - 1]!.gap < stackGap) from--;
  while (to < rows.length - 1 && rows[to]!.gap < stackGap) to++;
  const lines = rows.slice(from, to + 1).flatMap((row) => row.lines);
  return {
    stackRows: to - from + 1,
    stackIsOutermost: from === 0,
    stackGap: rows[to]!.gap,
    stackDepth: rows[to]!.depth,
    stackToRule: distanceToRule(edge, rows[to]!),
    stackSizeOverBody: largestSize(lines) / context.bodySize,
    stackHasNumber: lines.some(isPageNumber),
    stackHasImprint: lines.some(({ text }) => imprint.test(text)),
    stackRecurs: context.running && shareOf(lines, (line) => isRunning(line, edge.page, context.running)),
    numberInward: rows
      .slice(index + 1, index + 3)
      .some((row) => row.depth < deepest.fields && row.lines.some(isPageNumber)),
  };
}

/** What a row's words and type say of it, wherever it lies. */
function measureWords({ lines }: Row, { context: { pageTypes, typeShares } }: Edge): Features {
  const text = lines.map((line) => line.text).join(" ");
  const main = lines.reduce((a, b) => (b.text.length > a.text.length ? b : a));
  const { color = 0, marks } = main;
  const use = pageTypes.get(typeOf(main));
  return {
    characters: text.length,
    words: text.match(/\p{L}{2,}/gu)?.length,
    han: /\p{sc=Han}/u.test(text),
    pageNumbers: shareOf(lines, isPageNumber),
    endIsPageNumber: isPageNumber(lines[0]!) || isPageNumber(lines.at(-1)!),
    numberAtEnd: /^\d{1,4}\b(?![.,]\d)|(?<![.,\d])\d{1,4}$/.test(text),
    imprint: lines.some((line) => imprint.test(line.text)),
    publication: publication.test(text),
    dated: dated.test(text),
    namesDocument: namesDocument.test(text),
    opensContent: opensContent.test(text),
    opensSection: /^\d{1,2}(?:\.\d{1,2})*\.? ?\p{L}/u.test(lines[0]!.text),
    endsClause: /[。；：，,;:]$|\p{Ll}\.(?:\[.{1,4}\]|[”"])?$/u.test(text),
    hasLabel: /[：。]/.test(text),
    startsLower: /^\p{Ll}/u.test(text),
    lowerWords: text.match(/ \p{Ll}{2,}/gu)?.length,
    capitals: /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text),
    italic: marks?.some(({ type, start, end }) => type === "emphasis" && end - start > main.text.length / 2),
    paleness: Math.min(color & 255, (color >> 8) & 255, (color >> 16) & 255),
    mathOrCode: shareOf(lines, (line) => !!line.monospaced || !!line.mathCharacters),
    shareOfType: use?.share,
    shareInDocument: typeShares?.[typeOf(main)],
    othersOfType: Math.min(10, (use?.count ?? 0) - lines.filter((line) => typeOf(line) === typeOf(main)).length),
  };
}

/** What the fitted weights are told of a row at the edge of a page. */
export function measureRow(edge: Edge, index: number): Features {
  const { page, context, atTop, rows, bounds } = edge;
  const { bodySize, running, textMargins } = context;
  const row = rows[index]!;
  const { lines, box, gap, depth } = row;
  const [outer, inner, innerNext] = [rows[index - 1], rows[index + 1], rows[index + 2]];
  const size = largestSize(lines);
  const number = lines.find(isPageNumber);
  const toRule = distanceToRule(edge, row);
  const opposite = atTop ? page.height - bounds[3] : bounds[1];
  return Object.assign(measureWords(row, edge), measureStack(edge, index), {
    atTop,
    index,
    depth,
    depthOverSideMargin: (depth * page.height) / Math.max(bodySize, Math.min(bounds[0], page.width - bounds[2])),
    depthOverOppositeMargin: (depth * page.height) / Math.max(bodySize, opposite),
    gap,
    gapOverNext: gap - (inner?.gap ?? 0),
    outerGap: outer?.gap ?? -1,
    widestGapInward: Math.max(gap, inner?.gap ?? 0, innerNext?.gap ?? 0),
    innerDepth: inner?.depth ?? 0.5,
    toRule,
    ruleBeforeNext: toRule < gap + 1,
    pieces: lines.length,
    pieceGap: Math.max(0, ...lines.slice(1).map((line, at) => (line.box[0] - lines[at]!.box[2]) / size)),
    // A section's number stands close to its title, and a page's stands off at the edge of the text.
    numberStandsOff: !!number && lines.every((line) => line === number || overlapX(line.box, number.box) < -2 * size),
    innerPieces: inner?.lines.length,
    size,
    sizeOverPage: size / Math.max(page.width, page.height),
    sizeOverBody: size / bodySize,
    sizeOverInner: inner ? size / largestSize(inner.lines) : 1,
    innerSizeOverBody: inner ? largestSize(inner.lines) / bodySize : 1,
    bold: shareOf(lines, (line) => !!line.bold),
    inBodyFont: shareOf(lines, (line) => line.font === context.bodyFont),
    inBodyColor: shareOf(lines, (line) => line.color === context.bodyColor),
    exactType: hasExactType(lines[0]!),
    ink: lines.reduce((sum, line) => sum + widthOf(line.box), 0) / page.width,
    span: widthOf(box) / widthOf(bounds),
    offCentre: Math.abs(centerOf(box) - page.width / 2) / page.width,
    fromLeft: (box[0] - bounds[0]) / bodySize,
    fromRight: (bounds[2] - box[2]) / bodySize,
    numberHeadsColumn: number && inner?.lines.some((line) => isPageNumber(line) && overlapX(line.box, number.box) > 0),
    outerIsNumber: outer?.lines.some(isPageNumber),
    innerIsNumber: inner?.lines.length === 1 && isPageNumber(inner.lines[0]!),
    linesOnPage: Math.min(page.lines.length, 40),
    landscape: page.width > page.height,
    surveyed: running !== undefined,
    recurs: running && shareOf(lines, (line) => isRunning(line, page, running)),
    folio: running && lines.some((line) => isFolio(line, page, running)),
    headSlot: running && atTop && fillsHeadSlot(lines, page, running),
    recursTwice: running && lines.some((line) => recursTwice(line, page, running)),
    beyondText: textMargins && (textMargins[atTop ? "top" : "foot"] - depth * page.height) / bodySize,
    stepToInner: inner && Math.abs(inner.box[0] - box[0]) / bodySize,
    cover: running && page.number === 1,
    largestOnPage: page.lines.every(({ fontSize }) => fontSize < 1.02 * size),
    besidePicture: page.images.some(
      (image) => overlapY(image, box) > 0 && heightOf(image) < deepest.fields * page.height,
    ),
    nearFigure: page.images.some(
      (image) =>
        overlapX(image, box) > 0 && overlapY(image, box) > -2 * size && heightOf(image) > deepest.fields * page.height,
    ),
    ruleOutward: page
      .rules()
      .some((rule) => widthOf(rule) > page.width / 2 && (atTop ? rule[3] < box[1] : rule[1] > box[3])),
    innerSpan: inner && widthOf(inner.box) / widthOf(bounds),
  });
}
