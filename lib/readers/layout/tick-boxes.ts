import type { Box } from "@/lib/document/model";
import { heightOf, holdsCenter, middleOf, overlapX, overlapY, widthOf } from "./boxes";
import { withPrefix } from "./kinds";
import type { Line, PositionedPage } from "./positioned";

/** In points: the side of a tick box, and how far its strokes may miss its corners. */
const side = { least: 6, most: 14, slack: 1.2 };
/** In ems. */
const widestGap = 1.2;
/** More are a grid or a plot's markers. */
const mostSides = 800;

const isNear = (a: number, b: number) => Math.abs(a - b) < side.slack;
const isSide = (length: number) => length >= side.least && length <= side.most;

export function findSquares(rules: Box[]): Box[] {
  const level = rules.filter((rule) => isSide(widthOf(rule)) && heightOf(rule) < side.slack);
  if (level.length < 2 || level.length > mostSides) return [];
  const upright = rules.filter((rule) => isSide(heightOf(rule)) && widthOf(rule) < side.slack);
  const squares: Box[] = [];
  for (const [left, top, right] of level) {
    const square: Box = [left, top, right, top + right - left];
    const hasSideAt = (x: number) => upright.some((rule) => isNear(rule[0], x) && isNear(rule[1], top));
    const isClosed = level.some((rule) => isNear(rule[0], left) && isNear(rule[3], square[3]));
    if (isClosed && hasSideAt(left) && hasSideAt(right) && !squares.some((other) => holdsCenter(other, square)))
      squares.push(square);
  }
  return squares;
}

/** Word draws a form's tick boxes as strokes. Each becomes a character before its option, or the answer would be lost. */
export function withTickBoxes(page: PositionedPage): Line[] {
  const squares = findSquares(page.rules());
  if (squares.length === 0) return page.lines;
  const signs = new Map<Line, { sign: string; left: number }>();
  for (const square of squares) {
    const isInside = (shape: Box) => holdsCenter(square, shape) && widthOf(shape) < 2 * widthOf(square);
    // A filled square is the key of a chart, and one with a character in it needs no sign.
    if (page.fills?.some(isInside) || page.lines.some(({ box }) => holdsCenter(box, square) || isInside(box))) continue;
    const option = page.lines.find(
      ({ box, fontSize, angle }) =>
        !angle &&
        box[0] > square[2] - side.slack &&
        overlapX(box, square) > -widestGap * fontSize &&
        overlapY(box, square) > 0 &&
        Math.abs(middleOf(box) - middleOf(square)) < fontSize / 2,
    );
    if (option) signs.set(option, { sign: page.drawings?.some(isInside) ? "☑ " : "☐ ", left: square[0] });
  }
  return page.lines.map((line) => {
    const tick = signs.get(line);
    if (!tick) return line;
    return { ...withPrefix(tick.sign, line), box: line.box.with(0, tick.left) as Box, gaps: undefined };
  });
}
