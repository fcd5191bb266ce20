import { type Glyph, level } from "./glyphs";
import { cutRuns, insertIndex, isIndexOf, type IsRuled, longestIndex, type Run } from "./runs";

const pairUp = (plain: string, forms: string) => new Map([...plain].map((sign, at) => [sign, forms[at]!]));

const raised = pairUp(
  "0123456789+-−–=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVW",
  "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ",
);
const lowered = pairUp("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ");

/** How many runs up and down the page are searched for an index's base. */
const reach = 40;

/** An index in Unicode's own forms, or after a caret where it has none. Otherwise 10³ would read as 103. */
export function writeIndex(text: string, isRaised: boolean): string {
  // CO2 and x1 read well as they are, and are what people search for.
  const readsFlat = isRaised ? /^(?:st|nd|rd|th)$|\p{sc=Han}|\p{L}{5}/u.test(text) : !/.[+−=]/.test(text);
  if (readsFlat) return text;
  const forms = isRaised ? raised : lowered;
  const signs = [...text];
  if (signs.every((sign) => forms.has(sign) || !/[\p{L}/]/u.test(sign)))
    return signs.map((sign) => forms.get(sign) ?? sign).join("");
  return `${isRaised ? "^" : "_"}${signs.length > 1 ? `(${text})` : text}`;
}

/** The base that an index touches, and is not printed over. */
function isBaseOf(base: Run, index: Run): boolean {
  if (!isIndexOf(index, base) || index.size < 0.45 * base.size) return false;
  const rise = (base.baseline - index.baseline) / base.size;
  const follows = ({ end }: Glyph) => Math.abs(index.start - end) < 0.2 * base.size;
  return rise > -0.4 && rise < 0.6 && index.start > base.start && base.glyphs.some(follows);
}

/** Puts indices that were drawn after the rest of their line back in it. */
export function placeIndices(runs: Run[], isRuled: IsRuled): Run[] {
  const rows = runs.filter((run) => run.direction === level).sort((a, b) => a.baseline - b.baseline);
  const placed = new Set<Run>();
  for (const [at, index] of rows.entries()) {
    if (index.glyphs.length > longestIndex) continue;
    for (let near = Math.max(0, at - reach); near < Math.min(at + reach, rows.length); near++) {
      const base = rows[near]!;
      if (!isBaseOf(base, index) || placed.has(base) || isRuled(index.start - 2, index.start, index.baseline)) continue;
      index.glyphs[0]!.spaces = 0;
      for (const glyph of index.glyphs) insertIndex(base, glyph);
      placed.add(index);
      break;
    }
  }
  if (placed.size === 0) return runs;
  return cutRuns(
    runs.flatMap((run) => (placed.has(run) ? [] : run.glyphs)),
    isRuled,
  );
}
