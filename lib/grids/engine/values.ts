import type { Span } from "@/lib/document/model";
import type { Column, Statement } from "../grid";
import { readDate } from "./dates";
import type { OpenDocument } from "./document";
import { type Figure, findFigures, isRange, tidy, withUsualSeparators } from "./figures";
import { fold, sourceOf, type Stretch, textOf } from "./locate";
import words from "./words.json";

type Read = Omit<Statement, "sources">;

export const isNumeric = ({ type }: Pick<Column, "type">): boolean => type === "number" || type === "amount";

const saysNone = (text: string) =>
  words.none.some((word) => (/\w/.test(word) ? text.toLowerCase().split(/\W+/) : text).includes(word));

/** The option that some words name, for a choice or a yes-no column, or a word that stands in place of a value. */
export function optionOf({ type, choices = [] }: Column, text: string): string | boolean | undefined {
  const folded = fold(text);
  if (type === "yes-no") return words.yes.includes(folded) || (words.no.includes(folded) ? false : undefined);
  return choices.find((choice) => fold(choice) === folded);
}

/** The value of some words, read by code. Words that are not of the column's type are kept as they are, in doubt. */
export function readValue(column: Column, written: string): Read {
  const option = optionOf(column, written);
  if (option !== undefined) return { value: option, written };
  if (column.type === "text") return { value: written, written };
  if (column.type === "list") return { value: [written], written };
  if (column.type === "date") {
    const date = readDate(written);
    if (date) return { value: date.value, written, doubt: date.ambiguous ? "day_or_month" : undefined };
  }
  if (isNumeric(column) && !isRange(written)) {
    const [figure] = findFigures(withUsualSeparators(written), true);
    if (figure) return { value: figure.value, unit: figure.unit, written };
    if (saysNone(written)) return { value: 0, written };
  }
  return { value: written, written, doubt: "not_of_type" };
}

/** A stretch's figures, with offsets into its block. */
export const figuresIn = (stretch: Stretch, text = textOf(stretch)): Figure[] =>
  findFigures(text, stretch.block.kind === "table").map((figure) => ({
    ...figure,
    start: figure.start + stretch.start,
    end: figure.end + stretch.start,
  }));

/** A figure is read where it stands, so a scale or a sign that was not copied with it still counts. */
function figureAt(stretch: Stretch, span: Span): Figure | undefined {
  const { text } = stretch.block;
  const nextTab = text.indexOf("\t", span.end);
  // Only the span's own cells are read, and not the rest of a wide row.
  const cells = {
    start: Math.max(stretch.start, text.lastIndexOf("\t", span.start) + 1),
    end: nextTab < 0 ? stretch.end : Math.min(stretch.end, nextTab),
  };
  const [before, words, after] = [
    [cells.start, span.start],
    [span.start, span.end],
    [span.end, cells.end],
  ].map(([start, end]) => textOf({ ...stretch, start: start!, end: end! }));
  if (isRange(words!)) return undefined;
  const touched = figuresIn({ ...stretch, ...cells }, before + withUsualSeparators(words!) + after).filter(
    ({ start, end }) => start < span.end && span.start < end,
  );
  return touched.find(({ start, end }) => /\d/.test(text.slice(start, end))) ?? touched[0];
}

function measureFigure(column: Column, document: OpenDocument, { block }: Stretch, figure: Figure): Read {
  const { own, table } = document.measuresAt(block, figure);
  const measures = figure.unit === "%" ? [] : column.type === "amount" ? [...own, ...table] : own;
  const scale = figure.scaled ? 1 : (measures.find((measure) => measure.scale)?.scale ?? 1);
  return { value: tidy(figure.value * scale), unit: figure.unit ?? measures.find((measure) => measure.unit)?.unit };
}

/** What the words at a span say, with the stretch around them as their source. */
export function statementAt(column: Column, document: OpenDocument, stretch: Stretch, span: Span): Statement {
  const figure = isNumeric(column) ? figureAt(stretch, span) : undefined;
  const words = { start: Math.min(span.start, (figure ?? span).start), end: Math.max(span.end, (figure ?? span).end) };
  const written = textOf({ ...stretch, ...words }).replace(/\s+/g, " ");
  const read = figure ? measureFigure(column, document, stretch, figure) : readValue(column, written);
  return Object.assign(read, { written, sources: [sourceOf(stretch, words)] });
}
