import type { Box } from "@/lib/document/model";
import { boundsOf, heightOf, holdsCenter, middleOf, overlapY, widthOf } from "./boxes";
import { endsScale } from "./charts";
import type { Features } from "./fitted/scorer";
import {
  deepest,
  type Edge,
  imprint,
  largestSize,
  measureRow,
  type Row,
  stackGap,
  widestGap,
} from "./furniture-features";
import type { PageContext } from "./kinds";
import type { Line, PositionedPage } from "./positioned";
import { isFolio, isRunning, isSlideTitle } from "./running";
import { countAlignedRows } from "./tables/edge-rows";

const rowsTried = 5;
/** Enough rows to follow a table out of the margin. */
const rowsSeen = 12;
/** In ems. The lines of a footer in several columns stand closer than the rows of a table. */
const solidGap = 0.3;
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

/** A course's name in a corner can be large too, but then the title under it is larger. */
function titlesSlide(row: Row, { page, context, atTop, rows }: Edge): boolean {
  if (!atTop || !row.lines.some((line) => isSlideTitle(line, page, context.running))) return false;
  return !rows.some((other) => other.depth < deepest.fields && largestSize(other.lines) > largestSize(row.lines));
}

/** The rows from the edge in that together have the best odds of being furniture. */
function furnitureAt(edge: Edge): Line[] {
  let [count, odds, bestOdds] = [0, 0, 0];
  for (const [index, row] of edge.rows.slice(0, rowsTried).entries()) {
    if (row.depth > deepest.row || holdsSums(row) || isFootnote(row, edge) || belongsToTable(edge, index)) break;
    if (row.lines.some((line) => endsScale(line, edge.page.lines))) break;
    if (titlesSlide(row, edge)) break;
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
