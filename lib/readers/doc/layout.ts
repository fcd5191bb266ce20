import type { Limits } from "@/lib/limits";
import type { Label } from "../docx/numbering";
import type { Steps } from "../office/paginate";
import { paperOf, Ruler } from "../office/ruler";
import { numberAt, rangeAt, type WordFile } from "./binary";
import { type Format, readFormats, readSections } from "./formats";
import { startLists } from "./lists";
import { startScripts } from "./scripts";
import { type StoredText, withoutInstructions } from "./text";

/** A stretch of the body, with the step that it belongs to. */
export interface Stretch {
  start: number;
  end: number;
  step: number;
  format: Format;
  /** Its paragraph's automatic number, until a block takes it. */
  label?: Label;
}

/* eslint-disable no-control-regex -- Word marks cells, breaks and pictures with control codes */
/** Up to the end of a paragraph or cell, or a line or page break. */
const stretchPattern = /[^\r\x07\v\f]*[\r\x07\v\f]/g;
const unprinted = /[\0-\x08\n-\x1f]/g;
/* eslint-enable no-control-regex */

/** The PICF header holds a picture's own size in twentieths of a point, and its scale in thousandths. */
function pictureSize(data: Buffer, at: number): [width: number, height: number] {
  const side = (field: number) => (numberAt(data, at + field, 2) * numberAt(data, at + field + 4, 2)) / 20_000;
  return [side(28), side(30)];
}

/** Measures and numbers the body. The library reads its content, but gives no page breaks, empty lines or sizes. */
export function measureBody(file: WordFile, { body, offsetOf }: StoredText, limits: Limits) {
  const [formatAt, sections] = [readFormats(file), readSections(file)];
  const labelOf = startLists(file, limits);
  /** By the step of a row, the numbers of its cells. */
  const cellLabels = new Map<number, (string | undefined)[]>();
  const steps: Steps = [undefined];
  const stretches: Stretch[] = [];
  const ruler = new Ruler(sections[0]?.paper ?? paperOf({}), (step) => steps.push(step));
  const shown = withoutInstructions(body);
  let cells: Stretch[][] = [[]];
  let [mark, isOpen] = [-1, false];
  let label: Label | undefined;
  const endsSection = (at: number) => shown[at] === "\f" && rangeAt(sections, at)?.end === at + 1;

  function measure(on: Ruler, { start, end, format }: Stretch) {
    const text = shown.slice(start, end);
    if (!isOpen) on.startParagraph(format);
    for (let at = text.indexOf("\x01"); at >= 0; at = text.indexOf("\x01", at + 1)) {
      const { pictureAt } = formatAt(offsetOf(start + at), offsetOf(start + at));
      if (pictureAt !== undefined) on.place(...pictureSize(file.readData(), pictureAt));
    }
    const printed = text.replace(unprinted, "");
    if (printed) on.write(printed, format.size);
    isOpen = text.endsWith("\v") || text.endsWith("\f");
    if (text.endsWith("\v")) on.endLine();
    else if (!isOpen) on.endParagraph();
  }

  function endRow({ cellWidths = [], rowHeight = 0 }: Format) {
    const heights = cells.map((lines, column) => {
      const cell = ruler.cell(cellWidths[column] ?? ruler.paper.width / Math.max(1, cells.length - 1));
      for (const line of lines) measure(cell.ruler, line);
      return cell.height();
    });
    cellLabels.set(
      steps.length,
      cells.map(([first]) => first?.label?.text),
    );
    ruler.addRow(heights.reduce((most, height) => Math.max(most, height), rowHeight));
    cells = [[]];
  }

  function breakPage(end: number) {
    const [before, after] = [rangeAt(sections, end - 1), rangeAt(sections, end)];
    ruler.breakPage();
    if (before === after || !after?.continuous) steps.push(undefined);
    ruler.paper = after?.paper ?? ruler.paper;
  }

  for (const { 0: text, index } of shown.matchAll(stretchPattern)) {
    const end = index + text.length;
    const opens = mark < index;
    if (opens)
      for (mark = end - 1; mark < shown.length && !"\r\x07".includes(shown[mark]!) && !endsSection(mark);) mark++;
    const format = formatAt(offsetOf(mark), offsetOf(index + (text.length >> 1)));
    if (format.breakBefore && !isOpen && !format.inTable && steps.at(-1)) steps.push(undefined);
    const stretch: Stretch = { start: index, end, step: steps.length, format };
    if (opens && !format.endsRow && !endsSection(index)) label = labelOf(format);
    // The number goes to the paragraph's first words, which may follow a break.
    if (label && (end > mark || text.trim())) [stretch.label, label] = [label, undefined];
    stretches.push(stretch);
    if (format.endsRow) endRow(format);
    else if (format.inTable) {
      cells.at(-1)!.push(stretch);
      if (text.endsWith("\x07")) cells.push([]);
    } else {
      measure(ruler, stretch);
      if (text.endsWith("\f")) breakPage(end);
    }
  }
  const stepAt = (position: number) => (rangeAt(stretches, position) ?? stretches.at(-1))?.step ?? 1;
  const formatOf = (at: number) => formatAt(offsetOf((rangeAt(stretches, at)?.end ?? 1) - 1), offsetOf(at));
  return { withScripts: startScripts(file, shown, formatOf), shown, stretches, steps, stepAt, cellLabels };
}

export type Body = ReturnType<typeof measureBody>;
