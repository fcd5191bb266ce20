import { isWide } from "./characters";
import type { Glyph } from "./glyphs";
import type { IsRuled } from "./runs";

/** In ems. Closer characters already read as words, and those further apart are cells. */
const [least, most] = [0.4, 1.5];
const punctuation = new Set([..."，。、；"].map((sign) => sign.charCodeAt(0)));

const gapAfter = (glyph: Glyph, next: Glyph) =>
  Math.abs(next.baseline - glyph.baseline) < 0.3 * glyph.size ? (next.start - glyph.end) / glyph.size : NaN;

const isParted = (glyph: Glyph, next: Glyph, isRuled: IsRuled) =>
  isRuled(glyph.end, next.start, glyph.baseline - 0.3 * glyph.size);

/** The gap that most of a page's Chinese characters have after them, when even its punctuation stands apart. */
function trackingOf(glyphs: Glyph[], isRuled: IsRuled): number | undefined {
  const gaps: number[] = [];
  let [close, punctuated] = [0, false];
  for (let at = 1; at < glyphs.length && close < 200; at++) {
    const [glyph, next] = [glyphs[at - 1]!, glyphs[at]!];
    const gap = isWide(glyph.code) && isWide(next.code) ? gapAfter(glyph, next) : NaN;
    if (gap <= least) close++;
    else if (gap < most && !isParted(glyph, next, isRuled)) {
      gaps.push(gap);
      punctuated ||= punctuation.has(next.code);
    }
  }
  const isTracked = gaps.length > 2 * close && gaps.length > (punctuated ? 8 : 40);
  return isTracked ? gaps.sort((a, b) => a - b)[gaps.length >> 1] : undefined;
}

/** A page set on a wide character grid would come apart into cells, so each glyph is widened by the gap that it owns. */
export function absorbTracking(glyphs: Glyph[], isRuled: IsRuled): void {
  const tracking = trackingOf(glyphs, isRuled);
  if (!tracking) return;
  for (const [at, glyph] of glyphs.entries()) {
    const next = glyphs[at + 1];
    if (!isWide(glyph.code) && !(next && isWide(next.code))) continue;
    if (next && isParted(glyph, next, isRuled)) continue;
    const gap = next ? gapAfter(glyph, next) : NaN;
    // A space takes a cell of its own, and is left as wide as an ordinary one.
    const kept = next?.spaces && gap < 4 * tracking + 3 ? Math.min(gap, 0.5) : gap < tracking + 0.8 ? 0 : undefined;
    glyph.end += glyph.size * (kept === undefined || gap < 0 ? tracking : gap - kept);
  }
}
