import type { DraftBlock, PageReading } from "@/lib/document/model";
import { isTableCaption, namesChartsToo } from "@/lib/tables/captions";

/** A caption this far down the page may have its table on the next one. */
const footOfPage = 0.8;

function lacksTable({ blocks, size }: PageReading): boolean {
  const body = blocks.filter(({ kind }) => kind !== "furniture" && kind !== "footnote");
  const isAtFoot = ({ places }: DraftBlock) => !size || (places[0]?.box?.[1] ?? 0) > footOfPage * size.height;
  const captions = body.filter(
    (block) =>
      block.kind === "caption" &&
      isTableCaption(block.text) &&
      !namesChartsToo.test(block.text) &&
      !(block === body.at(-1) && isAtFoot(block)),
  );
  // A caption that is given in two languages is two blocks in a row.
  const distinct = captions.filter((caption, at) => at === 0 || body[body.indexOf(caption) - 1] !== captions[at - 1]);
  return distinct.length > body.filter(({ kind }) => kind === "table").length;
}

/** Whether the table models could help: the layout guessed at a table, or a caption names one that was not found. */
export const doubtsTables = (reading: PageReading): boolean => reading.need === "table" || lacksTable(reading);

const hasUnreadMark = ({ marks }: DraftBlock) => marks?.some(({ type }) => type === "unread");

/** Each doubt that can remain on a page, and the highest confidence that the page can then have. */
const doubts: [ceiling: number, remains: (reading: PageReading) => boolean][] = [
  [0.6, ({ need }) => need === "unread"],
  [0.75, ({ need }) => need === "formula"],
  [0.75, doubtsTables],
  [0.9, ({ blocks }) => blocks.some(hasUnreadMark)],
  [0.9, ({ warnings }) => warnings.length > 0],
];

/** A reader says how sure it is of the characters. The page's confidence is that, lowered by every doubt that remains. */
export const withConfidence = (reading: PageReading): PageReading => ({
  ...reading,
  confidence: Math.min(reading.confidence, ...doubts.map(([ceiling, remains]) => (remains(reading) ? ceiling : 1))),
});
