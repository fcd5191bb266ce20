import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, holdsCenter, middleOf, widthOf } from "@/lib/readers/layout/boxes";
import { extentOf, regionsOf } from "./regions";
import { cropGrey, levelsAt, type Grey } from "./sampling";

/** More strays than this are a halftone or dirt. */
const mostStrays = 300;

/** A grid over the page, marking the squares that hold print and are clear of the `known` boxes. */
function markPrint(page: Grey, square: number, known: Box[], margin: number) {
  const [columns, rows] = [Math.floor(page.width / square), Math.floor(page.height / square)];
  const [paper] = levelsAt(page, 0.6) as [number];
  const isPrint = Uint8Array.from({ length: 256 }, (_, level) => Number(Math.abs(level - paper) > 50));
  const { data } = page;
  const counts = new Uint16Array(columns * rows);
  for (let y = 0; y < rows * square; y++) {
    const row = Math.floor(y / square) * columns;
    for (let start = y * page.width, at = start, end = start + columns * square; at < end; at++) {
      if (isPrint[data[at]!]) counts[row + Math.floor((at - start) / square)]!++;
    }
  }
  const mask = new Uint8Array(counts.length);
  for (let at = 0; at < mask.length; at++) if (counts[at]! > 0.05 * square ** 2) mask[at] = 1;
  const squareAt = (position: number) => Math.max(0, Math.floor(position / square));
  for (const [left, top, right, bottom] of known) {
    const [from, to] = [squareAt(left - margin), Math.min(columns, squareAt(right + margin) + 1)];
    for (let row = squareAt(top - margin); row <= squareAt(bottom + margin); row++) {
      mask.fill(0, row * columns + from, row * columns + to);
    }
  }
  return { mask, columns, boxOf: (cells: number[]) => extentOf(cells, columns).map((side) => side * square) as Box };
}

/** The large areas of an upright page whose print is neither `text` nor `rules`. */
export function findPictures(page: Grey, text: Box[], rules: Box[]): Box[] {
  const square = 16;
  const { mask, columns, boxOf } = markPrint(page, square, [...text, ...rules], 4);
  const smallest = 0.07 * Math.min(page.width, page.height);
  const pictures: Box[] = [];
  for (const cells of regionsOf(mask, columns)) {
    const box = boxOf(cells);
    // The dark edge of a scan is large but hollow, and a coloured panel is full of text.
    if (Math.min(widthOf(box), heightOf(box)) < smallest || cells.length * square ** 2 < 0.2 * areaOf(box)) continue;
    const lettered = text.reduce((sum, line) => sum + (holdsCenter(box, line) ? areaOf(line) : 0), 0);
    if (lettered < 0.05 * areaOf(box)) pictures.push(box);
  }
  return pictures;
}

/** Whether a picture is a photograph. Shaded cells keep to two or three tones. */
export function hasManyTones(page: Grey, box: Box): boolean {
  const { data } = cropGrey(page, box);
  const tones = new Uint32Array(16);
  for (let at = 0; at < data.length; at++) tones[data[at]! >> 4]!++;
  return tones.filter((count) => count > 0.03 * data.length).length > 6;
}

/**
 * Boxes around print the size of text that the detector passed over: often a page number or a cell's lone digit.
 * Print too `flat` for a letter is a dash or a speck.
 */
export function findStrays(page: Grey, known: Box[], rules: Box[], em: number): { strays: Box[]; flat: Box[] } {
  const square = 3;
  const { mask, columns, boxOf } = markPrint(page, square, [...known, ...rules], 2);
  // Smearing to the right joins the letters of a word.
  const smear = Math.ceil((0.5 * em) / square);
  for (let at = mask.lastIndexOf(1); at > 0; at = mask.lastIndexOf(1, at - 1)) {
    mask.fill(1, at, Math.min(at + smear + 1, at - (at % columns) + columns));
  }
  const [strays, flat]: [Box[], Box[]] = [[], []];
  for (const cells of regionsOf(mask, columns)) {
    const box = boxOf(cells);
    box[2] -= smear * square;
    const touches = ([left, top, right, bottom]: Box) =>
      left < box[2] + 6 && box[0] < right + 6 && top < box[3] + 6 && box[1] < bottom + 6;
    if (heightOf(box) > 1.5 * em || known.some(touches)) continue;
    (heightOf(box) < 0.45 * em ? flat : strays).push(box);
  }
  return { strays: strays.length > mostStrays ? [] : strays, flat: flat.length > mostStrays ? [] : flat };
}

/** A stray's box with the room around it that the recogniser expects. */
export function roomAround(box: Box, em: number): Box {
  const reach = Math.max(0.55 * em, 0.65 * heightOf(box));
  return [box[0] - 0.15 * em, middleOf(box) - reach, box[2] + 0.15 * em, middleOf(box) + reach];
}
