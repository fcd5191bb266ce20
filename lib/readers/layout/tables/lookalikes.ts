import { isAmount, isBlank, typeOfCell } from "@/lib/tables/cells";
import { shareOf } from "./bands";
import { gridOfDraft, type Draft } from "./draft";

const marker =
  /^(?:[•·▪■□●○◆◇➢►✓*–-]|\p{Co}|[(（[]?(?:\d{1,3}|[a-z]|[ivx]+|[一二三四五六七八九十]+)[)）\].、]|第.{1,6}[章节条]|\d+(?:\.\d+)+\.?)$/iu;
const leader = /[.·…] ?[.·…] ?[.·…] ?[.·…]|……/;
/** Contents in two columns have one number after a leader, and then a title. A statement has amounts. */
const ledToPage = /(?:[.·…] ?){4}\d{1,4}(?:$| (?:[\dA-Z][\d.]* )?\p{L})/u;

/** Titles, then page numbers that never fall. */
function isContents(grid: string[][], columns: string[][]): boolean {
  if (shareOf(grid, (row) => /\d\)?$/.test(row.join("")) && leader.test(row.join(""))) > 0.3 && columns.length < 4)
    return true;
  if (shareOf(grid, (row) => ledToPage.test(row.filter(Boolean).join(" "))) > 0.4) return true;
  const pages = columns
    .at(-1)!
    .filter((cell) => /^\d{1,4}$/.test(cell))
    .map(Number);
  const rises = pages.length > 2 && pages.every((page, at) => page >= (pages[at - 1] ?? 0));
  const figures = columns
    .slice(1, -1)
    .some((column) => shareOf(column, (cell) => isAmount(typeOfCell(cell)) && !marker.test(cell)) > 0.5);
  const headed = /^(?!页|page|[ivx]+$)\D/i.test(grid[0]!.at(-1)!) && grid[0]!.filter(Boolean).length > 1;
  return rises && pages.length > grid.length * 0.6 && columns.length < 5 && !figures && !headed;
}

/** The ticks of a chart's axis fall in even steps. */
function isAxis(column: string[]): boolean {
  const ticks = column
    .filter((cell) => isAmount(typeOfCell(cell)))
    .map((cell) => parseFloat(cell.replace(/[,$]/g, "")));
  const steps = ticks.slice(1).map((tick, at) => ticks[at]! - tick);
  return (
    steps.length > 2 && steps[0]! > 0 && shareOf(steps, (step) => Math.abs(step - steps[0]!) < steps[0]! / 100) > 0.7
  );
}

/** Displayed formulas line up on their operators. */
function isMathematics({ lines }: Draft): boolean {
  const operators = shareOf(lines, ({ text }) => /^[+=×\ufffd]|[+=\ufffd]$/.test(text));
  return (
    operators > 0.12 &&
    (lines.some(({ text }) => text.endsWith("=")) || shareOf(lines, (line) => line.mathCharacters) > 0.4)
  );
}

/** Code with its lines numbered. */
const isListing = (draft: Draft, [first = []]: string[][]) =>
  draft.columns < 4 &&
  shareOf(first, (cell) => /^\d+$/.test(cell)) > 0.4 &&
  shareOf(draft.lines, (line) => line.monospaced && /\D/.test(line.text)) > 0.2;

/**
 * Whether aligned text is a table, and not a list, contents, a chart, formulas or code. Rules lower the bar, and so
 * does being drawn row by row.
 */
export function isTable(draft: Draft, ruled: boolean, drawnInRows: boolean): boolean {
  const grid = gridOfDraft(draft);
  const columns = grid[0]!.map((_, at) => grid.map((row) => row[at]!).filter(Boolean));
  const full = grid.filter((row) => row.filter(Boolean).length > 1);
  const fill = draft.cells.length / (grid.length * draft.columns);
  if (full.length < (ruled ? 2 : 3) || full.length <= grid.length * (grid.length < 6 ? 0.5 : 0.4) || fill < 0.35)
    return false;
  if (isContents(grid, columns) || isMathematics(draft) || isListing(draft, columns)) return false;
  const headed = shareOf(grid[0]!, (cell) => ["label", "period"].includes(typeOfCell(cell))) > 0.7;
  if (!(headed && fill > 0.85) && columns.some(isAxis)) return false;
  const isList = (column: string[]) => shareOf(column, (cell) => marker.test(cell) && !/^\d+\.\d+$/.test(cell)) > 0.6;
  const worded = columns.filter((column) => !isList(column));
  if (ruled) return worded.length > 1 || (headed && !isList(grid[0]!.slice(0, 1)));

  const isFigures = (column: string[]) => {
    const types = column.map(typeOfCell).filter((type) => !isBlank(type));
    return types.length > grid.length / 2 && shareOf(types, (type) => isAmount(type) || type === "date") > 0.6;
  };
  const figures = worded.slice(1).filter(isFigures).length;
  if (worded.length * 2 <= columns.length || worded.length < 2 || fill < 0.5) return false;
  if (shareOf(draft.lines, (line) => line.monospaced || line.text.includes("=")) > 0.25 && figures < 2) return false;
  const math = shareOf(draft.lines, (line) => line.mathCharacters);
  // A numbered heading over a list of terms would pass for its header, but for its size.
  const isEven = draft.lines.every(({ fontSize }) => fontSize < 1.15 * draft.lines.at(-1)!.fontSize);
  if (drawnInRows && isEven && full.length > 4 && math < 0.2 && !draft.unsure) return true;
  if (shareOf(draft.lines, (line) => /\p{L}/u.test(line.text)) === 0) return false;
  if (figures > 0) return figures > 1 || full.length > grid.length * 0.7;
  const plain = (cell: string) => typeOfCell(cell) !== "prose" && !marker.test(cell.split(" ")[0]!);
  return (
    worded.length > 2 && full.length > 3 && fill > 0.8 && headed && math < 0.2 && shareOf(columns.flat(), plain) > 0.7
  );
}
