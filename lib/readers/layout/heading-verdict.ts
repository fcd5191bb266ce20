import type { DraftBlock } from "@/lib/document/model";
import { isAside, isUnitLine } from "@/lib/tables/captions";
import { isAmount, typeOfCell } from "@/lib/tables/cells";
import { labelsDiagram, measureHeading, oddsOfMinorHeading } from "./headings";
import type { PageContext } from "./kinds";
import type { Paragraph } from "./paragraphs";
import { roundSize } from "./style";

/** In characters. */
const longestPlainHeading = 60;

const isSetAsBody = ({ lines: [first], look }: Paragraph, { bodyFont, bodySize }: PageContext) =>
  !look.bold && !look.centered && first!.font === bodyFont && roundSize(first!.fontSize) <= bodySize;

/** The level that its size suggests, if it looks like a heading. Numbering and sequence settle levels later. */
export function asHeading(
  paragraph: Paragraph,
  text: string,
  context: PageContext,
): Pick<DraftBlock, "level"> | undefined {
  if (/[。；，,;]$/.test(text) || !/\p{L}/u.test(text)) return undefined;
  if (paragraph.lines.length > 1 && text.length > longestPlainHeading && isSetAsBody(paragraph, context))
    return undefined;
  const features = measureHeading(paragraph, text, context);
  if (context.judges.heading(features, paragraph.lines) + oddsOfMinorHeading(features) <= 0) return undefined;
  if (isUnitLine(text) || isAside(text) || isAmount(typeOfCell(text)) || labelsDiagram(paragraph, context))
    return undefined;
  const size = roundSize(paragraph.lines[0]!.fontSize);
  return { level: Math.min(6, 1 + (context.headingSizes ?? []).filter((other) => other > size).length) };
}
