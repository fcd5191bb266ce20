import { middleOf } from "@/lib/readers/layout/boxes";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { alignedTable } from "@/lib/readers/layout/tables/aligned";
import { bandsOf } from "@/lib/readers/layout/tables/bands";
import type { Draft } from "@/lib/readers/layout/tables/draft";
import { asRecognised, asSet, closedUp } from "./drawn-tables";
import type { Example, Training } from "./trainer";

export const tableRowTraining: Training = {
  trees: 100,
  depth: 5,
  raising: [
    "step",
    "ownStep",
    "ownStepOverTightest",
    "stepOverUsual",
    "stepOverWide",
    "fullShare",
    "drawnOrder",
    "filled",
    "sameStart",
    "mostRoom",
    "stubIsNumbered",
  ],
  lowering: ["opensLower", "opensBracket", "leftOpen", "outOfRoom", "firstColumn"],
};

/** Rows any deeper hold paragraphs, which nobody sets without rules. */
const mostBandsPerRow = 3.5;
/** Those who close up a table's rows mostly keep each cell to one line. */
const closedUpJoinWeight = 0.35;

/** Whether each band starts a row, in a table that has lost its rules: as it was set, closed up, and as OCR gives either. */
export function tableRowExamples(table: Draft, page: PositionedPage, document: string): Example[] {
  const examples: Example[] = [];
  const set = asSet(table, page);
  if (bandsOf(set.lines).length > mostBandsPerRow * table.rows.length) return [];
  const closed = closedUp(set);
  for (const { lines: own, rowAt } of [set, closed])
    for (const lines of [own, asRecognised(own)]) {
      const found: Example[] = [];
      const draft = alignedTable(lines, { across: [], down: [], fills: [], lines }, (features, above, band) => {
        const label = rowAt(middleOf(band.box)) !== rowAt(middleOf(above.box));
        found.push({ features, label, document, weight: own === closed.lines && !label ? closedUpJoinWeight : 1 });
        return label ? Infinity : -Infinity;
      });
      if (draft?.columns === table.columns) examples.push(...found);
    }
  return examples;
}
