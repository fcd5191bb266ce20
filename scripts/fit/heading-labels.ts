import { groupBy } from "@/lib/lists";
import type { Features } from "@/lib/readers/layout/fitted/scorer";
import { proseWidth } from "@/lib/readers/layout/headings";
import type { Line } from "@/lib/readers/layout/positioned";
import { tagOf } from "./joining-labels";
import type { Sample, SampledPage } from "./samples";

/** A short paragraph that layout asked about. */
export interface HeadingCandidate {
  features: Features;
  lines: Line[];
  page: SampledPage;
}

/** A document with fewer known headings, or whose outline is not what its pages print, labels nothing. */
const least = { headings: 3, shareOfOutline: 0.5, titleSize: 1.3 };
/** As shares of the page's height, and of the pages. */
const slide = { depth: 0.2, size: 0.035, share: 0.3 };

const number =
  /^(?:第.{1,4}(?:章|节|部分)|附 ?录 ?[A-Z\d]|\p{sc=Han}{1,3}、|§? ?[A-Z]?[\d.][\d. ]*|(?:chapter|appendix|part|note) \S+|(?:[A-Z]|[IVX]+)\.? )/iu;
const lettersOf = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const formsOf = (title: string) => [title, title.replace(number, "")].map(lettersOf).filter(Boolean);

/** Outlines often leave out a heading's number. */
export function isSameTitle(listed: string, printed: string): boolean {
  const forms = formsOf(printed.normalize("NFKC"));
  return formsOf(listed.normalize("NFKC")).some((form) => forms.includes(form));
}

const typeOf = ({ lines: [line] }: HeadingCandidate) => `${line!.font} ${line!.fontSize} ${line!.bold} ${line!.color}`;

/** Outlines stop at some depth, and authors head paragraphs without a style, so such a line is not known to be text. */
function mayBeUnlisted({ features, page }: HeadingCandidate): boolean {
  const { bold, ownFont, ownColor, sizeOverBody, nextWidth, numberDepth, namedDivision, likeNext } = features;
  const isLarge = Number(sizeOverBody) > 1.1;
  const standsOut = bold || isLarge || ((ownFont || ownColor) && !likeNext && Number(features.characters) < 40);
  const isPlaced = features.centered || Number(features.indent) < 3;
  const isWorded = !features.endsInStop && !features.signs && !features.tabbed && !features.startsLower;
  if (namedDivision || Number(numberDepth) > 1) return !features.endsInStop;
  if (isLarge && page.number === 1) return true;
  const headsText = Number(nextWidth) > proseWidth || numberDepth || features.overBlock || features.endsColumn;
  return !!(standsOut && isPlaced && isWorded && (headsText || (bold && !likeNext)) && !features.onShape);
}

/** A deck sets its slides' titles first on the page, in one type and at one height, and in words that change. */
function slideTitlesOf(pages: SampledPage[], candidates: HeadingCandidate[]): Set<HeadingCandidate> {
  const tops = candidates.filter(
    ({ features }) =>
      features.landscape &&
      Number(features.depth) < slide.depth &&
      Number(features.higherLines) < 2 &&
      Number(features.sizeOverPage) > slide.size &&
      Number(features.largerLines) < 2,
  );
  const slots = groupBy(tops, ({ lines: [line] }) => `${line!.fontSize} ${Math.round(line!.box[3] / line!.fontSize)}`);
  const holdsTitles = (slot: HeadingCandidate[]) =>
    new Set(slot.map(({ lines }) => lines[0]!.text)).size >= Math.max(least.headings, slide.share * pages.length) &&
    new Set(slot.map(({ page }) => page)).size === slot.length;
  return new Set([...slots.values()].filter(holdsTitles).flat());
}

/** True for what the outline or the tags call a heading, false for text, and undefined where they may be silent. */
export function labelHeadings({ survey, pages }: Sample, candidates: HeadingCandidate[]): (boolean | undefined)[] {
  const outline = (survey.outline ?? []).filter((entry) => pages.some((page) => page.number === entry.page));
  const listed = candidates.map(({ lines, page }) => {
    const text = lines.map((line) => line.text).join(" ");
    return outline.some((entry) => entry.page === page.number && isSameTitle(entry.title, text));
  });
  const isOutlineSound = listed.filter(Boolean).length >= least.shareOfOutline * outline.length;
  const slideTitles = slideTitlesOf(pages, candidates);
  const isTagged = ({ lines, page }: HeadingCandidate) =>
    lines.every((line) => /\/H\d?(?:\/|$)/.test(tagOf(page.tags, line)?.path ?? ""));
  const known = candidates.map((each, at) => (isOutlineSound && listed[at]) || isTagged(each) || slideTitles.has(each));
  if (known.filter(Boolean).length < least.headings) return [];
  const onFirstPage = candidates.filter(({ page, features }) => page.number === 1 && Number(features.letters) > 3);
  const [title] = onFirstPage.sort((a, b) => Number(b.features.size) - Number(a.features.size));
  if (title && Number(title.features.sizeOverBody) > least.titleSize) known[candidates.indexOf(title)] = true;
  const headingTypes = new Set(candidates.filter((_, at) => known[at]).map(typeOf));
  return candidates.map((candidate, at) => {
    const { bold, ownFont, ownColor, sizeOverBody, centered, capitals, strokeUnder } = candidate.features;
    const isPlain = !bold && !ownFont && !ownColor && Number(sizeOverBody) < 1.05;
    // Only its words can make a heading of plain type, and the sections weigh those.
    if (known[at])
      return isPlain && !centered && !capitals && !strokeUnder && !slideTitles.has(candidate) ? undefined : true;
    return (!isPlain && headingTypes.has(typeOf(candidate))) || mayBeUnlisted(candidate) ? undefined : false;
  });
}
