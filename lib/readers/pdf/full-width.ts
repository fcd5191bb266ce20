import { isWide } from "./characters";
import type { Glyph } from "./glyphs";
import { charFlag } from "./heap";

// Founder's typesetter codes the punctuation of Western text as full-width forms, though it prints it narrow. Left so,
// an address such as a＠b．cn cannot be searched for, and a word that is hyphenated at a line's end stays broken.

const toAscii = 0xfee0;
const codesOf = (characters: string) => new Set([...characters].map((character) => character.charCodeAt(0)));

/** These stand inside a word, a figure or an address. */
const joiners = codesOf("．／＠－＿＋＝％＆＃");
/** These may be Chinese punctuation between two Western words, unless the whole line is Western. */
const separators = codesOf("，；：？！（）［］");

const isMark = ({ code }: Glyph) => code > 0xff00 && (joiners.has(code) || separators.has(code));
const isChinese = (glyph: Glyph) => isWide(glyph.code) && glyph.code < 0xff00;

/** In ems. */
const narrowMark = 0.6;
const widestGapInRow = 2;
const widestSlack = 0.45;
const fewestLettersInWesternRow = 8;

export const isNarrowMark = (glyph: Glyph) => isMark(glyph) && glyph.end - glyph.start < narrowMark * glyph.size;

function rowsOf(glyphs: Glyph[]): Glyph[][] {
  const rows: Glyph[][] = [];
  for (const glyph of glyphs) {
    const last = rows.at(-1)?.at(-1);
    const em = Math.max(glyph.size, last?.size ?? 0);
    const carriesOn =
      last &&
      Math.abs(glyph.baseline - last.baseline) < 0.6 * em &&
      Math.abs(glyph.start - last.end) < widestGapInRow * em;
    if (carriesOn) rows.at(-1)!.push(glyph);
    else rows.push([glyph]);
  }
  return rows;
}

/** `before` and `after` are a few characters on either side, with the marks among them in ASCII. */
function isWestern(mark: Glyph, before: string, after: string, isWesternRow: boolean): boolean {
  // 100，200 is two figures, and 100,200 would be one.
  if (mark.code === 0xff0c && /\d$/.test(before) && /^\d/.test(after)) return false;
  if (isWesternRow) return true;
  const joins = joiners.has(mark.code) || (mark.code === 0xff1a && after.startsWith("//"));
  const endsLine = after === "" && mark.code === 0xff0d && /[a-z]{2}$/.test(before);
  return endsLine || (joins && /[a-z\d][.:/]*$/i.test(before) && /^[./]*[a-z\d]/i.test(after));
}

/** The widths of these glyphs say little, so Western spacing is restored by the usual rules of punctuation. */
export const takesSpace = (before: string, after: string) =>
  (/(?:[,;:?!)]|\d\])$/.test(before) && /^[a-z]/i.test(after)) ||
  (/[,;]$/.test(before) && /^\d/.test(after)) ||
  (before.endsWith(".") && /^[A-Z][a-z]/.test(after)) ||
  (/[a-z]{2}\.$/.test(before) && /^[A-Z]/.test(after)) ||
  (/[a-z]{2}$/i.test(before) && /^\([a-z]{2}/i.test(after));

function narrowRow(row: Glyph[]): void {
  // One unit for each glyph.
  const text = row.map((glyph) => String.fromCharCode(isMark(glyph) ? glyph.code - toAscii : glyph.code)).join("");
  const isWesternRow = !row.some(isChinese) && (text.match(/[a-z]/gi)?.length ?? 0) >= fewestLettersInWesternRow;
  const [upTo, from] = [(at: number) => text.slice(Math.max(0, at - 4), at), (at: number) => text.slice(at, at + 4)];
  const narrowed = row.map((glyph, at) => isMark(glyph) && isWestern(glyph, upTo(at), from(at + 1), isWesternRow));
  for (const [at, glyph] of row.entries()) {
    if (narrowed[at]) glyph.code -= toAscii;
    if (at === 0 || !(narrowed[at] || narrowed[at - 1])) continue;
    const last = row[at - 1]!;
    if (takesSpace(upTo(at), from(at))) glyph.flags |= charFlag.spaced;
    else if (!glyph.spaces && glyph.start - last.end < widestSlack * glyph.size) glyph.flags |= charFlag.joined;
  }
}

/** Gives the full-width punctuation within Western text its ASCII codes. */
export function narrowWesternMarks(glyphs: Glyph[]): void {
  for (const row of rowsOf(glyphs)) if (row.some(isMark)) narrowRow(row);
}
