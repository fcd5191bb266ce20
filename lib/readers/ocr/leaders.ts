import type { Box } from "@/lib/document/model";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Glyph } from "./recognise";
import { levelsAt, type Grey } from "./sampling";

/** In ems. An ellipsis takes two. */
export const shortestLeader = 2.5;

/** The recogniser reads a row of dots as any number of any dots, and unsurely. They are found in the print instead. */
export function withoutLeaders(glyphs: Glyph[], em: number, width: number): Glyph[] {
  const kept: Glyph[] = [];
  let dots: Glyph[] = [];
  for (const glyph of [...glyphs, undefined]) {
    if (glyph && /[.·•…⋯．]/.test(glyph.text)) {
      dots.push(glyph);
      continue;
    }
    const room = (glyph?.x ?? width) - (kept.at(-1)?.x ?? 0);
    if (room < (shortestLeader + 1) * em) kept.push(...dots);
    if (glyph) kept.push(glyph);
    dots = [];
  }
  return kept;
}

/** The row of dots that follows a line, if there is one. */
export type LeaderOf = (line: Line) => Box | undefined;

export function searchLeaders(page: Grey): LeaderOf {
  const [paper] = levelsAt(page, 0.6) as [number];
  return ({ box: [, top, left, bottom], fontSize: em }) => {
    const [from, to] = [Math.max(0, Math.round(top)), Math.min(page.height, Math.round(bottom + 0.1 * em))];
    let [dots, right, before] = [0, left, 0];
    for (let x = Math.max(0, Math.round(left)); x < page.width && x - right < 2 * em; x++) {
      let [first, height] = [-1, 0];
      for (let y = from; y < to; y++) {
        if (Math.abs(page.data[y * page.width + x]! - paper) <= 50) continue;
        if (first < 0) first = y;
        height = y + 1 - first;
      }
      // A line's box may end a little short of its last glyph.
      if (height > 0.4 * em && x - left > 0.7 * em) break;
      if (height > 0 && before === 0) dots++;
      if (height > 0) right = x;
      before = height;
    }
    return dots >= Math.max(5, (right - left) / em) ? [left, top, right, bottom] : undefined;
  };
}
