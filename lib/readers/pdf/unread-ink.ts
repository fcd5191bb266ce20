import { LRUCache } from "lru-cache";
import * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { areaOf, heightOf, middleOf, overlapX, overlapY, sharedArea, unite, widthOf } from "@/lib/readers/layout/boxes";
import type { Line, PositionedPage } from "@/lib/readers/layout/positioned";
import { bodySizeOf } from "@/lib/readers/layout/style";
import { toGrey } from "@/lib/readers/ocr/sampling";
import { contentsOf } from "./contents-drawing";
import { pixelsOfLargestPicture } from "./drawing";
import { leastLength, lineHeights, looksLikeText, mayLookLikeText } from "./ink-pattern";
import { pickColumns } from "./picture-columns";
import { type PictureView, type PlacedPicture, viewsOf } from "./placed-pictures";
import { copyWithoutText } from "./relay";
import { type Drawing, type Pixels, renderGrey, renderPixels } from "./render";
import { figureCaption } from "./trust";
import { lineBeside } from "./unread-text";

/** In points: the gaps that still join shapes into one patch of print, and the least that two letters take. */
const reach = { across: 14, down: 5 };
const smallest = { width: 12, height: 5 };
/** As shares of the page: how far from its top or bottom a logo's middle lies, and how wide a logo is. */
const logo = { margin: 0.13, width: 0.45 };
/** A wider patch is a running banner only this near the edge. */
const bannerMargin = 0.06;
/** A patch in colour is a logo or a badge unless it is this many times as long as it is high. */
const longestBadge = 7;
/** So is a patch that stands alone, is under this share of the page wide, and is set in type this many times the body's or over `tallestText` points. */
const wordMark = { width: 1 / 3, leastSize: 1.8, tallestText: 22 };
/** In levels, between a pixel's channels. */
const leastColour = 50;
/** More patches than this are a map or a plot. */
const mostPatches = 150;
const mostTallShapes = 3;
/** Text is told from art at this many pixels to a point. */
const density = 2;
const mostPixels = 1000;
/** A picture with more pixels is a photograph, and costly to decode. */
const largestPicture = 9e6;

function gatherPatches(shapes: Box[]): Box[] {
  let patches: Box[] = [];
  for (let patch of shapes) {
    patches = patches.filter((other) => {
      const isApart = overlapX(other, patch) < -reach.across || overlapY(other, patch) < -reach.down;
      if (!isApart) patch = unite(patch, other);
      return isApart;
    });
    if (patches.push(patch) > mostPatches) return [];
  }
  return patches;
}

/** The words in a captioned figure are its labels. A patch is in one when no prose stands between it and the caption. */
function isInFigure(patch: Box, lines: Line[]): boolean {
  const stops = lines.filter(
    (line) =>
      figureCaption.test(line.text) || (widthOf(line.box) > 18 * line.fontSize && overlapX(line.box, patch) > 0),
  );
  const below = stops.filter(({ box }) => middleOf(box) > patch[3]).sort((a, b) => a.box[1] - b.box[1])[0];
  const above = stops.filter(({ box }) => middleOf(box) < patch[1]).sort((a, b) => b.box[1] - a.box[1])[0];
  // Only reports in Chinese put the caption above.
  return Boolean(
    (below && figureCaption.test(below.text)) ||
    (above && /^\s*[图圖]/.test(above.text) && figureCaption.test(above.text)),
  );
}

/** In points, for a page that has no text to measure. */
const usualBodySize = 11;

const tallestTextLine = ({ lines }: PositionedPage) =>
  Math.min(wordMark.tallestText, wordMark.leastSize * (bodySizeOf(lines) ?? usualBodySize));

const hasSizeOfLogo = (patch: Box, page: PositionedPage) =>
  widthOf(patch) < Math.min(wordMark.width * page.width, longestBadge * heightOf(patch)) &&
  heightOf(patch) > tallestTextLine(page) &&
  !lineBeside(patch, page.lines);

/** Outlined letters are a shape each, or one shape for a whole line or paragraph. A chart or a map has many tall ones. */
function mayBeOutlines(patch: Box, drawings: Box[]): boolean {
  const shapes = drawings.filter((box) => sharedArea(box, patch) > 0);
  const tall = shapes.filter((box) => heightOf(box) > lineHeights.most);
  const isSpeck = shapes.length === 1 && widthOf(patch) < leastLength * heightOf(patch) && tall.length === 0;
  return !isSpeck && tall.length <= mostTallShapes;
}

type Candidates = Record<"pasted" | "outlined", Box[]>;

function candidatesOf(page: PositionedPage): Candidates {
  const { lines, images, drawings = [], width, height } = page;
  const isBackground = (box: Box) => areaOf(box) > 0.8 * width * height;
  const isAtEdge = (box: Box) =>
    Math.min(middleOf(box), height - middleOf(box)) <
    height * (widthOf(box) < logo.width * width ? logo.margin : bannerMargin);
  const patchesOf = (boxes: Box[]) =>
    gatherPatches(boxes).filter(
      (patch) =>
        widthOf(patch) >= smallest.width &&
        heightOf(patch) >= smallest.height &&
        (!isAtEdge(patch) || lineBeside(patch, lines)) &&
        lines.reduce((sum, { box }) => sum + sharedArea(patch, box), 0) < 0.02 * areaOf(patch) &&
        !isInFigure(patch, lines),
    );
  const pictures = images.filter((box) => !isBackground(box));
  const shapes = drawings.filter((box) => !isBackground(box));
  return {
    // Decoding a picture is the costly step, so one with the size of a logo is not looked into.
    pasted: patchesOf(pictures).filter((patch) => !hasSizeOfLogo(patch, page)),
    outlined: patchesOf(shapes).filter((patch) => mayBeOutlines(patch, shapes)),
  };
}

function isInColour({ data }: Pixels): boolean {
  let coloured = 0;
  let dark = 0;
  for (let at = 0; at < data.length; at += 3) {
    const least = Math.min(data[at]!, data[at + 1]!, data[at + 2]!);
    if (Math.max(data[at]!, data[at + 1]!, data[at + 2]!) - least > leastColour) coloured++;
    else if (least < 128) dark++;
  }
  return coloured > dark / 4;
}

function showsText(drawing: Drawing, patch: Box, page: PositionedPage): boolean {
  const crop: Box = [patch[0] - 1, patch[1] - 2, patch[2] + 1, patch[3] + 2];
  const longestSide = Math.min(mostPixels, density * Math.max(widthOf(crop), heightOf(crop)));
  const isBadge = widthOf(crop) < longestBadge * heightOf(crop) && widthOf(crop) < logo.width * page.width;
  const inRgb = isBadge && !lineBeside(patch, page.lines) && renderPixels(drawing, { crop, longestSide });
  if (inRgb && isInColour(inRgb)) return false;
  const picture = inRgb ? toGrey(inRgb) : renderGrey(drawing, { crop, longestSide });
  const tallestLine = hasSizeOfLogo(patch, page) ? tallestTextLine(page) : undefined;
  return looksLikeText(picture, picture.width / widthOf(crop), tallestLine);
}

/** As a share of a title's height. */
const titleMargin = 0.15;

/** Heavy type fills most of its own box, so a title is looked at with some of the ground around it. */
function withGround(patch: Box): Box {
  const height = heightOf(patch);
  const isTitle = height > wordMark.tallestText && height <= lineHeights.most && widthOf(patch) > longestBadge * height;
  return isTitle ? [patch[0], patch[1] - titleMargin * height, patch[2], patch[3] + titleMargin * height] : patch;
}

const pixelsOf = ({ image }: PlacedPicture) => image.getWidth() * image.getHeight();

const picturesOf = (patch: Box, pictures: PlacedPicture[]) =>
  pictures.filter(({ box }) => sharedArea(box, patch) > areaOf(box) / 2);

/** A few columns are worth trying of pictures that are not many, nor so fine that mupdf would decode them reduced. */
const glance = { mostPictures: 8, mostPixelsToEachDrawn: 6 };

/** Photographs, charts and diagrams are told from text by a few of their columns, without being drawn. */
function passesGlance(view: PictureView, patch: Box): boolean {
  const scale = Math.min(density, mostPixels / Math.max(widthOf(patch), heightOf(patch)));
  const isTooFine = (picture: PlacedPicture) =>
    pixelsOf(picture) > glance.mostPixelsToEachDrawn * scale ** 2 * areaOf(picture.box);
  if (heightOf(patch) <= lineHeights.most || view.pictures.length > glance.mostPictures) return true;
  const columns = view.pictures.some(isTooFine)
    ? undefined
    : pickColumns(view, patch, Math.ceil(scale * heightOf(patch)));
  return !columns || mayLookLikeText(columns, scale);
}

/** A first look at a patch's own pictures. It spares most pages the cost of being drawn. */
function mayShowText(patch: Box, page: PositionedPage, pictures: PlacedPicture[]): boolean {
  const own = picturesOf(patch, pictures);
  if (own.some((picture) => pixelsOf(picture) > largestPicture)) return false;
  // The margin that `showsText` adds would be white, and frame a picture that has a darker ground.
  const inner: Box = [patch[0] + 1, patch[1] + 2, patch[2] - 1, patch[3] - 2];
  return (
    own.length === 0 || viewsOf(own, patch).some((view) => passesGlance(view, patch) && showsText(view, inner, page))
  );
}

/**
 * Patches that were found to be art, so that a logo on every page is looked at once. Each holds on to its pictures,
 * whose addresses could otherwise pass to others.
 */
const knownArt = new LRUCache<string, mupdf.Image[]>({
  max: 64,
  maxSize: largestPicture,
  sizeCalculation: (images) => images.reduce((sum, image) => sum + image.getWidth() * image.getHeight(), 1),
  dispose: (images) => images.forEach((image) => image.destroy()),
});

/** All that is painted in a patch, and all that the verdict on it takes from the page. */
function describePatch(patch: Box, page: PositionedPage, pictures: PlacedPicture[]) {
  const meets = (box: Box) => sharedArea(box, patch) > 0;
  const near = pictures.filter(({ box }) => meets(box));
  const key = JSON.stringify([
    [patch, page.width, tallestTextLine(page), Boolean(lineBeside(patch, page.lines))],
    [page.drawings?.filter(meets), page.fills?.filter(meets), page.lines.map(({ box }) => box).filter(meets)],
    near.map(({ image, placing }) => [image.pointer, placing]),
  ]);
  return { patch, key, near };
}

/** In a patch, boxes beyond this many are no logo's. */
const longestKey = 8000;

function findText(page: mupdf.Page, positioned: PositionedPage, pictures: PlacedPicture[], candidates: Candidates) {
  const { pasted, outlined } = candidates;
  let textless: mupdf.DisplayList | undefined;
  try {
    // Telling type from art needs no exact colours, and managing them is costly.
    mupdf.disableICC();
    const patches = [...pasted.filter((patch) => mayShowText(patch, positioned, pictures)), ...outlined];
    if (patches.length === 0) return [];
    const drawing = contentsOf(page);
    if (pixelsOfLargestPicture(drawing) > largestPicture) return undefined;
    // mupdf would draw every glyph of the page for each patch, even those outside it.
    textless = copyWithoutText(drawing);
    return patches.filter((patch) =>
      showsText(textless ?? drawing, outlined.includes(patch) ? withGround(patch) : patch, positioned),
    );
  } finally {
    textless?.destroy();
    mupdf.enableICC();
  }
}

/** The places where the page shows text that its layer lacks: letters turned into outlines, or a pasted picture of them. */
export function findUnreadInk(page: mupdf.Page, positioned: PositionedPage, pictures: PlacedPicture[]): Box[] {
  const { pasted, outlined } = candidatesOf(positioned);
  const unknown = [...pasted, ...outlined]
    .map((patch) => describePatch(patch, positioned, pictures))
    .filter(({ key }) => !knownArt.get(key));
  if (unknown.length === 0) return [];
  const isUnknown = (box: Box) => unknown.some(({ patch }) => patch === box);
  const candidates = { pasted: pasted.filter(isUnknown), outlined: outlined.filter(isUnknown) };
  const texts = findText(page, positioned, pictures, candidates);
  for (const { patch, key, near } of texts ? unknown : []) {
    if (texts!.includes(patch) || key.length > longestKey) continue;
    knownArt.set(
      key,
      near.map(({ image }) => new mupdf.Image(image.pointer)),
    );
  }
  return texts ?? [];
}
