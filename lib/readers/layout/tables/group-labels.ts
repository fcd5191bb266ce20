import { groupBy } from "@/lib/lists";
import { isUnitLine } from "@/lib/tables/captions";
import { isBlank, typeOfCell } from "@/lib/tables/cells";
import { boundsOf, centerOf, middleOf, overlapX, overlapY, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { type Band, emOf, gapBetween, quantile } from "./bands";
import type { Column } from "./columns";
import type { Cell, Draft } from "./draft";
import { endOf, endsInColon, holdsAmount, holdsFigure, hasFigures, sharesColumn, type SlottedRow } from "./slots";

type Span = Pick<Cell, "row" | "rows">;

/** In ems: how far from the middle of its rows a centred label may stand. */
const offCentreSlack = 0.6;
/** In ems: how far from the middle of a row a label is when it was not set in that row. */
const offRow = 0.25;
/** In ems: the narrowest column whose labels wrap for want of room, and the widest gap between their lines. */
const narrowestWrap = 6;
const widestLeading = 1.3;
const mostLabelLines = 4;
/** Rows that stand further apart than this many usual steps have room for another between them. */
const widestStep = 1.25;

/** Moves each label that stands between two rows, beside both, into the upper one. It is no row of its own. */
export function settleFloatingLabels(bands: Band[]): Band[] {
  const settled: Band[] = [];
  const steps = bands.flatMap(({ lines, box }, at) =>
    lines.length > 2 && bands[at - 1]?.lines.length === lines.length
      ? middleOf(box) - middleOf(bands[at - 1]!.box)
      : [],
  );
  const rows = bands.filter(({ lines }) => lines.length > 2);
  const rowStep = quantile(
    steps.length > 0 ? steps : rows.slice(1).map(({ box }, at) => middleOf(box) - middleOf(rows[at]!.box)),
    0.5,
  );
  for (const [at, band] of bands.entries()) {
    const [above, below] = [settled.at(-1), bands[at + 1]];
    const takesNoRow =
      !!above &&
      !!below &&
      middleOf(below.box) - middleOf(above.box) < widestStep * rowStep &&
      band.box[2] < Math.min(above.box[0], below.box[0]);
    const isBeside = (row?: Band): row is Band =>
      !!row &&
      row.lines.length > band.lines.length &&
      (takesNoRow || Math.max(gapBetween(row, band), gapBetween(band, row)) < 0) &&
      row.lines.every(({ box }) => box[0] > band.box[2] || (overlapX(box, band.box) < 0 && row.box[2] > band.box[2]));
    const areRows = () => [above!, below!].every(({ lines }) => holdsFigure({ lines }) || lines.length > 2);
    const isNoteMark = band.lines.some(({ text }) => /^\(\w\)$/.test(text));
    if (!isNoteMark && isBeside(above) && isBeside(below) && areRows())
      settled[settled.length - 1] = {
        ...above,
        lines: [...above.lines, ...band.lines].sort((a, b) => a.box[0] - b.box[0]),
      };
    else settled.push(band);
  }
  return settled;
}

/** Whether the cells of a column are the lines of one label, set beside the middle of a group's other cells. */
function isOneLabel(own: Cell[], others: Cell[], columnWidth: number, em: number): boolean {
  const lines = own.flatMap((cell) => cell.lines);
  const beside = others.flatMap((cell) => cell.lines);
  if (beside.length === 0 || own.some((cell) => cell.columns > 1 || cell.rows > 1)) return false;
  if (own.some(holdsFigure) && (own.length > 1 || own[0]!.column > 0)) return false;
  const runsOn = (line: Line, at: number) => {
    const last = lines[at - 1];
    const isFull = last && widthOf(last.box) > Math.max(narrowestWrap * em, columnWidth - 1.5 * em);
    if (!last) return true;
    // Short words that each stand level with a row are that row's, but for a label in the first column.
    const isOffRows = !beside.some(({ box }) => Math.abs(middleOf(box) - middleOf(line.box)) < offRow * em);
    return (
      gapBetween(last, line) < (isFull || isOffRows ? widestLeading : own[0]!.column === 0 ? offCentreSlack : -1) * em
    );
  };
  return lines.every(runsOn) && Math.abs(middleOf(boundsOf(lines)) - middleOf(boundsOf(beside))) < offCentreSlack * em;
}

/**
 * Where rules part the body into groups of rows, the lines that stand close together at the middle of a group, in a
 * column of labels, are one label for all of it. `starts` are the groups' first rows.
 */
export function spanRuledGroups(body: Cell[], rows: Draft["rows"], starts: number[], em: number): Cell[] {
  const groups = starts.map((start, at) => ({ row: start, rows: (starts[at + 1] ?? rows.length) - start }));
  const isIn = (group: Span, { row }: Cell) => group.row <= row && row < group.row + group.rows;
  const cells = [...groupBy(body, ({ column }) => column)].flatMap(([column, all]) => {
    const width = Math.max(...all.flatMap(({ lines }) => lines.map(({ box }) => widthOf(box))));
    const parts = groups.map((group) => {
      const own = all.filter((cell) => isIn(group, cell));
      const others = body.filter((cell) => cell.column !== column && isIn(group, cell));
      const spans =
        own.length > 0 &&
        own.length <= mostLabelLines &&
        own.length < new Set(others.flatMap((cell) => (cell.column > column ? cell.row : []))).size &&
        isOneLabel(own, others, width, em);
      return { own, label: spans && { ...own[0]!, lines: own.flatMap(({ lines }) => lines), ...group } };
    });
    // Past the first column, a remark may stand at the middle of one group by chance.
    if (column > 0 && !parts.every(({ label }) => label)) return all;
    return parts.flatMap(({ own, label }) => label || own);
  });
  return cells.toSorted((a, b) => a.row - b.row || a.column - b.column);
}

/** The rows that each cell of a column is centred on. Absent unless that accounts for every row. */
function centredSpans(labels: Cell[], rows: Draft["rows"], first: number, em: number) {
  let start = first;
  const spans: Span[] = [];
  for (const [at, label] of labels.entries()) {
    const middle = middleOf(boundsOf(label.lines));
    const offCentre = (last: number) => Math.abs((rows[start]![0] + rows[last]![1]) / 2 - middle);
    let end = label.row;
    while (end + 1 < (labels[at + 1]?.row ?? rows.length) && offCentre(end + 1) < offCentre(end)) end++;
    if (end > start && offCentre(end) > offCentreSlack * em) return undefined;
    spans.push({ row: start, rows: end + 1 - start });
    start = end + 1;
  }
  return start === rows.length ? spans : undefined;
}

/** Stretches a label that is set beside the middle of several rows over all of them. The body starts at row `first`. */
export function spanCentredLabels(
  body: Cell[],
  rows: Draft["rows"],
  first: number,
  em: number,
  orderOf?: (line: Line) => number,
): void {
  for (const column of new Set(body.map((cell) => cell.column))) {
    const own = body.filter((cell) => cell.column <= column && column < cell.column + cell.columns);
    if (own.length === rows.length - first || (column > 0 && own.length < 2)) continue;
    if (own.some(({ rows, lines }) => rows > 1 || !/[\p{L}\d]/u.test(lines[0]!.text))) continue;
    const others = body.filter((cell) => column < cell.column || endOf(cell) <= column);
    const othersByRow = groupBy(others, (cell) => cell.row);
    // A label that stands between two rows has made one of them taller.
    const bare = rows.map((span, row): [number, number] => {
      const lines = (othersByRow.get(row) ?? []).flatMap((cell) => (cell.rows === 1 ? cell.lines : []));
      const box = lines.length > 0 ? boundsOf(lines) : undefined;
      return box ? [box[1], box[3]] : span;
    });
    const spans = centredSpans(own, bare, first, em);
    if (!spans || own.some((cell, at) => cell.columns > 1 && spans[at]!.rows > 1)) continue;
    // Labels at the top of their groups can be centred on other rows by chance. Only a centred one is off its row.
    const isOffItsRow = ({ row, lines }: Cell) =>
      Math.abs(middleOf(boundsOf(lines)) - (bare[row]![0] + bare[row]![1]) / 2) > offRow * em ||
      (orderOf && others.some((cell) => cell.row === row - 1 && orderOf(cell.lines[0]!) > orderOf(lines[0]!)));
    const isPlain = (cell: Cell, at: number) => spans[at]!.rows > 1 && !isOffItsRow(cell);
    if (own[0]!.row === first && !own.some(isOffItsRow)) continue;
    // A form's value belongs to the label before it, however empty the fields above and below it are.
    const fillsField = (cell: Cell) =>
      others.some((label) => label.row === cell.row && endOf(label) === cell.column && endsInColon(label));
    if (own.some((cell, at) => isPlain(cell, at) && fillsField(cell))) continue;
    // A value beside an empty cell is nearly at the middle of both.
    if (own.some((cell, at) => isPlain(cell, at) && (spans[at]!.rows === 2 || (column > 1 && holdsFigure(cell)))))
      continue;
    // A group's title has no figures, and takes none from the row under it.
    const lacksFigures = (row: number) => !others.some((cell) => cell.row === row && holdsAmount(cell));
    const coversTitle = ({ row, rows }: Span) =>
      rows > 1 && Array.from({ length: rows }, (_, at) => row + at).some(lacksFigures);
    if (others.some(holdsAmount) && own.some(holdsAmount) && spans.some(coversTitle)) continue;
    own.forEach((cell, at) => Object.assign(cell, spans[at]));
  }
}

/** Stretches over the whole table each title that is centred on it over a group of figures. It is in no one column. */
export function spanGroupTitles(bands: SlottedRow[], columns: Column[], em: number): void {
  const centres = [0, 1].map((from) => (columns[from]!.left + columns.at(-1)!.right) / 2);
  const titles = bands.filter(({ slots, box }, at) => {
    const [above, below, slot] = [bands[at - 1], bands[at + 1], slots[0]!];
    if (slots.length > 1 || !above || !below || !hasFigures(below) || above.slots.length < 2) return false;
    const isWorded =
      !holdsFigure(slot) && /^[\p{Lu}\p{sc=Han}]/u.test(slot.lines[0]!.text) && !isUnitLine(slot.lines[0]!.text);
    const isOverFigures = below.slots.every(
      (other) => !sharesColumn(slot, other) || holdsFigure(other) || isBlank(typeOfCell(other.lines[0]!.text)),
    );
    const isIndented = box[0] > columns[0]!.left + 3 * em;
    return (
      isIndented &&
      isWorded &&
      (isOverFigures || slot.column === 0) &&
      centres.some((x) => Math.abs(x - centerOf(box)) < 2 * em)
    );
  });
  // A single one under the head may be the last line of a header.
  if (columns.length > 2 && titles.some((title) => hasFigures(bands[bands.indexOf(title) - 1]!)))
    for (const { slots } of titles) Object.assign(slots[0]!, { column: 0, columns: columns.length });
}

/** Moves figures that sit part of a line above or below the rest of their row into it. */
export function settleOffsetFigures(bands: Band[]): Band[] {
  const settled = [...bands];
  for (let at = settled.length - 1; at >= 0; at--) {
    const band = settled[at]!;
    if (!band.lines.every((line) => holdsFigure({ lines: [line] }))) continue;
    const [row, another] = [settled[at - 1], settled[at + 1]].filter(
      (other) => other && overlapY(other.box, band.box) > offRow * band.lines[0]!.fontSize,
    );
    if (!row || another || row.lines.length <= band.lines.length || !holdsFigure(row)) continue;
    // Raised small figures are the marks of notes.
    if (emOf(band.lines) < 0.9 * emOf(row.lines)) continue;
    if (row.lines.some(({ box }) => band.lines.some((line) => overlapX(box, line.box) > 0))) continue;
    settled[settled.indexOf(row)] = {
      ...row,
      lines: [...row.lines, ...band.lines].sort((a, b) => a.box[0] - b.box[0]),
    };
    settled.splice(at, 1);
  }
  return settled;
}
