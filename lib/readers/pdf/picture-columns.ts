import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";
import type { Grey } from "@/lib/readers/ocr/sampling";
import type { PictureView } from "./placed-pictures";

// Scaling and painting a picture costs four times as much as decoding it. Picking out a few columns costs next to nothing.

const columnCount = 96;

/** Marks a point that a picture does not cover. */
const outside = -1;

function pickRow(levels: Int16Array, row: number, pixmap: PixelRows, [a, b, c, d, e, f]: mupdf.Matrix): void {
  const { pixels, width, height, channels } = pixmap;
  for (let column = 0; column < columnCount; column++) {
    const x = Math.floor(((column + 0.5) * a + (row + 0.5) * c + e) * width);
    const y = Math.floor(((column + 0.5) * b + (row + 0.5) * d + f) * height);
    if (!(x >= 0 && x < width && y >= 0 && y < height)) continue;
    const at = (y * width + x) * channels;
    levels[row * columnCount + column] =
      channels === 1 ? pixels[at]! : (pixels[at]! + 2 * pixels[at + 1]! + pixels[at + 2]!) >> 2;
  }
}

interface PixelRows {
  pixels: Uint8ClampedArray;
  width: number;
  height: number;
  channels: number;
}

/** A picture's grey, or a mask's opacity, at each point. Nothing if it is neither grey nor RGB, or cannot be decoded. */
function pickLevels(image: mupdf.Image, toPicture: mupdf.Matrix, rowCount: number): Int16Array | undefined {
  const colors = image.getColorSpace();
  const isPlain = !colors || colors.isGray() || colors.isRGB() || colors.isIndexed();
  colors?.destroy();
  if (!isPlain) return undefined;
  let pixmap: mupdf.Pixmap | undefined;
  try {
    pixmap = image.toPixmap();
    const channels = pixmap.getNumberOfComponents();
    if (channels !== 1 && channels !== 3) return undefined;
    const rows = { width: pixmap.getWidth(), height: pixmap.getHeight(), channels, pixels: pixmap.getPixels() };
    const levels = new Int16Array(columnCount * rowCount).fill(outside);
    for (let row = 0; row < rowCount; row++) pickRow(levels, row, rows, toPicture);
    return levels;
  } catch {
    return undefined;
  } finally {
    pixmap?.destroy();
  }
}

/** Without `greys` the paint is black, and without `opacities` it is solid. */
function paintOver(paper: Uint8Array, greys: Int16Array | undefined, opacities: Int16Array | undefined): void {
  for (let at = 0; at < paper.length; at++) {
    const grey = greys ? greys[at]! : 0;
    const opacity = opacities ? opacities[at]! : 255;
    if (grey !== outside && opacity !== outside) paper[at] = (grey * opacity + paper[at]! * (255 - opacity)) / 255;
  }
}

/** Some evenly spaced columns of an area of a view, taken straight from its pictures' pixels. Nothing if that cannot be done. */
export function pickColumns({ pictures, masksOnly }: PictureView, area: Box, rowCount: number): Grey | undefined {
  const data = new Uint8Array(columnCount * rowCount).fill(255);
  const toPage: mupdf.Matrix = [widthOf(area) / columnCount, 0, 0, heightOf(area) / rowCount, area[0], area[1]];
  for (const { image, placing } of pictures) {
    const toPicture = mupdf.Matrix.concat(toPage, mupdf.Matrix.invert(placing));
    const mask = image.getMask();
    const stencil = image.getImageMask() ? image : mask;
    const isBlack = stencil === image || (masksOnly && mask);
    const opacities = stencil ? pickLevels(stencil, toPicture, rowCount) : undefined;
    const greys = isBlack ? undefined : pickLevels(image, toPicture, rowCount);
    mask?.destroy();
    if ((stencil && !opacities) || (!isBlack && !greys)) return undefined;
    paintOver(data, greys, opacities);
  }
  return { data, width: columnCount, height: rowCount };
}
