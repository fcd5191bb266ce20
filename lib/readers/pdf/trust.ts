import type { PageNeed } from "@/lib/document/model";
import type { PositionedPage } from "@/lib/readers/layout/positioned";
import { measureGarbling } from "./trust-garbling";

export interface Trust {
  need?: PageNeed;
  confidence: number;
}

/** The share of the page's height, at the top and at the bottom, where headers and download stamps sit. */
const margin = 0.1;
export const figureCaption = /^\s*(?:[图圖]表?|Fig(?:ure|\.)?)\s*[A-Z]?\.?\d/i;

/** The share of the page under pictures. Scans often come in strips, so the areas are added. */
function pictureShare({ images, width, height }: PositionedPage): number {
  let area = 0;
  for (const [left, top, right, bottom] of images) {
    const across = Math.min(right, width) - Math.max(left, 0);
    area += Math.max(0, across) * Math.max(0, Math.min(bottom, height) - Math.max(top, 0));
  }
  return Math.min(1, area / (width * height));
}

/** The different lines between the margins, up to a handful. A tiled watermark counts once. */
function sampleBody({ lines, height }: PositionedPage): string[] {
  const body = new Set<string>();
  for (const { text, box, filled } of lines) {
    if (!filled && box[3] > height * margin && box[1] < height * (1 - margin) && text.trim()) body.add(text.trim());
    if (body.size > 3) break;
  }
  return [...body];
}

/** Whether the page shows content, as pictures or as outlined letters, that its few lines cannot account for. */
export function hidesContent(page: PositionedPage, drawnShapes = () => 0): boolean {
  const pictures = pictureShare(page);
  const body = sampleBody(page);
  if (body.length === 0)
    return pictures > (page.lines.some((line) => !line.filled) ? 0.1 : 0.005) || drawnShapes() > 100;
  if (body.length > 3 || body.join("").length > 100 || body.some((text) => figureCaption.test(text))) return false;
  return pictures > 0.5 || drawnShapes() > 3000;
}

/** Stray symbols, digits or capitals inside a word, and words with no vowel. */
const misreadWord = /[a-z][^\p{L}\p{M}\s'’./@_–—-]+[a-z]|[a-z][A-Z]+[a-z]?\b|^[b-df-hj-np-tv-xz]{4,}$|[~^|\\■]/u;
/** Specks read as symbols or as single letters between Chinese characters. */
const misreadHan = /\p{sc=Han} ?(?:[~^|\\`'!#$&*_{}■]+|[a-z]) ?(?=\p{sc=Han})/gu;

/** The share of words that look like another program's misreadings of a scan. */
function misreadShare(texts: string[]): number {
  const text = texts.join("\n");
  const han = text.match(/\p{sc=Han}/gu)?.length ?? 0;
  const words = text.match(/[^\s\p{sc=Han}\u3000-\u30ff\uff00-\uffef]{3,40}/gu) ?? [];
  const misread = words.filter((word) => misreadWord.test(word)).length + (text.match(misreadHan)?.length ?? 0);
  return misread / Math.max(30, words.length + han / 2);
}

/** Prose has a comma in every so many characters or fewer, and a full stop for at most so many commas. */
const prose = { leastLength: 300, longestClause: 80, mostCommasToStop: 8 };

/** CNKI's older layers hold only Chinese characters and commas. Their figures and Western words are lost with the stops. */
function lacksStops(texts: string[]): boolean {
  const text = texts.join("\n");
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  const [han, commas] = [count(/\p{sc=Han}/gu), count(/\p{sc=Han}\s?[，,]/gu)];
  const isProse = han >= prose.leastLength && commas * prose.longestClause >= han;
  return isProse && count(/[\p{sc=Han}）)”\]]\s?[。．.]/gu) * prose.mostCommasToStop < commas;
}

/**
 * Decides whether a page's text layer can stand for the page. A blank page can. `drawnShapes` counts the segments of
 * the page's paths; that is costly, so it is asked only of pages with almost no text.
 */
export function judgeTextLayer(page: PositionedPage, drawnShapes: () => number): Trust {
  const texts = page.lines.map((line) => line.text);
  const { garbled, lostShare } = measureGarbling(texts);
  if (garbled) return { need: "garbled", confidence: 0 };

  if (hidesContent(page, drawnShapes)) {
    return { need: texts.some((text) => text.trim()) ? "watermark-only" : "no-text", confidence: 0 };
  }

  const recognised =
    pictureShare(page) > 0.8 || page.lines.filter((line) => line.invisible).length > page.lines.length / 2;
  const misread = recognised ? misreadShare(texts) : 0;
  if (misread > 0.12 || (recognised && lacksStops(texts))) return { need: "poor-ocr", confidence: 0 };
  return { confidence: Math.max(0.3, 1 - 4 * lostShare - 3 * misread) };
}
