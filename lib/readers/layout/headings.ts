import type { Box } from "@/lib/document/model";
import { hanOneToTen, pattern } from "@/lib/text/lexicon";
import { heightOf, holdsCenter, middleOf, widthOf } from "./boxes";
import type { Features } from "./fitted/scorer";
import { bullet, itemNumber } from "./joining";
import type { PageContext } from "./kinds";
import type { Paragraph } from "./paragraphs";
import type { Line, PositionedPage } from "./positioned";
import { hasExactType, typeOf } from "./style";

/** Chinese sets in a sans-serif face what English sets in bold. */
const hei = /hei|黑体|^HT[JK]|Sans(?:CJK|SC|CN)|HanSans/i;
const sectionNumber = /^§? ?(?:\d{1,2}|[A-Z](?=\.))((?: ?\. ?\d{1,2})*)[.、]?(?: |(?=\p{sc=Han}))/u;
const namedDivision = pattern(
  "i",
)`^(?:第.{1,6}[编篇章节部]|[${hanOneToTen}]+、|附 ?录|(?:chapter|part|appendix|item|section|article) [\dA-Z]|[IVX]+\. )`;
const namesPart =
  /^[\d.\s]*(?:abstract|introduction|background|methods?|results|discussion|conclusions?|summary|overview|references|acknowledge?ments?|(?:table of )?contents|摘 ?要|[引前] ?言|目 ?录|概 ?述|结 ?论|总 ?结|致 ?谢|参考文献)$/i;
/** In ems. A wider gap says no more than this one. */
const widestGap = 6;
/** As a share of the page's width. A wider shape is a background or a band. */
const widestShape = 0.5;
/** In ems: how far a box's sides stand from its label, and how long a line of running text is. */
const frameReach = 2.5;
export const proseWidth = 15;
const fewestBoxes = 3;
const mostLinesTried = 300;

const count = (text: string, form: RegExp) => text.match(form)?.length ?? 0;

function numberDepthOf(text: string): number {
  const number = sectionNumber.exec(text);
  return number ? 1 + count(number[1]!, /\./g) : 0;
}

/** Whether a picture or a shape, such as a box of a diagram, lies behind the start of a line. */
function isOnShape({ box, fontSize }: Line, page: PositionedPage): boolean {
  const start: Box = [box[0], box[1], box[0] + fontSize, box[3]];
  const holds = (shape: Box) =>
    holdsCenter(shape, start) &&
    widthOf(shape) < widestShape * page.width &&
    Math.min(widthOf(shape), heightOf(shape)) > fontSize;
  return page.images.some(holds) || !!page.drawings?.some(holds) || !!page.fills?.some(holds);
}

/** Whether short level strokes run above and below the start of a line, as the sides of a box do. */
function isFramed({ box, fontSize }: Line, page: PositionedPage): boolean {
  const sides = page
    .rules()
    .filter((rule) => rule[0] < box[0] && rule[2] > box[0] + fontSize && widthOf(rule) < widestShape * page.width)
    .map((rule) => (rule[1] - middleOf(box)) / fontSize)
    .filter((offset) => Math.abs(offset) < frameReach);
  return sides.some((offset) => offset < 0) && sides.some((offset) => offset > 0);
}

/** A diagram sets its labels as large as headings, but in several boxes, and with no running text under them. */
export function labelsDiagram({ lines, below }: Paragraph, { page }: PageContext): boolean {
  const isBoxed = (line: Line) => isOnShape(line, page) || isFramed(line, page);
  const { box, fontSize } = lines.at(-1)!;
  const headsText =
    below &&
    "text" in below &&
    widthOf(below.box) > proseWidth * below.fontSize &&
    below.box[1] - box[3] < frameReach * fontSize;
  if (headsText || !isBoxed(lines[0]!)) return false;
  return page.lines.slice(0, mostLinesTried).filter(isBoxed).length >= fewestBoxes;
}

/** In ems: how far under a line a stroke still belongs to it. */
const strokeReach = 0.9;

/** The length of the longest stroke just under a line, as a share of the line's own. */
function strokeUnder({ box, fontSize }: Line, page: PositionedPage): number {
  let longest = 0;
  for (const rule of page.rules()) {
    const isUnder = rule[1] > middleOf(box) && rule[3] < box[3] + strokeReach * fontSize;
    if (isUnder && rule[0] < box[0] + fontSize && rule[2] > box[2] - fontSize)
      longest = Math.max(longest, widthOf(rule));
  }
  return longest / widthOf(box);
}

const isOnBand = ({ box, fontSize }: Line, { fills = [], width }: PositionedPage) =>
  fills.some((fill) => holdsCenter(fill, box) && widthOf(fill) > 0.3 * width && heightOf(fill) < 4 * fontSize);

/** How a line stands among all those of its page. */
function measurePlace(line: Line, { page, pageTypes, typeShares, bodySize }: PageContext): Features {
  const { count = 1, longest = 0, stops = 0, share = 0 } = pageTypes.get(typeOf(line)) ?? {};
  let [larger, higher] = [0, 0];
  for (const { fontSize, box, text } of page.lines) {
    if (text.length < 3) continue;
    if (fontSize > 1.03 * line.fontSize) larger++;
    if (box[3] < line.box[1]) higher++;
  }
  return {
    shareOfType: share,
    shareInDocument: typeShares ? (typeShares[typeOf(line)] ?? 0) : share,
    linesOfType: Math.min(count, 20),
    longestOfType: longest,
    stopsOfType: stops / count,
    largerLines: Math.min(larger, 20),
    higherLines: Math.min(higher, 10),
    linesOnPage: Math.min(page.lines.length, 150),
    depth: line.box[1] / page.height,
    sizeOverPage: line.fontSize / page.height,
    bodyOverPage: bodySize / page.height,
    firstPage: page.number === 1,
  };
}

/** What sets a short paragraph apart from the text around it, and what its words look like. Lengths are in ems. */
export function measureHeading(paragraph: Paragraph, text: string, context: PageContext): Features {
  const { lines, look, above, below, column } = paragraph;
  const { bodySize, bodyFont, page } = context;
  const [first, last] = [lines[0]!, lines.at(-1)!];
  const { fontSize, font, color } = first;
  const gapAbove = above ? Math.min(widestGap, (first.box[1] - above.box[3]) / bodySize) : widestGap;
  const gapBelow = below ? Math.min(widestGap, (below.box[1] - last.box[3]) / bodySize) : widestGap;
  const [lineAbove, next] = [above, below].map((item) => (item && "text" in item ? item : undefined));
  const isAlike = (other?: Line) =>
    other?.fontSize === fontSize && other.font === font && other.color === color && other.bold === first.bold;
  const letters = count(text, /\p{L}/gu);
  const mark = first.marks?.at(-1);
  return Object.assign(measurePlace(first, context), {
    sizeOverBody: fontSize / bodySize,
    sizeOverNext: next ? fontSize / next.fontSize : 1,
    sizeOverLast: lineAbove ? fontSize / lineAbove.fontSize : 1,
    size: fontSize,
    exactType: hasExactType(first),
    bold: look.bold,
    bolderThanNext: look.bold && !next?.bold,
    italic: mark?.type === "emphasis" && mark.end - mark.start > 0.7 * first.text.length,
    inHei: hei.test(font ?? "") && !hei.test(bodyFont ?? ""),
    ownFont: font !== bodyFont,
    ownColor: color !== context.bodyColor,
    likeNext: isAlike(next),
    likeLast: isAlike(lineAbove),
    nextInBodyType: next?.font === bodyFont && Math.abs((next?.fontSize ?? 0) - bodySize) < 0.5,
    mixedType: lines.some((line) => !isAlike(line)) || (!!mark && mark.end - mark.start < 0.7 * first.text.length),
    strokeUnder: strokeUnder(last, page),
    onBand: isOnBand(first, page),
    nextIsItem: bullet.test(next?.text ?? "") || itemNumber.test(next?.text ?? ""),
    nextNumberDepth: numberDepthOf(next?.text ?? ""),
    lastWidth: lineAbove ? widthOf(lineAbove.box) / lineAbove.fontSize : 0,
    widthShare: widthOf(first.box) / widthOf(column),
    namesPart: namesPart.test(text),
    asks: /[?？]$/.test(text),
    figures: count(text, /\d+(?:[.,]\d+)*/g),
    capitalShare: count(text, /(?:^| )\p{Lu}/gu) / (1 + count(text, / /g)),
    unfinished: /\b(?:the|of|and|an?|to|in|for|with|is|are|by)$/.test(text),
    gapAbove,
    gapBelow,
    gapAboveOverBelow: gapAbove - gapBelow,
    opensColumn: !above,
    endsColumn: !below,
    overBlock: below && !next,
    nextWidth: next ? widthOf(next.box) / next.fontSize : 0,
    nextSizeOverBody: next ? next.fontSize / bodySize : 1,
    nextStartsLower: /^\p{Ll}/u.test(next?.text ?? ""),
    nextStep: next ? (next.box[0] - first.box[0]) / bodySize : 0,
    lastIsClosed: !lineAbove || /[。.!?！？]$/.test(lineAbove.text),
    centered: look.centered,
    indent: (first.box[0] - column[0]) / bodySize,
    columnShare: widthOf(column) / page.width,
    fullLastLine: look.fullLastLine,
    tabbed: first.tabbed,
    onShape: isOnShape(first, page),
    landscape: page.width > page.height,
    lines: lines.length,
    characters: text.length,
    letters: Math.min(letters, 8),
    letterShare: letters / text.length,
    mathShare: (first.mathCharacters ?? 0) / text.length,
    han: /\p{sc=Han}/u.test(text),
    capitals: /\p{Lu}{3}/u.test(text) && !/\p{Ll}/u.test(text),
    lowerWords: count(text, /(?:^| )\p{Ll}{4}/gu),
    startsLower: /^\p{Ll}/u.test(text),
    numberDepth: numberDepthOf(text),
    namedDivision: namedDivision.test(text),
    itemNumber: itemNumber.test(text),
    endsInStop: /[。.！!．]$/.test(text),
    endsInColon: /[:：]$/.test(text),
    endsInComma: /[，,;；、]$/.test(text),
    endsInDigit: /\d$/.test(text),
    commas: count(text, /[,，;；。]/g),
    labelsValue: /[:：]./.test(text),
    signs: /[=@{}<>\\]|^[(（[［]/.test(text),
  });
}
