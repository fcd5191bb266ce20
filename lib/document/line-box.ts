import type { Box, Place, Span } from "./model";

const chinese = /[\u2e80-\u9fff\uff00-\uffef]/;

/** Quotation marks, signs and circled numbers take a whole em in a Chinese font, and half of one in a Latin font. */
function emsOf(text: string, inChinese: boolean): number {
  let ems = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    const raised = (code >= 0x2070 && code <= 0x209c) || code === 0xb2 || code === 0xb3 || code === 0xb9;
    const wide = code === 0xd7 || (code >= 0x2010 && code <= 0x9fff) || (code >= 0xff00 && code <= 0xffef);
    ems += raised ? 0.3 : wide && inChinese ? 1 : 0.5;
  }
  return ems;
}

/** Narrows a line's box to a span. Only lines have boxes, so the edges are estimates, widened by `room` ems. */
export function narrowBox(text: string, place: Place, span: Span, room = 0): Box | undefined {
  if (!place.box) return;
  const [left, top, right, bottom] = place.box;
  const line = text.slice(place.start, place.end);
  const inChinese = chinese.test(line);
  const ems = emsOf(line, inChinese);
  const isOneLevelLine = ems > 4 && right - left > (bottom - top) * ems * 0.45 && !line.includes("\t");
  if (!isOneLevelLine) return place.box;
  const edge = (offset: number, shift: number) => {
    const share = (emsOf(line.slice(0, Math.max(0, offset - place.start)), inChinese) + shift) / ems;
    return Math.round(10 * (left + (right - left) * Math.min(1, Math.max(0, share)))) / 10;
  };
  return [edge(span.start, -room), top, edge(span.end, room), bottom];
}
