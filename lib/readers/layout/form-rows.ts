import { overlapY } from "./boxes";
import type { Line } from "./positioned";
import { mergeRow } from "./rows";

const opensWithLabel = /^\p{sc=Han}[\p{sc=Han}/（）-]{1,8}[:：]/u;
const inSentence = /[，。；,;]/;

/** Whether a form's field ends where the next label starts. A row of fields that fills its line has not wrapped. */
export const partsFields = (before: string, after: string): boolean =>
  opensWithLabel.test(before) && opensWithLabel.test(after) && !inSentence.test(before);

/** In ems: the widest blank of a field, and how near two labels start that line up. */
const widestBlank = 5;
const alignment = 0.5;

function followsInRow({ box: before }: Line, { box, fontSize }: Line): boolean {
  const gap = box[0] - before[2];
  return overlapY(before, box) > fontSize / 2 && gap > 0 && gap < widestBlank * fontSize;
}

/**
 * Makes one line of each row of fields, so that its blanks are not taken for gutters. Labels that line up are left,
 * since they may be columns, as those of two parties to a contract are.
 */
export function withFormRowsWhole(lines: Line[]): Line[] {
  const isLabelled = ({ text, angle }: Line) => !angle && opensWithLabel.test(text);
  const labels = lines.filter(isLabelled);
  const linesUp = (label: Line) =>
    labels.some((other) => other !== label && Math.abs(other.box[0] - label.box[0]) < alignment * label.fontSize);
  const rows: Line[][] = [];
  for (const line of lines) {
    const row = rows.at(-1);
    if (row && isLabelled(row[0]!) && followsInRow(row.at(-1)!, line)) row.push(line);
    else rows.push([line]);
  }
  return rows.flatMap((row) => {
    const inner = row.slice(1).filter(isLabelled);
    const isFields = inner.length > 0 && !inner.some(linesUp) && !row.some(({ text }) => inSentence.test(text));
    return isFields ? mergeRow(row) : row;
  });
}
