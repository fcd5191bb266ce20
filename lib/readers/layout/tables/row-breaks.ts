import { typeOfCell } from "@/lib/tables/cells";
import { middleOf, widthOf } from "../boxes";
import { type Features, scorerOf } from "../fitted/scorer";
import weights from "../fitted/table-row.json";
import type { Line } from "../positioned";
import { quantile, shareOf } from "./bands";
import type { Column } from "./columns";
import { listMarker } from "./gutters";
import { cannotJoin, drawnAs, endsEstimates, furtherEvidence } from "./row-evidence";
import {
  endOf,
  hasAmounts,
  holdsValue,
  joinRows,
  type Slot,
  type SlottedRow,
  type StackedPair,
  stackedPairs,
  stubOf,
} from "./slots";

/** Gives the log odds that a band of a table starts a row, and is not the next line of the cells above it. */
export type RowJudge = (features: Features, above: SlottedRow, band: SlottedRow) => number;

export const fittedRowJudge: RowJudge = scorerOf(weights);

/** Log odds nearer to 0 than this are a guess. */
const leastSureScore = 0.5;

export interface RowSetting {
  columns: Column[];
  em: number;
  /** Where a line comes in the order of drawing, if the file draws this table a row at a time. */
  orderOf?: (line: Line) => number;
  /** For each band, whether a rule or a change of shading parts it from the one above. */
  parted: boolean[];
  judge: RowJudge;
}

const textOf = ({ lines }: Slot) => lines.map(({ text }) => text).join("");

/** The steps from line to line, in ems, as the whole table has them. */
function spacingOf(bands: SlottedRow[], em: number) {
  const steps = bands.map(({ box }, at) => (at > 0 ? (middleOf(box) - middleOf(bands[at - 1]!.box)) / em : NaN));
  const stacked = steps.filter((_, at) => at > 0 && stackedPairs(bands[at - 1]!, bands[at]!).length > 0);
  const betweenFigures = steps.filter((_, at) => at > 0 && hasAmounts(bands[at - 1]!) && hasAmounts(bands[at]!));
  const [tightest, usual, wide] = [0, 0.5, 0.85].map((share) => quantile(stacked, share)) as [number, number, number];
  const fullest = Math.max(...bands.map(({ slots }) => slots.length));
  const fullShare = shareOf(bands, ({ slots }) => slots.length === fullest);
  return { steps, tightest, usual, wide, betweenFigures: quantile(betweenFigures, 0.3), fullShare };
}

function wordingFeatures(above: SlottedRow, band: SlottedRow, { columns, em }: RowSetting): Features {
  const pairs = stackedPairs(above, band);
  const share = (test: (pair: StackedPair) => unknown) => shareOf(pairs, test);
  // In ems, what would be left of the column had the next line's first word been set on the last line.
  const rooms = pairs.map(({ over, last, next }) => {
    const word = /^[!-~]+/.exec(next.text)?.[0].length ?? 1;
    const width = columns[endOf(over) - 1]!.right - columns[over.column]!.left;
    return (
      (Math.max(width, widthOf(next.box)) - widthOf(last.box) - (widthOf(next.box) * word) / next.text.length) / em
    );
  });
  const [stub, upperStub] = [stubOf(band)?.lines[0], stubOf(above)?.lines];
  return {
    stacked: pairs.length / band.slots.length,
    stackedOfAbove: pairs.length / above.slots.length,
    sameType: share(({ last, next }) => typeOfCell(last.text) === typeOfCell(next.text)),
    sameStart: share(({ over, next }) => over.lines[0]!.text[0] === next.text[0]),
    mostRoom: Math.max(-3, ...rooms),
    outOfRoom: shareOf(rooms, (room) => room < 0),
    shortestAbove: Math.min(20, ...pairs.map(({ last }) => widthOf(last.box) / em)),
    longerThanAbove: Math.max(-20, ...pairs.map(({ last, next }) => (widthOf(next.box) - widthOf(last.box)) / em)),
    opensLower: share(({ over, next }) => /^\p{Ll}/u.test(next.text) && !/^\p{Ll}/u.test(over.lines[0]!.text)),
    opensUpper: share(({ next }) => /^\p{Lu}/u.test(next.text)),
    opensBracket: share(({ over, next }) => /^[(（[]/.test(next.text) && !/^[(（[]/.test(over.lines[0]!.text)),
    leftOpen: pairs.some(({ over }) =>
      /[(（][^)）]*$|\S[,，、/+&-]$| (?:and|of|or|the|to|for|in|from)$/.test(textOf(over).slice(-80)),
    ),
    closed: share(({ last }) => /[.。:：;；]$/.test(last.text)),
    changesWeight: share(({ last, next }) => !last.bold !== !next.bold),
    stubIndent: stub && upperStub && (stub.box[0] - upperStub[0]!.box[0]) / em,
    stubIsNumbered: stub && listMarker.test(stub.text.split(" ")[0]!),
    stubEndsInColon: stub && /[:：]$/.test(stub.text),
  };
}

/** Joins the bands of a table's body into rows, and counts the joins and breaks that were guesses. */
export function gatherRows(bands: SlottedRow[], setting: RowSetting): { rows: SlottedRow[]; guesses: number } {
  const { columns, em, orderOf, parted, judge } = setting;
  const { steps, tightest, usual, wide, betweenFigures, fullShare } = spacingOf(bands, em);
  const opening = bands.filter((band) => band.slots.length > 1 && stubOf(band));
  const figured = bands.filter(hasAmounts);
  const valued = bands.filter(({ slots }) => slots.some((slot) => slot.column > 0 && holdsValue(slot)));
  const isLined =
    parted.filter(Boolean).length >= Math.max(2, 0.8 * ((valued.length > 2 ? valued : opening).length - 1));
  const isDrawnByCell =
    !!orderOf &&
    bands.some(
      (band, at) =>
        at > 0 && stackedPairs(bands[at - 1]!, band).length > 0 && drawnAs(bands[at - 1]!, band, orderOf) === "mixed",
    );
  const rows = bands.slice(0, 1);
  let guesses = 0;
  for (let at = 1; at < bands.length; at++) {
    const [above, band, next, step] = [rows.at(-1)!, bands[at]!, bands[at + 1], steps[at]!];
    if (!parted[at] && endsEstimates(above, band)) {
      rows[rows.length - 1] = joinRows(above, band);
      continue;
    }
    if (parted[at] || cannotJoin(above, band)) {
      rows.push(band);
      continue;
    }
    const ownSteps = stackedPairs(above, band).map(({ last, next }) => (middleOf(next.box) - middleOf(last.box)) / em);
    const ownStep = ownSteps.length > 0 ? Math.min(...ownSteps) : 0;
    const wording = wordingFeatures(above, band, setting);
    // A sidebar may be drawn a column at a time. Its short lines are not the wrapped cells of one row.
    const areShortLines = band.slots.length > 1 && band.slots.length === above.slots.length && wording.outOfRoom !== 1;
    const order = orderOf && drawnAs(above, band, orderOf);
    const drawn = order === "mixed" && areShortLines && !isLined ? undefined : order;
    const features: Features = {
      step,
      ownStep,
      ownStepOverTightest: ownStep && ownStep - tightest,
      stepOverUsual: step - usual,
      stepOverWide: step - wide,
      stepOverFigures: betweenFigures && step - betweenFigures,
      stepOverLast: at > 1 ? step - steps[at - 1]! : 0,
      stepOverNext: next ? step - steps[at + 1]! : 0,
      fullShare,
      figuredShare: figured.length / bands.length,
      filled: band.slots.length / columns.length,
      filledAbove: above.slots.length / columns.length,
      filledNext: next && next.slots.length / columns.length,
      firstColumn: Math.min(2, band.slots[0]!.column),
      firstColumnAbove: Math.min(2, above.slots[0]!.column),
      nextHasStub: !!stubOf(next),
      hasAmounts: hasAmounts(band),
      aboveHasAmounts: hasAmounts(above),
      nextHasAmounts: next && hasAmounts(next),
      ...wording,
      drawnOrder: orderOf && (drawn === "mixed" ? -1 : 1),
      drawnNextInColumn:
        orderOf &&
        drawn === order &&
        stackedPairs(above, band).some(({ last, next }) => orderOf(next) - orderOf(last) === 1),
    };
    const signs = {
      drawn: isDrawnByCell ? drawn : undefined,
      extraStep: ownStep - usual,
      room: Number(features.mostRoom),
      isLined,
      isFigured: figured.length > 1,
      next,
    };
    const score = judge(features, above, band) + furtherEvidence(above, band, signs);
    if (Math.abs(score) < leastSureScore && !(isLined && score <= 0)) guesses++;
    if (score > 0) rows.push(band);
    else rows[rows.length - 1] = joinRows(above, band);
  }
  return { rows, guesses };
}
