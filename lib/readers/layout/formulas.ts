import type { Box, DraftBlock } from "@/lib/document/model";
import { boundsOf, heightOf, middleOf, overlapX, overlapY, widthOf } from "./boxes";
import { extendBlock } from "./joining";
import type { Line } from "./positioned";
import { mergeRow } from "./rows";

const isFragment = ({ kind, text }: DraftBlock) =>
  kind === "formula" ||
  (kind === "paragraph" &&
    text.length < 60 &&
    (text.includes(" = ") || !/[a-z]{4}|\p{sc=Han}|^[A-Z][a-z]/u.test(text)));

/** A displayed formula comes in pieces: limits, numerators and indices each have a baseline of their own. */
export function gatherFormulas(column: DraftBlock[]): DraftBlock[] {
  const stretches: DraftBlock[][] = [];
  for (const block of column) {
    const last = stretches.at(-1);
    if (last && isFragment(last[0]!) && isFragment(block)) last.push(block);
    else stretches.push([block]);
  }
  return stretches.flatMap((pieces) => {
    if (!pieces.some(({ kind }) => kind === "formula")) return pieces;
    const formula: DraftBlock = { kind: "formula", text: pieces[0]!.text, places: pieces[0]!.places };
    for (const { text, places } of pieces.slice(1))
      extendBlock(formula, { text, places }, { glue: text.includes(" = ") ? "\n" : " " });
    return [formula];
  });
}

/** Equations whose indices plain text would flatten, so that 2ᵐ reads as 2m. This holds whatever their fonts are called. */
export const hasIndexedEquations = (lines: Line[]): boolean =>
  lines.filter(({ indices, text }) => indices && /[=≈≠∈∑∏∫√]/.test(text)).length > 1;

export const equationNumber = /[(（[]\d{1,3}(?:[.-]\d{1,3})?[a-z]?[)）\]]$/;
export const isEquationNumber = ({ text }: Line): boolean => equationNumber.exec(text)?.index === 0;

/** In ems: how far from the line of its brace a case may lie. */
const farthestCase = 4;

function rowsOfCases(pieces: Line[]): Line[][] {
  const rows: Line[][] = [];
  for (const piece of pieces) {
    const first = rows.at(-1)?.[0];
    if (first && middleOf(piece.box) - middleOf(first.box) < 0.8 * first.fontSize) rows.at(-1)!.push(piece);
    else rows.push([piece]);
  }
  return rows;
}

/** Writes the cases after a tall brace on its line, since the first of them stands above the formula's left side. */
export function foldCases(lines: Line[]): Line[] {
  const folded: Line[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at]!;
    const { box, fontSize } = line;
    const isCase = (other?: Line) =>
      other &&
      other.box[0] > box[2] - fontSize &&
      Math.abs(middleOf(other.box) - middleOf(box)) < farthestCase * fontSize &&
      !isEquationNumber(other);
    let end = at + 1;
    while (/(?:^|[=≜] ?)\{$/.test(line.text) && isCase(lines[end])) end++;
    const rows = rowsOfCases(lines.slice(at + 1, end));
    if (rows.length < 2 || middleOf(rows[0]![0]!.box) > middleOf(box) - 0.3 * fontSize) folded.push(line);
    else {
      const cases = rows.map((row) => mergeRow(row).text.replace(/[,;，；]$/, "")).join("; ");
      const text = `${line.text} ${cases} }`;
      folded.push({
        ...line,
        text,
        box: [box[0], box[1], boundsOf(rows.flat())[2], box[3]],
        mathCharacters: text.length,
      });
      at = end - 1;
    }
  }
  return folded;
}

const relation = /[=＝≈≠≤≥≡∝]/;
/** What a line holds only where something stacked was written into it, or should have been. */
const stackedSigns = /[∑∏∫∮√⎛-⎭]|\)\/\(|= ?\{/;
/** An equals sign in an address or a setting makes no equation. */
const setting = /[a-z_]{4}=|[?&]\w+=|:\/\//;
const mostEquations = 100;
/** In ems. */
const longestBar = 25;

const isWordy = ({ text }: Line) => /\p{L}{4}/u.test(text);

/** Whether a bar or a piece of text stands at an equation, on no line of its own. */
function hasLooseParts({ box, fontSize: em }: Line, lines: Line[], rules: Box[]): boolean {
  const isNear = (other: Box) => overlapX(box, other) > -1.5 * em;
  const linesAlong = (rule: Box) => lines.filter((line) => overlapX(line.box, rule) > 0.5 * widthOf(rule));
  const isOverText = (rule: Box) => linesAlong(rule).some((line) => Math.abs(line.box[1] - rule[1]) < 0.7 * em);
  const isUnderline = (rule: Box) =>
    linesAlong(rule).some((line) => isWordy(line) && Math.abs(line.box[3] - rule[1]) < 0.25 * em);
  const isBar = (rule: Box) =>
    rule[1] > box[1] - 0.7 * em &&
    rule[1] < box[3] - 0.35 * em &&
    rule[0] > box[0] &&
    heightOf(rule) < 0.2 * em &&
    widthOf(rule) < longestBar * em;
  const isStacked = (other: Line) =>
    overlapY(box, other.box) > 0.1 * em && Math.abs(middleOf(box) - middleOf(other.box)) > 0.3 * em && !other.angle;
  return (
    rules.some((rule) => isBar(rule) && isNear(rule) && isOverText(rule) && !isUnderline(rule)) ||
    lines.some((other) => isStacked(other) && isNear(other.box) && !isWordy(other))
  );
}

/** Whether a page has a formula that is set in two dimensions, which a line of characters may give wrongly. */
export function hasStackedFormula(lines: Line[], rules: () => Box[]): boolean {
  const equations = lines.filter(
    ({ text, monospaced, angle }) => relation.test(text) && !monospaced && !angle && !setting.test(text),
  );
  return (
    (equations.length > 0 && lines.some(({ text, monospaced }) => !monospaced && stackedSigns.test(text))) ||
    equations.slice(0, mostEquations).some((line) => hasLooseParts(line, lines, rules()))
  );
}
