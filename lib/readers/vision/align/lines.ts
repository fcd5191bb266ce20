import type { Box, DraftBlock, Place } from "@/lib/document/model";
import { areaOf, centerOf, holdsCenter, middleOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Layer } from "@/lib/readers/vision/layer";

export interface PrintedLine extends Line {
  /** The block that layout put it in, and the row of that block. */
  source?: DraftBlock;
  row?: Place;
  /** Where that row comes in layout's reading order. */
  rank: number;
}

const cells = 48;

/** Finds each line's row by position, through a grid so that the time stays linear. */
export function placeLines({ reading, lines }: Layer): PrintedLine[] {
  const side = Math.max(reading.size?.width ?? 0, reading.size?.height ?? 0, 1) / cells;
  const cellOf = (position: number) => Math.max(0, Math.min(cells - 1, Math.floor(position / side)));
  const grid: { source: DraftBlock; row: Place; rank: number; box: Box }[][] = [];
  const rows = reading.blocks.flatMap((source) => source.places.map((row) => ({ source, row })));
  for (const [rank, { source, row }] of rows.entries()) {
    if (!row.box) continue;
    const entry = { source, row, rank, box: row.box };
    for (let y = cellOf(row.box[1]); y <= cellOf(row.box[3]); y++)
      for (let x = cellOf(row.box[0]); x <= cellOf(row.box[2]); x++) (grid[y * cells + x] ??= []).push(entry);
  }
  return lines.map((line) => {
    const start = line.text.trim().slice(-4);
    const misfit = ({ source, row, box }: (typeof grid)[0][0]) =>
      areaOf(box) + (source.text.slice(row.start, row.end).includes(start.slice(0, 2)) ? 0 : 1e9);
    const [home] = (grid[cellOf(middleOf(line.box)) * cells + cellOf(centerOf(line.box))] ?? [])
      .filter(({ box }) => holdsCenter(box, line.box, 1))
      .sort((a, b) => misfit(a) - misfit(b));
    return { ...line, source: home?.source, row: home?.row, rank: home?.rank ?? rows.length };
  });
}

export const isAside = ({ source }: PrintedLine) => !source || source.kind === "furniture" || source.kind === "figure";

export const inLayoutOrder = (lines: PrintedLine[]) => lines.toSorted((a, b) => a.rank - b.rank || a.box[0] - b.box[0]);

/** The lines as they are drawn, but for a paragraph whose lines are drawn out of turn. */
export function inDrawnOrder(lines: PrintedLine[]): PrintedLine[] {
  const reached = new Map<DraftBlock | undefined, number>();
  const shuffled = new Map<DraftBlock | undefined, PrintedLine[]>();
  for (const { source, rank, text, mathCharacters } of lines) {
    if (source?.kind === "table" || text.length < 20 || mathCharacters) continue;
    if (rank < (reached.get(source) ?? 0)) shuffled.set(source, []);
    reached.set(source, rank);
  }
  if (shuffled.size === 0) return lines;
  for (const line of lines) shuffled.get(line.source)?.push(line);
  return lines.flatMap((line) => {
    const all = shuffled.get(line.source);
    return !all ? line : line === all[0] ? inLayoutOrder(all) : [];
  });
}
