import type { Box } from "@/lib/document/model";
import { isTableCaption, isUnitLine } from "@/lib/tables/captions";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { boundsOf, holdsCenter, middleOf, overlapX, widthOf } from "../boxes";
import { opensNote } from "../joining";
import type { Line } from "../positioned";
import { bandsOf, emOf, gapBetween, linesOf, shareOf, type Band } from "./bands";
import type { Stroke } from "./strokes";

const isSplit = (band: Band) => band.lines.length > 1;
/** Cells that are set close together come as one line with gaps. */
const hasCloseCells = ({ gaps = [] }: Line) => gaps.length > 1;
export const figureCaption = /^(?:图|Fig(?:ure|\.)) ?\d/;

/** In ems: how far apart the units of neighbouring columns may stand. Those of tables side by side stand further. */
const widestUnitGap = 12;

/** A bare unit over each column, such as £m, is the last line of a header. */
const givesColumnUnits = ({ lines }: Band) =>
  lines.length > 1 &&
  lines.every(({ text }) => isUnitLine(text) && !/[:：]/.test(text)) &&
  lines.slice(1).every(({ box, fontSize }, at) => box[0] - lines[at]!.box[2] < widestUnitGap * fontSize);

const statesTableUnits = (band: Band) =>
  band.lines.length < 4 &&
  band.lines.every(({ text }) => isUnitLine(text) || text.startsWith("币种")) &&
  !givesColumnUnits(band);

/** A caption, a statement of units or a note: what stands between one table and the next. */
export function standsApart(band: Band): boolean {
  const { text } = band.lines[0]!;
  return isTableCaption(text) || opensNote.test(text) || figureCaption.test(text) || statesTableUnits(band);
}

/** A region without the captions and notes that a loose box took in above and below it. */
export function withoutAsides(region: Line[]): Line[] {
  const bands = bandsOf(region);
  const first = bands.findIndex((band) => isSplit(band) && !standsApart(band));
  const start = bands.slice(0, Math.max(0, first)).findLastIndex(standsApart) + 1;
  const end = bands.findIndex((band, at) => at > first && standsApart(band));
  return linesOf(bands.slice(start, end < 0 ? undefined : end));
}

/** Level rules that start and end together, top to bottom. */
function stacksOf(across: Stroke[]): Stroke[][] {
  const stacks: Stroke[][] = [];
  for (const rule of across.filter(({ from, to }) => to - from > 80)) {
    const stack = stacks.find(([first]) => Math.abs(first!.from - rule.from) < 8 && Math.abs(first!.to - rule.to) < 8);
    if (stack) stack.push(rule);
    else stacks.push([rule]);
  }
  return stacks.filter((stack) => stack.length > 1).sort(([a], [b]) => b!.to - b!.from - (a!.to - a!.from));
}

/** The bands that carry a table on past its last rule or before its first, nearest first. */
function adjoining(bands: Band[], edge: Band, reach: number): Band[] {
  const end = bands.findIndex((band, at) => {
    const last = bands[at - 1] ?? edge;
    const gap = Math.max(gapBetween(last, band), gapBetween(band, last));
    // The end of a paragraph may stand beside a caption.
    const isAside =
      standsApart(band) ||
      (band.lines.length < edge.lines.length && band.lines.some(({ text }) => isTableCaption(text)));
    return gap > reach || !isSplit(band) || band.lines.length * 2 < edge.lines.length || isAside;
  });
  return end < 0 ? bands : bands.slice(0, end);
}

/** A label is often set level with the middle of the lines beside it, and so with none of them. */
const isStaggered = (bands: Band[]) =>
  bands.some(
    (band, at) => at > 0 && overlapX(band.box, bands[at - 1]!.box) < 0 && gapBetween(bands[at - 1]!, band) < 0,
  );

/** The stretches between level rules that hold rows, as in a three-line table. */
export function ruledRegions(across: Stroke[], lines: Line[], prose: Set<Line>): Line[][] {
  return stacksOf(across).flatMap((stack) => {
    const { from, to } = stack[0]!;
    const bands = bandsOf(lines.filter((line) => overlapX(line.box, [from, 0, to, 0]) > widthOf(line.box) / 2));
    const runs: Band[][][] = [[]];
    stack.slice(1).forEach((rule, at) => {
      const slab = bands.filter(({ box }) => middleOf(box) > stack[at]!.at && middleOf(box) < rule.at);
      const inside = linesOf(slab);
      const run = runs.at(-1)!;
      const wide = inside.filter(({ box }) => widthOf(box) > (to - from) * 0.88);
      const isText =
        inside.some(({ box }) => box[0] < from - 12 || box[2] > to + 12) ||
        (slab.length > 1 && (wide.length * 2 > slab.length || wide.some(({ gaps }) => !gaps?.length)));
      const isRows =
        slab.some(isSplit) || isStaggered(slab)
          ? slab.length < 9 ||
            (run.length > 0 && run[0]!.length < 7 && shareOf(inside, (line) => prose.has(line)) < 0.75)
          : slab.length < 2 && (run.length > 0 || inside.some(hasCloseCells)) && rule.at - stack[at]!.at < 40;
      const headsNext =
        slab.some(givesColumnUnits) && linesOf(run.flat()).some(({ text }) => isAmount(typeOfCell(text)));
      if (isText || !isRows || headsNext || slab.some(standsApart)) runs.push([]);
      else if (slab.length > 0) run.push(slab);
    });
    return runs.flatMap((slabs) => {
      const run = slabs.flat();
      if (slabs.length === 0) return [];
      const [first, last, em] = [run[0]!, run.at(-1)!, emOf(linesOf(run))];
      const reach = Math.max(1.5 * em, slabs[1] ? gapBetween(slabs[0]!.at(-1)!, slabs[1][0]!) + 0.3 * em : 2.5 * em);
      const before = adjoining(bands.slice(0, bands.indexOf(first)).reverse(), first, reach);
      const after = adjoining(bands.slice(bands.indexOf(last) + 1), last, reach);
      // Two rules alone may be a head's, with its rows under them.
      return slabs.length > 1 || (run.length < 4 && after.length > 0) ? [linesOf([...before, ...run, ...after])] : [];
    });
  });
}

/** Whether a lone line is the next of a wrapped cell: close under one that starts where it does, past the first column. */
function wrapsCell(band: Band, run: Band[]): boolean {
  const [line, last] = [band.lines[0]!, run.at(-1)];
  if (!last || gapBetween(last, band) > 0.9 * line.fontSize || line.box[0] < run[0]!.lines[0]!.box[2]) return false;
  return last.lines.some(({ box, fontSize }) => Math.abs(box[0] - line.box[0]) < 1 && fontSize === line.fontSize);
}

/** Rows may stand further apart when their cells start under one another. */
function widestGap({ lines }: Band, run: Band[]): number {
  const above = run.findLast(isSplit)?.lines ?? [];
  const aligned = lines.slice(1).filter(({ box }) => above.some((other) => Math.abs(other.box[0] - box[0]) < 1));
  return (aligned.length > 1 ? 3.2 : 2.2) * lines[0]!.fontSize;
}

/** Addresses side by side over an invoice's items are no levels of its header, which has a name for every column. */
function fromHeader(run: Band[]): Band[] {
  const most = Math.max(0, ...run.map(({ lines }) => lines.length));
  const at = run.findIndex(({ lines }) => lines.length === most);
  if (most < 3 || at < 3) return run;
  const { lines } = run[at]!;
  const isApart = gapBetween(run[at - 1]!, run[at]!) > 1.5 * lines[0]!.fontSize;
  return isApart && lines.every(({ text }) => typeOfCell(text) === "label") ? run.slice(at) : run;
}

function runsOf(bands: Band[]): Band[][] {
  const runs: Band[][] = [[]];
  let pending: Band[] = [];
  for (const band of bands) {
    const run = runs.at(-1)!;
    const last = pending.at(-1) ?? run.at(-1);
    // Units may also stand between a header and its figures.
    const underHeader = run.length > 0 && run.length < 4 && band.lines.length === 1 && isUnitLine(band.lines[0]!.text);
    const apart = standsApart(band) && !underHeader;
    if (last && (apart || gapBetween(last, band) > widestGap(band, run) || pending.length > 3)) {
      runs.push([]);
      pending = [];
    }
    if (apart) continue;
    const current = runs.at(-1)!;
    if (isSplit(band)) {
      // A lone line over the figures, not over the labels, is an upper header.
      // Larger type is a title, though recognised lines have only a rough size.
      const isHeader = ({ box, lines }: Band) =>
        lines[0]!.fontSize < (lines[0]!.font ? 1.15 : 1.4) * band.lines[0]!.fontSize &&
        box[0] > band.box[0] + (band.lines.length > 2 ? 0 : widthOf(band.lines[0]!.box)) &&
        box[0] > band.lines[0]!.box[2];
      current.push(...(current.length > 0 ? pending : pending.slice(-1).filter(isHeader)), band);
      pending = [];
    } else if (pending.length === 0 && wrapsCell(band, current)) current.push(band);
    else if (current.length > 0 && widthOf(band.box) > widthOf(boundsOf(current)) * 0.8) {
      runs.push([]);
      pending = [];
    } else pending = current.length > 0 ? [...pending, band] : [band];
  }
  return runs.map(fromHeader).filter((run) => run.filter(isSplit).length > 2);
}

/** Runs of rows with no rules around them. Paragraphs beside a run are left out, and one inside it ends it. */
export function openRegions(lines: Line[], prose: Line[]): Line[][] {
  return runsOf(bandsOf(lines)).flatMap((run) => {
    const inside = linesOf(run);
    const box = boundsOf(run);
    const met = prose.filter(
      (line) => overlapX(line.box, box) > 0 && middleOf(line.box) > box[1] && middleOf(line.box) < box[3],
    );
    if (met.length === 0) return [inside];
    const clear = inside.filter((line) => met.every((other) => overlapX(line.box, other.box) <= 0));
    if (clear.length > inside.length / 2 && clear.length < inside.length) return openRegions(clear, prose);
    const above: Box = [box[0], box[1], box[2], middleOf(met[0]!.box)];
    const upper = new Set(inside.filter((line) => holdsCenter(above, line.box)));
    const others = met.slice(1);
    return [
      ...openRegions([...upper], []),
      ...openRegions(
        inside.filter((line) => !upper.has(line)),
        others,
      ),
    ];
  });
}
