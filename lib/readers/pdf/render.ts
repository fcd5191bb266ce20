import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";

/** Raw RGB, three bytes a pixel. */
export interface Pixels {
  data: Uint8Array;
  width: number;
  height: number;
}

export interface RenderOptions {
  /** In pixels, of the crop when there is one. */
  longestSide: number;
  /** Clockwise, in degrees: a multiple of 90. */
  turn?: number;
  /** In points, on the page as displayed. */
  crop?: Box;
}

export type Drawing = Pick<mupdf.DisplayList, "getBounds" | "run">;

/** Bounds the memory of one image, whatever is asked for. */
const largestSide = 8192;

function render(drawing: Drawing, options: RenderOptions, colors: mupdf.ColorSpace, spare?: ArrayBufferLike): Pixels {
  const { longestSide, turn = 0, crop } = options;
  const area = crop ?? drawing.getBounds();
  const scale = Math.min(longestSide, largestSide) / Math.max(widthOf(area), heightOf(area), 1);
  const turned = mupdf.Matrix.concat(mupdf.Matrix.scale(scale, scale), mupdf.Matrix.rotate(turn));
  const target = mupdf.Rect.transform(area, turned);
  const width = Math.max(1, Math.round(widthOf(target)));
  const height = Math.max(1, Math.round(heightOf(target)));
  const pixmap = new mupdf.Pixmap(colors, [0, 0, width, height], false);
  const device = new mupdf.DrawDevice(mupdf.Matrix.identity, pixmap);
  try {
    pixmap.clear(255);
    drawing.run(device, mupdf.Matrix.concat(turned, mupdf.Matrix.translate(-target[0], -target[1])));
    device.close();
    const drawn = pixmap.getPixels();
    const room = spare && spare.byteLength >= drawn.length ? spare : new ArrayBuffer(drawn.length);
    const data = new Uint8Array(room, 0, drawn.length);
    data.set(drawn);
    return { data, width, height };
  } finally {
    device.destroy();
    pixmap.destroy();
  }
}

/** The pixels are written into `spare` when it is large enough. */
export const renderPixels = (drawing: Drawing, options: RenderOptions, spare?: ArrayBufferLike): Pixels =>
  render(drawing, options, mupdf.ColorSpace.DeviceRGB, spare);

/** One byte a pixel. */
export const renderGrey = (drawing: Drawing, options: RenderOptions): Pixels =>
  render(drawing, options, mupdf.ColorSpace.DeviceGray);

let loadingSharp: Promise<{ default: typeof import("sharp").default }> | undefined;
/** Fresh megabytes for every page would cost a tenth of its time in page faults and collections. */
const spares: ArrayBufferLike[] = [];
const largestSpare = 16 * 2 ** 20;

/** sharp at its fastest level takes a third of the time of mupdf's own encoder. */
export async function renderPng(drawing: mupdf.DisplayList, options: RenderOptions): Promise<Uint8Array> {
  const { default: sharp } = await (loadingSharp ??= import("sharp"));
  const { data, width, height } = renderPixels(drawing, options, spares.pop());
  const png = await sharp(data, { raw: { width, height, channels: 3 } })
    .png({ compressionLevel: 1 })
    .toBuffer();
  if (data.buffer.byteLength <= largestSpare) spares.push(data.buffer);
  return png;
}
