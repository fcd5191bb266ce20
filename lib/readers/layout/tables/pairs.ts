import { boundsOf, overlapY, widthOf } from "../boxes";
import type { Line } from "../positioned";
import { bandsOf, gapBetween, shareOf } from "./bands";
import type { Draft } from "./draft";

/** A label and the lines of its value. */
interface Pair {
  label: Line;
  value: Line[];
  /** What else shares its row could be more cells of a table. */
  crowded: boolean;
}

const endsInColon = ({ text }: Line) => /[:：]$/.test(text);
const isNear = (a: number, b: number) => Math.abs(a - b) < 2.5;

const isLabel = ({ text, box, fontSize, monospaced, mathCharacters }: Line) =>
  widthOf(box) < 14 * fontSize &&
  !monospaced &&
  !mathCharacters &&
  /\p{L}{3}|\p{sc=Han}.*\p{sc=Han}/u.test(text) &&
  !/[。，；=…]|[:：].|\.\.|^第.{1,6}[章节条]|^[(（]?[一二三四五六七八九十]+[、)）]/.test(text);

/** Rows are found for each size of type apart, since a sidebar's lie between those of the text beside it. */
function rowsOf(lines: Line[]): Line[][] {
  const bySize = lines.toSorted((a, b) => a.fontSize - b.fontSize);
  const sizes: Line[][] = [];
  for (const line of bySize) {
    if (line.fontSize > 1.3 * (sizes.at(-1)?.[0]!.fontSize ?? -1)) sizes.push([]);
    sizes.at(-1)!.push(line);
  }
  return sizes.flatMap(bandsOf).map((band) => band.lines);
}

/** Stacks of short lines that start or end together, each with one more line across a gap. */
function stacksOf(lines: Line[], prose: Set<Line>): Pair[][] {
  const stacks: Pair[][] = [];
  const isCell = (line?: Line) => line !== undefined && !prose.has(line) && !endsInColon(line);
  for (const row of rowsOf(lines)) {
    for (let at = 0; at < row.length; at++) {
      const [line, value] = [row[at]!, row[at + 1]];
      const gapAbove = (stack: Pair[]) => Math.abs(gapBetween(stack.at(-1)!.value.at(-1)!, line)) / line.fontSize;
      const reached = stacks.slice(-4).filter((stack) => gapAbove(stack) < 2.5);
      const wrapping = reached.find(
        (stack) => gapAbove(stack) < 1 && isNear(stack.at(-1)!.value[0]!.box[0], line.box[0]),
      );
      if (wrapping && !isCell(row[at - 1])) wrapping.at(-1)!.value.push(line);
      else if (value && isLabel(line) && (endsInColon(line) || !(prose.has(line) || prose.has(value)))) {
        const crowded = isCell(row[at + 2]) || (isCell(row[at - 1]) && !endsInColon(line));
        const pair = { label: line, value: [value], crowded };
        const stack = reached.find(([first]) =>
          [0, 2].some((side) => isNear(first!.label.box[side]!, line.box[side]!)),
        );
        if (stack) stack.push(pair);
        else stacks.push([pair]);
        at++;
      }
    }
  }
  return stacks;
}

/** Two columns of words could be anything. Colons, bold type or figures show that the first names the second. */
function namesValues(stack: Pair[]): boolean {
  const values = stack.map(({ value }) => value[0]!);
  const aligned = [0, 2].some((side) => values.every(({ box }) => isNear(box[side]!, values[0]!.box[side]!)));
  if (stack.length < 2 || !aligned || stack.some(({ crowded }) => crowded) || values.some(endsInColon)) return false;

  if (stack.every(({ label, value }) => label.bold && !value[0]!.bold)) return true;
  if (stack.length < 3) return false;
  if (shareOf(stack, ({ label }) => endsInColon(label)) > 0.7) return true;
  const isPageNumber = ({ text }: Line) => /^[(（]?(?:\d{1,4}|[ivx]+)[)）]?$/i.test(text);
  const isFigure = ({ text }: Line) => text.length < 24 && /\d/.test(text);
  return (
    shareOf(values, isFigure) >= 0.5 &&
    shareOf(values, isPageNumber) < 0.7 &&
    shareOf(stack, ({ label }) => /\d/.test(label.text)) < 0.5
  );
}

/** Forms and sidebars of labels and values, as tables of two columns with no header. */
export function pairedTables(lines: Line[], prose: Set<Line>): Draft[] {
  return stacksOf(lines, prose)
    .filter(namesValues)
    .flatMap((stack): Draft[] => {
      const rows = stack.map(({ label, value }) => [label, ...value]);
      const own = new Set(rows.flat());
      const box = boundsOf([...own]);
      const intrudes = (line: Line) =>
        !own.has(line) && overlapY(line.box, box) > 2 && line.box[0] < box[2] && line.box[2] > box[0];
      if (lines.some(intrudes)) return [];
      const cells = stack.flatMap(({ label, value }, row) =>
        [[label], value].map((lines, column) => ({ row, column, rows: 1, columns: 1, lines })),
      );
      const spans = rows.map(boundsOf).map(([, top, , bottom]): [number, number] => [top, bottom]);
      return [{ box, cells, rows: spans, columns: 2, lines: [...own], headerRows: 0, unsure: false }];
    });
}
