import { isTableCaption, isUnitLine, splitCaption } from "@/lib/tables/captions";
import { isBlank, typeOfCell } from "@/lib/tables/cells";
import { boundsOf, centerOf } from "../boxes";
import type { Line } from "../positioned";
import { type Band, emOf, gapBetween, linesOf, shareOf } from "./bands";
import { type Column, columnsOf, columnsUnder, tidyBand } from "./columns";
import { withoutLeaders } from "./gutters";
import { standsApart } from "./regions";
import { holdsFigure } from "./slots";

/** What a band could be to a table: a row of figures, a label with nothing beside it, or a line of headers. */
export type Role = "figures" | "label" | "headers";

/** The columns that a table's known rows show, against which other bands are held. */
export interface Pattern {
  stub: Column;
  /** The columns after the stub. */
  fields: Column[];
  em: number;
  box: Band["box"];
  /** In points: the widest gap between two of the bands. */
  widestRowGap: number;
}

/** Type this much larger than a table's is a title's. Recognised lines have only a rough size. */
const titleSize = { exact: 1.15, recognised: 1.4 };
/** In ems: how far a label or a header may reach past the rows that are known. */
const overhang = 4;

/** In ems: how far from the edge or the middle of its column a cell may stand. */
const flush = 0.6;
const smallPrint = 0.93;
const noteMark = /^(?:[(（]\w{1,2}[)）]|[*†‡①-⑨¹²³⁴-⁹])/;

export const isFigure = (line: Line) =>
  holdsFigure({ lines: [line] }) ||
  /^(?:[$¥€£]? ?[-–—−]+ ?%?|\*+|n[./]?m\.?)$/i.test(line.text) ||
  isBlank(typeOfCell(line.text));

/** Takes tidy bands. Absent where they show fewer than two columns. */
export function patternOf(bands: Band[]): Pattern | undefined {
  const [stub, ...fields] = columnsOf(bands);
  if (!stub || fields.length === 0) return undefined;
  const widestRowGap = Math.max(0, ...bands.slice(1).map((band, at) => gapBetween(bands[at]!, band)));
  return { stub, fields, em: emOf(linesOf(bands)), box: boundsOf(bands), widestRowGap };
}

/** The lines of a tidy band that stand clear of the labels. */
export const pastStub = ({ lines }: Band, { stub, fields }: Pattern): Line[] =>
  lines.filter(
    ({ box }) => box[0] > stub.right || (box[0] > stub.left && box[2] > fields[0]!.left && lines.length > 1),
  );

/** Whether a band is one line at the middle of the table, as the title of a group of rows may be. */
export const isCentred = ({ lines, box }: Band, pattern: Pattern): boolean =>
  lines.length === 1 && Math.abs(centerOf(box) - centerOf(pattern.box)) < 2 * pattern.em;

export const isTitle = ({ lines }: Band, em: number): boolean =>
  lines.every(({ font, fontSize }) => fontSize > titleSize[font ? "exact" : "recognised"] * em);

/** The title of a group of rows may end in their units. */
const namesGroup = ({ lines: [first] }: Band) =>
  isUnitLine(first!.text) && !isTableCaption(first!.text) && splitCaption(first!.text).title.length > 1;

/** A sentence after a note's mark, or in small print. */
export function isNote({ lines }: Band, em: number): boolean {
  const text = lines.map((line) => line.text).join(" ");
  return /\p{L}.*[.。]$/u.test(text) && (noteMark.test(text) || lines.at(-1)!.fontSize < smallPrint * em);
}

/** Absent for a band that cannot be in the table: a paragraph, a title, a caption or a note. */
export function roleOf(untidy: Band, pattern: Pattern): Role | undefined {
  const { fields, em, box } = pattern;
  if ((isTitle(untidy, em) && untidy.box[0] < pattern.stub.right) || untidy.box[2] > box[2] + overhang * em)
    return undefined;
  const band = tidyBand({ ...untidy, lines: untidy.lines.flatMap(withoutLeaders) });
  if (band.lines.length === 0) return "label";
  const cells = pastStub(band, pattern);
  const labels = band.lines.filter((line) => !cells.includes(line));
  const runsAcross = (line: Line) => line.box[2] > fields.at(-1)!.left && !(line.bold && cells.length === 0);
  if (labels.length > 2 || labels.some(runsAcross)) return undefined;
  if (cells.length === 0)
    return (standsApart(band) && !namesGroup(band)) || isNote(band, em) || band.box[0] < box[0] - overhang * em
      ? undefined
      : "label";
  const inOneColumn = shareOf(cells, (line) => columnsUnder(fields, line).length === 1);
  if (shareOf(cells, isFigure) >= 0.5) return inOneColumn > 0.6 ? "figures" : undefined;
  return cells.some(({ text }) => /[。；]$|\p{Ll}{4}\.$/u.test(text)) ? undefined : "headers";
}

/** For each line of a band, the column that it was set in. Absent if one keeps to no column's edge, or runs into the next. */
export function columnsSetIn({ lines }: Band, { stub, fields, em }: Pattern): Column[] | undefined {
  const columns = [stub, ...fields];
  const own = lines.flatMap(({ box }) =>
    columns.filter(({ left, right }, at) => {
      const offsets = [box[0] - left, box[2] - right, centerOf(box) - (left + right) / 2];
      const isInLane = box[0] > (columns[at - 1]?.right ?? -Infinity) && box[2] < (columns[at + 1]?.left ?? Infinity);
      return isInLane && offsets.some((offset) => Math.abs(offset) < flush * em);
    }),
  );
  return own.length === lines.length ? own : undefined;
}
