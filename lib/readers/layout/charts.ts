import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { boundsOf, heightOf, holdsCenter, middleOf, overlapX, overlapY, unite, widthOf } from "./boxes";
import type { Line, PositionedPage } from "./positioned";

/** In points: how far a plot may stick out past its axis, and the widest gap inside it. */
const reach = { past: 8, within: 36 };
/** In points. */
const evenness = 1.5;
const mostCurves = 100;
const [fewestTicks, mostTicks] = [4, 500];

export const isTick = ({ text }: Line): boolean =>
  text.length < 12 && /^[-−(]?[$¥]?\d[\d.,⁰¹²³⁴-⁹⁻]*[%)kK]?$/.test(text);

const valueOf = ({ text }: Line) => Number(text.replace(/^[−(]/, "-").replace(/[^\d.-]/g, ""));

/** Numbers that stand flush right at even steps. Those that count up by one are the numbers of lines or rows. */
function findAxes(ticks: Line[]): Line[][] {
  const axes: Line[][] = [];
  for (const tick of ticks.toSorted((a, b) => a.box[1] - b.box[1])) {
    const axis = axes.findLast((above) => {
      const [last, before] = [above.at(-1)!, above.at(-2)];
      const step = tick.box[3] - last.box[3];
      const isEven = before
        ? Math.abs(step - (last.box[3] - before.box[3])) < evenness
        : step > 0.7 * tick.fontSize && step < 12 * tick.fontSize;
      return Math.abs(tick.box[2] - last.box[2]) < evenness && isEven && valueOf(tick) !== valueOf(last) + 1;
    });
    if (axis) axis.push(tick);
    else axes.push([tick]);
  }
  return axes.filter((axis) => axis.length >= fewestTicks);
}

/** Whether an axis falls by equal amounts. A table's column does so only where it gives years or ranks. */
function isScale(axis: Line[]): boolean {
  const falls = axis.slice(1).map((tick, at) => valueOf(axis[at]!) - valueOf(tick));
  const isEven = falls.every((fall) => fall > 0 && Math.abs(fall / falls[0]! - 1) < 0.001);
  return isEven && axis.length > fewestTicks && (falls[0] !== 1 || axis.some((tick) => valueOf(tick) === 0));
}

/** Whether a number ends a scale: the next two stand flush with it, at even steps of place and of value. */
export function endsScale(line: Line, lines: Line[]): boolean {
  if (!isTick(line)) return false;
  const distanceOf = ({ box }: Line) => Math.abs(box[3] - line.box[3]);
  const [next, third] = lines
    .filter((other) => other !== line && other.fontSize === line.fontSize && isTick(other))
    .filter(({ box }) => Math.abs(box[2] - line.box[2]) < evenness)
    .sort((a, b) => distanceOf(a) - distanceOf(b));
  if (!next || !third || Math.abs(distanceOf(third) - 2 * distanceOf(next)) > evenness) return false;
  const step = valueOf(next) - valueOf(line);
  const fallsDownward = step * (next.box[3] - line.box[3]) < 0;
  return fallsDownward && Math.abs((valueOf(third) - valueOf(next)) / step - 1) < 0.001;
}

/** What is drawn to the right of an axis, within its height. Beside a scale, a base line is enough. */
function plotBeside(axis: Line[], page: PositionedPage): Box | undefined {
  const bounds = boundsOf(axis);
  // A table's rules run between its figures, and a chart's grid stops short of them.
  const partsTicks = (rule: Box) =>
    overlapX(rule, bounds) > widthOf(bounds) / 2 && rule[1] > bounds[1] && rule[3] < bounds[3];
  if (page.rules().filter(partsTicks).length >= axis.length - 1) return undefined;
  const isLevel = (box: Box) =>
    box[0] > bounds[2] - 2 && box[1] > bounds[1] - reach.past && box[3] < bounds[3] + reach.past;
  const marks = [...(page.drawings ?? []), ...(page.fills ?? [])].filter(isLevel);
  let plot: Box = [bounds[2], bounds[1], bounds[2], bounds[3]];
  for (const box of [...marks, ...page.rules().filter(isLevel)].sort((a, b) => a[0] - b[0]))
    if (box[0] - plot[2] < reach.within) plot = unite(plot, box);
  const isTall = (box: Box) => heightOf(box) > 0.4 * heightOf(bounds) && holdsCenter(plot, box);
  return widthOf(plot) > reach.within && (isScale(axis) || marks.some(isTall)) ? plot : undefined;
}

/** The area of level rules that each start beside the middle of a number. A table's rules run between its rows. */
function gridsOf(rules: Box[], ticks: Line[]): Box[] {
  const ticked = rules.filter((rule) => {
    const marks = ({ box, fontSize }: Line) =>
      Math.abs(middleOf(box) - rule[1]) < 0.3 * fontSize && rule[0] > box[2] && rule[0] < box[2] + 2 * fontSize;
    return widthOf(rule) > 2 * reach.within && ticks.some(marks);
  });
  const grids = groupBy(ticked, ([left]) => Math.round(left));
  return [...grids.values()].filter((lines) => lines.length >= fewestTicks).map((lines) => lines.reduce(unite));
}

function ticksAmong(lines: Line[]): Line[] {
  const ticks = lines.filter(isTick);
  return ticks.length < fewestTicks || ticks.length > mostTicks ? [] : ticks;
}

/** Bars and grid lines could also be shading or a form, so it takes an axis to make them a chart. */
export function findPlots(page: PositionedPage, lines: Line[]): Box[] {
  const ticks = ticksAmong(lines);
  if (ticks.length === 0) return [];
  const plots = findAxes(ticks).map((axis) => plotBeside(axis, page));
  return [...gridsOf(page.rules(), ticks), ...plots.filter((plot) => !!plot)];
}

/** Whether figures lie strewn along a line that is drawn in one stroke. In a table they would share baselines. */
function labelsCurve(curve: Box, ticks: Line[]): boolean {
  const near = ticks.filter(({ box, fontSize }) => holdsCenter(curve, box, 1.5 * fontSize));
  const baselines = new Set(near.map(({ box }) => Math.round(box[3])));
  const edges = [0, 2].map((side) => new Set(near.map(({ box }) => Math.round(box[side]! / 3))).size);
  return near.length >= fewestTicks && Math.min(baselines.size, ...edges) > 0.55 * near.length;
}

/** Whether a curve is one of several that span the same stretch, with no words on it and a figure at its end. */
function isSeries(curve: Box, curves: Box[], lines: Line[]): boolean {
  const spansSame = (other: Box) =>
    Math.abs(other[0] - curve[0]) < evenness &&
    Math.abs(other[2] - curve[2]) < evenness &&
    overlapY(other, curve) > 0 &&
    Math.abs(other[1] - curve[1]) > evenness;
  const near = lines.filter(({ box, fontSize }) => holdsCenter(curve, box, fontSize));
  return (
    curves.some(spansSame) && near.length > 0 && near.every(isTick) && near.some(({ box }) => !holdsCenter(curve, box))
  );
}

/** The plots that cannot be tables: those beside a scale, and lines with their values written along them. */
export function findSurePlots(page: PositionedPage, lines: Line[]): Box[] {
  const ticks = ticksAmong(lines);
  if (ticks.length === 0) return [];
  const plots = findAxes(ticks).map((axis) => {
    const plot = isScale(axis) && plotBeside(axis, page);
    const opensRow = (tick: Line) =>
      plot && ticks.filter(({ box }) => Math.abs(box[3] - tick.box[3]) < 1 && holdsCenter(plot, box)).length > 1;
    return axis.filter(opensRow).length < axis.length / 2 && plot;
  });
  const curves = (page.drawings ?? []).filter(
    (box) => widthOf(box) > 2 * reach.within && widthOf(box) < 0.8 * page.width,
  );
  return [
    ...plots.filter((plot) => !!plot),
    ...curves.slice(0, mostCurves).filter((curve, _, all) => labelsCurve(curve, ticks) || isSeries(curve, all, lines)),
  ];
}

/** Whether a page has bars of one thickness and several lengths on one base, with numbers at their ends. */
export function hasBars({ fills = [], lines }: PositionedPage): boolean {
  const ticks = fills.length < fewestTicks ? [] : ticksAmong(lines);
  if (ticks.length === 0) return false;
  const endsInNumber = (end: Box) =>
    ticks.some(({ box, fontSize }) => Math.min(overlapX(end, box), overlapY(end, box)) > -fontSize);
  const shapes = [
    fills.map((bar) => ({ base: bar[0], thickness: heightOf(bar), length: widthOf(bar), end: bar.with(0, bar[2]) })),
    fills.map((bar) => ({ base: bar[3], thickness: widthOf(bar), length: heightOf(bar), end: bar.with(3, bar[1]) })),
  ];
  return shapes.some((bars) =>
    [...groupBy(bars, ({ base, thickness }) => `${Math.round(base)} ${Math.round(thickness)}`).values()].some(
      (group) => {
        const numbered = group.length < fewestTicks ? [] : group.filter(({ end }) => endsInNumber(end as Box));
        return numbered.length >= fewestTicks && new Set(numbered.map(({ length }) => Math.round(length / 3))).size > 2;
      },
    ),
  );
}
