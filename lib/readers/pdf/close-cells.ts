import { groupBy } from "@/lib/lists";
import { level } from "./glyphs";
import { isDigit } from "./letter-spacing";
import { cutRuns, type Run, wordGap } from "./runs";

const inFigure = new Set([..."0123456789,.%-/:"].map((sign) => sign.charCodeAt(0)));

/** Where the words start in a run that opens with a figure, if a gap but no space parts the two. */
function wordsAfterFigure({ glyphs, direction, size }: Run): number | undefined {
  if (direction !== level || !isDigit(glyphs[0]!)) return undefined;
  const at = glyphs.findIndex(
    (glyph, index) => !inFigure.has(glyph.code) || (index > 0 && glyph.start - glyphs[index - 1]!.end > wordGap * size),
  );
  return at > 0 && !glyphs[at]!.spaces && glyphs[at]!.start - glyphs[at - 1]!.end > wordGap * size ? at : undefined;
}

const shareRow = (run: Run, other?: Run) =>
  other !== undefined && Math.abs(other.baseline - run.baseline) < 0.3 * run.size;

/** The words that follow figures in rows of cells, by where they start. */
function findStops(runs: Run[]) {
  const cuts = runs.flatMap((run, index) => {
    const at = wordsAfterFigure(run);
    return at && (shareRow(run, runs[index - 1]) || shareRow(run, runs[index + 1])) ? { run, at } : [];
  });
  return [...groupBy(cuts, ({ run, at }) => Math.round(run.glyphs[at]!.start))].filter(([, rows]) => rows.length > 2);
}

/**
 * A spreadsheet sets figures flush right and words flush left, so two cells can stand closer than two words. They are
 * parted where the words of several rows start together: under a header, or in more variety than units have.
 */
export function partCloseCells(runs: Run[]): Run[] {
  const stops = findStops(runs);
  if (stops.length === 0) return runs;
  const headers = runs.filter((run, index) => shareRow(run, runs[index - 1]) && !isDigit(runs[index - 1]!.glyphs[0]!));
  const headed = new Set(headers.map(({ start }) => Math.round(start)));
  const cuts = new Map(
    stops.flatMap(([x, rows]) => {
      const initials = new Set(rows.map(({ run, at }) => run.glyphs[at]!.code));
      return headed.has(x) || initials.size > 4 ? rows.map(({ run, at }) => [run, at] as const) : [];
    }),
  );
  return runs.flatMap((run) => {
    const at = cuts.get(run);
    return at ? [run.glyphs.slice(0, at), run.glyphs.slice(at)].flatMap((part) => cutRuns(part, () => false)) : run;
  });
}
