import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, middleOf, unite, widthOf } from "@/lib/readers/layout/boxes";
import { unreadCode } from "./characters";
import { extentOf, fold, grouped, spellRows } from "./folding";
import { type Glyph, level } from "./glyphs";
import type { Graphics } from "./graphics";
import type { IsRuled } from "./runs";

/** A page with more level rules is a form or a drawing. */
const mostBars = 300;
/** In points. */
const thickestBar = 2.2;
const operator = /[=＝+＋−\-×·⋅±≈≤≥<>]/;
const radical = "√".charCodeAt(0);

const liesAlong = (bar: Box, { start, end, baseline, size, direction }: Glyph) =>
  start > bar[0] - 1 && end < bar[2] + 1 && Math.abs(baseline - bar[1]) < 2.4 * size && direction === level;

/** The stretches of glyphs, drawn one after another, that lie just over or under a bar. */
function stretchesAlong(bar: Box, glyphs: Glyph[]): Glyph[][] {
  const stretches: Glyph[][] = [];
  for (let at = 0; at < glyphs.length; at++) {
    const from = at;
    while (at < glyphs.length && liesAlong(bar, glyphs[at]!)) at++;
    if (at > from) stretches.push(glyphs.slice(from, at));
  }
  return stretches;
}

const largestIn = (glyphs: Glyph[]) => glyphs.reduce((largest, glyph) => (glyph.size > largest.size ? glyph : largest));

const fills = (bar: Box, glyphs: Glyph[]) => widthOf(bar) - widthOf(extentOf(glyphs)) < 0.7 * largestIn(glyphs).size;

function foldRoot(bar: Box, glyphs: Glyph[], stretches: Glyph[][]): boolean {
  const signOf = ([first]: Glyph[]) => glyphs[glyphs.indexOf(first!) - 1];
  const isRadical = (sign?: Glyph) =>
    sign &&
    // Word gives a tall root no character.
    (sign.code === radical || (sign.code === unreadCode && sign.face.math)) &&
    Math.abs(sign.end - bar[0]) < 1 &&
    Math.abs(sign.baseline - bar[1]) < 2 * sign.size;
  const along = stretches.find((stretch) => stretch[0]!.baseline > bar[1] && isRadical(signOf(stretch)));
  if (!along) return false;
  // Where the root is a numerator, the denominator lies under its bar too.
  const back = along.findIndex(({ start, size }, index) => start < (along[index - 1]?.start ?? 0) - size / 2);
  const under = back < 0 ? along : along.slice(0, back);
  const { baseline, size } = largestIn(under);
  fold(glyphs, [signOf(along)!, ...under], { text: `√${grouped(spellRows(under))}`, baseline, size });
  return true;
}

/** In ems of a part: how far from the bar its baseline lies, and how far those of its indices. */
const partReach = { over: { base: 0.8, index: 1.15 }, under: { base: 1.25, index: 1.6 } };

/** The glyphs that lie just over a bar and just under it, in whatever order they were drawn. */
function partsAround(bar: Box, glyphs: Glyph[]): Glyph[][] {
  const along = glyphs.filter(
    ({ start, end, baseline, size }) =>
      start + end > 2 * bar[0] && start + end < 2 * bar[2] && Math.abs(baseline - bar[1]) < 4 * size,
  );
  return [partReach.over, partReach.under].map((reach, isUnder) => {
    const distanceOf = ({ baseline }: Glyph) => (isUnder ? baseline - bar[1] : bar[1] - baseline);
    const side = along.filter((glyph) => distanceOf(glyph) > 0);
    const em = Math.max(0, ...side.map((glyph) => (distanceOf(glyph) < reach.base * glyph.size ? glyph.size : 0)));
    return side.filter((glyph) => glyph.size <= em && distanceOf(glyph) < reach.index * em);
  });
}

/** A fraction's parts are centred on its bar, the wider fills it, and the rest of the line is level with it. */
function foldFraction(bar: Box, glyphs: Glyph[], stretches: Glyph[][], isPlain: boolean): boolean {
  if (stretches.length === 0) return false;
  const asDrawn = stretches.map((stretch) =>
    [true, false].map((over) => stretch.filter(({ baseline }) => baseline < bar[1] === over)),
  );
  const isCentred = (part: Glyph[]) =>
    part[0] && Math.abs(centerOf(extentOf(part)) - centerOf(bar)) < 0.3 * largestIn(part).size;
  const isFraction = (parts: Glyph[][]) => parts.every(isCentred) && fills(bar, parts.flat());
  const drawn = asDrawn.find(isFraction);
  const parts = drawn ?? [partsAround(bar, glyphs)].find(isFraction);
  // A small box of a diagram has labels over and under it too, but no operator beside it.
  const isSure = drawn && isPlain;
  const beside =
    parts &&
    glyphs.find(({ code, start, end, baseline, size }) => {
      const [gap, drop] = [Math.max(start - bar[2], bar[0] - end) / size, (baseline - middleOf(bar)) / size];
      return (
        gap > -0.1 && gap < 1 && drop > 0.12 && drop < 0.45 && (isSure || operator.test(String.fromCodePoint(code)))
      );
    });
  if (!beside) return false;
  const text = parts.map((part) => grouped(spellRows(part))).join("/");
  const { baseline, size } = beside;
  // The space keeps two and a half from reading as 21/2.
  fold(glyphs, parts.flat(), { text, baseline, size, start: bar[0], end: bar[2], spaces: 1 });
  return true;
}

/** In points. */
const tallestSwollenBar = 24;

/** mupdf widens a stroke's box on every side by the longest mitre that it could have, so a bar can come as a shape or a frame. */
function swollenBars({ rules, drawings }: Graphics): { bar: Box; shapes: Box[] }[] {
  const frames = rules.flatMap((top, at) => {
    const sides = rules.slice(at, heightOf(top) === 0 ? at + 4 : at);
    const isFrame =
      sides.length === 4 && widthOf(sides[2]!) === 0 && sides[2]![1] === top[1] && sides[1]![0] === top[0];
    return isFrame ? [sides] : [];
  });
  return [...frames, ...drawings.map((shape) => [shape])].flatMap((shapes) => {
    const box = shapes.reduce(unite);
    const [swell, middle] = [heightOf(box) / 2, middleOf(box)];
    const bar: Box = [box[0] + swell, middle, box[2] - swell, middle];
    return heightOf(box) < tallestSwollenBar && widthOf(bar) > swell ? [{ bar, shapes }] : [];
  });
}

/**
 * Writes each fraction and root on its line, as (a + b)/2 and √(a + b), and takes their bars out of the graphics. The
 * innermost have the shortest bars, or the lowest.
 */
export function foldBars(glyphs: Glyph[], graphics: Graphics, isRuled: IsRuled): void {
  const levelRules = graphics.rules.filter((rule) => heightOf(rule) < thickestBar);
  if (levelRules.length > mostBars) return;
  const meetsUpright = ([left, y]: Box) => isRuled(left - 2, left + 1, y - 3) || isRuled(left - 2, left + 1, y + 3);
  const plain = levelRules.filter((rule) => !meetsUpright(rule)).map((bar) => ({ bar, shapes: [bar] }));
  const bars = [...plain, ...swollenBars(graphics).slice(0, mostBars)].sort(
    (a, b) => Math.round(widthOf(a.bar) - widthOf(b.bar)) || b.bar[1] - a.bar[1],
  );
  const folded = new Set(
    bars.flatMap(({ bar, shapes }) => {
      const stretches = stretchesAlong(bar, glyphs);
      return foldRoot(bar, glyphs, stretches) || foldFraction(bar, glyphs, stretches, shapes[0] === bar) ? shapes : [];
    }),
  );
  if (folded.size === 0) return;
  graphics.rules = graphics.rules.filter((rule) => !folded.has(rule));
  graphics.drawings = graphics.drawings.filter((shape) => !folded.has(shape));
}
