import * as mupdf from "mupdf";
import { runDrawing } from "./drawing";
import { type Glyph, level } from "./glyphs";
import { charFlag } from "./heap";

// Chinese fonts have no bold face, so word processors stroke the regular one. mupdf's structured text shows that only
// with `collect-styles`, which takes up to five times as long.

const fillAndStroke = "2 Tr";

function holds(stream: mupdf.PDFObject, operator: string): boolean {
  let content: mupdf.Buffer;
  try {
    content = stream.readStream();
  } catch {
    // The page is blank or damaged. Reading its text will find what is left of it, and say so.
    return false;
  }
  const { buffer, byteOffset, length } = content.asUint8Array();
  const found = Buffer.from(buffer, byteOffset, length).includes(operator);
  content.destroy();
  return found;
}

/** In pages. */
const longFile = 30;

/** A second look can double a page's time, which is not spent on a long file whose outline names its headings. */
const isOutlined = (document: mupdf.PDFDocument) =>
  document.countPages() > longFile && !document.getTrailer().get("Root", "Outlines", "First").isNull();

export function mayHaveStrokedBold(page: mupdf.Page): boolean {
  if (!(page instanceof mupdf.PDFPage) || isOutlined(page._doc)) return false;
  const contents = page.getObject().get("Contents");
  const streams = contents.isArray()
    ? Array.from({ length: contents.length }, (_, at) => contents.get(at))
    : [contents];
  return streams.some((stream) => holds(stream, fillAndStroke));
}

const placeOf = (x: number, y: number) => Math.round(x) * 2 ** 16 + Math.round(y);
/** mupdf's own sums have single precision, so it may round a half point the other way. */
const slacks = [-0.01, 0.01];

function findStrokedPlaces(drawing: mupdf.DisplayList): Set<number> {
  const places = new Set<number>();
  const device = new mupdf.Device({
    strokeText(text, stroke, placing, colors) {
      text.walk({
        showGlyph(_font, glyphPlacing) {
          const [, , , , x, y] = mupdf.Matrix.concat(glyphPlacing, placing);
          for (const across of slacks) for (const down of slacks) places.add(placeOf(x + across, y + down));
        },
      });
      for (const lent of [text, stroke, colors]) lent.destroy();
    },
  });
  runDrawing(drawing, device);
  return places;
}

/** In glyphs. A cover may be all bold, but a full page that is mostly stroked only has heavy type. */
const fullPage = 200;

export function markStrokedBold(glyphs: Glyph[], drawing: mupdf.DisplayList): void {
  const places = findStrokedPlaces(drawing);
  const stroked = glyphs.filter(
    ({ direction, start, baseline }) => direction === level && places.has(placeOf(start, baseline)),
  );
  if (stroked.length > Math.max(fullPage, 0.7 * glyphs.length)) return;
  for (const glyph of stroked) glyph.flags |= charFlag.bold;
}
