import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";
import { blockField, blockType, boxAt, type Heap, paleness, vectorFlag } from "./heap";
import type { IsRuled } from "./runs";

/** The thickest stroke that counts as a rule, in points. */
const ruleWidth = 3;

export interface Graphics {
  images: Box[];
  rules: Box[];
  fills: Box[];
  drawings: Box[];
}

function addVector(graphics: Graphics, box: Box, flags: number, color: number): void {
  const [left, top, right, bottom] = box;
  if (paleness(color) > 0.99 && !(flags & vectorFlag.stroked)) return;
  if (Math.min(widthOf(box), heightOf(box)) <= ruleWidth) {
    if (Math.max(widthOf(box), heightOf(box)) > ruleWidth) graphics.rules.push(box);
  } else if (!(flags & vectorFlag.rectangle)) graphics.drawings.push(box);
  else if (!(flags & vectorFlag.stroked)) graphics.fills.push(box);
  else
    graphics.rules.push(
      [left, top, right, top],
      [left, bottom, right, bottom],
      [left, top, left, bottom],
      [right, top, right, bottom],
    );
}

/** Files a block that is not text under what it draws, cut to the page. */
export function addGraphic(graphics: Graphics, heap: Heap, block: number, bounds: Box): void {
  const [left, top, right, bottom] = boxAt(heap, block + blockField.box);
  const box: Box = [Math.max(left, 0), Math.max(top, 0), Math.min(right, bounds[2]), Math.min(bottom, bounds[3])];
  if (widthOf(box) < 0 || heightOf(box) < 0) return;
  const type = heap.words[block + blockField.type];
  if (type === blockType.vector)
    addVector(graphics, box, heap.words[block + blockField.vectorFlags]!, heap.words[block + blockField.vectorColor]!);
  // Some printer drivers draw a table's rules as stretched pixels.
  else if (type === blockType.image)
    (Math.min(widthOf(box), heightOf(box)) <= 1.5 ? graphics.rules : graphics.images).push(box);
}

/** Vertical rules are filed by their whole x, so that a gap looks only at those inside it. */
export function indexRules(rules: Box[]): IsRuled {
  const upright = rules.filter((rule) => heightOf(rule) >= 6);
  const byX = groupBy(upright, ([left]) => Math.round(left));
  return (left, right, y) => {
    if (byX.size === 0) return false;
    for (let x = Math.floor(left); x <= Math.min(right, left + 100); x++) {
      if (byX.get(x)?.some((rule) => rule[1] < y && y < rule[3])) return true;
    }
    return false;
  };
}
