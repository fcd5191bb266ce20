import type { Box } from "@/lib/document/model";
import { boundsOf, heightOf, middleOf, widthOf } from "@/lib/readers/layout/boxes";
import { fittedJudges, type Judge } from "@/lib/readers/layout/fitted/judges";
import { findFurniture } from "@/lib/readers/layout/furniture";
import { contextOf } from "@/lib/readers/layout/page";
import type { DocumentStyle } from "@/lib/readers/layout/style";
import { turnUpright } from "@/lib/readers/layout/turning";
import { surveyOf } from "@/lib/readers/pdf/survey";
import { labelFurniture, type LabelledLine, withoutDoubtful } from "./furniture-labels";
import { noiseOf, roughened } from "./roughened";
import type { Sample, SampledPage } from "./samples";
import type { Example } from "./trainer";

/** The pages of one document are much alike, so each counts for this many examples at most. */
const fullWeight = 60;
/** A page is shown once in its document, and about three times alone. */
const surveyedWeight = 3;
const mostPages = 12;
/** As shares of the page: how far its margins and its size are changed, and its narrowest margin. */
const reach = { margin: 0.035, scale: 0.08, narrowest: 0.035 };
/** Log odds that stand in for a label. Those of text are mild, so that the rows behind it are asked about too. */
const sure = { furniture: 4, text: -2 };

interface Sheet {
  /** In points, added to each margin. */
  top: number;
  foot: number;
  side: number;
  scale?: number;
}

function onSheet(page: SampledPage, { top, foot, side, scale = 1 }: Sheet): SampledPage {
  const move = (box: Box) => box.map((value, at) => scale * (value + (at % 2 ? top : side))) as Box;
  const rules = page.rules().map(move);
  return {
    ...page,
    width: scale * (page.width + 2 * side),
    height: scale * (page.height + top + foot),
    lines: page.lines.map((line) => ({ ...line, box: move(line.box), fontSize: scale * line.fontSize })),
    images: page.images.map(move),
    rules: () => rules,
  };
}

const noiseFor = (page: SampledPage, salt: number) => noiseOf(page.number + page.lines.length, salt);

/** The page with other margins. Otherwise the trees learn each document by its measurements. */
function remargined(page: SampledPage): SampledPage {
  const change = (salt: number) => reach.margin * page.height * noiseFor(page, salt);
  return onSheet(page, {
    top: change(1),
    foot: change(2),
    side: change(3),
    scale: 1 + reach.scale * noiseFor(page, 4),
  });
}

/** The page with no heads or footers, from a height down, so that its text is the first thing in from each edge. */
function stripped(page: SampledPage, from = 0): SampledPage {
  const lines = page.lines.filter((line: LabelledLine) => line.isFurniture === false && line.box[3] > from);
  const [top, bottom] = [Math.min(...lines.map(({ box }) => box[1])), Math.max(...lines.map(({ box }) => box[3]))];
  const isInside = (box: Box) => box[3] > top && box[1] < bottom;
  const rules = page.rules().filter(isInside);
  return { ...page, lines, images: page.images.filter(isInside), rules: () => rules };
}

/** The text that is most like a running head: a heading or a paragraph's last line that opens a page with even margins. */
function openedAtShortLine(page: SampledPage): SampledPage | undefined {
  const text = stripped(page).lines;
  const short = text.filter(
    ({ box }, at) =>
      box[3] < page.height / 3 &&
      widthOf(box) < page.width / 2 &&
      (text[at + 1]?.box[1] ?? 0) > box[3] + heightOf(box) / 2,
  );
  const first = short[Math.floor(Math.abs(noiseFor(page, 5)) * short.length)];
  if (!first) return undefined;
  const cut = stripped(page, middleOf(first.box));
  const [left, top, , bottom] = boundsOf(cut.lines);
  const margin = page.height * (reach.narrowest + 2 * reach.margin * Math.abs(noiseFor(page, 6)));
  return onSheet(cut, {
    top: margin - top,
    foot: Math.max(top - margin, margin + bottom - page.height),
    side: margin - left,
  });
}

/** The rows at the edges of a sample's pages: in their document, and alone in several guises. Labels the sample's lines. */
export function furnitureExamplesOf(sample: Sample): Example[] {
  for (const [line, label] of withoutDoubtful(labelFurniture(sample), sample))
    (line as LabelledLine).isFurniture = label;
  const examples: Example[] = [];
  const furniture: Judge = (features, lines: LabelledLine[]) => {
    const labels = new Set(lines.map((line) => line.isFurniture).filter((label) => label !== undefined));
    if (labels.size !== 1) return sure.furniture;
    const text = lines.map((line) => line.text).join(" ⏎ ");
    examples.push({ features, label: labels.has(true), document: sample.name, text });
    return labels.has(true) ? sure.furniture : sure.text;
  };
  const ask = (page: SampledPage, style: DocumentStyle = surveyOf([page], 1)) =>
    findFurniture(page, contextOf(page, style, { ...fittedJudges, furniture }));
  const pages = sample.pages.filter((page) => !turnUpright(page).restore).slice(0, mostPages);
  for (const [at, page] of pages.entries()) {
    ask(page, sample.survey);
    ask(page);
    ask(remargined(page));
    if (at % 2) ask(remargined(stripped(page)));
    const opened = openedAtShortLine(page);
    if (opened) ask(opened);
    if (at % 3 === 0) ask(roughened(page), {});
  }
  return examples.map((example) => ({
    ...example,
    weight: (example.features.surveyed ? surveyedWeight : 1) * Math.min(1, fullWeight / examples.length),
  }));
}
