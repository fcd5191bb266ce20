import type * as mupdf from "mupdf";
import { heightOf, widthOf } from "@/lib/readers/layout/boxes";
import { visitPictures } from "@/lib/readers/pdf/drawing";
import { renderPixels, type Pixels } from "@/lib/readers/pdf/render";

/** About 200 dpi on A4. */
const usualPixels = 3.8e6;
const mostPixels = 40e6;
/** Enough for a line of a phone's screen, however long the screenshot. */
const leastWidth = 1200;
const bandHeight = 8000;

/** The pixels to a point of the page's sharpest picture, found without decoding it. */
function densityOf(page: mupdf.DisplayList): number {
  let density = 0;
  visitPictures(page, (image, [a, b]) => (density = Math.max(density, image.getWidth() / Math.hypot(a, b))));
  return density;
}

function chooseScale(page: mupdf.DisplayList, zoom: number): number {
  const [width, height] = [widthOf(page.getBounds()), heightOf(page.getBounds())];
  const fitting = (pixels: number) => Math.sqrt(pixels / (width * height));
  const wanted = Math.max(fitting(usualPixels), leastWidth / width, Math.min(2, fitting(1.5 * usualPixels)));
  // A small snippet gains nothing from being blown up to a page's size.
  const useful = wanted > 3 ? Math.max(3, densityOf(page)) : wanted;
  return Math.min(zoom * wanted, zoom * useful, fitting(mostPixels), bandHeight / width);
}

/** Draws a page for reading. A long screenshot is drawn in bands. */
export function rasterise(page: mupdf.DisplayList, zoom: number): Pixels {
  const bounds = page.getBounds();
  const width = Math.max(2, Math.round(widthOf(bounds) * chooseScale(page, zoom)));
  const scale = width / widthOf(bounds);
  const height = Math.max(2, Math.round(heightOf(bounds) * scale));
  const data = new Uint8Array(3 * width * height).fill(255);
  for (let top = 0; top < height; top += bandHeight) {
    const rows = Math.min(bandHeight, height - top);
    const crop: mupdf.Rect = [bounds[0], bounds[1] + top / scale, bounds[2], bounds[1] + (top + rows) / scale];
    data.set(renderPixels(page, { longestSide: Math.max(width, rows), crop }).data, 3 * width * top);
  }
  return { data, width, height };
}
