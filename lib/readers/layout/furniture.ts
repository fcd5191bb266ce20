import type { Box } from "@/lib/document/model";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import { boundsOf, centerOf, heightOf, holdsCenter, middleOf, overlapX, overlapY, widthOf } from "./boxes";
import { endsScale } from "./charts";
import type { Features } from "./fitted/scorer";
import { fillsHeadSlot } from "./head-slots";
import type { PageContext } from "./kinds";
import type { Line, PositionedPage } from "./positioned";
import { isFolio, isPageNumber, isRunning, recursTwice } from "./running";
import { hasExactType, typeOf } from "./style";
import { countAlignedRows } from "./tables/edge-rows";

/** A row of lines near the top or the foot of the page. */
interface Row {
  lines: Line[];
  box: Box;
  /** To the next row inward, in ems. */
  gap: number;
  /** From the edge, as a share of the page's height. */
  depth: number;
}

/** One edge of a page, and its rows from the outside in. */
interface Edge {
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
const imprint = /©|copyright|all rights reserved|^confidential\b|\bpage \d+ of \d|^www\.|版权所有|^第 ?\d+ ?页/i;
const publication = /https?:|www\.|\.(?:com|org|gov)\b|\b(?:doi|issn|vol|no|pp|page|rev)\b|\b(?:19|20)\d\d\b|[|·]/i;
const dated =
  /\b\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b|\d{4} ?年|\b(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.?,? \d/;
const namesDocument =
  /\b(?:report|manual|guide|journal|proceedings|transactions|policy|version|draft|et al|inc|ltd)\b|报告|手册|学报|论文|声明|公司|第 ?\d+ ?[卷期]/i;
/** In ems. Rows that are closer than this belong together. */
const stackGap = 0.9;
const rowsTried = 5;
/** Enough rows to follow a table out of the margin. */
const rowsSeen = 12;
/** As shares of the page's height: how far in furniture may lie, and how far a running block of fields may reach. */
const deepest = { row: 0.25, fields: 0.14 };
/** In ems. The lines of a footer in several columns stand closer than the rows of a table. */
const solidGap = 0.3;
/** In ems. A wider gap says no more than this one. */
const widestGap = 12;
/** Text that is taken for furniture gives no facts, so the log odds must be clearly for it. */
const leastOdds = 1;
/** In log odds. No row further in could make up for rows that are so surely text. */
const hopeless = 5;
const stackEndOdds = 3;
/** In log odds; and in ems of the body, how far such a row stands from the text and how large it may be. */
const attested = { odds: 5, gap: 0.7, size: 1.15, imprintSize: 0.9, sizeInThree: 1.4 };

function edgeRows(lines: Line[], atTop: boolean, height: number, bodySize: number): Row[] {
  const depthOf = ({ box }: Line) => (atTop ? middleOf(box) : height - middleOf(box)) / height;
  const rows: Line[][] = [];
  for (const line of lines.filter((line) => depthOf(line) < 0.5).sort((a, b) => depthOf(a) - depthOf(b))) {
    const row = rows.at(-1);
    if (row && overlapY(row[0]!.box, line.box) > 0.3 * heightOf(line.box)) row.push(line);
    else if (rows.push([line]) > rowsSeen) break;
  }
  const boxes = rows.map(boundsOf);
  return rows.map((lines, at) => ({
    lines: lines.sort((a, b) => a.box[0] - b.box[0]),
    box: boxes[at]!,
    gap: Math.min(widestGap, boxes[at + 1] ? -overlapY(boxes[at]!, boxes[at + 1]!) / bodySize : Infinity),
    depth: depthOf(lines[0]!),
  }));
}

/** A footnote can lie as low as a footer, and its mark can look like the page's number. A stop or a short rule tells. */
function isFootnote({ lines }: Row, { page, atTop }: Edge): boolean {
  const [first, second] = lines as [Line, Line?];
  const markedApart = second && /^\d{1,3}$/.test(first.text) && second.box[0] - first.box[2] < 3 * first.fontSize;
  if (atTop || !(markedApart || /^\d{1,3} ?\p{L}.{4}/u.test(first.text))) return false;
  const isSeparator = (rule: Box) =>
    heightOf(rule) < 3 &&
    widthOf(rule) < 0.45 * page.width &&
    Math.abs(rule[0] - first.box[0]) < 3 * first.fontSize &&
    rule[1] < middleOf(first.box) &&
    rule[1] > first.box[1] - 12 * first.fontSize;
  return lines.some(({ text }) => /[.。]$/.test(text)) || page.rules().some(isSeparator);
}

/** Whether a row is a table's. A block of fields that is the same on every page is a running head. */
function belongsToTable({ page, context: { running }, atTop, rows }: Edge, index: number): boolean {
  const { lines, gap } = rows[index]!;
  const count = lines.length > 1 ? countAlignedRows(rows.slice(index).map((row) => row.lines)) : 0;
  if (count === 0 || lines.some((line) => imprint.test(line.text))) return false;
  if (lines.length === 2 && lines.some((line) => isFolio(line, page, running))) return false;
  const innermost = rows[index + count - 1]!;
  const isRepeated = (line: Line) => isRunning(line, page, running);
  if (innermost.depth < deepest.fields && (lines.some(isRepeated) || (!atTop && gap < solidGap))) return false;
  return !innermost.lines.every((line) => isRepeated(line) && /\p{L}/u.test(line.text));
}

const largestSize = (lines: Line[]) => lines.reduce((size, line) => Math.max(size, line.fontSize), 0);
const shareOf = (lines: Line[], holds: (line: Line) => boolean) => lines.filter(holds).length / lines.length;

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

function measureRow(edge: Edge, index: number): Features {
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

/** Large pale words are a watermark where they lie under the text. Standing by themselves, they are display type. */
const liesUnderText = (line: Line, { lines }: PositionedPage) =>
  lines.some((other) => !other.faint && other.fontSize < line.fontSize / 2 && holdsCenter(line.box, other.box));

function isStamp(line: Line, page: PositionedPage, bodySize: number): boolean {
  const { angle = 0, faint, fontSize, box } = line;
  const { width } = page;
  const slanted = angle % 90 > 10 && angle % 90 < 80 && (faint || fontSize > 1.3 * bodySize);
  const alongSide = angle % 180 === 90 && (box[2] < 0.09 * width || box[0] > 0.91 * width);
  return slanted || alongSide || (Boolean(faint) && fontSize > 3 * bodySize && liesUnderText(line, page));
}

/**
 * Other pages repeat the row or count up to it, or it is a copyright in small type. The weights are fitted mostly on
 * pages alone, and are too wary of these.
 */
function isAttested({
  recurs,
  headSlot,
  folio,
  pageNumbers,
  imprint,
  atTop,
  gap,
  sizeOverBody,
  bold,
}: Features): boolean {
  if (folio && pageNumbers === 1) return true;
  if (Number(gap) < attested.gap) return false;
  if (recurs === 1 || headSlot || (folio && !bold)) return Number(sizeOverBody) < attested.size;
  return !!imprint && !atTop && Number(sizeOverBody) < attested.imprintSize;
}

/** A word processor offers a footer in three parts, which a cover may set large. One part is a date, a page or a revision. */
const isFootInThree = ({ atTop, index, pieces, gap, publication, endsClause, opensContent, sizeOverBody }: Features) =>
  !atTop &&
  index === 0 &&
  pieces === 3 &&
  Number(gap) > stackGap &&
  publication &&
  !endsClause &&
  !opensContent &&
  Number(sizeOverBody) < attested.sizeInThree;

/** The last line of a head of several: close under the one before, in its type, and far from the text. */
const endsStack = (outer: Row | undefined, { lines, gap }: Row) =>
  !!outer && outer.gap < stackGap / 2 && gap > 2 * stackGap && largestSize(outer.lines) === largestSize(lines);

/** Sums of money, as in the last row of a statement that has run over to this page. */
const holdsSums = ({ lines }: Row) => lines.some(({ text }) => /^[($¥ ]*\d{1,3}(?:,\d{3})+[\d.)]*$/.test(text));

/** The rows from the edge in that together have the best odds of being furniture. */
function furnitureAt(edge: Edge): Line[] {
  let [count, odds, bestOdds] = [0, 0, 0];
  for (const [index, row] of edge.rows.slice(0, rowsTried).entries()) {
    if (row.depth > deepest.row || holdsSums(row) || isFootnote(row, edge) || belongsToTable(edge, index)) break;
    if (row.lines.some((line) => endsScale(line, edge.page.lines))) break;
    const features = measureRow(edge, index);
    odds +=
      edge.context.judges.furniture(features, row.lines) +
      (isAttested(features) || isFootInThree(features) ? attested.odds : 0) -
      leastOdds;
    if (count === index && endsStack(edge.rows[index - 1], row)) odds += stackEndOdds;
    if (odds > bestOdds) [count, bestOdds] = [index + 1, odds];
    if (odds < bestOdds - hopeless) break;
  }
  return edge.rows.slice(0, count).flatMap(({ lines }) => lines);
}

/** Running headers and footers, page numbers, stamps along the side, and watermarks. */
export function findFurniture(page: PositionedPage, context: PageContext): Set<Line> {
  const stamps = new Set(page.lines.filter((line) => isStamp(line, page, context.bodySize)));
  const level = page.lines.filter((line) => !line.angle && !stamps.has(line));
  if (level.length === 0) return stamps;
  const bounds = boundsOf(level);
  const inMargins = [true, false].flatMap((atTop) =>
    furnitureAt({ page, context, atTop, bounds, rows: edgeRows(level, atTop, page.height, context.bodySize) }),
  );
  return new Set([...stamps, ...inMargins]);
}
