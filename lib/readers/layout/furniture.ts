import { boundsOf, centerOf, heightOf, middleOf, overlapX, overlapY } from "./boxes";
import type { Line, PositionedPage } from "./positioned";
import type { DocumentStyle } from "./style";

const pageNumber =
  /^[-—–·\s]*(?:(?:page\s*|第\s*)?\d{1,4}(?:\s*页)?(?:\s*(?:\/|of|[,，]?\s*共)\s*\d{1,4}\s*页?)?|[ivx]{1,6}|[Ⅰ-Ⅻ]{1,3})[-—–·\s]*$/i;
const content =
  /^(?:第.{1,8}[编章节条]|[一二三四五六七八九十]+、|(?:table|fig(?:ure|\.)|[图表])\s*\d|[*†‡¹²³⁴-⁹①-⑳]|(?:注|(?:资料|数据)?来源|notes?|sources?) ?[:：])|[。；：，]$/i;
const imprint = /©|copyright|all rights reserved|confidential|\bpage \d|^www\.|版权所有|第 ?\d+ ?页/i;

/** The same for a running line on every page, whatever its page number. Absent away from the margins. */
export function runningKey(line: Line, height: number, shift = 0): string | undefined {
  const share = middleOf(line.box) / height;
  if (share > 0.14 && share < 0.86) return undefined;
  return `${Math.round(share * 40) + shift}  ${line.text.replace(/\d+/g, "#").replace(/\s/g, "").slice(0, 80)}`;
}

/** The same for the page number on every page: how far it is from the page's place in the file. */
export function folioKey({ text, box }: Line, { number, height }: PositionedPage): string | undefined {
  const share = middleOf(box) / height;
  const printed = (share < 0.2 || share > 0.8) && pageNumber.test(text) && /\d+/.exec(text)?.[0];
  return printed ? `${share < 0.5 ? "top" : "foot"} ${Number(printed) - number}` : undefined;
}

/** Rows of lines, from one edge of the page inward. */
function edgeRows(lines: Line[], depthOf: (line: Line) => number): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.filter((line) => depthOf(line) < 0.5).sort((a, b) => depthOf(a) - depthOf(b))) {
    const row = rows.at(-1);
    if (row && overlapY(row[0]!.box, line.box) > 0.3 * heightOf(line.box)) row.push(line);
    else rows.push([line]);
  }
  return rows;
}

/** How far up a lone page its footer may lie: further when it is in three parts, or a short line far under the text. */
function footMargin(row: Line[], gap: number, bodySize: number): number {
  const isAside = gap > 2 && row.every(({ text, fontSize }) => text.length < 80 && fontSize < 0.9 * bodySize);
  if (isAside && row.some(({ text }) => imprint.test(text))) return 0.25;
  return isAside || row.length === 3 ? 0.125 : 0.1;
}

/** Running headers and footers, page numbers, stamps along the side, and watermarks. */
export function findFurniture(page: PositionedPage, style: DocumentStyle, bodySize: number): Set<Line> {
  const { lines, width, height } = page;
  const found = new Set<Line>();
  for (const line of lines) {
    const slant = (line.angle ?? 0) % 90;
    const slanted = slant > 10 && slant < 80 && (line.faint || line.fontSize > 1.3 * bodySize);
    const alongSide = (line.angle ?? 0) % 180 === 90 && (line.box[2] < 0.09 * width || line.box[0] > 0.91 * width);
    if (slanted || alongSide || (line.faint && line.fontSize > 3 * bodySize)) found.add(line);
  }
  const level = lines.filter((line) => !line.angle && !found.has(line));
  const recurring = (key = "") => style.running?.includes(key) ?? false;
  // On a page that is turned, the same words lie at another share of its height.
  const isRunning = (line: Line) =>
    (/\p{L}{3}/u.test(line.text) ? [0, 1, -1, 2, -2] : [0]).some((shift) => recurring(runningKey(line, height, shift)));
  for (const fromTop of [true, false]) {
    const depthOf = (line: Line) => (fromTop ? middleOf(line.box) : height - middleOf(line.box)) / height;
    const rows = edgeRows(level, depthOf);
    let taken = 0;
    for (const [index, row] of rows.slice(0, 4).entries()) {
      const next = rows[index + 1];
      const gap = next ? -overlapY(boundsOf(row), boundsOf(next)) / bodySize : Infinity;
      const depth = depthOf(row[0]!);
      const small = row.every(
        ({ fontSize, font, invisible }) => fontSize < Math.max(10.1, (font && !invisible ? 1.15 : 1.5) * bodySize),
      );
      const number = row.find((line) => pageNumber.test(line.text));
      // A number over another heads a column of them.
      const isSerial =
        row.length > 1 && next?.some((line) => /^\d+$/.test(line.text) && number && overlapX(line.box, number.box) > 0);
      const numbered = number && !isSerial && row.length <= 3;
      // Whatever shares a row with the page's number is a running head, though it may change with each section.
      const headed = numbered && index === 0 && small && row.some((line) => recurring(folioKey(line, page)));
      const alone =
        headed ||
        (numbered &&
          index === 0 &&
          (depth < 0.2 || (!fromTop && gap > 3 && small && Math.abs(centerOf(row[0]!.box) - width / 2) < bodySize)) &&
          gap > 0.4 &&
          (row.length === 1 || (small && depth < 0.12)));
      const recurs =
        row.every((line) => isRunning(line) || pageNumber.test(line.text)) &&
        row.some(isRunning) &&
        (row.length <= 3 || depth < 0.08);
      // Body text can recur too, as in a batch of forms, but no gap sets it apart.
      if (recurs && !alone && gap < 0.7 && depth > 0.07) continue;
      if (!alone && !recurs) {
        if (!small || row.some((line) => content.test(line.text))) break;
        // With other pages to compare, a line that does not recur must lie further out to count.
        const margin = style.running ? 0.06 : fromTop ? 0.085 : footMargin(row, gap, bodySize);
        if (depth > margin || level.length < 5) break;
        const smaller = row.every((line) => line.fontSize < 0.95 * bodySize);
        if (style.running && !smaller) break;
        if (gap < (smaller || row.length === 3 ? 0.9 : 1.5)) continue;
      }
      for (; taken <= index; taken++) for (const line of rows[taken]!) found.add(line);
    }
  }
  return found;
}
