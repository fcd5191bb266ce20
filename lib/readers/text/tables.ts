import type { Grid } from "@/lib/document/table";
import { isRule, isValue, typeOfCell, widthOfText } from "@/lib/tables/cells";

/** A table, and how many lines it takes. */
interface Typed {
  grid: Grid;
  length: number;
}

/** Gives a line's cells, or nothing where the table has ended. */
type RowReader = (line: string) => string[] | undefined;

function rowsFrom(lines: string[], start: number, read: RowReader): Typed {
  const grid: Grid = [];
  let end = start;
  for (; end < lines.length; end++) {
    if (isRule(lines[end]!)) continue;
    const cells = read(lines[end]!);
    if (!cells) break;
    grid.push(cells);
  }
  return { grid, length: end - start };
}

/** Lines with as many cells as the first. */
function separatedLike(first: string, cellsOf: (line: string) => string[]): RowReader {
  const width = cellsOf(first).length;
  return (line) => {
    const cells = cellsOf(line);
    return cells.length === width ? cells : undefined;
  };
}

const tabbed = (line: string) => line.split("\t");
const barred = (line: string) => line.replace(/^\s*[|│]|[|│]\s*$/g, "").split(/[|│]/);

/** The runs of text between wide gaps, with the columns of a fixed-width font that each takes. */
function runsOf(line: string) {
  let [offset, right] = [0, 0];
  return Array.from(line.matchAll(/\S+(?: \S+)*/g), ({ 0: text, index }) => {
    const left = right + widthOfText(line.slice(offset, index));
    [offset, right] = [index + text.length, left + widthOfText(text)];
    return { text, left, right };
  });
}

/** Lines whose runs stand under those of the header. */
function alignedUnder(header: string): RowReader {
  const columns = runsOf(header);
  return (line) => {
    const runs = runsOf(line);
    const cells = columns.map(() => "");
    let at = -1;
    for (const { text, left, right } of runs) {
      do at++;
      while (at < columns.length && columns[at]!.right + 2 <= left);
      if (at === columns.length || right + 2 <= columns[at]!.left) return undefined;
      cells[at] = text;
    }
    return runs.length > 1 ? cells : undefined;
  };
}

/** Spaces also line up a list of contents and verse, so their columns need names above and figures below. */
function holdsData([header = [], ...body]: Grid): boolean {
  const hasFigures = (row: string[]) => row.some((cell) => isValue(typeOfCell(cell)));
  return body.length > 1 && !hasFigures(header) && body.filter(hasFigures).length * 2 > body.length;
}

const longestRow = 400;
const onlyFollowsNumber = /^\s*(?:第.{1,9}|[\d.]*\.\d*|\S{1,4}[)）、]|[-*•])\t[^\t]*$/;

/**
 * What starts at a line: a table typed with tabs, bars or spaces, or else how many lines start none.
 * Passing over those keeps the time linear.
 */
export function tableAt(lines: string[], start: number): Typed | number {
  const first = lines[isRule(lines[start]!) ? start + 1 : start] ?? "";
  if (isRule(first) || onlyFollowsNumber.test(first)) return 1;
  const isTabbed = first.trim().includes("\t");
  if (isTabbed || (first.length < longestRow && /^\s*[|│].+[|│].+[|│]\s*$/.test(first))) {
    const table = rowsFrom(lines, start, separatedLike(first, isTabbed ? tabbed : barred));
    return table.grid.length > 1 ? table : 1;
  }
  if (first.length > longestRow || !/\S(?: {2}|\u3000)\s*\S/.test(first)) return 1;
  const table = rowsFrom(lines, start, alignedUnder(first));
  return holdsData(table.grid) ? table : Math.max(1, table.length);
}
