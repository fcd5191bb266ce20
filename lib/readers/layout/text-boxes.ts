import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, middleOf, overlapX, overlapY, unite } from "./boxes";
import type { Line } from "./positioned";
import { hasExactType } from "./style";

/** Lines that were set together, as in a slide's text box, a diagram's label or one side of a list. */
export interface TextBox {
  /** Each row's lines from left to right. */
  rows: Row[];
  box: Box;
}

export interface Row {
  lines: Line[];
  box: Box;
}

/** In ems: the widest gap between rows that overlap, that also line up, and that were recognised from a picture. */
const widestGap = { loose: 1, aligned: 1.8, recognised: 0.6 };
/** In ems. */
const alignment = 0.3;
/** As the logarithm of a ratio. */
const mostSizeChange = 0.35;
/** How many of the latest boxes a recognised line is tried under. */
const boxesTried = 12;

export const sizeOf = ({ lines }: Row) => lines.at(-1)!.fontSize;

export const sharesBaseline = (a: Row, b: Row) =>
  Math.abs(middleOf(a.box) - middleOf(b.box)) < alignment * Math.min(sizeOf(a), sizeOf(b));

export const areCentred = (a: Row, b: Row) => Math.abs(centerOf(a.box) - centerOf(b.box)) < alignment * sizeOf(a);
export const areFlush = (a: Row, b: Row) => Math.abs(a.box[0] - b.box[0]) < alignment * sizeOf(a);

function rowsOf(lines: Line[]): Row[] {
  const rows: Row[] = [];
  for (const line of lines) {
    const [row, { box, fontSize }] = [rows.at(-1), line];
    const last = row?.lines.at(-1)!.box;
    const gap = last ? (box[0] - last[2]) / fontSize : NaN;
    const isLevel = last && overlapY(last, box) > 0.6 * Math.min(heightOf(last), heightOf(box));
    if (row && isLevel && gap > -1 && (hasExactType(line) || gap < 1)) {
      row.lines.push(line);
      row.box = unite(row.box, box);
    } else rows.push({ lines: [line], box });
  }
  return rows;
}

function isUnder(above: Row, row: Row): boolean {
  const gap = (row.box[1] - above.box[3]) / sizeOf(row);
  const isAlike = Math.abs(Math.log(sizeOf(row) / sizeOf(above))) < mostSizeChange;
  if (gap < -0.5 || overlapX(above.box, row.box) <= 0 || !isAlike) return false;
  if (!hasExactType(row.lines[0]!))
    return gap < widestGap.recognised && (areFlush(above, row) || areCentred(above, row));
  return gap < (areFlush(above, row) && !areCentred(above, row) ? widestGap.aligned : widestGap.loose);
}

/** Takes lines in the order drawn, since a file draws all of a box before the next. Recognised lines have only their places. */
export function textBoxesOf(lines: Line[]): TextBox[] {
  const boxes: TextBox[] = [];
  for (const row of rowsOf(lines)) {
    const open = boxes
      .slice(hasExactType(row.lines[0]!) ? -1 : -boxesTried)
      .findLast(({ rows }) => isUnder(rows.at(-1)!, row));
    if (!open) boxes.push({ rows: [row], box: row.box });
    else {
      open.rows.push(row);
      open.box = unite(open.box, row.box);
    }
  }
  return boxes;
}

export const linesOf = ({ rows }: TextBox): Line[] => rows.flatMap(({ lines }) => lines);

/** The widest gap that runs between the parts, along one axis: 0 for across, 1 for down. */
function widestCut<Part extends { box: Box }>(parts: Part[], axis: 0 | 1) {
  const sorted = parts.toSorted((a, b) => a.box[axis] - b.box[axis]);
  let [reach, at, gap] = [sorted[0]!.box[axis + 2]!, 1, -Infinity];
  for (let index = 1; index < sorted.length; index++) {
    const { box } = sorted[index]!;
    if (box[axis] - reach > gap) [at, gap] = [index, box[axis] - reach];
    reach = Math.max(reach, box[axis + 2]!);
  }
  return { gap, halves: [sorted.slice(0, at), sorted.slice(at)] };
}

/** Puts scattered parts in order by cutting them apart where the gap is widest, so that neighbours stay together. */
export function inReadingOrder<Part extends { box: Box }>(parts: Part[]): Part[] {
  if (parts.length < 2) return parts;
  const [across, down] = [widestCut(parts, 0), widestCut(parts, 1)];
  // Rows are the usual way to read, so a gap between them counts double.
  const isRows = down.gap > 0 ? 2 * down.gap >= across.gap : across.gap <= 0;
  return (isRows ? down : across).halves.flatMap(inReadingOrder);
}
