import { isUnitLine } from "@/lib/tables/captions";
import { typeOfCell } from "@/lib/tables/cells";
import { boundsOf, centerOf, middleOf, overlapX, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { type Band, bandsOf, emOf, gapBetween, linesOf, quantile, shareOf } from "./bands";
import { columnsUnder, tidyBand } from "./columns";
import { gridOfDraft, setsFirstRowApart, type Draft } from "./draft";
import { isFigure, isNote, isTitle, pastStub, patternOf, roleOf } from "./roles";
import { holdsFigure } from "./slots";

/** In ems. A gap this much wider than usual over words sets them off from the rows above. */
const widestExtraGap = 1;

const partition = (lines: Line[], isFirst: (line: Line) => boolean) => [
  lines.filter(isFirst),
  lines.filter((line) => !isFirst(line)),
];

/** Statements set side by side or one under another look like one table, but each repeats the header. */
export function partNeighbours(draft: Draft): Line[][] | undefined {
  const grid = gridOfDraft(draft);
  const [, ...names] = grid[0] ?? [];
  const half = draft.columns / 2;
  if (half > 2 && names.slice(0, half - 1).join() === names.slice(half).join() && names[0]) {
    const labels = draft.cells.filter((cell) => cell.column === half);
    if (shareOf(labels, (cell) => typeOfCell(grid[cell.row]![half]!) === "label") > 0.8) {
      const [edge] = boundsOf(labels.flatMap((cell) => cell.lines));
      return partition(draft.lines, (line) => centerOf(line.box) < edge);
    }
  }
  const isHeader = names.length > 1 && names.every((name) => ["label", "period"].includes(typeOfCell(name)));
  const again = isHeader ? grid.findIndex((row, at) => at > 1 && row.slice(1).join() === names.join()) : -1;
  return again > 0 && again < grid.length - 2
    ? partition(draft.lines, (line) => middleOf(line.box) < draft.rows[again]![0])
    : undefined;
}

/** Tables of figures that stand one under another, parted where headers follow figures. */
function partAtHeads(region: Line[]): Line[][] {
  const bands = bandsOf(region);
  if (bands.length < 4) return [region];
  const tidy = bands.map(tidyBand);
  const pattern = patternOf(tidy);
  if (!pattern) return [region];
  const roles = bands.map((band) => roleOf(band, pattern));
  const first = roles.indexOf("figures");
  const headTexts = new Set(linesOf(tidy.slice(0, Math.max(0, first))).map(({ text }) => text));
  const gaps = bands.slice(1).map((band, at) => gapBetween(bands[at]!, band));
  const usualGap = quantile(gaps, 0.5);
  const opensHead = (band: Band, at: number) => {
    const cells = pastStub(band, pattern);
    const isName = ({ text }: Line) => /^[\p{Lu}\p{sc=Han}\d]/u.test(text) && typeOfCell(text) !== "prose";
    const overFigures = cells.filter((line) =>
      columnsUnder(pattern.fields, line).some((at) => pattern.fields[at]!.figures),
    );
    const last = roles.lastIndexOf("figures", at);
    const followsText = bands
      .slice(last + 1, at)
      .some((between, index) => !roles[last + 1 + index] && between.lines.length === 1);
    const isSetOff = gaps.slice(last, at).some((gap) => gap > usualGap + widestExtraGap * pattern.em);
    // A row may hold words too, but it has a label of its own.
    const isLabelled = band.lines.some(
      (line) => !cells.includes(line) && !headTexts.has(line.text) && !isUnitLine(line.text),
    );
    const namesFigures = overFigures.length * 2 > cells.length && cells.every(isName);
    // The lines of one head may interlock, and some may look like figures. A new head stands clear of the last row.
    if (last === at - 1 && gaps[last]! < -0.1 * pattern.em) return false;
    if (!namesFigures || (isLabelled && !followsText)) return false;
    return (
      overFigures.length > 1 ||
      ((followsText || isSetOff || band.lines.length > cells.length) &&
        !isLabelled &&
        (roles[at + 1] === "headers" || pattern.fields.length === 1))
    );
  };
  const at = tidy.findIndex(
    (band, index) => first >= 0 && index > first && roles[index] === "headers" && opensHead(band, index),
  );
  if (at < 0) return [region];
  const end = roles.lastIndexOf("figures", at) + 1;
  return [linesOf(bands.slice(0, end)), ...partAtHeads(linesOf(bands.slice(at)))];
}

/** The stretches of a region between its titles, without the lines under a title or the notes at their ends. */
function partAtTitles(region: Line[]): Line[][] {
  const em = emOf(region);
  const parts: Band[][] = [[]];
  const bands = bandsOf(region);
  // A statement may set the titles of its groups large too, but then its figures go on with no new head.
  const headsFigures = (at: number) => {
    const next = bands.slice(at).find(({ lines }) => lines.length > 1);
    return !!next && parts.at(-1)!.length > 1 && tidyBand(next).lines.slice(1).every(isFigure);
  };
  for (const [at, band] of bands.entries()) {
    const [part, isAlone] = [parts.at(-1)!, band.lines.length === 1];
    if (
      isAlone &&
      isTitle(band, em) &&
      typeOfCell(band.lines[0]!.text) !== "number" &&
      band.lines[0]!.text.length > 3 &&
      !headsFigures(at)
    )
      parts.push([]);
    else if (parts.length === 1 || part.length > 0 || !isAlone) part.push(band);
  }
  return parts.map((bands) => {
    // A footer with its page number looks like a row of a table that has only two columns.
    const isNarrow = bands.every(({ lines }) => lines.length < 4);
    const last = bands.findLastIndex(
      ({ lines }) => lines.length > 2 || (isNarrow && holdsFigure({ lines: lines.slice(1) })),
    );
    const note = bands.findIndex((band, at) => last >= 0 && at > last && isNote(band, em));
    return linesOf(note < 0 ? bands : bands.slice(0, note));
  });
}

/** The parts of a region that could each be a table. */
export const partStacked = (region: Line[]): Line[][] => partAtTitles(region).flatMap(partAtHeads);

/** In ems. */
const widestSeam = 1.5;

/** Whether two aligned tables may be the upper and the lower part of one: they touch, and the lower has no head. */
export function mayBeOneTable(upper: Draft, lower: Draft): boolean {
  const gap = gapBetween(upper, lower) / emOf(lower.lines);
  if (gap < -0.5 || gap > widestSeam || lower.headerRows || upper.columns < 3) return false;
  if (overlapX(upper.box, lower.box) < 0.8 * Math.max(widthOf(upper.box), widthOf(lower.box))) return false;
  const areAligned = [upper, lower].every(({ cells }) => !cells.some(({ walls }) => walls));
  return areAligned && !setsFirstRowApart(lower) && partStacked([...upper.lines, ...lower.lines]).length === 1;
}
