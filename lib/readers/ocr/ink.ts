import type { Pixels } from "@/lib/readers/pdf/render";
import { levelsAt, toGrey } from "./sampling";

/** Where the print lies in the strip of one line, in the strip's pixels. */
export interface Ink {
  top: number;
  bottom: number;
  /** Runs of columns with no print, from left to right. The first and last are the margins, and may be empty. */
  gaps: [start: number, end: number][];
  /** For each column, how many rows its print spans. */
  heights: Uint8Array;
  /** For each column, the row under its print, or 0. */
  feet: Uint8Array;
}

/** Works for light print on a dark ground too, and leaves out underlines, cell borders and neighbouring lines. */
export function measureInk(strip: Pixels): Ink {
  const grey = toGrey(strip);
  const { data, width, height } = grey;
  const [darkest, ground, lightest] = levelsAt(grey, 0.01, 0.5, 0.99) as [number, number, number];
  const print = ground - darkest >= lightest - ground ? darkest : lightest;
  const isInk = (x: number, y: number) => Math.abs(data[y * width + x]! - print) < 0.55 * Math.abs(ground - print);

  const isBorder = (x: number) => {
    if (!isInk(x, 0) && !isInk(x, height - 1)) return false;
    let count = 0;
    for (let y = 0; y < height; y++) if (isInk(x, y)) count++;
    return count > 0.85 * height;
  };
  const borders = Uint8Array.from({ length: width }, (_, x) =>
    Number(isBorder(x - 1) || isBorder(x) || isBorder(x + 1)),
  );
  const rows = new Float32Array(height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (!borders[x] && isInk(x, y)) rows[y]! += 1 / width;
  const middle = rows.subarray(height * 0.3, height * 0.7);
  const faint = (0.06 * middle.reduce((sum, share) => sum + share)) / middle.length;
  const isPrinted = (y: number) => rows[y]! > faint && rows[y]! < 0.8;
  let [top, bottom] = [Math.round(height * 0.35), Math.round(height * 0.65)];
  while (isPrinted(top - 1)) top--;
  while (isPrinted(bottom)) bottom++;

  const gaps: Ink["gaps"] = [[0, 0]];
  const [heights, feet] = [new Uint8Array(width), new Uint8Array(width)];
  for (let x = 0; x < width; x++) {
    for (let y = top, first = -1; y < bottom && !borders[x]; y++) {
      if (!isInk(x, y)) continue;
      if (first < 0) first = y;
      heights[x] = y + 1 - first;
      feet[x] = y + 1;
    }
    if (heights[x]! > 0) continue;
    if (gaps.at(-1)![1] === x) gaps.at(-1)![1]++;
    else gaps.push([x, x + 1]);
  }
  if (gaps.length === 1 || gaps.at(-1)![1] < width) gaps.push([width, width]);
  return { top, bottom, gaps, heights, feet };
}
