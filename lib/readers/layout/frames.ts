import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, middleOf, widthOf } from "./boxes";
import type { PositionedPage } from "./positioned";

/** In points: how far text may stick out of its frame. */
const slack = 2;

export const holds = (frame: Box, box: Box) =>
  frame[0] < box[0] + slack && frame[1] < box[1] + slack && frame[2] > box[2] - slack && frame[3] > box[3] - slack;

/** The room between the nearest upright rules on both sides, for as far as both run. */
function roomBetweenRules(box: Box, rules: Box[]): Box | undefined {
  const middle = middleOf(box);
  let [left, right]: (Box | undefined)[] = [];
  for (const rule of rules) {
    if (rule[1] > middle || rule[3] < middle || heightOf(rule) <= widthOf(rule)) continue;
    if (rule[0] < box[0] + slack && (!left || rule[0] > left[0])) left = rule;
    else if (rule[0] > box[2] - slack && (!right || rule[0] < right[0])) right = rule;
  }
  return left && right && [left[0], Math.max(left[1], right[1]), right[0], Math.min(left[3], right[3])];
}

/** The smallest shape or ruled box that text stands in, such as a step of a flow chart. */
export function frameAround(box: Box, page: PositionedPage): Box | undefined {
  const ruled = roomBetweenRules(box, page.rules());
  let frame: Box | undefined;
  for (const shapes of [ruled ? [ruled] : [], page.fills ?? [], page.drawings ?? [], page.images])
    for (const shape of shapes) if (holds(shape, box) && (!frame || areaOf(shape) < areaOf(frame))) frame = shape;
  return frame;
}
