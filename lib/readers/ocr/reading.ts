import type { Box, PageReading } from "@/lib/document/model";
import { holdsCenter } from "@/lib/readers/layout/boxes";
import { layoutPage } from "@/lib/readers/layout/page";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Survey } from "@/lib/readers/pdf";
import { hasUnread, markUnread } from "@/lib/readers/pdf/unread-text";
import { cellsDoubtful, hardToRead, linesUnread } from "./errors";
import { fromFrame, moveBox } from "./geometry";
import type { Scan } from "./scan";

const doubtful = 0.88;
/** In points. */
const a4Width = 595;
const widestSheet = 900;

function meanConfidence(lines: Line[], unread: number): number {
  const length = lines.reduce((sum, { text }) => sum + text.length, 10 * unread);
  return length ? lines.reduce((sum, { text, confidence = 1 }) => sum + confidence * text.length, 0) / length : 1;
}

/** Lays out the upright page, then puts each box back where it is on the page as displayed. */
export function toReading(
  scan: Scan,
  number: number,
  size: { width: number; height: number },
  survey: Survey,
): PageReading {
  const { view, unread } = scan;
  // The view is centred on the image of the page.
  const scale = (2 * view.x) / size.width;
  // Scans often claim a point for each pixel, whereas layout expects type of the usual sizes.
  const unit = Math.min(size.width, size.height) > widestSheet ? Math.min(view.width, view.height) / a4Width : scale;
  const inPoints = (box: Box) => box.map((side) => side / unit) as Box;
  const onPage = (box: Box) =>
    moveBox(box, ([across, down]) => {
      const [x, y] = fromFrame(view, [across * unit, down * unit]);
      return [Math.min(size.width, Math.max(0, x / scale)), Math.min(size.height, Math.max(0, y / scale))];
    });
  const lines = scan.lines.map((line) => ({
    ...line,
    box: inPoints(line.box),
    fontSize: Math.round((2 * line.fontSize) / unit) / 2,
  }));
  const confidence = meanConfidence(lines, unread);
  const [width, height] = [view.width / unit, view.height / unit];
  const page = { number, width, height, lines, images: scan.pictures.map(inPoints) };
  // The running headers that the survey knows are from the text layer, which a scan lacks.
  const style = { ...survey, running: undefined };
  const laidOut = layoutPage({ ...page, rules: () => scan.rules.map(inPoints) }, style);
  const blocks = laidOut.blocks.map((block) => ({
    ...markUnread(block),
    places: block.places.map((place) => (place.box ? { ...place, box: onPage(place.box) } : place)),
  }));
  const tableRows = laidOut.blocks.flatMap(({ kind, places }) => (kind === "table" ? places : []));
  const isInTable = (doubt: Box) => tableRows.some(({ box }) => box && holdsCenter(box, inPoints(doubt)));
  const inTables = scan.doubts.filter(isInTable);
  // One wrong figure is a wrong fact, and a page's mean confidence would hide it.
  const doubtsFigure = scan.lines.some(
    ({ text, box }) => /\d\d/.test(text) && !isInTable(box) && scan.doubts.some((doubt) => holdsCenter(box, doubt)),
  );
  const warnings = unread > 0 ? [linesUnread(unread)] : confidence < doubtful || doubtsFigure ? [hardToRead()] : [];
  if (inTables.length > 0) warnings.push(cellsDoubtful(inTables.length));
  return {
    number,
    reader: "ocr",
    size,
    blocks,
    confidence,
    warnings: [...warnings, ...laidOut.warnings],
    ...(laidOut.need === "table" && { need: "table" }),
    ...(blocks.some(hasUnread) && { need: "unread" }),
  };
}
