import type { Grid } from "@/lib/document/table";

export const total = /[合小总]\s*计|^(?:sub)?total\b/i;
export const grandTotal = /^(?:[合总]\s*计|(?:grand )?total)$/i;
/** A total that stands under no one group, such as 资产总计. */
export const sumsGroups = /^(?:合\s*计|(?:grand )?total)$|总\s*计$/i;

/** What the table's totals say that they sum, in small letters: `revenue` for Total revenue. */
export const summedIn = (grid: Grid): Set<string> =>
  new Set(grid.flatMap(([label = ""]) => (total.test(label) ? label.replace(total, "").trim().toLowerCase() : [])));
