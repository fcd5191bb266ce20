import { isTableCaption, namesChartsToo } from "@/lib/tables/captions";
import { middleOf, overlapX } from "../boxes";
import type { Line } from "../positioned";
import { type Band, bandsOf, gapBetween, shareOf } from "./bands";
import type { Draft } from "./draft";
import { holdsFigure } from "./slots";
import { figureCaption } from "./regions";

/** In log odds. Captions label the examples that the weights are fitted on, so they cannot be fitted too. */
const weightOf = { tableCaption: 3, figureCaption: -2, detector: 2, overlooked: -1.5 };
/** In ems: how far from a table its caption stands, and its own lines from one another. */
const widestGap = { caption: 3, lines: 0.8 };
const mostCaptionLines = 5;

/** The first line of the paragraph nearest to a box on one side, or that of a caption's other language. */
function openingsNear(bands: Band[], { box }: Draft): string[] {
  const apart = (a: { box: Band["box"] }, b: Band) =>
    Math.max(gapBetween(a, b), gapBetween(b, a)) / b.lines[0]!.fontSize;
  const end = bands.findIndex((band, at) =>
    at > 0 ? apart(bands[at - 1]!, band) > widestGap.lines : apart({ box }, band) > widestGap.caption,
  );
  return bands.slice(0, Math.min(mostCaptionLines, end < 0 ? Infinity : end)).map(({ lines }) => lines[0]!.text);
}

/** What captions and the region detector add to the fitted log odds, which know only the candidate itself. */
export function outsideEvidence(draft: Draft, others: Line[]): number {
  const { box, lines } = draft;
  const near = others.filter(
    (line) => overlapX(line.box, box) > 0 && line.box[3] > box[1] - 120 && line.box[1] < box[3] + 60,
  );
  const above = bandsOf(near.filter((line) => middleOf(line.box) < box[1])).reverse();
  const below = bandsOf(near.filter((line) => middleOf(line.box) > box[3])).slice(0, 1);
  const texts = [...openingsNear(above, draft), ...openingsNear(below, draft)];
  const isCaptioned = texts.some((text) => isTableCaption(text) && !namesChartsToo.test(text));
  const seen = lines.flatMap((line) => line.sighting ?? []);
  const inTable = shareOf(seen, ({ table }) => table !== undefined);
  const inFigure = shareOf(seen, ({ isInFigure }) => isInFigure);
  // The detector overlooks borderless tables of figures, but few of words.
  const isOverlooked =
    seen.length > 0 && inTable + inFigure === 0 && shareOf(lines, (line) => holdsFigure({ lines: [line] })) < 0.3;
  return (
    (isCaptioned
      ? weightOf.tableCaption
      : texts.some((text) => figureCaption.test(text))
        ? weightOf.figureCaption
        : 0) + (isOverlooked ? weightOf.overlooked : weightOf.detector * (inTable - inFigure))
  );
}
