import type { Box } from "@/lib/document/model";
import type { Pixels } from "@/lib/readers/pdf/render";
import { fromFrame, intoFrame, moveBox, type Frame } from "./geometry";

/** One byte a pixel. */
export type Grey = Pixels;

/** A frame to read. In a table its `window` is its cell, so that rules and neighbours stay out of sight. */
export type Crop = Frame & { window?: Frame };

const halves = new WeakMap<Pixels, Pixels>();

const channelsOf = ({ data, width, height }: Pixels) => (data.length === width * height ? 1 : 3);

function halve(source: Pixels): Pixels {
  const known = halves.get(source);
  if (known) return known;
  const next = channelsOf(source);
  const [width, height, row, from] = [source.width >> 1, source.height >> 1, next * source.width, source.data];
  const data = new Uint8Array(next * width * height);
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = 2 * y * row; x < width; x++, at += next) {
      for (const end = at + next; at < end; at++) {
        data[to++] = (from[at]! + from[at + next]! + from[at + row]! + from[at + row + next]! + 2) >> 2;
      }
    }
  }
  const half = { data, width, height };
  halves.set(source, half);
  return half;
}

/** Cuts a frame out of an image, grey or in colour, upright and at the given size. Beyond the image, its edge is repeated. */
export function sample(image: Pixels, frame: Frame, width: number, height: number): Pixels {
  let [source, scale] = [image, 1];
  // Interpolation alone would step over thin strokes.
  while ((scale * frame.height) / height > 1.8 && Math.min(source.width, source.height) >= 4) {
    [source, scale] = [halve(source), scale / 2];
  }
  const [stepX, stepY] = [frame.width / width, frame.height / height];
  const [alongX, alongY] = [scale * stepX * Math.cos(frame.angle), scale * stepX * Math.sin(frame.angle)];
  const next = channelsOf(source);
  const [lastX, lastY, row, from] = [source.width - 1.001, source.height - 1.001, next * source.width, source.data];
  const data = new Uint8Array(next * width * height);
  for (let line = 0, to = 0; line < height; line++) {
    const start = fromFrame(frame, [stepX / 2, stepY * (line + 0.5)]);
    let x = start[0] * scale - 0.5;
    let y = start[1] * scale - 0.5;
    for (let column = 0; column < width; column++, x += alongX, y += alongY) {
      const fineX = ((x < 0 ? 0 : x > lastX ? lastX : x) * 256) | 0;
      const fineY = ((y < 0 ? 0 : y > lastY ? lastY : y) * 256) | 0;
      const right = fineX & 255;
      const below = fineY & 255;
      for (let at = (fineY >> 8) * row + next * (fineX >> 8), end = at + next; at < end; at++) {
        const upper = from[at]! * (256 - right) + from[at + next]! * right;
        const lower = from[at + row]! * (256 - right) + from[at + row + next]! * right;
        data[to++] = (upper * (256 - below) + lower * below + 32768) >> 16;
      }
    }
  }
  return { data, width, height };
}

/** Cuts out a frame, and paints what lies outside its `window` in the colour of the ground inside. */
export function sampleWindow(image: Pixels, frame: Crop, width: number, height: number): Pixels {
  const strip = sample(image, frame, width, height);
  const { window } = frame;
  if (!window) return strip;
  const [left, top, right, bottom] = moveBox([0, 0, window.width, window.height], (point) => {
    const [x, y] = intoFrame(frame, fromFrame(window, point));
    const within = (share: number) => Math.max(0, Math.min(1, share));
    return [Math.round(width * within(x / frame.width)), Math.round(height * within(y / frame.height))];
  });
  const { data } = strip;
  const inside: number[] = [];
  for (let y = top; y < bottom; y += 3) for (let x = left; x < right; x += 5) inside.push(3 * (y * width + x));
  const middle = inside.sort((a, b) => data[a + 1]! - data[b + 1]!)[inside.length >> 1] ?? 0;
  const ground = new Uint8Array(3 * width).map((_, at) => data[middle + (at % 3)]!);
  for (let y = 0; y < height; y++) {
    const start = 3 * y * width;
    const isInside = y >= top && y < bottom;
    data.set(isInside ? ground.subarray(0, 3 * left) : ground, start);
    if (isInside) data.set(ground.subarray(3 * right), start + 3 * right);
  }
  return strip;
}

/** The pixels of a box, which lies on the page and on whole pixels. */
export function cropGrey(page: Grey, [left, top, right, bottom]: Box): Grey {
  const [width, height] = [right - left, bottom - top];
  const data = new Uint8Array(width * height);
  for (let y = 0, from = top * page.width + left; y < height; y++, from += page.width)
    data.set(page.data.subarray(from, from + width), y * width);
  return { data, width, height };
}

export function toGrey({ data, width, height }: Pixels): Grey {
  const grey = new Uint8Array(width * height);
  for (let at = 0; at < grey.length; at++) grey[at] = (data[3 * at]! + 2 * data[3 * at + 1]! + data[3 * at + 2]!) >> 2;
  return { data: grey, width, height };
}

/** The grey levels below which the given shares of the pixels lie. */
export function levelsAt({ data }: Grey, ...shares: number[]): number[] {
  const counts = new Uint32Array(256);
  // A whole page is known well enough from a sample.
  const step = data.length > 1e6 ? 7 : 1;
  for (let at = 0; at < data.length; at += step) counts[data[at]!]!++;
  return shares.map((share) => {
    let remaining = (share * data.length) / step;
    return counts.findIndex((count) => (remaining -= count) <= 0);
  });
}
