import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, middleOf, widthOf } from "../boxes";

/** A rule: where it lies, and how far it runs. */
export interface Stroke {
  at: number;
  from: number;
  to: number;
}

export interface Strokes {
  across: Stroke[];
  down: Stroke[];
}

/** Strokes this close, in points, are one line or touch. */
export const slack = 2.5;

/** In points: the gap that an upright may leave at a level rule, which is often padded or double. */
const gapAtRule = 7;

/** Joins the pieces that a rule is drawn in, cell by cell or dash by dash. Sorted by position. */
function weld(pieces: Stroke[], crossing: Stroke[] = []): Stroke[] {
  const tracks: Stroke[][] = [];
  for (const piece of pieces.sort((a, b) => a.at - b.at)) {
    const track = tracks.at(-1);
    if (track && piece.at - track[0]!.at <= slack) track.push(piece);
    else tracks.push([piece]);
  }
  return tracks.flatMap((track) => {
    const { at } = track[0]!;
    const isAtRule = (end: number, start: number) =>
      start - end <= gapAtRule && crossing.some((rule) => rule.at > end && rule.at < start && reaches(rule, at));
    const strokes: Stroke[] = [];
    for (const { from, to } of track.sort((a, b) => a.from - b.from)) {
      const last = strokes.at(-1);
      if (last && (from - last.to <= slack || isAtRule(last.to, from))) last.to = Math.max(last.to, to);
      else strokes.push({ at, from, to });
    }
    return strokes.filter(({ from, to }) => to - from > 2 * slack);
  });
}

export function strokesOf(rules: Box[]): Strokes {
  const across: Stroke[] = [];
  const down: Stroke[] = [];
  for (const box of rules) {
    if (widthOf(box) >= heightOf(box)) across.push({ at: middleOf(box), from: box[0], to: box[2] });
    else down.push({ at: centerOf(box), from: box[1], to: box[3] });
  }
  const level = weld(across);
  return { across: level, down: weld(down, level) };
}

export const reaches = (stroke: Stroke, position: number) =>
  stroke.from - slack <= position && position <= stroke.to + slack;

/** The sets of strokes that touch one another. */
export function latticesOf({ across, down }: Strokes): Strokes[] {
  const parents = across.map((_, at) => at);
  const rootOf = (at: number): number => {
    while (parents[at] !== at) at = parents[at] = parents[parents[at]!]!;
    return at;
  };
  const anchors = down.map((upright) => {
    let anchor = -1;
    across.forEach((level, at) => {
      if (!reaches(upright, level.at) || !reaches(level, upright.at)) return;
      if (anchor < 0) anchor = at;
      else parents[rootOf(at)] = rootOf(anchor);
    });
    return anchor;
  });
  const lattices = across.map((): Strokes => ({ across: [], down: [] }));
  across.forEach((stroke, at) => lattices[rootOf(at)]!.across.push(stroke));
  anchors.forEach((anchor, at) => anchor >= 0 && lattices[rootOf(anchor)]!.down.push(down[at]!));
  return lattices.filter((lattice) => lattice.down.length > 0);
}

/** The box that a lattice's rules reach over. A table that the page cuts is open at its top or its foot. */
export const frameOf = ({ across, down }: Strokes): Box => [
  across.reduce((least, { from }) => Math.min(least, from), Infinity),
  down.reduce((least, { from }) => Math.min(least, from), Infinity),
  across.reduce((most, { to }) => Math.max(most, to), -Infinity),
  down.reduce((most, { to }) => Math.max(most, to), -Infinity),
];
