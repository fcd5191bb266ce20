import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { heightOf, overlapX, overlapY, unite, widthOf } from "@/lib/readers/layout/boxes";
import { contentsOf } from "@/lib/readers/pdf/contents-drawing";
import { pixelsOfLargestPicture } from "@/lib/readers/pdf/drawing";
import { boxOfSetting, downward, type Glyph, isPainted } from "@/lib/readers/pdf/glyphs";
import { otherCalls, relay, send, textCalls } from "@/lib/readers/pdf/relay";
import { leastContrast } from "./paints";

// Boxes and colours only raise a doubt, since clips, masks and blending decide what shows. The proof is in pixels: the
// page is drawn with the doubtful glyphs and without them, and a glyph that changes nothing is not seen.

const pixelsPerPoint = 1.5;
const longestSide = 2000;
/** A larger picture is not decoded, and then nothing is proved. */
const mostPicturePixels = 40e6;
/** The share of a glyph's ink that must show. The tail of a letter may stick out from under a patch. */
const leastShowing = 0.3;
/** Of 255: how far ink on a scan stands out from its paper. */
const inkContrast = 48;
/** Of 255: a darker pixel of a black glyph is its ink. */
const inkLevel = 200;
/** The share of a glyph's box that its ground takes, at the least. */
const leastGroundShare = 0.55;
const mostSamplesAcross = 32;

/** In points: mupdf's sums have single precision. */
const slack = 0.05;

/** Tells which of the page's glyphs is being drawn at a point. Those that share a point are met in turn. */
function followDrawing(glyphs: Glyph[]): (x: number, y: number) => Glyph | undefined {
  const xOf = (glyph: Glyph) => {
    const { start, baseline, direction } = glyph;
    return direction === downward ? boxOfSetting(glyph)[0] : start * direction.cos - baseline * direction.sin;
  };
  const isAt = ({ start, end, baseline, direction }: Glyph, y: number) =>
    direction === downward
      ? y > start + slack && y <= end + slack
      : Math.abs(start * direction.sin + baseline * direction.cos - y) < slack;
  const byX = groupBy(glyphs, (glyph) => Math.round(xOf(glyph)));
  const met = new Set<Glyph>();
  return (x, y) => {
    const near = [...new Set([Math.round(x - slack), Math.round(x + slack)])].flatMap((key) => byX.get(key) ?? []);
    const here = near.filter((glyph) => Math.abs(xOf(glyph) - x) < slack && isAt(glyph, y));
    const glyph = here.find((one) => !met.has(one)) ?? here.at(-1);
    if (glyph) met.add(glyph);
    return glyph;
  };
}

type Devices = Record<"whole" | "without" | "alone", mupdf.Device>;

/** Draws the page `whole` and `without` the doubtful glyphs, and those `alone` in black. False if any part failed. */
function drawThreeWays(
  drawing: mupdf.DisplayList,
  devices: Devices,
  glyphs: Glyph[],
  doubtful: Set<Glyph>,
  area: Box,
): boolean {
  const { whole, without, alone } = devices;
  const painted = glyphs.filter((glyph) => isPainted(glyph) && glyph.end > glyph.start);
  const followers = { fillText: followDrawing(painted), strokeText: followDrawing(painted) };
  function drawText(call: (typeof textCalls)[number], values: unknown[]): void {
    const [text, ...rest] = values as [mupdf.Text, ...unknown[]];
    const placing = rest[call === "fillText" ? 0 : 1] as mupdf.Matrix;
    const bounds = text.getBounds(null as never, placing);
    if (overlapX(bounds, area) < 0 || overlapY(bounds, area) < 0) return;
    send(whole, call, values);
    const [kept, left] = [new mupdf.Text(), new mupdf.Text()];
    text.walk({
      showGlyph(font, matrix, id, code, mode) {
        if (id < 0 || code === 32) return;
        const [, , , , x, y] = mupdf.Matrix.concat(matrix, placing);
        (doubtful.has(followers[call](x, y)!) ? left : kept).showGlyph(font, matrix, id, code, mode);
      },
    });
    send(without, call, [kept, ...rest]);
    alone.fillText(left, placing, mupdf.ColorSpace.DeviceGray, [0], 1);
    kept.destroy();
    left.destroy();
  }
  return relay(drawing, [...textCalls, ...otherCalls], (call, values) => {
    if (call === "fillText" || call === "strokeText") drawText(call, values);
    else for (const device of [whole, without]) send(device, call, values);
  });
}

const hasAnnotations = (page: mupdf.Page) =>
  page instanceof mupdf.PDFPage && page.getAnnotations().length + page.getWidgets().length > 0;

/**
 * Those of the doubtful glyphs that the page does not show. A glyph that is not painted stands for ink in a picture,
 * so it counts as shown where there is any.
 */
export function proveUnseen(page: mupdf.Page, glyphs: Glyph[], doubtful: Glyph[], mayBeCovered: boolean): Glyph[] {
  const area = doubtful.map(boxOfSetting).reduce(unite);
  const scale = Math.min(pixelsPerPoint, longestSide / Math.max(widthOf(area), heightOf(area)));
  const toPixels = ([left, top, right, bottom]: Box): Box => [
    Math.floor((left - area[0]) * scale),
    Math.floor((top - area[1]) * scale),
    Math.ceil((right - area[0]) * scale),
    Math.ceil((bottom - area[1]) * scale),
  ];
  const frame = toPixels(area);
  const matrix: mupdf.Matrix = [scale, 0, 0, scale, -area[0] * scale, -area[1] * scale];
  const annotated = hasAnnotations(page) ? page.toDisplayList() : undefined;
  const drawing = annotated ?? contentsOf(page);
  const pixmaps = [0, 1, 2].map(() => new mupdf.Pixmap(mupdf.ColorSpace.DeviceRGB, frame, false));
  for (const pixmap of pixmaps) pixmap.clear(255);
  const devices = pixmaps.map((pixmap) => new mupdf.DrawDevice(matrix, pixmap));
  const samplesOf = (glyph: Glyph) => samplesIn(toPixels(boxOfSetting(glyph)), frame[2]);
  try {
    if (pixelsOfLargestPicture(drawing) > mostPicturePixels) return [];
    // Most doubts are about white type on a gradient or a pattern. One plain drawing settles those, for far less.
    if (!mayBeCovered && doubtful.every(isOpaque)) {
      drawing.run(devices[0]!, mupdf.Matrix.identity);
      const plain = pixmaps[0]!.getPixels();
      if (doubtful.every((glyph) => standsOut(glyph, plain, samplesOf(glyph)))) return [];
      pixmaps[0]!.clear(255);
    }
    const named = { whole: devices[0]!, without: devices[1]!, alone: devices[2]! };
    if (!drawThreeWays(drawing, named, glyphs, new Set(doubtful), area)) return [];
    for (const device of devices) device.close();
    const [whole, without, alone] = pixmaps.map((pixmap) => pixmap.getPixels()) as [Pixels, Pixels, Pixels];
    return doubtful.filter((glyph) => {
      const samples = samplesOf(glyph);
      if (!isPainted(glyph)) return !samples.some((at) => differ(whole, at, whole, samples[0]!, inkContrast));
      const ink = samples.filter((at) => alone[at]! < inkLevel);
      // A thin stroke covers only part of a pixel, and changes it that much less.
      const showing = ink.filter((at) => differ(whole, at, without, at, leastContrast * (1 - alone[at]! / 255)));
      return showing.length < leastShowing * ink.length;
    });
  } finally {
    for (const made of [...devices, ...pixmaps, annotated]) made?.destroy();
  }
}

type Pixels = Uint8ClampedArray;

const differ = (one: Pixels, at: number, other: Pixels, otherAt: number, least: number) =>
  [0, 1, 2].some((channel) => Math.abs(one[at + channel]! - other[otherAt + channel]!) >= least);

const isOpaque = (glyph: Glyph) => isPainted(glyph) && glyph.color >>> 24 === 255;

/** Whether most of a glyph's box has another colour than the glyph. */
function standsOut({ color }: Glyph, pixels: Pixels, samples: number[]): boolean {
  const own = Uint8ClampedArray.of((color >> 16) & 255, (color >> 8) & 255, color & 255);
  return samples.filter((at) => differ(pixels, at, own, 0, inkContrast)).length >= leastGroundShare * samples.length;
}

/** Where each pixel of a box starts, in RGB rows of this width. A large box is thinned out. */
function samplesIn(box: Box, width: number): number[] {
  const step = Math.ceil(Math.max(widthOf(box), heightOf(box), 1) / mostSamplesAcross);
  const samples: number[] = [];
  for (let y = box[1]; y < box[3]; y += step)
    for (let x = box[0]; x < box[2]; x += step) samples.push(3 * (y * width + x));
  return samples;
}
