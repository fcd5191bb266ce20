import type { Box, DraftBlock, Place } from "@/lib/document/model";
import { areaOf, centerOf, holdsCenter, middleOf } from "@/lib/readers/layout/boxes";
import { linesBlock } from "@/lib/readers/layout/kinds";
import type { Line } from "@/lib/readers/layout/positioned";
import { align } from "./align";
import type { Layer } from "./layer";
import { type Letter, lettersOf } from "./letters";
import type { Alignment } from "./pairs";

export interface PrintedLine extends Line {
  /** The block that layout put it in, and the row of that block. */
  source?: DraftBlock;
  row?: Place;
  /** Where that row comes in layout's reading order. */
  rank: number;
}

/** The model's reading against the printed lines, which are joined into passages that each come from one block. */
export interface Evidence extends Alignment {
  lineOf(letter: Letter): PrintedLine;
}

const cells = 48;

/** Finds each line's row by position, through a grid so that the time stays linear. */
function placeLines({ reading, lines }: Layer): PrintedLine[] {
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

function holdAgainst(read: Letter[], lines: PrintedLine[], page: number): Evidence {
  const groups: PrintedLine[][] = [];
  // Headers and labels would come between the halves of a sentence.
  const goesLast = (line: PrintedLine) => line.source !== undefined && isAside(line);
  for (const line of [...lines.filter((line) => !goesLast(line)), ...lines.filter(goesLast)]) {
    if (groups.length > 0 && groups.at(-1)![0]!.source === line.source) groups.at(-1)!.push(line);
    else groups.push([line]);
  }
  const byPlace = new Map<Place, PrintedLine>();
  const passages = groups.map((group) => {
    const passage = linesBlock(group, "paragraph", page, group[0]!.source?.kind === "code" ? "\n" : undefined);
    for (const [index, place] of passage.places.entries()) byPlace.set(place, group[index]!);
    return passage;
  });
  return { ...align(read, lettersOf(passages)), lineOf: ({ place }) => byPlace.get(place)! };
}

/** How often the printed order is not the model's. */
function countJumps({ read }: Alignment): number {
  let [jumps, last] = [0, -1];
  for (const { twin } of read) {
    if (twin >= 0 && twin !== last + 1) jumps++;
    if (twin >= 0) last = twin;
    else jumps += 0.25;
  }
  return jumps;
}

/**
 * Most files draw a formula part by part and a table cell by cell, just as a model writes them. Some draw
 * font by font instead, and then layout's order is the better one.
 */
export function gatherEvidence(blocks: DraftBlock[], layer: Layer): Evidence {
  const lines = placeLines(layer);
  const drawn = holdAgainst(lettersOf(blocks), lines, layer.reading.number);
  if (countJumps(drawn) < 4) return drawn;
  const ordered = lines.toSorted((a, b) => a.rank - b.rank || a.box[0] - b.box[0]);
  const laidOut = holdAgainst(lettersOf(blocks), ordered, layer.reading.number);
  return countJumps(laidOut) < 0.6 * countJumps(drawn) ? laidOut : drawn;
}
