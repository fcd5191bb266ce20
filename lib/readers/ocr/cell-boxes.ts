import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, widthOf } from "@/lib/readers/layout/boxes";
import { frameOf, latticesOf, type Stroke, type Strokes, strokesOf } from "@/lib/readers/layout/tables/strokes";
import { extentOf, regionsOf } from "./regions";

/** About as many pixels as make a point, the unit in which rules are joined. */
const unit = 3;
/** An area that fills less of its box is no rectangle: a rule is missing, or cuts into it. */
const leastFill = 0.9;

/** The rectangles that a lattice closes. Its sides count as ruled, since many tables leave them open. */
function rectanglesOf(lattice: Strokes): Box[] {
  const [left, top, right, bottom] = frameOf(lattice).map(Math.round) as Box;
  const [columns, rows] = [right - left, bottom - top];
  const open = new Uint8Array(columns * rows).fill(1);
  const close = (x: number, y: number) => {
    if (x >= left && x < right && y >= top && y < bottom) open[(y - top) * columns + x - left] = 0;
  };
  const follow = ({ at, from, to }: Stroke, visit: (along: number, across: number) => void) => {
    for (let along = Math.round(from) - 3; along < to + 3; along++) visit(along, Math.floor(at));
  };
  for (const stroke of lattice.across) follow(stroke, close);
  for (const stroke of lattice.down) follow(stroke, (y, x) => close(x, y));
  return [...regionsOf(open, columns)].flatMap((squares) => {
    const box = extentOf(squares, columns);
    if (squares.length < leastFill * areaOf(box)) return [];
    return [box.map((side, at) => unit * (side + (at % 2 ? top : left))) as Box];
  });
}

/** For each set of rules that touch one another, the cells in it that are large enough for type, in whole pixels. */
export const findCellBoxes = (rules: Box[], lineHeight: number): Box[][] =>
  latticesOf(strokesOf(rules.map((rule) => rule.map((side) => side / unit) as Box))).map((lattice) =>
    rectanglesOf(lattice).filter((box) => Math.min(widthOf(box), heightOf(box)) > 0.4 * lineHeight),
  );
