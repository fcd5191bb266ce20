import { boundsOf, heightOf, overlapX, overlapY, widthOf } from "./boxes";
import type { Line, PositionedPage } from "./positioned";
import { shareOf } from "./tables/bands";

/** Lines that are numbers alone, by their right edge, each stack in the order drawn. */
function stacksOf(lines: Line[]): Line[][] {
  const stacks: Line[][] = [];
  for (const line of lines) {
    if (line.text.length > 4 || line.angle || !/^\d+$/.test(line.text)) continue;
    const isAligned = ({ box }: Line) => Math.abs(box[2] - line.box[2]) < 1 || Math.abs(box[0] - line.box[0]) < 1;
    const stack = stacks.find((stack) => stack[0]!.fontSize === line.fontSize && isAligned(stack.at(-1)!));
    if (stack) stack.push(line);
    else if (stacks.length < 50) stacks.push([line]);
  }
  return stacks;
}

/** The share of a stack's numbers that come `step` after the one before, or start the count again. */
const countsBy = (stack: Line[], step: number) =>
  shareOf(
    stack.map(({ text }, at) => at === 0 || +text === step || +text === +stack[at - 1]!.text + step),
    Boolean,
  );

/** A listing's numbers stand just before monospaced text, and differ from it in type. */
function numbersListing(stack: Line[], code: Line[]): boolean {
  const isBefore = (number: Line, { box, fontSize }: Line) =>
    overlapY(number.box, box) > fontSize / 2 &&
    number.box[2] < box[0] &&
    (!number.monospaced || number.fontSize < fontSize);
  const near = (number: Line) =>
    code.some((line) => isBefore(number, line) && line.box[0] - number.box[2] < 2 * line.fontSize);
  const beside = shareOf(stack, (number) => code.some((line) => isBefore(number, line)));
  return countsBy(stack, 1) === 1 && beside > 0.5 && stack.slice(0, 200).some(near);
}

/** A manuscript's or a pleading's numbers count the lines of running text from outside it, and from outside any table. */
function numbersMargin(stack: Line[], text: Line[], page: PositionedPage): boolean {
  const box = boundsOf(stack);
  if (box[2] > 0.22 * page.width && box[0] < 0.78 * page.width) return false;
  const counts = (stack.length >= 6 && countsBy(stack, 1) > 0.9) || (stack.length >= 3 && countsBy(stack, 5) === 1);
  const beside = counts ? text.filter((line) => overlapY(line.box, box) > 0) : [];
  if (beside.length === 0 || text.some((line) => widthOf(line.box) > 12 * line.fontSize && overlapX(line.box, box) > 0))
    return false;
  if (page.rules().some((rule) => heightOf(rule) < 3 && overlapX(rule, box) > 0 && overlapY(rule, box) >= 0))
    return false;
  // The items of a list end with their lines, and short of the edge. Running text reaches it, and goes on.
  const right = boundsOf(beside)[2];
  const runsOn = ({ box, text, fontSize }: Line) =>
    widthOf(box) > 15 * fontSize &&
    (box[2] > right - 6 * fontSize || box[2] < 0.55 * page.width) &&
    !/[.;。；?？]$/.test(text);
  const isEverywhere = stack.length >= 24 && heightOf(box) > 0.75 * page.height && beside.length < 0.8 * stack.length;
  const isStacked = beside.length < 1.3 * stack.length || shareOf(beside, runsOn) > 0.6 || countsBy(stack, 5) === 1;
  return isEverywhere || (isStacked && shareOf(beside, runsOn) > 0.45 && !opensEach(stack, beside));
}

/** Whether every number is level with a line that starts in a capital, as the entries of a list do. */
const opensEach = (stack: Line[], beside: Line[]) =>
  shareOf(stack, ({ box }) => beside.some((line) => overlapY(line.box, box) > 0 && /^\p{Lu}/u.test(line.text))) > 0.8;

/** The page's lines without the numbers that count them. */
export function withoutLineNumbers(page: PositionedPage): Line[] {
  const stacks = stacksOf(page.lines).filter((stack) => stack.length <= 200);
  if (stacks.length === 0) return page.lines;
  const numbers = new Set(stacks.flat());
  const text = page.lines.filter((line) => !numbers.has(line) && !line.angle);
  const code = text.filter((line) => line.monospaced);
  const counting = new Set(
    stacks.filter((stack) => numbersListing(stack, code) || numbersMargin(stack, text, page)).flat(),
  );
  return page.lines.filter((line) => !counting.has(line));
}
