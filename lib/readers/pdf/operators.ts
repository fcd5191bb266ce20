import { centerOf } from "@/lib/readers/layout/boxes";
import { extentOf, fold, spellRows } from "./folding";
import type { Glyph } from "./glyphs";
import { writeIndex } from "./indices";

const isAmong = (signs: string, { code }: Glyph) => signs.includes(String.fromCodePoint(code));

/** In glyphs. */
const longestGroup = 200;

/** In ems of a sign: how far from its baseline its limits lie, at least and at most. */
const limitReach = { least: 0.2, most: 2 };
/** In ems of a limit: the widest gap inside it. */
const gapInLimit = 0.2;
const mostSigns = 300;
const operators = new Set([..."∑∏∫∮⋃⋂"].map((sign) => sign.charCodeAt(0)));

/** The row of small glyphs that touches a sign from above (-1) or from below (1), in whatever order it was drawn. */
function rowAt(sign: Glyph, glyphs: Glyph[], side: 1 | -1, em: number): Glyph[] {
  const offsetOf = ({ baseline }: Glyph) => (side * (baseline - sign.baseline)) / sign.size;
  const next = glyphs.find(
    (other) => operators.has(other.code) && other.start > sign.end - 1 && Math.abs(offsetOf(other)) < limitReach.least,
  );
  const isOwn = (glyph: Glyph) => !next || glyph.start < next.start - 1;
  const small = glyphs.filter(
    (glyph) =>
      glyph.size < 0.85 * em && offsetOf(glyph) > limitReach.least && offsetOf(glyph) < limitReach.most && isOwn(glyph),
  );
  const touching = small.filter(({ start, end }) => end > sign.start && start < sign.end + 0.25 * sign.size);
  const [nearest] = touching.sort((a, b) => offsetOf(a) - offsetOf(b));
  // The nearest glyph may be an index of the limit.
  const seed =
    touching.find((glyph) => offsetOf(glyph) < offsetOf(nearest!) + 0.3 && glyph.size > 1.1 * nearest!.size) ?? nearest;
  if (!seed) return [];
  const rows: Glyph[][] = [];
  const level = small.filter(({ baseline }) => Math.abs(baseline - seed.baseline) < 0.55 * seed.size);
  for (const glyph of level.sort((a, b) => a.start - b.start)) {
    const row = rows.at(-1);
    if (row && glyph.start - extentOf(row)[2] < gapInLimit * seed.size) row.push(glyph);
    else rows.push([glyph]);
  }
  const row = new Set(rows.find((some) => some.includes(seed)));
  return small.filter((glyph) => row.has(glyph));
}

/** Limits stand both at a sign's right, or both centred on it. Anything else near it belongs to another line. */
function foldLimits(glyphs: Glyph[], sign: Glyph): void {
  const middle = centerOf(extentOf([sign]));
  // An equation editor enlarges the sign, and lowers it from the line.
  const { baseline, size } =
    glyphs.find((glyph) => {
      const [gap, rise] = [(glyph.start - sign.end) / sign.size, (sign.baseline - glyph.baseline) / sign.size];
      const isBodySize = glyph.size < 0.85 * sign.size && glyph.size > 0.55 * sign.size;
      return gap > -0.2 && gap < 1.5 && rise > 0.05 && rise < limitReach.least && isBodySize && !sign.face.tall;
    }) ?? sign;
  const rows = [rowAt(sign, glyphs, 1, size), rowAt(sign, glyphs, -1, size)];
  const isBeside = (row: Glyph[]) => row.length > 0 && extentOf(row)[0] > middle - 1;
  const isCentred = (row: Glyph[]) => Math.abs(centerOf(extentOf(row)) - middle) < 0.3 * sign.size;
  const fits = rows.some(isBeside) ? isBeside : isCentred;
  const [lower, upper] = rows.map((row) => (fits(row) ? row : [])) as [Glyph[], Glyph[]];
  const limits =
    (lower.length > 0 ? `_(${spellRows(lower)})` : "") + (upper.length > 0 ? `^(${spellRows(upper)})` : "");
  if (!limits && !sign.face.tall && size === sign.size) return;
  fold(glyphs, [sign, ...lower, ...upper], {
    text: String.fromCodePoint(sign.code) + limits,
    baseline,
    size,
    face: sign.face,
  });
}

/** The small, raised glyphs that were drawn just after a bracket. */
function exponentAfter(glyphs: Glyph[], at: number): Glyph[] {
  const { size, baseline } = glyphs[at]!;
  const isRaised = (glyph?: Glyph) =>
    glyph && glyph.size < 0.85 * size && baseline - glyph.baseline > 0.3 * size && baseline - glyph.baseline < 2 * size;
  let end = at + 1;
  while (isRaised(glyphs[end])) end++;
  return glyphs.slice(at + 1, end);
}

/** What stands in tall brackets may be in rows, and their exponent is too high to be taken for one. */
function foldBrackets(glyphs: Glyph[], at: number): void {
  const from = Math.max(0, at - longestGroup);
  const opening = from + glyphs.slice(from, at).findLastIndex((glyph) => glyph.face.tall && isAmong("([⌊⌈{⟨", glyph));
  if (opening < from || Math.abs(glyphs[opening]!.baseline - glyphs[at]!.baseline) > 1) return;
  const exponent = exponentAfter(glyphs, at);
  const [open, close] = [opening, at].map((index) => String.fromCodePoint(glyphs[index]!.code));
  const text = open + spellRows(glyphs.slice(opening + 1, at)) + close + writeIndex(spellRows(exponent), true);
  fold(glyphs, glyphs.slice(opening, at + 1 + exponent.length), { text });
}

/** Writes sums and integrals on their line, with their limits. */
export function foldOperators(glyphs: Glyph[]): void {
  for (const sign of glyphs.filter(({ code }) => operators.has(code)).slice(0, mostSigns))
    if (glyphs.includes(sign)) foldLimits(glyphs, sign);
}

/** Writes tall brackets on their line, with what they hold. */
export function foldTallBrackets(glyphs: Glyph[]): void {
  for (const sign of glyphs.filter((glyph) => glyph.face.tall && isAmong(")]⌋⌉}⟩", glyph)).slice(0, mostSigns))
    if (glyphs.includes(sign)) foldBrackets(glyphs, glyphs.indexOf(sign));
}
