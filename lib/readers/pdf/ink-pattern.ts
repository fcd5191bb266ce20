import { type Grey, levelsAt } from "@/lib/readers/ocr/sampling";

/** In points. */
export const lineHeights = { least: 4, most: 48 };
/** In grey levels. */
const groundContrast = 24;
/** Along a line of type, strokes start this often in each stretch as long as the line is high. */
const strokeRates = { least: 0.9, most: 6 };
const leastStrokes = 4;
/** Of its height. */
export const leastLength = 1.7;
const leastShareInLines = 0.85;

const strict = {
  /** In grey levels, from the ground. */
  printContrast: 70,
  /** Type stands on a plain ground, as a photograph does not. */
  leastGround: 0.5,
  /** A row or column that is printed for this share of its length is a table's rule. */
  ruleShare: 0.85,
};
/** For a few columns of a picture. Each leans the way that leaves text in doubt. */
const lenient = { printContrast: 85, leastGround: 0.4, ruleShare: 0.65 };
const mostShareInTallBands = 0.35;

/** Which pixels are print, and how many in each row. Nothing if the ground is not plain, or if all is. */
function markPrint(picture: Grey, pixelsPerPoint: number, { printContrast, leastGround, ruleShare }: typeof strict) {
  const { data, width, height } = picture;
  const ground = levelsAt(picture, 0.5)[0]!;
  const print = new Uint8Array(data.length);
  const [rows, columns] = [new Uint32Array(height), new Uint32Array(width)];
  function markRow(y: number): number {
    let plain = 0;
    for (let x = 0, at = y * width; x < width; x++, at++) {
      const contrast = Math.abs(data[at]! - ground);
      if (contrast < groundContrast) plain++;
      if (contrast < printContrast) continue;
      print[at] = 1;
      rows[y]!++;
      columns[x]!++;
    }
    return plain;
  }
  let plain = 0;
  for (let y = 0; y < height; y++) plain += markRow(y);
  if (plain < leastGround * data.length || plain === data.length) return undefined;
  if (height < lineHeights.most * pixelsPerPoint) return { print, rows };
  rows.forEach((count, y) => {
    if (count <= ruleShare * width) return;
    print.fill(0, y * width, (y + 1) * width);
    rows[y] = 0;
  });
  columns.forEach((count, x) => {
    for (let y = 0; y < height && count > ruleShare * height; y++) {
      rows[y]! -= print[y * width + x]!;
      print[y * width + x] = 0;
    }
  });
  return { print, rows };
}

/** The runs of rows that have print, each with how much. */
function bandsOf(rows: Uint32Array) {
  const bands: { top: number; bottom: number; amount: number }[] = [];
  rows.forEach((amount, y) => {
    if (amount === 0) return;
    if (bands.at(-1)?.bottom !== y) bands.push({ top: y, bottom: y, amount: 0 });
    bands.at(-1)!.bottom++;
    bands.at(-1)!.amount += amount;
  });
  return bands;
}

const amountIn = (bands: { amount: number }[]) => bands.reduce((sum, { amount }) => sum + amount, 0);

/** Whether the rows from `top` to `bottom` hold a line of type: low, long, in several pieces and crossed by many strokes. */
function isLineOfType(print: Uint8Array, width: number, top: number, bottom: number): boolean {
  const height = bottom - top;
  let [strokes, pieces, length, lastPrinted] = [0, 0, 0, -Infinity];
  for (let x = 0; x < width; x++) {
    let isPrinted = false;
    for (let at = top * width + x; at < bottom * width; at += width) {
      if (!print[at]) continue;
      isPrinted = true;
      if (x === 0 || !print[at - 1]) strokes += 1 / height;
    }
    if (!isPrinted) continue;
    if (x - lastPrinted > 1) pieces++;
    length += x - lastPrinted < height ? x - lastPrinted : 1;
    lastPrinted = x;
  }
  const rate = (strokes * height) / length;
  const isLong =
    length >= leastLength * height && strokes >= leastStrokes && pieces >= Math.max(2, length / height / 4);
  return isLong && rate >= strokeRates.least && rate <= strokeRates.most;
}

/** Whether nearly all the print in a picture lies in lines of type. It takes no model, so it can be asked of any page. */
export function looksLikeText(picture: Grey, pixelsPerPoint: number, tallestLine = lineHeights.most): boolean {
  const marked = markPrint(picture, pixelsPerPoint, strict);
  if (!marked) return false;
  const bands = bandsOf(marked.rows);
  const lines = bands.filter(({ top, bottom }) => {
    const points = (bottom - top) / pixelsPerPoint;
    return (
      points >= lineHeights.least && points <= tallestLine && isLineOfType(marked.print, picture.width, top, bottom)
    );
  });
  return amountIn(lines) > leastShareInLines * amountIn(bands);
}

/**
 * Whether a picture may look like text, from all its rows but only some of its columns. Leaving columns out cannot join
 * two lines, so a band of print that is too tall here is too tall in the whole.
 */
export function mayLookLikeText(columns: Grey, rowsPerPoint: number): boolean {
  const marked = markPrint(columns, rowsPerPoint, lenient);
  if (!marked) return false;
  const bands = bandsOf(marked.rows);
  const tall = bands.filter(({ top, bottom }) => bottom - top > lineHeights.most * rowsPerPoint);
  return amountIn(tall) <= mostShareInTallBands * amountIn(bands);
}
