import type { Box } from "@/lib/document/model";
import { centerOf, heightOf, middleOf, widthOf } from "@/lib/readers/layout/boxes";
import { extentOf, fold, grouped, spellRows } from "./folding";
import { type Glyph, level } from "./glyphs";
import type { IsRuled } from "./runs";

/** A page with more level rules is a form or a drawing. */
const mostBars = 300;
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

const fills = (bar: Box, glyphs: Glyph[]) => widthOf(bar) - widthOf(extentOf(glyphs)) < 0.7 * glyphs[0]!.size;

function foldRoot(bar: Box, glyphs: Glyph[]): boolean {
  const at = glyphs.findIndex(
    ({ code, end, baseline, size }) =>
      code === radical && Math.abs(end - bar[0]) < 1 && Math.abs(baseline - bar[1]) < 2 * size,
  );
  const along = at < 0 ? undefined : stretchesAlong(bar, glyphs).find(([first]) => first === glyphs[at + 1]);
  if (!along) return false;
  // Where the root is a numerator, the denominator lies under its bar too.
  const back = along.findIndex(({ start, size }, index) => start < (along[index - 1]?.start ?? 0) - size / 2);
  const under = back < 0 ? along : along.slice(0, back);
  const { baseline, size } = under.reduce((largest, glyph) => (glyph.size > largest.size ? glyph : largest));
  fold(glyphs, [glyphs[at]!, ...under], { text: `√${grouped(spellRows(under))}`, baseline, size });
  return true;
}

/** A fraction's parts are centred on its bar, the wider fills it, and the rest of the line is level with it. */
function foldFraction(bar: Box, glyphs: Glyph[]): void {
  for (const stretch of stretchesAlong(bar, glyphs)) {
    const parts = [true, false].map((over) => stretch.filter(({ baseline }) => baseline < bar[1] === over));
    const isCentred = (part: Glyph[]) =>
      part[0] && Math.abs(centerOf(extentOf(part)) - centerOf(bar)) < 0.3 * part[0].size;
    if (!parts.every(isCentred) || !fills(bar, stretch)) continue;
    const beside = glyphs.find(({ start, end, baseline, size }) => {
      const [gap, drop] = [Math.max(start - bar[2], bar[0] - end) / size, (baseline - middleOf(bar)) / size];
      return gap > -0.1 && gap < 1 && drop > 0.12 && drop < 0.45;
    });
    if (!beside) continue;
    const text = parts.map((part) => grouped(spellRows(part))).join("/");
    // The space keeps two and a half from reading as 21/2.
    return fold(glyphs, stretch, { text, baseline: beside.baseline, size: beside.size, spaces: 1 });
  }
}

/** Writes each fraction and root on its line, as (a + b)/2 and √(a + b). The innermost have the shortest bars. */
export function foldBars(glyphs: Glyph[], rules: Box[], isRuled: IsRuled): void {
  const levelRules = rules.filter((rule) => heightOf(rule) < 1.6);
  if (levelRules.length > mostBars) return;
  const meetsUpright = ([left, y]: Box) => isRuled(left - 2, left + 1, y - 3) || isRuled(left - 2, left + 1, y + 3);
  const hasRoots = levelRules.length > 0 && glyphs.some(({ code }) => code === radical);
  for (const bar of levelRules.filter((rule) => !meetsUpright(rule)).sort((a, b) => widthOf(a) - widthOf(b)))
    if (!(hasRoots && foldRoot(bar, glyphs))) foldFraction(bar, glyphs);
}
