import type { Box } from "@/lib/document/model";
import { isTableCaption, namesChartsToo } from "@/lib/tables/captions";
import { areaOf, centerOf, heightOf, holdsCenter, overlapX, overlapY, sharedArea, unite, widthOf } from "./boxes";
import { endsScale } from "./charts";
import { opensNote } from "./joining";
import type { Line, PositionedPage } from "./positioned";

const caption =
  /^(?:[图圖]表? ?[A-Z]?\d+(?:[.-]\d+)*(?![\d.-]*[中所是为给表显])|(?:Fig(?:ure|\.)|FIG(?:URE|\.)) ?[A-Z]?\d+(?:[.-]\d+)*[a-h]?(?:[.:：]| [A-Z]|$))/;
const namesTable = ({ text }: Line) => isTableCaption(text) && !namesChartsToo.test(text);

/** In ems of the body: how far a caption lies from its figure, and a figure's parts from each other. */
const reach = { caption: 4.5, across: 2.5, down: 2 };
/** Arrows, curves and slanted lines. A table has none, so fewer may be a table that is captioned as a figure. */
const fewestDrawings = 3;
/** In points. A smaller picture may be an icon in a cell. */
const smallestPanel = 50;
const mostShapes = 3000;
/** In ems. */
const proseWidth = 17;

/** The shapes that hang together over a caption, up to the text above. */
function shapesOver({ box: own }: Line, shapes: Box[], stops: Line[], em: number): Box[] {
  const isAbove = (box: Box) => box[3] < own[1] + 0.5 * em;
  const ceiling = Math.max(...stops.flatMap(({ box }) => (isAbove(box) && overlapX(box, own) > 0 ? box[3] : [])));
  const rivals = stops.filter(({ box, text }) => box !== own && caption.test(text) && overlapY(box, own) > -2 * em);
  const isOwn = (shape: Box) =>
    rivals.every(
      ({ box }) =>
        overlapX(box, own) > 0 || Math.abs(centerOf(box) - centerOf(shape)) > Math.abs(centerOf(own) - centerOf(shape)),
    );
  const tables = stops.filter((line) => namesTable(line) && overlapX(line.box, own) < 0);
  const isTables = (shape: Box) => overlapX(shape, own) < 0 && tables.some(({ box }) => overlapX(box, shape) > 0);
  let free = shapes.filter(
    (shape) => isAbove(shape) && !isTables(shape) && shape[1] > ceiling - 0.3 * em && isOwn(shape),
  );
  const taken: Box[] = [];
  let area: Box = [own[0], own[1] - (reach.caption - reach.down) * em, own[2], own[1]];
  for (let count = -1; count < taken.length;) {
    count = taken.length;
    free = free.filter((shape) => {
      if (overlapX(area, shape) < -reach.across * em || overlapY(area, shape) < -reach.down * em) return true;
      const grown = unite(area, shape);
      if (stops.some(({ box }) => box[3] < own[1] - 2 * em && holdsCenter(grown, box))) return false;
      taken.push(shape);
      area = grown;
      return false;
    });
  }
  return taken;
}

/** A plot of one curve has the numbers of its axis just left of it. */
const hasScale = (area: Box, lines: Line[]) =>
  lines.some((line) => {
    const isBeside = line.box[0] < area[0] && area[0] - line.box[2] < line.fontSize && overlapY(area, line.box) > 0;
    return isBeside && endsScale(line, lines);
  });

const flip = ([left, top, right, bottom]: Box): Box => [left, -bottom, right, -top];

/** The areas of the diagrams and plots that stand over a figure's caption, or else under it. */
export function areasAtCaptions(page: PositionedPage, lines: Line[], bodySize: number): Box[] {
  const isPart = (box: Box) => areaOf(box) < 0.6 * page.width * page.height;
  const drawings = page.drawings?.filter(isPart) ?? [];
  if (drawings.length === 0 || !lines.some(({ text }) => caption.test(text))) return [];
  const shapes = [...drawings, ...[...(page.fills ?? []), ...page.images, ...page.rules()].filter(isPart)];
  const panels = page.images.filter((box) => Math.min(widthOf(box), heightOf(box)) > smallestPanel);
  const telling = new Set([...drawings, ...panels]);
  if (shapes.length > mostShapes) return [];
  const stops = lines.filter(
    ({ box, fontSize, text }) =>
      (widthOf(box) > proseWidth * fontSize && fontSize > 0.92 * bodySize) ||
      caption.test(text) ||
      isTableCaption(text) ||
      opensNote.test(text),
  );
  const areas: Box[] = [];
  for (const turn of [(box: Box) => box, flip]) {
    const turned = stops.map((line) => ({ ...line, box: turn(line.box) }));
    const turnedShapes = shapes.map(turn);
    const isDrawing = new Set(turnedShapes.filter((_, at) => telling.has(shapes[at]!)));
    for (const line of turned.filter(({ text, angle }) => !angle && caption.test(text))) {
      const parts = shapesOver(line, turnedShapes, turned, bodySize);
      const drawn = parts.filter((part) => isDrawing.has(part)).length;
      if (drawn === 0) continue;
      const area = turn(parts.reduce(unite));
      if (drawn < fewestDrawings && !hasScale(area, lines)) continue;
      if (heightOf(area) > 2 * bodySize && !areas.some((other) => sharedArea(other, area) > 0)) areas.push(area);
    }
  }
  return areas;
}

/** Whether a table's caption stands in an area, or just over or under it. */
export const isAtTableCaption = (area: Box, lines: Line[]): boolean =>
  lines.some(
    (line) =>
      overlapX(area, line.box) > 0 && overlapY(area, line.box) > -reach.down * line.fontSize && namesTable(line),
  );
