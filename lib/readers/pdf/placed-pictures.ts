import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { blockField, blockType, boxAt, type Heap } from "./heap";
import type { Drawing } from "./render";

/** A picture on a page, which can be drawn without going through the page's content again. Its holder destroys `image`. */
export interface PlacedPicture {
  image: mupdf.Image;
  placing: mupdf.Matrix;
  box: Box;
}

export function addPicture(pictures: PlacedPicture[], heap: Heap, block: number): void {
  if (heap.words[block + blockField.type] !== blockType.image) return;
  const placing = [...heap.floats.subarray(block + blockField.placing, block + blockField.image)] as mupdf.Matrix;
  const image = new mupdf.Image(heap.words[block + blockField.image] as mupdf.Image["pointer"]);
  pictures.push({ image, placing, box: boxAt(heap, block + blockField.box) });
}

function drawPicture(device: mupdf.Device, image: mupdf.Image, placing: mupdf.Matrix, masksOnly: boolean): void {
  const mask = image.getMask();
  try {
    const stencil = image.getImageMask() ? image : masksOnly && mask;
    if (stencil) return device.fillImageMask(stencil, placing, mupdf.ColorSpace.DeviceGray, [0], 1);
    if (mask) device.clipImageMask(mask, placing);
    device.fillImage(image, placing, 1);
    if (mask) device.popClip();
  } finally {
    mask?.destroy();
  }
}

function hasMask({ image }: PlacedPicture): boolean {
  const mask = image.getMask();
  mask?.destroy();
  return mask !== null;
}

/** Pictures alone, on white paper. */
export interface PictureView extends Drawing {
  pictures: PlacedPicture[];
  /** Each picture that has a mask is shown as that mask, in black. */
  masksOnly: boolean;
}

/** White print on a clear ground would not show on white paper, so masks are viewed as well. */
export const viewsOf = (pictures: PlacedPicture[], area: Box): PictureView[] =>
  (pictures.some(hasMask) ? [false, true] : [false]).map((masksOnly) => ({
    pictures,
    masksOnly,
    getBounds: () => area,
    run(device, matrix) {
      for (const { image, placing } of pictures)
        drawPicture(device, image, mupdf.Matrix.concat(placing, matrix), masksOnly);
    },
  }));
