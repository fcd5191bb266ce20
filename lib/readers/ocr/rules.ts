import type { Box } from "@/lib/document/model";
import { heightOf, overlapY } from "@/lib/readers/layout/boxes";
import type { Stroke, Strokes } from "@/lib/readers/layout/tables/strokes";
import { traceDarkLines } from "./dark-lines";
import { traceEdges } from "./edges";
import { findPictures, hasManyTones } from "./leftovers";
import type { Grey } from "./sampling";

/** In pixels: strokes this close are one rule, or meet. */
const near = 7;
/** In lines' heights: how far the end of a pale rule may be from the rule that it runs to. */
const paleReach = 0.6;
/** In lines' heights. Pale rules this long are a table's, with nothing upright between them, if there are three alike. */
const longRule = 8;
/** As a share of the page. An edge this near its border is the paper's own. */
const paperEdge = 0.025;

/** Two rows of two cells. */
const fewestAbreast = 4;

const lengthOf = ({ from, to }: Stroke) => to - from;
const transposed = ([left, top, right, bottom]: Box): Box => [top, left, bottom, right];

/** The share of a level stroke that runs through the boxes, less the given share of each box's thickness at its edges. */
function shareInside(stroke: Stroke, boxes: Box[], edge: number): number {
  let inside = 0;
  for (const [left, top, right, bottom] of boxes) {
    const inset = edge * Math.min(bottom - top, right - left);
    if (stroke.at < top + inset || stroke.at > bottom - inset) continue;
    inside += Math.max(0, Math.min(right, stroke.to) - Math.max(left, stroke.from));
  }
  return inside / lengthOf(stroke);
}

const meets = (stroke: Stroke, other: Stroke, reach: number) =>
  stroke.from - reach <= other.at && other.at <= stroke.to + reach;

/** Where the rules of the other direction meet a stroke. */
const jointsOf = (stroke: Stroke, crossing: Stroke[], reach: number) =>
  crossing.filter((other) => meets(stroke, other, reach) && meets(other, stroke, reach)).map(({ at }) => at);

function findDarkRules(page: Grey, text: Box[], lineHeight: number): Strokes {
  const across = traceDarkLines(page, true, 1.5 * lineHeight).filter((line) => shareInside(line, text, 0.17) < 0.7);
  const turnedText = text.map(transposed);
  const stems = traceDarkLines(page, false, 0.6 * Math.min(lineHeight, 40));
  const long = stems.filter((line) => lengthOf(line) > 3 * lineHeight);
  // The brackets and stems of lines set close run on like a rule, but not from one rule to another.
  const down = stems.filter((line) => {
    const joints = jointsOf(line, across, near / 2);
    const isAtJoint = (end: number) => joints.some((joint) => Math.abs(joint - end) <= near);
    const isLikely = lengthOf(line) >= lineHeight || long.some(({ at }) => Math.abs(at - line.at) <= 2);
    if (isLikely && isAtJoint(line.from) && isAtJoint(line.to)) return true;
    const isInOneLine = text.some(([left, top, right, bottom]) => {
      const slack = 0.2 * Math.min(bottom - top, right - left);
      return line.at >= left && line.at <= right && line.from >= top - slack && line.to <= bottom + slack;
    });
    const isShort = lengthOf(line) < 5 * lineHeight;
    if (isShort && shareInside(line, turnedText, 0.1) > 0.75) return false;
    return lengthOf(line) >= 1.1 * lineHeight && !isInOneLine;
  });
  return { across, down };
}

/** The edges that add to the dark rules, each in line with the dark rule that it continues. */
function findPaleEdges(page: Grey, level: boolean, dark: Stroke[], text: Box[], lineHeight: number): Stroke[] {
  const side = level ? page.height : page.width;
  const edges = traceEdges(page, level, lineHeight);
  // No text fits between rules this close. The shorter is a seam in the shading, or the side of a thick rule.
  const isShadowOf = (edge: Stroke, other: Stroke) =>
    lengthOf(other) > lengthOf(edge) &&
    Math.abs(other.at - edge.at) < paleReach * lineHeight &&
    other.from - edge.from < lineHeight &&
    edge.to - other.to < lineHeight;
  const all = [...dark, ...edges];
  return edges.flatMap((edge) => {
    if (all.some((other) => isShadowOf(edge, other))) return [];
    const mostLettered = lengthOf(edge) < 6 * lineHeight ? 0.2 : 0.5;
    if (Math.abs(edge.at / side - 0.5) > 0.5 - paperEdge || shareInside(edge, text, 0.1) > mostLettered) return [];
    const [continued] = dark
      .filter(({ at, from, to }) => Math.abs(at - edge.at) <= near && from < edge.to && edge.from < to)
      .sort((a, b) => lengthOf(b) - lengthOf(a));
    if (!continued) return edge;
    const adds = (part: Stroke) => lengthOf(part) >= lineHeight && shareInside(part, text, 0.1) < 0.4;
    const [before, after] = [adds({ ...edge, to: continued.from }), adds({ ...edge, from: continued.to })];
    if (!before && !after) return [];
    return { at: continued.at, from: before ? edge.from : continued.from, to: after ? edge.to : continued.to };
  });
}

/** Ends a pale rule at the joints near its ends. It runs on past its last joint only at an open side, where others do. */
function fitEnds(stroke: Stroke, parallel: Stroke[], joints: number[], reach: number): Stroke {
  const fit = (end: "from" | "to") => {
    const distanceOf = (position: number) => Math.abs(position - stroke[end]);
    const [nearest = stroke[end]] = joints.toSorted((a, b) => distanceOf(a) - distanceOf(b));
    const isOpen = parallel.some((other) => Math.abs(other.at - stroke.at) > near && distanceOf(other[end]) < reach);
    return distanceOf(nearest) > reach && (isOpen || distanceOf(nearest) > 4 * reach) ? stroke[end] : nearest;
  };
  return { at: stroke.at, from: fit("from"), to: fit("to") };
}

/** Creases, streaks and print that shows through make edges too. Those of a table run between its other rules. */
function keepJoined(pale: Strokes, dark: Strokes, lineHeight: number): Strokes {
  const reach = paleReach * lineHeight;
  const isJoined = (stroke: Stroke, crossing: Stroke[]) => {
    const joints = jointsOf(stroke, crossing, reach);
    return Math.max(...joints) - Math.min(...joints) > Math.max(0.8 * lineHeight, 0.3 * lengthOf(stroke));
  };
  const isRepeated = (stroke: Stroke) =>
    lengthOf(stroke) > longRule * lineHeight &&
    [...pale.across, ...dark.across].filter(
      ({ from, to }) => Math.abs(from - stroke.from) < lineHeight && Math.abs(to - stroke.to) < lineHeight,
    ).length > 2;
  const [allAcross, allDown] = [pale.across.concat(dark.across), pale.down.concat(dark.down)];
  const across = pale.across.filter((stroke) => isJoined(stroke, allDown) || isRepeated(stroke));
  const down = pale.down.filter((stroke) => isJoined(stroke, allAcross));
  if (across.length + down.length < pale.across.length + pale.down.length)
    return keepJoined({ across, down }, dark, lineHeight);
  return {
    across: across.map((stroke) => fitEnds(stroke, allAcross, jointsOf(stroke, allDown, reach), reach)),
    down: down.map((stroke) => fitEnds(stroke, allDown, jointsOf(stroke, allAcross, reach), reach)),
  };
}

const boxOf = ({ at, from, to }: Stroke): Box => [from, at - 1, to, at + 1];
const isClearOf = (areas: Box[]) => (stroke: Stroke) => shareInside(stroke, areas, -0.02) < 0.5;
const boxesOf = ({ across, down }: Strokes) => [...across.map(boxOf), ...down.map(boxOf).map(transposed)];

/** Horizontal and vertical rules on an upright page, as thin boxes. Strokes of the letters in `text` are left out. */
export function findRules(page: Grey, text: Box[], lineHeight: number): { dark: Box[]; pale: Box[] } {
  const dark = findDarkRules(page, text, lineHeight);
  // Looking for pale rules is slow, and a page of prose has no use for them.
  const isAbreast = (box: Box) => text.some((other) => other !== box && overlapY(box, other) > heightOf(box) / 2);
  if (text.filter(isAbreast).length < fewestAbreast) return { dark: boxesOf(dark), pale: [] };
  const photographs = findPictures(page, text, boxesOf(dark)).filter((box) => hasManyTones(page, box));
  const edges = {
    across: findPaleEdges(page, true, dark.across, text, lineHeight).filter(isClearOf(photographs)),
    down: findPaleEdges(page, false, dark.down, text.map(transposed), lineHeight).filter(
      isClearOf(photographs.map(transposed)),
    ),
  };
  return { dark: boxesOf(dark), pale: boxesOf(keepJoined(edges, dark, lineHeight)) };
}
