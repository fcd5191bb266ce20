import fc from "fast-check";
import * as mupdf from "mupdf";
import { expect, test } from "vitest";
import type { Box } from "@/lib/document/model";
import { mayLookLikeText } from "@/lib/readers/pdf/ink-pattern";
import { pickColumns } from "@/lib/readers/pdf/picture-columns";
import { viewsOf } from "@/lib/readers/pdf/placed-pictures";
import { buildPdf, flow, type PageSpec } from "@/tests/support/pdf";
import { prose, readPages } from "./support";

const box: Box = [100, 300, 400, 450];

/** A picture that fills `box`. With `isClear`, it has no ground. */
function pictureOf(spec: PageSpec, pixelsPerPoint = 2, isClear = false): Uint8Array {
  const page = mupdf.Document.openDocument(buildPdf([{ width: 300, height: 150, ...spec }]), "pdf").loadPage(0);
  return page.toPixmap(mupdf.Matrix.scale(pixelsPerPoint, pixelsPerPoint), mupdf.ColorSpace.DeviceRGB, isClear).asPNG();
}

const passage = (size = 10): PageSpec => ({ texts: flow(prose, { x: 10, y: 20, width: 280, size }) });
const chart: PageSpec = {
  operators: [40, 100, 70, 120].map((top, at) => `${20 + 70 * at} 10 40 ${top} re f`).join(" "),
};

function passesGlance(bytes: Uint8Array): boolean {
  const picture = { image: new mupdf.Image(bytes), placing: [300, 0, 0, 150, 100, 300] as mupdf.Matrix, box };
  return mayLookLikeText(pickColumns(viewsOf([picture], box)[0]!, box, 300)!, 2);
}

test("a few columns of a picture rule out a chart, and never text of any size or fineness", () => {
  expect(passesGlance(pictureOf(chart))).toBe(false);
  fc.assert(
    fc.property(fc.integer({ min: 5, max: 30 }), fc.integer({ min: 10, max: 45 }), (size, tenths) =>
      passesGlance(pictureOf(passage(size), tenths / 10)),
    ),
    { numRuns: 15 },
  );
});

const needsOf = async (pictures: Uint8Array[]) =>
  (await readPages(pictures.map((bytes) => ({ texts: flow(prose), images: [{ bytes, box }] })))).map(
    ({ need }) => need,
  );

test("pasted text is found where earlier pages had art of the same size", async () => {
  const [art, text] = [pictureOf(chart), pictureOf(passage())];
  expect(await needsOf([art, art, text, art, text])).toEqual([undefined, undefined, "unread", undefined, "unread"]);
});

test("pasted text on a clear ground is found", async () => {
  expect(await needsOf([pictureOf(passage(), 2, true), pictureOf(chart, 2, true)])).toEqual(["unread", undefined]);
});
