import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { regionsOf } from "@/lib/readers/ocr/regions";

/** A glyph's print, stretched over a square grid so that one letter in two typefaces looks alike. */
export interface GlyphShape {
  /** In ems. Heights are measured up from the baseline. */
  width: number;
  top: number;
  bottom: number;
  /** How much of its outline faces each way in each zone of the grid, as a vector of length 1. */
  edges: Float32Array;
  /** How many areas it encloses, which tells 3 from 8 and μ from p in any typeface. */
  holes: number;
}

const emPixels = 48;
const canvas = { side: 2 * emPixels, originX: emPixels / 2, baseline: 1.4 * emPixels };
const palestPrint = 170;
const zonesAcross = 5;
const directions = 8;
/** In ems. A dash or a dot that was stretched to fill the grid would be a plain square. */
const leastExtent = 0.4;

type Write = (text: mupdf.Text, placing: mupdf.Matrix) => void;

/** One sheet serves every glyph, since setting up a device costs more than drawing on it. */
let sheet: { pixmap: mupdf.Pixmap; device: mupdf.DrawDevice } | undefined;

/** The pixels are valid until mupdf next allocates. */
function paint(write: Write): Uint8ClampedArray {
  if (!sheet) {
    const pixmap = new mupdf.Pixmap(mupdf.ColorSpace.DeviceGray, [0, 0, canvas.side, canvas.side], false);
    sheet = { pixmap, device: new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap) };
  }
  const text = new mupdf.Text();
  try {
    sheet.pixmap.clear(255);
    write(text, [emPixels, 0, 0, -emPixels, canvas.originX, canvas.baseline]);
    sheet.device.fillText(text, mupdf.Matrix.identity, mupdf.ColorSpace.DeviceGray, [0], 1);
    return sheet.pixmap.getPixels();
  } catch (error) {
    // mupdf switches off a device on which a call has failed.
    sheet = undefined;
    throw error;
  } finally {
    text.destroy();
  }
}

function boundsOfPrint(pixels: Uint8ClampedArray): Box | undefined {
  const { side } = canvas;
  const bounds: Box = [side, side, 0, 0];
  for (let y = 0, at = 0; y < side; y++) {
    for (let x = 0; x < side; x++, at++) {
      if (pixels[at]! > palestPrint) continue;
      if (x < bounds[0]) bounds[0] = x;
      if (y < bounds[1]) bounds[1] = y;
      if (x >= bounds[2]) bounds[2] = x + 1;
      bounds[3] = y + 1;
    }
  }
  return bounds[2] > bounds[0] ? bounds : undefined;
}

const zoneAlong = (position: number, from: number, to: number) =>
  (zonesAcross - 1) * (0.5 + (position + 0.5 - (from + to) / 2) / Math.max(to - from + 4, leastExtent * emPixels));

/** Shares an edge among the two nearest rows, columns and directions, by how near each is. */
function addEdge(edges: Float32Array, row: number, column: number, facing: number, strength: number): void {
  for (let corner = 0; corner < 8; corner++) {
    const y = Math.floor(row) + (corner >> 2);
    const x = Math.floor(column) + ((corner >> 1) & 1);
    const direction = Math.floor(facing) + (corner & 1);
    edges[(y * zonesAcross + x) * directions + (direction % directions)]! +=
      strength * (1 - Math.abs(row - y)) * (1 - Math.abs(column - x)) * (1 - Math.abs(facing - direction));
  }
}

const smoothed = (pixels: Uint8ClampedArray, at: number, step: number) =>
  pixels[at - step]! + 2 * pixels[at]! + pixels[at + step]!;

function measureEdges(pixels: Uint8ClampedArray, [left, top, right, bottom]: Box): Float32Array {
  const { side } = canvas;
  const edges = new Float32Array(zonesAcross ** 2 * directions);
  for (let y = Math.max(1, top - 1); y < Math.min(side - 1, bottom + 1); y++) {
    const row = zoneAlong(y, top, bottom);
    for (let x = Math.max(1, left - 1); x < Math.min(side - 1, right + 1); x++) {
      const at = y * side + x;
      const across = smoothed(pixels, at + 1, side) - smoothed(pixels, at - 1, side);
      const down = smoothed(pixels, at + side, 1) - smoothed(pixels, at - side, 1);
      if (across === 0 && down === 0) continue;
      const facing = (Math.atan2(down, across) / (2 * Math.PI) + 1) * directions;
      addEdge(edges, row, zoneAlong(x, left, right), facing, Math.sqrt(across * across + down * down));
    }
  }
  let total = 0;
  for (let at = 0; at < edges.length; at++) total += edges[at]!;
  for (let at = 0; at < edges.length; at++) edges[at] = Math.sqrt(edges[at]! / (total || 1));
  return edges;
}

/** In pixels. A smaller hole is only where two serifs touch. */
const smallestHole = 12;

function countHoles(pixels: Uint8ClampedArray, [left, top, right, bottom]: Box): number {
  const width = right - left + 2;
  const paper = new Uint8Array(width * (bottom - top + 2)).fill(1);
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++)
      if (pixels[y * canvas.side + x]! <= palestPrint) paper[(y - top + 1) * width + x - left + 1] = 0;
  return [...regionsOf(paper, width)].filter((cells) => cells.length >= smallestHole).length - 1;
}

/** The shape of what `write` puts at `placing`, or nothing if that leaves no print. */
export function measureShape(write: Write): GlyphShape | undefined {
  const pixels = paint(write);
  const bounds = boundsOfPrint(pixels);
  if (!bounds) return undefined;
  return {
    width: (bounds[2] - bounds[0]) / emPixels,
    top: (canvas.baseline - bounds[1]) / emPixels,
    bottom: (canvas.baseline - bounds[3]) / emPixels,
    edges: measureEdges(pixels, bounds),
    holes: countHoles(pixels, bounds),
  };
}

/** What a squared em of difference in size or position weighs against the difference in outline. */
const weights = { width: 1.5, top: 3, bottom: 8, hole: 0.06 };

/** How unlike two outlines are, whatever their size and position. The sum is left off once it is `enough`. */
export function outlineDistance(a: GlyphShape, b: GlyphShape, enough = Infinity): number {
  const [own, other] = [a.edges, b.edges];
  let distance = weights.hole * Math.abs(a.holes - b.holes);
  for (let at = 0; at < own.length && distance <= enough; at++) {
    const apart = own[at]! - other[at]!;
    distance += apart * apart;
  }
  return distance;
}

/** How unlike two shapes are in size and position alone. */
export const sizeDistance = (a: GlyphShape, b: GlyphShape): number =>
  weights.width * (a.width - b.width) ** 2 +
  weights.top * (a.top - b.top) ** 2 +
  weights.bottom * (a.bottom - b.bottom) ** 2;
