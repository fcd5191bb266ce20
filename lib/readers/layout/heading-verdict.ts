import type { Look } from "@/lib/document/model";
import { isAside, isUnitLine } from "@/lib/tables/captions";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { labelsDiagram, measureHeading } from "./headings";
import { opensItem } from "./joining";
import type { PageContext } from "./kinds";
import type { Paragraph } from "./paragraphs";
import type { Line } from "./positioned";
import { faceOf, roundSize } from "./style";

/** In characters, and in lines. */
const longest = { plain: 60, any: 200, lines: 3 };
/** In log odds. Above these, what the rest of the document says may still make a heading of a paragraph. */
export const faintOdds = -5;

const isSetAsBody = ({ lines: [first], look }: Paragraph, { bodyFont, bodySize }: PageContext) =>
  !look.bold && !look.centered && first!.font === bodyFont && roundSize(first!.fontSize) <= bodySize;

/** The log odds that a paragraph is a heading, as far as its own page shows. */
export function headingOdds(paragraph: Paragraph, text: string, context: PageContext): number {
  const { lines } = paragraph;
  if (lines.length > longest.lines || text.length > longest.any) return -Infinity;
  if (/[。；，,;]$/.test(text) || !/\p{L}/u.test(text) || opensItem(text)) return -Infinity;
  if (lines.length > 1 && text.length > longest.plain && isSetAsBody(paragraph, context)) return -Infinity;
  const odds = context.judges.heading(measureHeading(paragraph, text, context), lines);
  if (odds <= faintOdds || isUnitLine(text) || isAside(text) || isAmount(typeOfCell(text))) return -Infinity;
  return labelsDiagram(paragraph, context) ? -Infinity : Math.round(odds * 10) / 10;
}

export const lookOfHeading = ({ look, lines }: Paragraph): Look => ({ ...look, face: faceOf(lines[0]!) });

/** The level that its size suggests. Numbering and sequence settle levels later. */
export const levelBySize = ({ fontSize }: Line, { headingSizes = [] }: PageContext): number =>
  Math.min(6, 1 + headingSizes.filter((other) => other > roundSize(fontSize)).length);
