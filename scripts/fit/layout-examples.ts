import { fittedJudges, type Judges } from "@/lib/readers/layout/fitted/judges";
import type { Features } from "@/lib/readers/layout/fitted/scorer";
import { measureWords } from "@/lib/readers/layout/joining";
import { layoutPage } from "@/lib/readers/layout/page";
import type { Line } from "@/lib/readers/layout/positioned";
import type { DocumentStyle } from "@/lib/readers/layout/style";
import { turnUpright } from "@/lib/readers/layout/turning";
import { furnitureExamplesOf } from "./furniture-examples";
import type { LabelledLine } from "./furniture-labels";
import { type HeadingCandidate, labelHeadings } from "./heading-labels";
import { joinsBySource, joinsByTags } from "./joining-labels";
import { roughened } from "./roughened";
import type { Sample, SampledPage } from "./samples";
import type { Example } from "./trainer";

export type LayoutExamples = Record<keyof Judges | "joining-across", Example[]>;

/** One page in so many is also laid out as OCR would give it. */
const roughenedEvery = 3;
/** A document with more examples than these counts for no more, so that long ones do not drown the rest. */
const fullWeight = { joining: 300, "joining-across": 300, heading: 200 };
/** In ems. A line that leaves this much room was ended by hand, whatever its paragraph. */
const forcedBreakRoom = 3;
/** Log odds that stand in for a label. */
const sure = 4;

/** Drops the labels that come from how a file was typed: lines broken by hand, or each made a paragraph. */
function believable(label: boolean | undefined, features: Features): boolean | undefined {
  const { room, closed, startsLower, endsUnspaced, startsItem, startsSection, centreShift, width } = features;
  if (label && (Number(features.sizeChange) > 0.25 || Number(features.extraGap) > 1.5)) return undefined;
  if (label) return Number(room) > forcedBreakRoom && Number(centreShift) > 0.5 && !startsLower ? undefined : true;
  const isCutOff = Number(room) < 0 && Number(width) > 20 && !closed && !startsItem && !startsSection;
  return isCutOff && (startsLower || (endsUnspaced && Number(features.step) < 0.5)) ? undefined : label;
}

/** A break as it would be known if a page ended there. */
function seenAcross(features: Features, [before, line]: Line[]): Features {
  const { sizeChange, room, nextRoom, nextStep, indent, width, inItem } = features;
  return {
    ...measureWords(before!.text, line!.text),
    sizeChange,
    weightChanges: features.weightChanges,
    full: Number(room) < 0 && Number(width) > 7 && !before!.tabbed,
    indented: Number(nextRoom) < 0 ? Number(nextStep) < -0.7 : Number(indent) > 0.7,
    inItem,
  };
}

/** Lays out a sample's pages, and keeps each question that layout asks and the sample can answer. */
export function layoutExamplesOf(sample: Sample): LayoutExamples {
  const examples: LayoutExamples = {
    furniture: furnitureExamplesOf(sample),
    joining: [],
    "joining-across": [],
    heading: [],
  };
  const add = (kind: keyof LayoutExamples, features: Features, label: boolean | undefined, lines: Line[]) => {
    if (label !== undefined)
      examples[kind].push({ features, label, document: sample.name, text: lines.map(({ text }) => text).join(" ⏎ ") });
  };
  const bySource = sample.source ? joinsBySource(sample.source) : undefined;
  const style = { ...sample.survey, outline: undefined };
  const candidates = { exact: [] as HeadingCandidate[], rough: [] as HeadingCandidate[] };

  const furniture: Judges["furniture"] = (features, lines: LabelledLine[]) => {
    const labels = new Set(lines.map((line) => line.isFurniture).filter((label) => label !== undefined));
    if (labels.size !== 1) return fittedJudges.furniture(features, lines);
    return labels.has(true) ? sure : -sure / 2;
  };
  function layOut(page: SampledPage, style: DocumentStyle, found: HeadingCandidate[]): void {
    const labelOf = bySource ?? joinsByTags(page.tags);
    layoutPage(page, style, {
      furniture,
      joining(features, lines) {
        // The pieces of a formula are in one paragraph wherever they lie.
        const isFormula = lines.some(({ mathCharacters = 0, text }) => mathCharacters > text.length / 4);
        const label = isFormula ? undefined : believable(labelOf(lines[0]!, lines[1]!), features);
        add("joining", features, label, lines);
        if (label !== undefined) add("joining-across", seenAcross(features, lines), label, lines);
        return label === undefined ? fittedJudges.joining(features, lines) : label ? sure : -sure;
      },
      heading(features, lines) {
        found.push({ features, lines, page });
        return -Infinity;
      },
    });
  }
  for (const [at, page] of sample.pages.entries()) {
    // Tags and labels are placed on the page as displayed.
    if (turnUpright(page).restore) continue;
    layOut(page, style, candidates.exact);
    if (at % roughenedEvery === 0)
      layOut(roughened(page), { ...style, running: undefined, typeShares: undefined }, candidates.rough);
  }

  const labels = labelHeadings(sample, candidates.exact);
  const keyOf = ({ page, lines }: HeadingCandidate) => `${page.number} ${lines[0]!.text}`;
  const byText = new Map(candidates.exact.map((candidate, at) => [keyOf(candidate), labels[at]]));
  for (const [at, { features, lines }] of candidates.exact.entries()) add("heading", features, labels[at], lines);
  for (const rough of candidates.rough) add("heading", rough.features, byText.get(keyOf(rough)), rough.lines);
  for (const [kind, most] of Object.entries(fullWeight)) {
    const all = examples[kind as keyof LayoutExamples];
    for (const example of all) example.weight = Math.min(1, most / all.length);
  }
  return examples;
}
