import type { Box, DraftBlock, PageReading } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { isTableCaption } from "@/lib/tables/captions";
import {
  areaOf,
  centerOf,
  heightOf,
  holdsCenter,
  middleOf,
  overlapX,
  overlapY,
  sharedArea,
  unite,
  widthOf,
} from "./boxes";
import { pictureUnread } from "./errors";
import type { Line, PositionedPage } from "./positioned";
import { isScanLayer } from "./style";
import { findSquares } from "./tick-boxes";

// Decoding a picture costs more than all the rest of its page, so these are judged by their boxes alone.

/** A smaller picture is an icon: its shorter side in points, and its area as a share of the page's, oblong or square. */
const smallest = { side: 24, oblong: 0.01, square: 0.02 };
/** As shares of the page: how far from its top or bottom a logo's middle lies, and its largest area. */
const logo = { margin: 0.13, share: 0.06 };
/** A picture with this share of it under text is that text's ground. */
const groundShare = 0.08;
/** In points. Printer drivers cut a picture into strips, which meet this closely. */
const seam = 1;
const mostPictures = 200;
const fewestStrokes = 10;
/** The height of an outlined letter in points, and how many make a word. */
const letters = { least: 3, most: 60, inWord: 4 };
/** In points. */
const keyStep = 4;

const keyOf = (box: Box) => box.map((side) => Math.round(side / keyStep)).join();

/** The places of the pictures that recur in a sample of pages: backgrounds, banners and logos. */
export function findTemplateArt(pages: PositionedPage[]): string[] {
  const keys = pages.flatMap(({ images }) => [...new Set(images.slice(0, mostPictures).map(keyOf))]);
  const least = pages.length > 4 ? 3 : 2;
  return [...groupBy(keys, (key) => key)].flatMap(([key, found]) => (found.length >= least ? key : [])).slice(0, 50);
}

function joinStrips(images: Box[]): Box[] {
  const pictures: Box[] = [];
  for (const image of images) {
    const last = pictures.at(-1);
    const [across, down] = last ? [overlapX(last, image), overlapY(last, image)] : [-Infinity, -Infinity];
    if (last && Math.abs(Math.min(across, down)) <= seam) pictures[pictures.length - 1] = unite(last, image);
    else if (pictures.push(image) === mostPictures) break;
  }
  return pictures;
}

function followsInWord(last: Box, shape: Box): boolean {
  const height = Math.max(heightOf(last), heightOf(shape));
  const gap = shape[0] - last[2];
  return gap > -0.2 * height && gap < height && overlapY(last, shape) > 0.5 * height;
}

/** Rows of small shapes, drawn one after another. A plot's markers and a border's beads are all of one width. */
function outlinedWords(drawings: Box[]): Box[] {
  const rows: Box[][] = [];
  for (const shape of drawings) {
    const height = heightOf(shape);
    if (height < letters.least || height > letters.most || widthOf(shape) > 2 * height) continue;
    const row = rows.at(-1);
    if (row && followsInWord(row.at(-1)!, shape)) row.push(shape);
    else rows.push([shape]);
  }
  const variesInWidth = (row: Box[]) => new Set(row.map((shape) => widthOf(shape).toFixed(1))).size > 2;
  return rows.filter((row) => row.length >= letters.inWord && variesInWidth(row)).map((row) => row.reduce(unite));
}

const isLogo = (box: Box, { width, height }: PositionedPage) =>
  Math.min(middleOf(box), height - middleOf(box)) < logo.margin * height && areaOf(box) < logo.share * width * height;

/** In characters. */
const shortestSentence = 16;

/** A picture with a sentence's words on both sides is a word of it, however small: a formula, a rare character or a key. */
function isInSentence(picture: Box, lines: Line[]): boolean {
  const row = lines.filter(
    ({ box, fontSize }) => overlapY(box, picture) > fontSize / 2 && heightOf(picture) < 4 * fontSize,
  );
  const middle = centerOf(picture);
  const isInGap = ({ box, gaps = [] }: Line) =>
    gaps.some(({ from, to }) => middle > box[0] + from * widthOf(box) && middle < box[0] + to * widthOf(box));
  const isNear = (gap: number, { fontSize }: Line) => gap > -0.3 * fontSize && gap < 1.2 * fontSize;
  const before = row.find((line) => isNear(picture[0] - line.box[2], line));
  const after = row.find((line) => isNear(line.box[0] - picture[2], line));
  if (!before || !after) return row.some((line) => widthOf(picture) < 1.5 * line.fontSize && isInGap(line));
  return row.reduce((sum, { text }) => sum + text.length, 0) > shortestSentence;
}

/** The pictures and outlined words of a page that may say something that its lines do not. */
function findUnreadPictures(page: PositionedPage, templateArt: string[]): Box[] {
  const { width, height, lines, images, drawings = [] } = page;
  const shareOf = (box: Box) => areaOf(box) / (width * height);
  // A slanted watermark's box covers much that its letters do not.
  const level = lines.filter(({ angle = 0, faint }) => angle % 90 === 0 && !faint);
  const isGround = (box: Box) =>
    level.reduce((sum, line) => sum + sharedArea(box, line.box), 0) > groundShare * areaOf(box);
  const isIcon = (box: Box) =>
    Math.min(widthOf(box), heightOf(box)) < smallest.side ||
    shareOf(box) < (widthOf(box) > 1.5 * heightOf(box) ? smallest.oblong : smallest.square);
  const pictures = joinStrips(images.filter((box) => !templateArt.includes(keyOf(box)))).filter((box) => !isIcon(box));
  const standing = [...pictures, ...outlinedWords(drawings).slice(0, mostPictures)];
  const inline = [...images.slice(0, mostPictures), ...drawings.slice(0, mostPictures)].filter((box) =>
    isInSentence(box, lines),
  );
  const tickBoxes = inline.length > 0 ? findSquares(page.rules()) : [];
  return [
    ...standing.filter((box) => !isLogo(box, page) && !isGround(box)),
    ...inline.filter((box) => !tickBoxes.some((square) => holdsCenter(square, box))),
  ];
}

/** A figure with no labels that is drawn in many strokes of all sizes: a signature, handwriting or lettering. */
function isLettering({ kind, text, places: [place] }: DraftBlock, page: PositionedPage): boolean {
  const area = kind === "figure" && !text && place?.box;
  if (!area || isLogo(area, page) || heightOf(area) > page.height / 2) return false;
  const strokes = page.drawings?.filter((box) => holdsCenter(area, box)) ?? [];
  return (
    new Set(strokes.map((box) => `${Math.round(widthOf(box))} ${Math.round(heightOf(box))}`)).size >= fewestStrokes
  );
}

/** Whether a caption names a figure that is drawn on the page, and that gave no labels. */
const lacksFigure = (blocks: DraftBlock[], { drawings = [] }: PositionedPage) =>
  drawings.length >= fewestStrokes &&
  blocks.some(({ kind, text }) => kind === "caption" && !isTableCaption(text)) &&
  !blocks.some(({ kind, text }) => kind === "figure" && text);

/** Has a page, and each figure on it, say so where a picture was not looked into. */
export function withPicturesNoted(reading: PageReading, page: PositionedPage, templateArt: string[] = []): PageReading {
  // The layer over a scan is its picture's text.
  const unread = isScanLayer(page.lines) ? [] : findUnreadPictures(page, templateArt);
  unread.push(...reading.blocks.flatMap((block) => (isLettering(block, page) ? [block.places[0]!.box!] : [])));
  if (unread.length === 0 && !lacksFigure(reading.blocks, page)) return reading;
  const holdsUnread = ({ kind, places: [place] }: DraftBlock) =>
    kind === "figure" && unread.some((box) => place?.box && holdsCenter(place.box, box));
  const blocks = reading.blocks.map((block) => (holdsUnread(block) ? { ...block, look: { unread: true } } : block));
  return { ...reading, blocks, warnings: [...reading.warnings, pictureUnread()] };
}
