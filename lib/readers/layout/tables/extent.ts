import { isUnitLine } from "@/lib/tables/captions";
import { typeOfCell } from "@/lib/tables/cells";
import { boundsOf, centerOf, heightOf, holdsCenter, middleOf, overlapX, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { hasExactType } from "../style";
import { type Backdrop, tidyRows } from "./aligned";
import { type Band, bandsOf, gapBetween, linesOf, shareOf } from "./bands";
import { columnsUnder, tidyBand } from "./columns";
import type { Draft } from "./draft";
import { standsApart } from "./regions";
import { columnsSetIn, isCentred, isFigure, isTitle, pastStub, type Pattern, patternOf, roleOf } from "./roles";
import { holdsFigure } from "./slots";
import { reaches, type Stroke } from "./strokes";

// Rules, gaps and the detector each show only a part of many a table. Its own columns show where it really ends.

/** In ems: the widest gap inside a body, which may leave a row blank, and between the lines of a head. */
const widestGap = { body: 3.2, underlined: 1.8, head: 0.9 };
/** More labels in a row than this, with no figures beside them, are a list. */
const mostBareLabels = 5;
/** Of the width of a table of two columns. */
const widestStub = 0.36;
/** The share of a table's rows of figures that must go on to one side for the table to do so. */
const mostRows = 0.7;
/** In ems: how far from the middle of its columns a centred header may stand. */
const offCentreSlack = 1.2;
/** In ems: how far the lines of a cell reach in between those of its neighbours, if it is centred beside them. */
const leastInterlock = 0.1;

const apart = (a: Band, b: Band) => Math.max(gapBetween(a, b), gapBetween(b, a));
const isSign = ({ text }: Line) => /^[$¥€£%)]+$/.test(text);
const isNumeric = (line: Line) => isSign(line) || isFigure(line) || /^[-—–\d.,%() $¥€£]+$/.test(line.text);
const hasFigure = ({ lines }: Band) => holdsFigure({ lines });

/** Adds what lies between a region's lines, the figures that carry its rows on to either side, and the labels that rows of bare figures have on their left. */
function widened(region: Line[], others: Line[], drawn: Line[]): Line[] {
  const rows = bandsOf(region).filter(hasFigure);
  const box = boundsOf(region);
  const beside = others.filter((line) => middleOf(line.box) > box[1] && middleOf(line.box) < box[3]);
  if (rows.length === 0 || beside.length === 0) return region;
  const reached = rows.map(({ lines }) => {
    const [first, last] = [lines[0]!, lines.at(-1)!];
    const level = beside
      .filter((line) => Math.abs(middleOf(line.box) - middleOf(last.box)) < 0.4 * heightOf(last.box))
      .sort((a, b) => a.box[0] - b.box[0]);
    const before = isNumeric(first) ? level.filter((line) => line.box[2] <= first.box[0]) : [];
    const after = level.filter((line) => line.box[0] >= last.box[2]);
    const [label, words] = [before.findLastIndex((line) => !isNumeric(line)), after.findIndex((l) => !isNumeric(l))];
    const isDrawnOn = hasExactType(last) && drawn[drawn.indexOf(last) + 1] === after[0];
    return { before: before.slice(Math.max(0, label)), after: words < 0 ? after : after.slice(0, words), isDrawnOn };
  });
  const isOneRow = shareOf(reached, ({ after, isDrawnOn }) => after.length > 0 && isDrawnOn) > 1 - mostRows;
  const added = (["before", "after"] as const).flatMap((side) =>
    shareOf(reached, (row) => row[side].length > 0) > mostRows || (side === "after" && isOneRow)
      ? reached.flatMap((row) => row[side])
      : [],
  );
  const whole = boundsOf([...region, ...added]);
  return [
    ...region,
    ...beside.filter(
      (line) => holdsCenter(whole, line.box) && overlapX(whole, line.box) > widthOf(line.box) - 2 * line.fontSize,
    ),
  ];
}

/** A page number also stands under a column, but it has no label and keeps to no edge. */
function linesUp(band: Band, pattern: Pattern): boolean {
  const cells = pastStub(tidyBand(band), pattern);
  const endsWithColumn = ({ box }: Line) =>
    pattern.fields.some(({ right }) => Math.abs(right - box[2]) < 0.7 * pattern.em);
  return (
    cells.length > 1 || (cells.length < band.lines.length && pattern.fields.length === 1) || cells.some(endsWithColumn)
  );
}

/** Whether a band is more of a table's worded cells: a row in its columns, or the next line of a cell past the stub. */
function holdsCells(band: Band, gap: number, pattern: Pattern): boolean {
  const { stub, fields, em, box, widestRowGap } = pattern;
  // Two even columns may be those of the page.
  if (fields.length === 1 && stub.right - stub.left > widestStub * widthOf(box)) return false;
  const columns = standsApart(band) || isTitle(band, em) ? undefined : columnsSetIn(band, pattern);
  if (!columns || gap > widestRowGap + 0.5 * em) return false;
  const isWords = (line: Line) => !isFigure(line) && /\p{L}{2}/u.test(line.text);
  if (columns.some((column, at) => column !== stub && column.figures && isWords(band.lines[at]!))) return false;
  return columns[0] === stub ? columns.length > 1 : gap < widestGap.head * em || columns.length > 1;
}

/** Whether a band keeps to the columns and reaches in between another's lines, as centred cells of unequal depth do. */
const interlocks = (band: Band, other: Band, pattern: Pattern) =>
  apart(band, other) < -leastInterlock * pattern.em &&
  band.lines.every((line) => other.lines.every(({ box }) => overlapX(box, line.box) < 0)) &&
  // The indices of a formula interlock too, but they are smaller.
  band.lines.every(({ fontSize }) => Math.abs(fontSize - pattern.em) < 0.1 * pattern.em) &&
  !!columnsSetIn(band, pattern);

/** Whether a label is the last line of one that is centred beside a row's figures. */
const hangsBelow = (label: Band, row: Band, pattern: Pattern) =>
  label.lines.length === 1 && label.box[1] > row.box[1] && interlocks(label, row, pattern);

/** The bands, nearest first, that are further rows, with the labels between them. */
function furtherRows(bands: Band[], edge: Band, pattern: Pattern, isFigured: boolean) {
  let count = 0;
  let at = 0;
  for (; at < bands.length && at - count <= mostBareLabels; at++) {
    const band = bands[at]!;
    const gap = apart(bands[at - 1] ?? edge, band);
    if (gap > widestGap.body * pattern.em) break;
    const role = roleOf(band, pattern);
    const areYears = band.lines.slice(1).every(({ text }) => typeOfCell(text) === "period");
    const mayBeHead = isFigured && role === "headers" && (areYears || band.box[0] > pattern.stub.right);
    if (
      role === "figures" &&
      (isFigured ? linesUp(band, pattern) : band.lines.length > Math.max(2, pattern.fields.length))
    )
      count = at + 1;
    else if (!mayBeHead && holdsCells(band, gap, pattern)) count = at + 1;
    else if (role === "label" && at === count && hangsBelow(band, bands[at - 1] ?? edge, pattern)) count = at + 1;
    else if (role !== "label" && !(role && isCentred(band, pattern))) break;
    else if (!isFigured && gap > pattern.widestRowGap + 0.5 * pattern.em) break;
  }
  return { taken: bands.slice(0, count), labels: bands.slice(count, at) };
}

/** Whether a line that stands alone over a table names some of its columns, and is not its title. */
function namesColumns(line: Line, below: Band, { stub, fields, box, em }: Pattern): boolean {
  if (Math.abs(centerOf(line.box) - centerOf(box)) < offCentreSlack * em && columnsUnder(fields, line).length !== 1)
    return false;
  const edges = [...fields, ...below.lines.map(({ box }) => ({ left: box[0], right: box[2] }))];
  return edges.some(
    ({ left, right }) =>
      (Math.abs(left - line.box[0]) < 0.3 * em && left > stub.right) ||
      (Math.abs(right - line.box[2]) < 0.3 * em && line.box[0] > fields[0]!.left - 4 * em) ||
      edges.some((last) => last.right >= right && Math.abs((left + last.right) / 2 - centerOf(line.box)) < 0.5 * em),
  );
}

/** The bands, nearest first, that are upper lines of the head. `isHeadless` says that `edge` is of the body. */
function upperHeaders(bands: Band[], edge: Band, isHeadless: boolean, pattern: Pattern, across: Stroke[]): Band[] {
  const { stub, em, box } = pattern;
  let count = 0;
  for (const [at, band] of bands.entries()) {
    const below = bands[at - 1] ?? edge;
    const isFirst = isHeadless && count === 0;
    const rules = across.filter(
      (rule) => rule.at > middleOf(band.box) && rule.at < middleOf(below.box) && rule.from < box[2] && rule.to > box[0],
    );
    const isTopRule = (rule: Stroke) =>
      reaches(rule, (stub.left + stub.right) / 2) && rule.to - rule.from > 0.85 * widthOf(box);
    const isUnderlined = rules.some((rule) => reaches(rule, centerOf(band.lines.at(-1)!.box)));
    const reach = isFirst ? widestGap.body : isUnderlined ? widestGap.underlined : widestGap.head;
    const role = roleOf(band, pattern);
    // A header of the stub is often set between the lines of the others.
    if (role === "label" && [below, bands[at + 1]].some((other) => other && apart(band, other) < 0)) continue;
    // Some lines of a header look like figures.
    const isMoreOfHead = role === "figures" && !isFirst && rules.length === 0 && interlocks(band, below, pattern);
    if ((role !== "headers" && !isMoreOfHead) || gapBetween(band, below) > reach * em) break;
    const cells = pastStub(tidyBand(band), pattern);
    // Units are the head's only where it goes on above them.
    if (band.lines.length === 1 && isUnitLine(band.lines[0]!.text)) continue;
    if (standsApart(band) && cells.length < 2) break;
    // Over a table's top rule stands its caption. A statement also rules off its upper headers, which are several.
    if (
      !isFirst &&
      rules.some(isTopRule) &&
      (cells.length < 2 || cells.length < band.lines.length || standsApart(band))
    )
      break;
    const isHeader =
      cells.length > 1 ||
      (isFirst && band.lines.length > 1) ||
      (isUnderlined && !rules.some(isTopRule)) ||
      namesColumns(cells[0]!, below, pattern);
    if (!isHeader) break;
    count = at + 1;
  }
  return bands.slice(0, count);
}

function grown(seed: Line[], free: Line[], { across }: Backdrop): Line[] {
  const own = new Set(seed);
  const region = widened(
    seed,
    free.filter((line) => !own.has(line)),
    free,
  );
  const rows = tidyRows(region);
  const pattern = patternOf(rows);
  if (!pattern) return seed;
  const { box, em } = pattern;
  for (const line of region) own.add(line);
  const around = bandsOf(free.filter((line) => !own.has(line) && overlapX(line.box, box) > -0.5 * em));
  const above = around.filter((band) => middleOf(band.box) < middleOf(rows[0]!.box)).reverse();
  const below = around.filter((band) => middleOf(band.box) > middleOf(rows.at(-1)!.box));
  const roles = rows.map((row) => roleOf(row, pattern));
  const isFigured = roles.includes("figures");
  const isHeadless = roles.find((role) => role !== "label") === "figures";
  const none = { taken: [], labels: [] };
  const after = furtherRows(below, rows.at(-1)!, pattern, isFigured);
  const before = isHeadless || !isFigured ? furtherRows(above, rows[0]!, pattern, isFigured) : none;
  const body = isHeadless ? [...before.taken, ...before.labels] : before.taken;
  const head = upperHeaders(above.slice(body.length), body.at(-1) ?? rows[0]!, isHeadless, pattern, across);
  return [...region, ...linesOf([...(head.length > 0 ? [...body, ...head] : before.taken), ...after.taken])];
}

/** A region with the rest of its table: further columns, further rows, and the whole of its head. */
export function wholeRegion(seed: Line[], free: Line[], backdrop: Backdrop): Line[] {
  const region = grown(seed, free, backdrop);
  // The new rows may show columns that the seed lacked.
  return region.length > 1.5 * seed.length ? grown(region, free, backdrop) : region;
}

/** A head that a table repeats at the top of each page looks like a running head, but it names most of the columns. */
export function withRepeatedHead(region: Line[], margins: Line[]): Line[] {
  const box = boundsOf(region);
  const above = bandsOf(margins.filter((line) => line.box[1] < box[1] && !region.includes(line))).reverse();
  const isNear = above.length > 0 && gapBetween(above[0]!, { box }) < widestGap.body * region[0]!.fontSize;
  const pattern = isNear && patternOf(tidyRows(region));
  if (!pattern) return region;
  const end = above.findIndex(
    (band, at) => !columnsSetIn(band, pattern) || (at > 0 && apart(band, above[at - 1]!) > widestGap.head * pattern.em),
  );
  const head = above.slice(0, end < 0 ? undefined : end);
  const named = new Set(head.flatMap((band) => columnsSetIn(band, pattern)));
  return named.size > Math.max(2, mostRows * pattern.fields.length) ? [...region, ...linesOf(head)] : region;
}

/** Rows of a label and figures that no table has taken. Each may be all that shows of a small one. */
export const strayRows = (lines: Line[]): Line[][] =>
  bandsOf(lines).flatMap((band) => {
    if (band.lines.length < 3) return [];
    const [label, ...cells] = tidyBand(band).lines;
    const isRow = /\p{L}{2}/u.test(label!.text) && cells.length > 1 && cells.every(isFigure) && hasFigure(band);
    return isRow ? [band.lines] : [];
  });

/** All of a table of figures whose rules enclose only a small part of it. Empty if they enclose most. */
export function aroundFragment({ lines, box, rows }: Draft, free: Line[], backdrop: Backdrop): Line[] {
  const reach = widestGap.body * lines[0]!.fontSize;
  const isNear = (line: Line) => !holdsCenter(box, line.box) && holdsCenter(box, line.box, reach) && isFigure(line);
  if (free.filter(isNear).length < 2) return [];
  const whole = wholeRegion(lines, free, backdrop);
  const added = bandsOf(whole.slice(lines.length)).filter(hasFigure);
  return added.length * 2 > rows.length ? whole : [];
}
