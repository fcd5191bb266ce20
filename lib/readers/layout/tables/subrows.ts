import { typeOfCell } from "@/lib/tables/cells";
import { boundsOf, middleOf, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { hasExactType } from "../style";
import { bandsOf, gapBetween, linesOf, shareOf, type Band } from "./bands";
import type { Cell, Draft } from "./draft";
import { holdsFigure } from "./slots";

const textOf = (band: Band) => band.lines.map((line) => line.text).join(" ");

const areLevel = (a: Pick<Band, "box">, b: Pick<Band, "box">) => Math.abs(middleOf(a.box) - middleOf(b.box)) < 2;

/** For each line but the last, whether it was ended on purpose: the start of the next would have fitted after it. */
const endedEarly = (bands: Band[], width: number): boolean[] =>
  bands.slice(1).map((next, at) => {
    const { text, box, fontSize } = next.lines[0]!;
    const word = /^[!-~]+/.exec(text)?.[0].length ?? 1;
    return widthOf(bands[at]!.box) + (widthOf(box) * word) / text.length + 1.5 * fontSize < width;
  });

/** Whether a cell's lines are entries, and not one wrapped text. */
function isListed(bands: Band[], width: number): boolean {
  // A number that wraps has one decimal point, not one in each line.
  if (bands.filter((band) => /^-?[\d,]+\.\d+%?$/.test(textOf(band))).length > 1) return true;
  return endedEarly(bands, width).every(Boolean);
}

/** A file draws the lines of a wrapped cell one after another, and those of several rows with other cells between them. */
const isDrawnByRow = ({ lines }: Cell, drawn: Line[]) =>
  lines.every((line, at) => hasExactType(line) && (at === 0 || drawn[drawn.indexOf(line) - 1] !== lines[at - 1]));

/** The rows that one ruled row holds, if its cells list the same number of entries level with one another. */
function levelsOf(cells: Cell[], widthOfCell: (cell: Cell) => number, drawn: Line[]): Band[] | undefined {
  const stacked = cells
    .filter((cell) => cell.lines.length > 1 && cell.rows === 1)
    .map((cell) => ({ cell, bands: bandsOf(cell.lines) }));
  const levels = stacked.at(-1)?.bands ?? [];
  const isLevel = (band: Band, at: number) => areLevel(band, levels[at]!);
  const alike = stacked.filter(({ bands }) => bands.length === levels.length && bands.every(isLevel));
  if (levels.length < 2 || alike.length < 2 || alike.length < cells.filter((cell) => cell.lines.length > 0).length - 1)
    return undefined;
  if (alike.some(({ bands }) => bands.some((band) => typeOfCell(textOf(band)) === "prose"))) return undefined;
  const listed = alike.filter(({ cell, bands }) => isListed(bands, widthOfCell(cell)));
  const isFigure = (band: Band) => /^[^(（]*\d/.test(textOf(band)) && !/\d ?[年月日]/.test(textOf(band));
  const figures = listed.some(({ bands }) => bands.every(isFigure));
  // Columns are as narrow as their longest entry, so a list shows only in the room that its shorter ones leave.
  const withRoom = shareOf(alike, ({ cell, bands }) => endedEarly(bands, widthOfCell(cell)).some(Boolean));
  const areLists =
    listed.length > 0 || (alike.length > 2 && withRoom > 0.5 && alike.every(({ cell }) => isDrawnByRow(cell, drawn)));
  return (listed.length > 1 && figures) || (areLists && levels.length > 2 && alike.length === cells.length)
    ? levels
    : undefined;
}

/**
 * The rows that one ruled row holds, if one cell lists their figures or their labels, and the wrapped cells beside it
 * each start afresh level with every entry.
 */
function anchoredLevels(cells: Cell[], widthOfCell: (cell: Cell) => number, drawn: Line[]): Band[] | undefined {
  const stacked = cells
    .filter((cell) => cell.lines.length > 1 && cell.rows === 1)
    .map((cell) => {
      const bands = bandsOf(cell.lines);
      const ended = endedEarly(bands, widthOfCell(cell));
      const opens = (band: Band, at: number) =>
        at === 0 ||
        ended[at - 1] ||
        /^\p{Lu}/u.test(textOf(band)) ||
        isDrawnByRow({ ...cell, lines: [bands[at - 1]!.lines.at(-1)!, band.lines[0]!] }, drawn);
      return { cell, bands, openings: bands.filter(opens) };
    });
  const skipsLine = (bands: Band[]) =>
    bands.some((band, at) => at > 0 && gapBetween(bands[at - 1]!, band) > band.lines[0]!.fontSize);
  for (const { cell, bands, openings } of stacked) {
    const isFigured = cell.column > 0 && bands.every(holdsFigure);
    if (bands.length < 2 || openings.length < bands.length) continue;
    if (!isFigured && !(cell.column === 0 && bands.length > 2 && skipsLine(bands))) continue;
    const others = stacked.filter((other) => other.cell !== cell && other.bands.length >= bands.length);
    const startsWithEach = others.every((other) =>
      bands.every((band) => other.openings.some((opening) => areLevel(band, opening))),
    );
    if (startsWithEach && others.length > 1 && (cell.column === 0 || others[0]!.cell.column < 2)) return bands;
  }
}

/** Divides the ruled rows that hold several rows of text. A cell with fewer entries then spans them. */
export function divideRows(draft: Draft, widthOfCell: (cell: Cell) => number): Draft {
  const byRow = draft.rows.map((): Cell[] => []);
  for (const cell of draft.cells) byRow[cell.row]!.push(cell);
  const even = byRow.map((cells) => levelsOf(cells, widthOfCell, draft.lines));
  const levels = byRow.map((cells, row) => even[row] ?? anchoredLevels(cells, widthOfCell, draft.lines));
  if (!levels.some(Boolean)) return draft;
  const starts = [0];
  for (const bands of levels) starts.push(starts.at(-1)! + (bands?.length ?? 1));
  const cells = draft.cells.flatMap((cell): Cell[] => {
    const [row, rows, bands] = [starts[cell.row]!, levels[cell.row], bandsOf(cell.lines)];
    const isWrapped =
      cell.column === 0 &&
      bands.length === 2 &&
      !isListed(bands, widthOfCell(cell)) &&
      !isDrawnByRow(cell, draft.lines);
    // A lone figure at the middle of the rows may be that of them all.
    const areSomeFigures =
      bands.length > 0 &&
      bands.every((band) => holdsFigure(band) && rows?.some((level) => areLevel(band, level))) &&
      !(bands.length === 1 && areLevel(bands[0]!, { box: boundsOf(rows!) }));
    const isEven = even[cell.row] && bands.length === rows!.length;
    const isDivided =
      rows && (isEven || areSomeFigures || rows.every((level) => bands.some((band) => areLevel(band, level))));
    if (!isDivided || cell.rows > 1 || isWrapped) return [{ ...cell, row, rows: starts[cell.row + cell.rows]! - row }];
    const levelOf = (band: Band, at: number) =>
      isEven
        ? at
        : Math.max(
            0,
            rows.findLastIndex(({ box }) => box[1] < middleOf(band.box)),
          );
    return rows.map((_, level) => ({
      ...cell,
      row: row + level,
      lines: linesOf(bands.filter((band, at) => levelOf(band, at) === level)),
    }));
  });
  const rows = draft.rows.flatMap(
    (span, at) =>
      levels[at]?.map(({ box }, level, all): [number, number] => [box[1], all[level + 1]?.box[1] ?? span[1]]) ?? [span],
  );
  return { ...draft, cells, rows };
}
