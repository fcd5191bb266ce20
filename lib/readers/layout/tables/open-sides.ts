import type { Box } from "@/lib/document/model";
import { holdsCenter, middleOf } from "../boxes";
import type { Line } from "../positioned";
import { bandsOf, emOf, shareOf } from "./bands";
import { listMarker } from "./gutters";
import { standsApart } from "./regions";
import { frameOf, reaches, slack, type Stroke, type Strokes } from "./strokes";

// Data sheets rule every row, but draw uprights only between values: none at the sides, none after the labels, and
// none through a row whose value holds for every column.

/** In ems: the most room that a row leaves between its text and its rules. */
const widestPadding = 1.5;
/** The share of ruled rows that must have text on both sides of a gutter for it to stand for an upright. */
const leastParted = 0.75;
const fewestRows = 3;

const isOpenAtLeft = (lattice: Strokes) => lattice.down[0]!.at > frameOf(lattice)[0] + 2 * slack;

/** Whether two rules hold a label, and beside it one value for the columns that uprights part in other rows. */
function holdSpanningRow(upper: Stroke, lower: Stroke, uprights: number[], pageLines: Line[]): boolean {
  const row: Box = [upper.from, upper.at, upper.to, lower.at];
  const lines = pageLines.filter(({ box }) => holdsCenter(row, box));
  const [bands, em, firstUpright] = [bandsOf(lines), emOf(lines), uprights[0]!];
  const isLabel = ({ box }: Line) => box[0] < upper.from + widestPadding * em && box[2] < firstUpright;
  const values = bandsOf(lines.filter((line) => !isLabel(line)));
  if (!lines.some(isLabel) || values.length === 0 || bands.some(standsApart)) return false;
  const padding = Math.max(bands[0]!.box[1] - upper.at, lower.at - bands.at(-1)!.box[3]);
  const areRows = bands.filter((band) => band.lines.length > 1).length > 2;
  // A value for two columns is centred on the upright between them.
  const isAcross = uprights.length > 1 || values.some(({ box }) => box[0] < firstUpright);
  return (
    isAcross &&
    padding < widestPadding * em &&
    !areRows &&
    values.every((band) => band.lines.length === 1 && band.box[2] > firstUpright)
  );
}

/** Lattices with the spanning rows that adjoin them. Two that such rows lie between become one. */
export function withSpanningRows(lattices: Strokes[], across: Stroke[], lines: Line[]): Strokes[] {
  const remaining = new Set(lattices);
  const grown: Strokes[] = [];
  for (const lattice of remaining) {
    remaining.delete(lattice);
    const whole = { across: [...lattice.across], down: [...lattice.down] };
    grown.push(whole);
    if (!isOpenAtLeft(lattice)) continue;
    const [left, , right] = frameOf(lattice);
    const stack = across.filter(({ from, to }) => Math.abs(from - left) < slack && Math.abs(to - right) < slack);
    const uprights = [...new Set(lattice.down.map(({ at }) => at))];
    const grow = (upper: Stroke, lower: Stroke) => {
      const [own, added] = whole.across.includes(upper) ? [upper, lower] : [lower, upper];
      if (!whole.across.includes(own) || whole.across.includes(added)) return;
      if (grown.some((other) => other.across.includes(added))) return;
      if (!holdSpanningRow(upper, lower, uprights, lines)) return;
      const met = [...remaining].find((other) => other.across.includes(added));
      if (met) remaining.delete(met);
      whole.across.push(...(met?.across ?? [added]));
      whole.down.push(...(met?.down ?? []));
    };
    for (let at = 1; at < stack.length; at++) grow(stack[at - 1]!, stack[at]!);
    for (let at = stack.length - 1; at > 0; at--) grow(stack[at - 1]!, stack[at]!);
    for (const strokes of [whole.across, whole.down]) strokes.sort((a, b) => a.at - b.at);
  }
  return grown;
}

/** A lattice with the upright that it leaves out between its labels and its first column of values. */
export function withStubEdge(lattice: Strokes, pageLines: Line[]): Strokes {
  const { across, down } = lattice;
  if (across.length <= fewestRows || !isOpenAtLeft(lattice)) return lattice;
  const [left, upperEnd, , lowerEnd] = frameOf(lattice);
  const [top, bottom] = [Math.min(upperEnd, across[0]!.at), Math.max(lowerEnd, across.at(-1)!.at)];
  const lines = pageLines
    .filter(({ box }) => box[0] > left - slack && box[0] < down[0]!.at && middleOf(box) > top && middleOf(box) < bottom)
    .sort((a, b) => a.box[0] - b.box[0]);
  const gutters: number[] = [];
  let reached = lines[0]?.box[2] ?? 0;
  for (const { box } of lines) {
    if (box[0] > reached + slack) gutters.push((reached + box[0]) / 2);
    reached = Math.max(reached, box[2]);
  }
  const [at] = gutters;
  if (at === undefined || gutters.length > 1) return lattice;
  const isLabel = ({ box, text }: Line) => box[2] < at && /\p{L}.|.\p{L}/u.test(text) && !listMarker.test(text);
  // A row that no upright crosses has its value further right, and shows nothing.
  const rows = across
    .slice(1)
    .map((rule, index) => lines.filter(({ box }) => middleOf(box) > across[index]!.at && middleOf(box) < rule.at))
    .filter(([first]) => first && down.some((upright) => reaches(upright, middleOf(first.box))));
  const valued = rows.filter((row) => row.some(({ box }) => box[0] > at));
  const isParted = valued.length >= fewestRows && shareOf(valued, (row) => row.some(isLabel)) >= leastParted;
  return isParted && valued.length * 2 > rows.length
    ? { across, down: [{ at, from: top, to: bottom }, ...down] }
    : lattice;
}
