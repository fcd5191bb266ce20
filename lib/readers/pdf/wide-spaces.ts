import { level } from "./glyphs";
import type { IsRuled, Run } from "./runs";

// A justified line of few words has spaces as wide as the gaps between cells. They are all alike, and the line is flush with its paragraph.

/** In ems. */
const widestSpace = 2;
const widestLeading = 1.7;
const tolerance = { space: 0.03, edge: 0.1 };
const fewestSpaces = 3;

const gapBetween = (left: { end: number }, right: { start: number }) => right.start - left.end;

function follows(left: Run, right: Run, isRuled: IsRuled): boolean {
  const gap = gapBetween(left, right) / left.size;
  return (
    gap > 0 &&
    gap < widestSpace &&
    left.direction === level &&
    right.direction === level &&
    Math.abs(left.baseline - right.baseline) < tolerance.edge * left.size &&
    !isRuled(left.end, right.start, left.baseline - 0.3 * left.size)
  );
}

/** Most of its words are in lower case, as the heads and figures of a table are not. */
function isEvenProse(pieces: Run[], { glyphs, size }: Run): boolean {
  const space = gapBetween(pieces[0]!, pieces[1]!);
  const isSpace = (gap: number) => Math.abs(gap - space) < tolerance.space * size;
  if (!pieces.slice(1).every((piece, at) => isSpace(gapBetween(pieces[at]!, piece)))) return false;
  const initials = glyphs.slice(1).filter((glyph, at) => isSpace(gapBetween(glyphs[at]!, glyph)));
  const lower = initials.filter(({ code }) => /\p{Ll}/u.test(String.fromCodePoint(code)));
  return initials.length >= fewestSpaces && lower.length > initials.length / 2;
}

const isFlushWith = (line: Run, other?: Run) =>
  !!other &&
  Math.abs(other.baseline - line.baseline) < widestLeading * line.size &&
  [other.start - line.start, other.end - line.end, other.size - line.size].every(
    (offset) => Math.abs(offset) < tolerance.edge * line.size,
  );

/** Makes one run again of a justified line that was cut at its spaces. */
export function joinWideSpaces(runs: Run[], isRuled: IsRuled): Run[] {
  const rows: Run[][] = [];
  for (const [at, run] of runs.entries()) {
    if (at > 0 && follows(runs[at - 1]!, run, isRuled)) rows.at(-1)!.push(run);
    else rows.push([run]);
  }
  return rows.flatMap((pieces, at) => {
    if (pieces.length === 1) return pieces;
    const line = { ...pieces[0]!, end: pieces.at(-1)!.end, glyphs: pieces.flatMap(({ glyphs }) => glyphs) };
    const inParagraph = [rows[at - 1], rows[at + 1]].some((row) => row?.length === 1 && isFlushWith(line, row[0]));
    return inParagraph && isEvenProse(pieces, line) ? line : pieces;
  });
}
