import type { Box } from "@/lib/document/model";
import { boundsOf, heightOf, overlapX, overlapY, widthOf } from "./boxes";
import { weighAsCode } from "./listings";
import type { Line, PositionedPage } from "./positioned";
import { shareOf } from "./tables/bands";

const mostStacks = 50;
const longestStack = 200;

/** Lines that are numbers alone and stand under one another, each stack in the order drawn. */
function stacksOf(lines: Line[]): Line[][] {
  const stacks: Line[][] = [];
  for (const line of lines) {
    if (line.text.length > 4 || line.angle || !/^\d+$/.test(line.text)) continue;
    const isAligned = ({ box }: Line) => Math.abs(box[2] - line.box[2]) < 1 || Math.abs(box[0] - line.box[0]) < 1;
    const stack = stacks.find((stack) => stack[0]!.fontSize === line.fontSize && isAligned(stack.at(-1)!));
    if (stack) stack.push(line);
    else if (stacks.length < mostStacks) stacks.push([line]);
  }
  return stacks.filter((stack) => stack.length <= longestStack);
}

/** Whether each number comes `step` after the one before, or starts the count again. */
const countsBy = (stack: Line[], step: number) =>
  stack.every(
    ({ text }, at) => +text === step || (at === 0 ? stack.length > 2 : +text === +stack[at - 1]!.text + step),
  );

const rowOf = ({ box, fontSize }: Line, text: Line[]) => text.filter((line) => overlapY(line.box, box) > fontSize / 2);

/** In ems: how far from its number a line of a listing may start. */
const deepestIndent = 22;

const startsBeside = ({ box }: Line, number: Line) =>
  box[0] > number.box[2] && box[0] < number.box[2] + deepestIndent * number.fontSize;

/**
 * A listing's numbers stand just before monospaced text, and have nothing else on their rows. In the type of that text
 * they could be a column of data, so then it must read as a program.
 */
function numbersListing(stack: Line[], text: Line[]): boolean {
  const rows = stack.map((number) => rowOf(number, text).filter((line) => startsBeside(line, number)));
  const weights = rows.flat().map(weighAsCode);
  const isProgram = weights.some(Boolean) && shareOf(weights, (weight) => weight !== undefined) > 0.5;
  const gaps = stack.flatMap((number, at) => {
    const row = rows[at]!;
    const isCode = (line: Line) =>
      line.monospaced && (isProgram || !number.monospaced || number.fontSize < line.fontSize);
    return row[0] && row.every(isCode) ? (row[0].box[0] - number.box[2]) / row[0].fontSize : [];
  });
  return gaps.length > stack.length / 2 && gaps.some((gap) => gap < 2);
}

/** The lines on a listing's numbered rows, and the wrapped ends between them. Prose may part two listings of one stack. */
const linesCountedBy = (stack: Line[], text: Line[]): Line[] =>
  stack.flatMap((number, at) => {
    const next = stack[at + 1];
    const goesOn = next && +next.text === +number.text + 1 && next.box[1] - number.box[3] < 3 * number.fontSize;
    const span = goesOn ? boundsOf([number, next]) : number.box;
    return text.filter((line) => overlapY(line.box, span) > number.fontSize / 2 && startsBeside(line, number));
  });

/** The items of a list end anywhere, or with a stop. Running text ends about where its neighbours do, and goes on. */
function isRunningText(lines: Line[]): boolean {
  const running = lines.filter(({ box, text, fontSize }, at) => {
    const slack = (/\p{sc=Han}/u.test(text) ? 0.6 : 3.5) * fontSize;
    const flush = lines.slice(Math.max(0, at - 3), at + 4).filter((other) => Math.abs(other.box[2] - box[2]) < slack);
    return widthOf(box) > 15 * fontSize && flush.length > 2 && !/[.;。；?？]$/.test(text);
  });
  return running.length > 0.45 * lines.length && shareOf(lines, ({ text }) => /^\p{Lu}/u.test(text)) < 0.8;
}

/** A manuscript's or a pleading's numbers count the lines of running text from outside it, and from outside any table. */
function numbersMargin(stack: Line[], text: Line[], page: PositionedPage): boolean {
  const box = boundsOf(stack);
  if (box[2] > 0.22 * page.width && box[0] < 0.78 * page.width) return false;
  if (text.some((line) => widthOf(line.box) > 12 * line.fontSize && overlapX(line.box, box) > 0)) return false;
  const partsRows = (rule: Box) =>
    heightOf(rule) < 3 && widthOf(rule) > 2 * widthOf(box) && overlapX(rule, box) > 0 && overlapY(rule, box) >= 0;
  if (page.rules().some(partsRows)) return false;
  const beside = text.filter((line) => overlapY(line.box, box) > 0);
  const isRuledPaper = stack.length >= 24 && heightOf(box) > 0.75 * page.height && beside.length < 0.8 * stack.length;
  return beside.length > 0 && (isRuledPaper || isRunningText(beside));
}

/** The page's lines without the numbers that count them. */
export function withoutLineNumbers(page: PositionedPage): Line[] {
  const stacks = stacksOf(page.lines);
  if (stacks.length === 0) return page.lines;
  const numbers = new Set(stacks.flat());
  const text = page.lines.filter((line) => !numbers.has(line) && !line.angle);
  const listings = stacks.filter((stack) => countsBy(stack, 1) && numbersListing(stack, text));
  const countsLines = (stack: Line[]) =>
    countsBy(stack, 1)
      ? listings.includes(stack) || (stack.length >= 6 && numbersMargin(stack, text, page))
      : stack.length >= 3 && countsBy(stack, 5) && numbersMargin(stack, text, page);
  const counting = new Set(stacks.filter(countsLines).flat());
  const listed = new Set(listings.flatMap((stack) => linesCountedBy(stack, text)));
  return page.lines
    .filter((line) => !counting.has(line))
    .map((line) => (listed.has(line) ? { ...line, monospaced: true } : line));
}
