import type { Box } from "@/lib/document/model";
import { boundsOf, centerOf, holdsCenter, middleOf } from "../boxes";
import type { Line } from "../positioned";
import { bandsOf, emOf } from "./bands";

/** In ems: how far left of its rows a turned label may stand. */
const labelReach = 3;

/**
 * A level stand-in for each turned line that belongs to a region: headers set upright or aslant at its top, at their
 * feet, and the labels of groups of rows set upright at its left, at their middles.
 */
export function turnedLines(region: Line[], lines: Line[]): Map<Line, Line> {
  const [left, top, right, bottom] = boundsOf(region);
  const em = emOf(region);
  const turned = lines.filter(({ angle, faint, fontSize }) => angle && !faint && fontSize < 1.3 * em);
  if (turned.length === 0) return new Map();
  const body = bandsOf(region)[0]!.box[3];
  const labels = turned.filter(
    ({ angle, box }) =>
      angle! % 180 === 90 && box[1] > body && holdsCenter([left - labelReach * em, top, left + em, bottom], box),
  );
  const headers = turned.filter(
    (line) =>
      !labels.includes(line) &&
      holdsCenter([left, top - 4 * em, right + 2 * em, Math.min(bottom, top + 7 * em)], line.box),
  );
  const standIn = (line: Line, x: number, y: number): [Line, Line] => {
    const box: Box = [x - em / 2, y - em / 2, x + em / 2, y + em / 2];
    return [{ ...line, angle: undefined, gaps: undefined, box }, line];
  };
  const footOf = ({ box, angle = 0 }: Line) =>
    angle > 280 ? box[0] + em / 2 : angle < 80 ? box[2] - em / 2 : centerOf(box);
  // One alone is more often the name of a chart's axis.
  return new Map([
    ...(headers.length > 1 ? headers.map((line) => standIn(line, footOf(line), line.box[3] - em / 2)) : []),
    ...(labels.length > 1 ? labels.map((line) => standIn(line, centerOf(line.box), middleOf(line.box))) : []),
  ]);
}
