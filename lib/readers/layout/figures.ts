import type { Box, DraftBlock } from "@/lib/document/model";
import { cutsHanWord } from "@/lib/text/han-breaks";
import { areaOf, boundsOf, heightOf, holdsCenter, overlapX, overlapY, sharedArea, unite, widthOf } from "./boxes";
import { areasAtCaptions, isAtTableCaption } from "./captioned";
import { findPlots, findSurePlots, isTick } from "./charts";
import { bullet, extendBlock } from "./joining";
import type { Line, PositionedPage } from "./positioned";
import { areCentred, areFlush, inReadingOrder, type Row, type TextBox, textBoxesOf } from "./text-boxes";

/** In points. */
const reach = 8;
const smallest = 36;
const leastTitle = { atTop: 18, elsewhere: 28 };
const fewestLabels = 4;
const mostClusters = 200;
/** A picture counts as a whole figure, and a drawn shape as one of its parts. */
const wholeParts = 5;

interface Shape {
  box: Box;
  parts: number;
}

function cluster(shapes: Shape[], { width, height }: PositionedPage): Shape[] {
  let clusters: Shape[] = [];
  for (const shape of shapes) {
    if (areaOf(shape.box) > 0.8 * width * height) continue;
    clusters = clusters.filter(({ box, parts }) => {
      if (overlapX(box, shape.box) < -reach || overlapY(box, shape.box) < -reach) return true;
      Object.assign(shape, { box: unite(box, shape.box), parts: shape.parts + parts });
      return false;
    });
    if (clusters.length < mostClusters) clusters.push(shape);
  }
  return clusters.filter(({ box, parts }) => parts >= wholeParts && Math.min(widthOf(box), heightOf(box)) >= smallest);
}

const shapesOf = (boxes: Box[] = [], parts = 1) => boxes.map((box) => ({ box, parts }));

function findAreas(page: PositionedPage, lines: Line[]): Box[] {
  const drawn = cluster([...shapesOf(page.images, wholeParts), ...shapesOf(page.drawings)], page);
  const plots = shapesOf(findPlots(page, lines), wholeParts);
  return (plots.length > 0 ? cluster([...drawn, ...plots], page) : drawn).map(({ box }) => box);
}

/** A caption, a note or a sentence, which is no label however near it stands. */
const namesPart = /^(?:Fig|图|表|Table)|[:：。]/i;

const panelLetter = /^\(?[a-z]\)?$/i;

/** The lines in an area. A chart also has ticks around it, and the names of its axes beyond those. */
function labelsOf(area: Box, lines: Line[], bodySize: number): Line[] {
  const near = (box: Box, ems: number) => (line: Line) =>
    Math.min(overlapX(box, line.box), overlapY(box, line.box)) > -ems * line.fontSize;
  const ticks = lines.filter((line) => isTick(line) && near(area, 1.5)(line));
  if (ticks.length < 4) return lines.filter((line) => holdsCenter(area, line.box));
  const chart = unite(area, boundsOf(ticks));
  const namesAxis = (line: Line) =>
    (line.fontSize < 0.95 * bodySize || line.angle) &&
    (line.angle || widthOf(line.box) < 15 * line.fontSize) &&
    !namesPart.test(line.text);
  return lines.filter((line) => holdsCenter(chart, line.box) || (namesAxis(line) && near(chart, 1.2)(line)));
}

/** A label's rows as one text. Those of a legend or an axis are stacked too, but no word runs on from one to the next. */
function writeLabel({ rows }: TextBox): string {
  const textOf = ({ lines }: Row) => lines.map(({ text }) => text).join(" ");
  const label = { kind: "figure" as const, text: textOf(rows[0]!), places: [] };
  for (const [at, row] of rows.slice(1).entries()) {
    const [above, text] = [rows[at]!, textOf(row)];
    const isWrapped =
      textOf(above).length === 1 || (areCentred(above, row) && !areFlush(above, row)) || cutsHanWord(label.text, text);
    extendBlock(label, { text, places: [] }, isWrapped ? {} : { glue: " " });
  }
  return label.text;
}

/** A line for each label. A chart is drawn series by series, which keeps its numbers in order as their places would not. */
function writeLabels(lines: Line[]): string {
  const boxes = textBoxesOf(lines);
  const isChart = lines.filter(isTick).length >= 4 || boxes.length > mostClusters;
  const labels = (isChart ? boxes : inReadingOrder(boxes)).map(writeLabel);
  const isWorded = (label = "") => /\p{L}{2}|\p{sc=Han}/u.test(label);
  return labels
    .map((label, at) => (at === 0 ? "" : isWorded(label) || isWorded(labels[at - 1]) ? "\n" : " ") + label)
    .join("");
}

/** The first line of a page that is in its largest type, if that is a title's. */
function titleOf({ lines, height }: PositionedPage): Line | undefined {
  const largest = lines.reduce((most, { fontSize, text }) => Math.max(most, text.length > 2 ? fontSize : 0), 0);
  return lines.find(
    ({ fontSize, box }) =>
      fontSize === largest && fontSize >= (box[3] < height / 4 ? leastTitle.atTop : leastTitle.elsewhere),
  );
}

const isLong = ({ box, text, fontSize }: Line) => widthOf(box) > (bullet.test(text) ? 9 : 18) * fontSize;

function toFigure(area: Box, labels: Line[], page: PositionedPage): { box: Box; block: DraftBlock } {
  const box = labels.reduce((all, line) => unite(all, line.box), area);
  const text = writeLabels(labels);
  return { box, block: { kind: "figure", text, places: [{ start: 0, end: text.length, page: page.number, box }] } };
}

/** The diagrams that a caption names, and what are surely charts. Their labels line up as a table's cells do, so they are taken before tables are sought. */
export function findDiagrams(page: PositionedPage, lines: Line[], bodySize: number) {
  let rest = lines;
  const captioned = areasAtCaptions(page, lines, bodySize);
  const sure = findSurePlots(page, lines);
  const drawn = sure.length > 0 ? cluster([...shapesOf(sure, wholeParts), ...shapesOf(page.drawings)], page) : [];
  const plots = drawn
    .flatMap(({ box }) => (sure.some((plot) => holdsCenter(box, plot)) ? [box] : []))
    .filter((plot) => !captioned.some((area) => sharedArea(area, plot) > 0))
    .filter(
      (plot) => !lines.some((line) => isLong(line) && line.fontSize > 0.9 * bodySize && holdsCenter(plot, line.box)),
    );
  const areas = [...captioned, ...plots].filter((area) => !isAtTableCaption(area, lines));
  const diagrams = areas.map((area) => {
    const isAtEdge = ({ box, fontSize, text }: Line) =>
      (fontSize < 0.92 * bodySize || panelLetter.test(text)) &&
      widthOf(box) < 15 * fontSize &&
      !namesPart.test(text) &&
      Math.min(overlapX(area, box), overlapY(area, box)) > -1.5 * bodySize;
    const labels = new Set([...labelsOf(area, rest, bodySize), ...rest.filter(isAtEdge)]);
    const drawn = rest.filter((line) => labels.has(line));
    rest = rest.filter((line) => !labels.has(line));
    return toFigure(area, drawn, page);
  });
  return { diagrams, rest };
}

/** Pictures and vector drawings. Their labels become their text. Art behind prose or titles is only a background. */
export function findFigures(page: PositionedPage, lines: Line[], taken: Box[], bodySize: number) {
  const figures: { box: Box; block: DraftBlock }[] = [];
  const title = titleOf(page);
  const isProse = (line: Line) => isLong(line) || line.fontSize > 1.3 * bodySize || line === title;
  let rest = lines;
  for (const area of findAreas(page, lines)) {
    if (taken.some((box) => holdsCenter(box, area) || holdsCenter(area, box))) continue;
    const labels = new Set(labelsOf(area, rest, bodySize));
    // Among many small labels, a large character is one more label, and no title.
    const isDiagram = [...labels].filter(({ fontSize }) => fontSize < bodySize).length >= fewestLabels;
    const weighed = [...labels].filter(({ text }) => !isDiagram || text.length > 1);
    if (weighed.some((line) => isProse(line) && line.fontSize > 0.7 * bodySize)) continue;
    rest = rest.filter((line) => !labels.has(line));
    figures.push(toFigure(area, [...labels], page));
  }
  return { figures, rest };
}
