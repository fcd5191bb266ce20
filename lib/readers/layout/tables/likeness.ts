import { isAmount, isBlank, isValue, typeOfCell } from "@/lib/tables/cells";
import { areaOf, boundsOf, centerOf, heightOf, holdsCenter, sharedArea, widthOf } from "../boxes";
import { type Features, scorerOf } from "../fitted/scorer";
import weights from "../fitted/table.json";
import type { Line, PositionedPage } from "../positioned";
import { bandsOf, emOf, quantile, shareOf } from "./bands";
import { gridOfDraft, type Cell, type Draft } from "./draft";
import { listMarker } from "./gutters";
import { regularityFeatures, settingFeatures } from "./regularity";
import type { Strokes } from "./strokes";

/** Gives the log odds that aligned text is a table, and not columns of prose, a list, contents, a chart, formulas or code. */
export type TableJudge = (features: Features, draft: Draft) => number;

export const fittedTableJudge: TableJudge = scorerOf(weights);

/** What the page shows around a candidate. */
export interface Scene {
  page: PositionedPage;
  strokes: Strokes;
  /** The lines that were drawn next to their neighbours on a baseline. */
  abreast: Map<Line, number>;
}

/** Contents have one number after a leader, and then the end or another title. A statement has amounts. */
const ledToPage = /(?:[.·…] ?){4}\(?\d{1,4}\)?(?:$| (?:[\dA-Z][\d.]* )?\p{L})/u;

/** The share of a column that is page numbers, if they never fall. */
function risingShare(column: string[], rows: number): number {
  const pages = column.filter((cell) => /^\d{1,4}$/.test(cell)).map(Number);
  return pages.length > 2 && pages.every((page, at) => page >= (pages[at - 1] ?? 0)) ? pages.length / rows : 0;
}

/** The share of a run of cells that steps evenly, as the ticks of a chart's axis do. Downward they fall. */
function tickShare(cells: string[], direction: 1 | -1): number {
  const ticks = cells.filter((cell) => isAmount(typeOfCell(cell))).map((cell) => parseFloat(cell.replace(/[,$]/g, "")));
  const steps = ticks.slice(1).map((tick, at) => direction * (tick - ticks[at]!));
  const usual = quantile(steps, 0.5);
  return steps.length > 2 && usual > 0 ? shareOf(steps, (step) => Math.abs(step - usual) < usual / 100) : 0;
}

function wordingFeatures(draft: Draft): Features {
  const grid = gridOfDraft(draft);
  const columns = grid[0]!.map((_, at) => grid.map((row) => row[at]!).filter(Boolean));
  const types = columns.map((column) => column.map(typeOfCell).filter((type) => !isBlank(type)));
  const isList = (column: string[]) =>
    shareOf(column, (cell) => listMarker.test(cell) && !/^\d+\.\d+$/.test(cell)) > 0.6;
  const figures = types.slice(1).filter((column) => column.length > grid.length / 2 && shareOf(column, isValue) > 0.6);
  const cells = columns.flat();
  return {
    fullRows: grid.filter((row) => row.filter(Boolean).length > 1).length,
    fullShare: shareOf(grid, (row) => row.filter(Boolean).length > 1),
    wordedColumns: Math.min(4, columns.filter((column) => !isList(column)).length),
    listColumns: shareOf(columns, isList),
    figureColumns: Math.min(4, figures.length),
    headed: shareOf(grid[0]!, (cell) => ["label", "period"].includes(typeOfCell(cell))),
    namedRows: shareOf(grid, ([stub]) => /\p{L}{2}/u.test(stub!)),
    prose: shareOf(types.flat(), (type) => type === "prose"),
    singleCharacters: shareOf(cells, (cell) => cell.length === 1 && !/\d/.test(cell)),
    opensWithMarker: shareOf(cells, (cell) => /^(?:[(（]?[A-Da-d][.．、)）]|[(（]\d\d?[)）]|[•●▪]) ?\S/.test(cell)),
    choices: shareOf(draft.lines, ({ text }) => /^[A-DＡ-Ｄ][.．、]? ?[^\sA-Za-z\d]|[(（] *[A-D]* *[)）]/.test(text)),
    statements: shareOf(draft.lines, ({ text }) =>
      /[;{}]$|\w[(.]\w+\(|:=|==|\/\/|^(?:if|for|end|else|return|while)\b/.test(text),
    ),
    clauses: shareOf(draft.lines, ({ text }) => /[，。；]|\p{Ll}[,.](?: |$)/u.test(text)),
    labelsWithColons: shareOf(cells, (cell) => /[:：]/.test(cell)),
    ledToPages: shareOf(bandsOf(draft.lines), ({ lines }) => ledToPage.test(lines.map(({ text }) => text).join(" "))),
    risingLastColumn: risingShare(columns.at(-1)!, grid.length),
    ticksDown: Math.max(...columns.map((column) => tickShare(column, -1))),
    ticksAlongFoot: Math.max(
      ...grid
        .slice(1)
        .slice(-2)
        .map((row) => tickShare(row, 1)),
      0,
    ),
    operators: shareOf(draft.lines, ({ text }) => /^[+×\ufffd]|[+\ufffd]$|[=≤≥→⇒∈]/.test(text)),
    mathematics: shareOf(draft.lines, (line) => line.mathCharacters),
    code: shareOf(draft.lines, (line) => line.monospaced && /\D/.test(line.text)),
  };
}

function shapeFeatures({ cells, rows, columns, lines, box, unsure }: Draft, { abreast }: Scene): Features {
  const em = emOf(lines);
  const byColumn = Array.from({ length: columns }, (): Cell[] => []);
  for (const cell of cells) if (cell.lines.length > 0) byColumn[cell.column]!.push(cell);
  const linesUp = byColumn.flatMap((column) => {
    const boxes = column.map((cell) => boundsOf(cell.lines));
    return boxes.slice(1).map((box, at) => {
      const above = boxes[at]!;
      const offsets = [box[0] - above[0], box[2] - above[2], centerOf(box) - centerOf(above)];
      return offsets.some((offset) => Math.abs(offset) < 0.3 * em);
    });
  });
  // Running text fills its column line after line, and its sentences go on from each line to the next.
  const runningText = byColumn.map((column) => {
    const own = column.flatMap((cell) => cell.lines);
    const width = quantile(
      own.map((line) => widthOf(line.box)),
      0.9,
    );
    const isProse = (line: Line) => /\p{L}{2} \p{L}+ \p{L}{2}|\p{sc=Han}{7}/u.test(line.text);
    return shareOf(own, (line) => isProse(line) && widthOf(line.box) > 0.8 * width);
  });
  const sizes = lines.map(({ fontSize }) => fontSize);
  const steps = rows.slice(1).map(([top], at) => (top - rows[at]![1]) / em);
  return {
    columns: Math.min(8, columns),
    fill: cells.reduce((sum, cell) => sum + cell.rows, 0) / (rows.length * columns),
    linedUp: shareOf(linesUp, Boolean),
    spanning: shareOf(cells, (cell) => cell.columns > 1),
    linesPerCell: lines.length / cells.length,
    leastRunningText: Math.min(...runningText),
    usualRunningText: quantile(runningText, 0.5),
    sizeSpread: Math.max(...sizes) / Math.min(...sizes),
    offSize: shareOf(sizes, (size) => Math.abs(size / em - 1) > 0.15),
    stepSpread: quantile(steps, 1) - quantile(steps, 0),
    tightestStep: quantile(steps, 0),
    inked: lines.reduce((sum, line) => sum + areaOf(line.box), 0) / areaOf(box),
    drawnInRows: lines.some(({ font, invisible }) => font && !invisible)
      ? shareOf(lines, (line) => abreast.has(line))
      : 0.8,
    unsure,
  };
}

function graphicFeatures({ box, lines }: Draft, { page, strokes }: Scene): Features {
  const em = emOf(lines);
  const near = strokes.across.filter(
    ({ at, from, to }) => at > box[1] - 1.5 * em && at < box[3] + 1.5 * em && from < box[2] && to > box[0],
  );
  const long = near.filter(({ from, to }) => Math.min(to, box[2]) - Math.max(from, box[0]) > 0.85 * widthOf(box));
  const inside = (shapes = page.images) => shapes.filter((shape) => holdsCenter(box, shape));
  const isBare = (fill: Draft["box"]) =>
    heightOf(fill) > 0.4 * em && !lines.some((line) => sharedArea(fill, line.box) > 0);
  return {
    longRules: Math.min(4, long.length),
    isRuledAbove: long.some(({ at }) => at < box[1] + 0.2 * em),
    isRuledBelow: long.some(({ at }) => at > box[3] - 0.2 * em),
    drawings: Math.min(20, inside(page.drawings ?? []).length),
    bareFills: Math.min(
      2,
      inside(page.fills ?? [])
        .slice(0, 200)
        .filter(isBare).length / lines.length,
    ),
    pictured: Math.min(1, inside().reduce((sum, image) => sum + sharedArea(image, box), 0) / areaOf(box)),
    strangers: Math.min(1, page.lines.filter((line) => holdsCenter(box, line.box)).length / lines.length - 1),
  };
}

export const likenessFeatures = (draft: Draft, scene: Scene): Features => ({
  ...wordingFeatures(draft),
  ...shapeFeatures(draft, scene),
  ...graphicFeatures(draft, scene),
  ...regularityFeatures(draft),
  ...settingFeatures(draft, scene.page, scene.strokes),
});
