import { heightOf, holdsCenter, middleOf, overlapY, unite, widthOf } from "@/lib/readers/layout/boxes";
import type { Gap, Line } from "@/lib/readers/layout/positioned";
import type { LeaderOf } from "./leaders";
import { bodySizeOf, hasWide } from "./phrases";
import { ring } from "./shapes";

export type IsRuled = (left: number, right: number, y: number) => boolean;

const pageNumber = /^[.·…⋯ ]*([(（]?[\dIVXivxⅠ-Ⅻ]{1,4}[)）]?)[.·…⋯ ]*$/;
const lastDots = /[.·•…⋯．,， ]{1,200}$/;

/** The height of these says nothing of their size. */
const flat = /^[一—–_=-]+$/;

/** The lines by rows from the top, each row from the left. */
function rowsOf(lines: Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const line of lines.toSorted((a, b) => middleOf(a.box) - middleOf(b.box))) {
    const last = rows.at(-1)?.at(-1);
    // The height of a thin numeral is hard to measure.
    const pick = last && [last, line].some(({ text }) => /^[1IlⅠ]$/.test(text)) ? Math.min : Math.max;
    const level = last && overlapY(last.box, line.box) > 0.65 * pick(heightOf(last.box), heightOf(line.box));
    if (level) rows.at(-1)!.push(line);
    else rows.push([line]);
  }
  return rows.map((row) => row.sort((a, b) => a.box[0] - b.box[0]));
}

/** The gaps of two lines that become one, with the gap between them. The text of `right` starts at `index`. */
function gapsOfJoined(left: Line, right: Line, index: number): Gap[] {
  const whole = unite(left.box, right.box);
  const place = ({ box }: Line, share: number) => (box[0] + share * widthOf(box) - whole[0]) / widthOf(whole);
  const moved = (line: Line, shift: number) =>
    (line.gaps ?? []).map((gap) => ({
      index: gap.index + shift,
      from: place(line, gap.from),
      to: place(line, gap.to),
    }));
  return [...moved(left, 0), { index, from: place(left, 1), to: place(right, 0) }, ...moved(right, index)];
}

/**
 * The detector parts a line at any wide space, as after a clause's number, and skips the dots
 * that lead to a page number. A text layer would keep each of those in one line.
 */
export function joinRows(lines: Line[], isRuled: IsRuled, leaderOf: LeaderOf): Line[] {
  const joined: Line[] = [];
  for (const row of rowsOf(lines)) {
    let last: Line | undefined;
    for (const line of row) {
      const gap = last ? (line.box[0] - last.box[2]) / Math.max(last.fontSize, line.fontSize) : Infinity;
      const number = pageNumber.exec(line.text)?.[1];
      const led = last && number && (leaderOf(last)?.[2] ?? -Infinity) > line.box[0] - 1.5 * last.fontSize;
      const reach = led ? Infinity : last && last.text.length <= 12 && hasWide(line.text) ? 1.4 : 0.8;
      if (!last || gap > reach || gap < -1.5 || isRuled(last.box[2] - 2, line.box[0] + 2, middleOf(line.box))) {
        joined.push((last = { ...line }));
        continue;
      }
      const wide = hasWide(last.text.slice(-1) + line.text[0]);
      if (!led && line.text.length > last.text.length) last.fontSize = line.fontSize;
      if (led) last.text = `${last.text.replace(lastDots, "")}……${number}`;
      else last.text += (gap > (wide ? 0.5 : 0.15) ? " " : "") + line.text;
      if (!led) last.gaps = gapsOfJoined(last, line, last.text.length - line.text.length);
      last.box = unite(last.box, line.box);
      last.confidence = Math.min(last.confidence ?? 1, line.confidence ?? 1);
    }
  }
  return joined;
}

/** Measured sizes scatter, and layout would take the scatter for headings. Sizes near a commoner one become that one. */
export function settleSizes(lines: Line[]): void {
  for (let rest = lines; rest.length > 0;) {
    const size = bodySizeOf(rest)!;
    const isNear = ({ fontSize, text }: Line) =>
      flat.test(text) ||
      Math.abs(fontSize / size - 1) <= (/\p{sc=Han}{2}/u.test(text) || text.length > 20 ? 0.12 : 0.22);
    const [near, far] = [rest.filter(isNear), rest.filter((line) => !isNear(line))];
    for (const line of near) {
      const middle = middleOf(line.box);
      line.fontSize = size;
      line.box = [line.box[0], middle - size / 2, line.box[2], middle + size / 2];
    }
    rest = far;
  }
}

/** The dash in an empty cell reads as 一. A column that really counts has a 二 as well. */
export function restoreDashes(lines: Line[]): void {
  const hasChinese = lines.some(({ text }) => /(?!一)\p{sc=Han}/u.test(text));
  if (!hasChinese) for (const line of lines) line.text = line.text.replaceAll("一", "—");
  if (lines.some((line) => line.text === "二")) return;
  for (const line of lines) if (line.text === "一") line.text = "—";
}

/** A full stop that stands apart is found by itself, and read as a zero or a letter. It goes to the line that it ends. */
export function attachStops(lines: Line[]): Line[] {
  return lines.filter(({ text, box, fontSize }) => {
    if (!ring.test(text) && text !== "。") return true;
    const sentence = lines.find(
      (other) =>
        hasWide(other.text) &&
        fontSize < 0.65 * other.fontSize &&
        holdsCenter(
          [other.box[2] - other.fontSize, other.box[1], other.box[2] + 2 * other.fontSize, other.box[3]],
          box,
        ),
    );
    if (sentence && !sentence.text.endsWith("。")) sentence.text += "。";
    return !sentence;
  });
}

/** Frames that overlap read the character between them twice. The scrap that one of them leaves is dropped. */
export const dropEchoes = (lines: Line[]): Line[] =>
  lines.filter(
    ({ text, box }) =>
      text.length > 1 ||
      !lines.some((other) => other.text.length > 1 && other.text.includes(text) && holdsCenter(other.box, box)),
  );
