import type { Box } from "@/lib/document/model";
import { heightOf, middleOf, overlapX, widthOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import { lineAt } from "./phrases";

/** The dash that flat print is, by its length in ems. `restoreDashes` tells the long one from 一. */
export function dashOf(box: Box, em: number): Line | undefined {
  const length = widthOf(box) / em;
  if (widthOf(box) < 1.6 * heightOf(box) || length < 0.2 || length > 2.5) return undefined;
  return lineAt(box, length < 0.45 ? "-" : length < 0.75 ? "–" : "一", em, 0.95);
}

/** In ems: how far a dash stands from the rest of its row, and how near the next entry of its column is. */
const cellGap = 1;
const columnReach = 4;

/** The `flat` print that stands for an empty cell in a table with no rules: in a row of text, and in a column of it. */
export const findDashes = (flat: Box[], lines: Line[], em: number): Line[] =>
  flat.flatMap((box) => {
    const distanceOf = (line: Line) => Math.abs(middleOf(line.box) - middleOf(box));
    const row = lines.filter((line) => distanceOf(line) < 0.3 * em);
    const column = lines.filter((line) => overlapX(line.box, box) > 0 && widthOf(line.box) < 12 * em);
    const isCell =
      row.length > 0 &&
      row.every((line) => overlapX(line.box, box) < -cellGap * em) &&
      column.every((line) => distanceOf(line) > 0.8 * em) &&
      (column.length > 2 || column.some((line) => distanceOf(line) < columnReach * em));
    return (isCell && heightOf(box) < 0.3 * em && dashOf(box, em)) || [];
  });
