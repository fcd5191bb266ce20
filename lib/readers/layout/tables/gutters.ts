import { widthOfText } from "@/lib/tables/cells";
import { marksWithin } from "@/lib/tables/rows";
import { overlapX, widthOf } from "../boxes";
import type { Gap, Line } from "../positioned";
import type { Band } from "./bands";

/** A bullet or the number of an item. */
export const listMarker =
  /^(?:[•·▪■□●○◆◇➢►✓*–-]|\p{Co}|[(（[]?(?:\d{1,3}|[a-z]|[ivx]+|[一二三四五六七八九十]+)[)）\].、]|第.{1,6}[章节条]|\d+(?:\.\d+)+\.?)$/iu;

/** A gap is no gutter unless this many rows are open there for each one that runs across it. */
const openRowsPerCrossing = 2;
/** Only so many rows on either side are compared, which keeps the work in step with the table's length. */
const rowsCompared = 12;
/** The spaces of a justified line differ by less than this share. */
const evenSpacing = 0.12;

/** Cuts a line at some of its gaps. */
export function cutAtGaps(line: Line, gaps: Gap[]): Line[] {
  if (gaps.length === 0) return [line];
  const [left, top, , bottom] = line.box;
  return [undefined, ...gaps].flatMap((before, at): Line | [] => {
    const start = before?.index ?? 0;
    const text = line.text.slice(start, gaps[at]?.index).trimEnd();
    const [from, to] = [before?.to ?? 0, gaps[at]?.from ?? 1].map((share) => left + share * widthOf(line.box));
    const marks = marksWithin(line.marks, { start, end: start + text.length });
    return text ? { ...line, text, marks, gaps: undefined, box: [from!, top, to!, bottom] } : [];
  });
}

const leader = /(?:[.·] ?){5,}|(?:… ?){3,}/g;

/** A line without the dots that lead from a label to its figures. The words take their room by an estimate. */
export function withoutLeaders(line: Line): Line[] {
  const runs = line.text.length < 5 || line.text.search(leader) < 0 ? [] : [...line.text.matchAll(leader)];
  if (runs.length === 0) return [line];
  const words = line.text.split(leader);
  const shareOfWords = (text = "") => (0.5 * line.fontSize * widthOfText(text.trim())) / widthOf(line.box);
  const perRun = Math.max(0.1, 1 - words.reduce((sum, text) => sum + shareOfWords(text), 0)) / runs.length;
  const scale = Math.min(1, 0.9 / shareOfWords(words.join("")));
  let reached = 0;
  const gaps = runs.map(({ index, 0: dots }, at): Gap => {
    const from = reached + scale * shareOfWords(words[at]);
    return { index: index + dots.length, from, to: (reached = from + perRun) };
  });
  return cutAtGaps({ ...line, text: line.text.replace(leader, (dots) => " ".repeat(dots.length)) }, gaps);
}

/** Whether the gaps are only the spaces of words or characters that were stretched to fill a line. */
function isJustified(gaps: Gap[], pieces: Line[]): boolean {
  const widths = gaps.map(({ from, to }) => to - from).sort((a, b) => a - b);
  const usual = widths[widths.length >> 1]!;
  const words = pieces.filter(
    ({ text }) => /^(?:\P{sc=Han}*\p{Ll}\S*|\p{sc=Han}\p{P}?)$/u.test(text) && !text.includes(" "),
  );
  const even = widths.filter((width) => Math.abs(width - usual) < evenSpacing * usual);
  return gaps.length > 2 && Math.min(even.length, words.length) > gaps.length * 0.7;
}

/** A marker and its item, two characters of a stretched word, or a figure and its spread or share. */
function belongTogether(before: Line, after: Line, opensLine: boolean): boolean {
  if (opensLine && listMarker.test(before.text) && /^\p{L}/u.test(after.text)) return true;
  if (/^\p{sc=Han}$/u.test(before.text) && /^\p{sc=Han}$/u.test(after.text)) return true;
  const isClose = after.box[0] - before.box[2] < before.fontSize;
  return isClose && (/[±~～×=<>＜＞,，、:：]$/.test(before.text) || /^[±~～×=(（%％—]/.test(after.text));
}

/** Parts the lines in which close cells ran together, wherever the rows around them leave a gutter. */
export function cutAtGutters(bands: Band[]): Band[] {
  if (!bands.some(({ lines }) => lines.some(({ gaps }) => gaps?.length))) return bands;
  const piecesOf = new Map(bands.flatMap(({ lines }) => lines.map((line) => [line, cutAtGaps(line, line.gaps ?? [])])));

  const piecesIn = new Map(bands.map((band) => [band, band.lines.flatMap((line) => piecesOf.get(line)!)]));

  function isGutter(band: number, line: Line, before: Line, after: Line): boolean {
    let [open, ended, crossing] = [0, 0, 0];
    const onLeft = ({ box }: Line) => box[0] < before.box[2] && box[2] < after.box[0] && box[2] > line.box[0];
    const onRight = ({ box }: Line) => box[0] > before.box[2] && box[2] > after.box[0] && box[0] < line.box[2];
    for (const other of bands.slice(Math.max(0, band - rowsCompared), band + rowsCompared)) {
      if (other === bands[band]) continue;
      const pieces = piecesIn.get(other)!;
      const crosses = ({ box }: Line) => overlapX(box, before.box) > 0 && overlapX(box, after.box) > 0;
      if (pieces.some(crosses)) crossing++;
      else if (pieces.some(onLeft) && pieces.some(onRight)) {
        open++;
        if (other.lines.some(onLeft) && other.lines.some(onRight)) ended++;
      }
    }
    // Narrow gaps that line up may still be inside a cell, as between figures and their units. A header shows that.
    return ended > 0 ? open >= openRowsPerCrossing * crossing : open > 1 && crossing === 0;
  }

  return bands.map((band, at) => ({
    ...band,
    lines: band.lines.flatMap((line) => {
      const [gaps = [], pieces] = [line.gaps, piecesOf.get(line)!];
      if (gaps.length === 0 || pieces.length <= gaps.length || isJustified(gaps, pieces)) return line;
      const partsCells = (_: Gap, index: number) =>
        !belongTogether(pieces[index]!, pieces[index + 1]!, index === 0) &&
        isGutter(at, line, pieces[index]!, pieces[index + 1]!);
      return cutAtGaps(line, gaps.filter(partsCells));
    }),
  }));
}
