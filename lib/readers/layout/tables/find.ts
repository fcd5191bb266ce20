import { liveText } from "@/lib/document/live-text";
import type { Box, DraftBlock } from "@/lib/document/model";
import { groupBy } from "@/lib/lists";
import { captionAmong } from "@/lib/tables/captions";
import type { Spelling } from "@/lib/text/hyphens";
import { boundsOf, holdsCenter, middleOf, overlapX, overlapY } from "../boxes";
import { countAbreast } from "../drawn";
import type { Line, PositionedPage } from "../positioned";
import { alignedTable } from "./aligned";
import { bandsOf, gapBetween, isShort, type Band } from "./bands";
import { blockOfDraft, type Draft } from "./draft";
import { aroundFragment, strayRows, wholeRegion, withRepeatedHead } from "./extent";
import { mendFaintRules } from "./faint-rules";
import { fittedTableJudge, likenessFeatures, type TableJudge } from "./likeness";
import { isLookalike } from "./lookalikes";
import { mayBeOneTable, partNeighbours, partStacked } from "./neighbours";
import { withSpanningRows, withStubEdge } from "./open-sides";
import { outsideEvidence } from "./outside-evidence";
import { pairedTables } from "./pairs";
import { proseAmong } from "./prose";
import { openRegions, ruledRegions, withoutAsides } from "./regions";
import { ruledTable } from "./ruled";
import { turnedLines } from "./slanted";
import { frameOf, latticesOf, strokesOf } from "./strokes";
import { edgesOfStripes, isWholeTiledTable, rulesOfTiles } from "./tiles";
import { hasHeaderAmong, withRepeatedHeaders, wrappedTables } from "./wrapped";

interface FoundTables {
  tables: { block: DraftBlock; box: Box }[];
  /** Every line that is in no table, captions among them, in the order given. */
  rest: Line[];
  /** The lines of the margins that turned out to be in a table. */
  fromMargins: Line[];
  /** Whether something is a table, or where its cells lie, is a guess. */
  unsure: boolean;
}

interface Surroundings {
  /** What was taken for running heads and feet. A table takes those that lie inside its rules. */
  margins?: Line[];
  /** The page's lines and those of its margins, in the order drawn. */
  drawn?: Line[];
  spelling?: Spelling;
  /** Fitting puts its labels here. */
  judge?: TableJudge;
}

/** Log odds nearer to 0 than this are a guess. */
const leastSureScore = 0.5;

/** Text set upright belongs to its cell. Text set aslant is a watermark or a seal. */
const isSquare = ({ angle = 0 }: Line) => angle % 90 === 0;

/** A table has short lines with others beside them, if only half a line higher or lower. */
function suggestsTable(bands: Band[]): boolean {
  let rows = 0;
  bands.forEach(({ lines, box }, at) => {
    const next = bands[at + 1];
    const staggered = next && gapBetween({ box }, next) < 0 && overlapX(box, next.box) < 0;
    if (lines.length > 1 ? lines.some(isShort) : staggered) rows += Math.max(1, lines.length - 1);
  });
  return rows > 1;
}

/** The nearest lines above a table, in reading order. A caption may take two lines, and its units a third. */
function captionAbove({ box }: Draft, lines: Line[]): string | undefined {
  const above = bandsOf(
    lines.filter((line) => middleOf(line.box) < box[1] && line.box[3] > box[1] - 90 && overlapX(line.box, box) > 0),
  ).slice(-3);
  const nearest = above.at(-1);
  if (!nearest || gapBetween(nearest, { box }) > 3 * nearest.lines[0]!.fontSize) return undefined;
  const texts = above.map((band) => band.lines.map((line) => liveText(line).trim()).join(" "));
  const wrapped = above.length > 1 && gapBetween(above.at(-2)!, nearest) < 0.8 * nearest.lines[0]!.fontSize;
  return captionAmong(texts) ?? (wrapped ? captionAmong([texts.slice(-2).join(" ")]) : undefined);
}

/** The lines that the region detector put in each of its tables. */
const sightedRegions = (lines: Line[]): Line[][] =>
  [...groupBy(lines, (line) => line.sighting?.table)].flatMap(([table, own]) => (table === undefined ? [] : [own]));

/**
 * Finds fully ruled tables, then those with wrapped cells, then those between level rules, then those that the region
 * detector saw, then those that only line up, then forms.
 */
export function findTables(page: PositionedPage, surroundings: Surroundings = {}): FoundTables {
  const { margins = [], drawn = page.lines, spelling, judge = fittedTableJudge } = surroundings;
  const isLevel = (line: Line) => !line.angle;
  const bands = bandsOf(page.lines.filter(isLevel));
  const inMargins = margins.filter((line) => isLevel(line) && !line.faint);
  const sighted = sightedRegions(page.lines.filter(isLevel));
  const tiled = rulesOfTiles(page.fills ?? [], page.lines);
  if (!suggestsTable(bands) && sighted.length + tiled.length === 0)
    return { tables: [], rest: page.lines, fromMargins: [], unsure: false };

  const strokes = strokesOf(page.rules());
  const scene = { page, strokes, abreast: countAbreast(page.lines) };
  const backdrop = { ...strokes, fills: page.fills ?? [], lines: page.lines };
  const drafts: Draft[] = [];
  /** Candidates that were turned down by a narrow margin. */
  const nearMisses: Draft[] = [];
  const free = new Set(page.lines);
  const freeLevel = () => [...free].filter(isLevel);
  const take = (draft: Draft) => {
    drafts.push(draft);
    for (const line of draft.lines) free.delete(line);
  };
  const isClear = (draft: Pick<Draft, "box">) =>
    !drafts.some(({ box }) => overlapX(box, draft.box) > 2 && overlapY(box, draft.box) > 2);
  /** The draft, if it is likelier a table than not. */
  const judged = (draft: Draft | undefined): Draft | undefined => {
    if (!draft || draft.rows.length < 2 || !isClear(draft)) return undefined;
    const features = likenessFeatures(draft, scene);
    if (isLookalike(draft, features)) return undefined;
    const score = judge(features, draft) + outsideEvidence(draft, freeLevel());
    const isGuess = Math.abs(score) < leastSureScore;
    if (score > 0) return isGuess ? { ...draft, unsure: true } : draft;
    if (isGuess) nearMisses.push(draft);
  };
  const tryWrapped = (candidate: Draft) => {
    const draft = judged(candidate);
    if (draft) take(draft);
  };
  /** Rules, stripes and alignment often lead to the same region. */
  const tried = new Set<string>();
  const takeAligned = (region: Line[]): boolean => {
    if (region.length < 4) return false;
    const box = boundsOf(region);
    const key = `${region.length} ${box.join()}`;
    if (tried.has(key) || !isClear({ box })) return false;
    tried.add(key);
    const slanted = turnedLines(region, [...free]);
    const draft = judged(alignedTable([...region, ...slanted.keys()], backdrop));
    const parts = draft && slanted.size === 0 && partNeighbours(draft);
    if (parts) parts.forEach(takeAligned);
    else if (draft) take({ ...draft, lines: [...region, ...slanted.values()] });
    return !!draft;
  };
  const tryAligned = (region: Line[], depth = 0) => {
    for (const part of partStacked(region.filter((line) => free.has(line)))) {
      if (part.length < 3 || !part.every((line) => free.has(line))) continue;
      const whole = withRepeatedHead(wholeRegion(part, freeLevel(), backdrop), inMargins);
      // A narrow seed may have grown over what parts two tables.
      const pieces = whole.length > part.length && depth === 0 ? partStacked(whole) : [];
      if (pieces.filter(({ length }) => length > 0).length > 1) for (const piece of pieces) tryAligned(piece, 1);
      else if (!takeAligned(whole) && whole.length > part.length) takeAligned(part);
    }
  };

  for (const lattice of tiled.length > 0 ? latticesOf(strokesOf([...page.rules(), ...tiled])) : []) {
    const frame = frameOf(lattice);
    if (!tiled.some((rule) => holdsCenter(frame, rule)) || inMargins.some(({ box }) => holdsCenter(frame, box)))
      continue;
    const found = ruledTable(lattice, [...free].filter(isSquare));
    if (!found || Array.isArray(found) || !isWholeTiledTable(found, bands, strokes.down)) continue;
    if (!isLookalike(found, likenessFeatures(found, scene))) take(found);
  }
  const lattices = withSpanningRows(latticesOf(strokes), strokes.across, page.lines);
  const grids = lattices.filter(({ across }) => across.length > 3).map(frameOf);
  const isOffGrid = (line: Line) => !grids.some((grid) => holdsCenter(grid, line.box));
  for (const lattice of lattices) {
    const frame = frameOf(lattice);
    const isFramed = (line: Line) => holdsCenter(frame, line.box);
    if (inMargins.some(isFramed) && freeLevel().some(isFramed))
      for (const line of inMargins.filter(isFramed)) free.add(line);
    const found = ruledTable(withStubEdge(mendFaintRules(lattice, page.lines), page.lines), [...free].filter(isSquare));
    if (Array.isArray(found)) tryAligned(freeLevel().filter((line) => holdsCenter(found, line.box)));
    else if (found && !takeAligned(aroundFragment(found, freeLevel().filter(isOffGrid), backdrop))) take(found);
    for (const line of inMargins) free.delete(line);
  }
  const prose = proseAmong(drafts.length > 0 ? bandsOf(freeLevel()) : bands, scene.abreast);
  const betweenRules = ruledRegions(strokes.across, freeLevel(), prose);
  // A header that a table repeats at the top of each page looks like a running head.
  const withMargins = drawn.filter((line) => isLevel(line) && (free.has(line) || inMargins.includes(line)));
  const headed = inMargins.length > 2 ? wrappedTables(withMargins, strokes.across) : [];
  headed.filter((draft) => hasHeaderAmong(draft, inMargins, strokes.across)).forEach(tryWrapped);
  const wrapped = wrappedTables(freeLevel(), strokes.across);
  const whole = withRepeatedHeaders(wrapped);
  const ruledParts = wrapped.length > whole.length ? betweenRules.flatMap(partStacked) : [];
  const isPart = (draft: Draft) =>
    !whole.includes(draft) &&
    ruledParts.some((region) => region.length > draft.lines.length && region.includes(draft.lines[0]!));
  wrapped.filter((draft) => !isPart(draft)).forEach(tryWrapped);
  betweenRules.forEach((region) => tryAligned(region));
  // The larger region may have been no table: the rules of several tables can be equally long.
  wrapped.filter(isPart).forEach(tryWrapped);
  const stripes = strokesOf(edgesOfStripes(page.fills ?? [], freeLevel())).across;
  ruledRegions(stripes, freeLevel(), prose).forEach((region) => tryAligned(region));
  for (const region of sighted) tryAligned(withoutAsides(region));
  const loose = freeLevel().filter((line) => !prose.has(line));
  const paragraphs = [...prose].filter((line) => free.has(line)).sort((a, b) => a.box[1] - b.box[1]);
  openRegions(loose, paragraphs).forEach((region) => tryAligned(region));
  strayRows(freeLevel()).forEach((region) => tryAligned(region));
  // A seed too small to show all the columns stops short of rows that a later one finds.
  for (const lower of drafts.toSorted((a, b) => a.box[1] - b.box[1])) {
    const upper = drafts.find((other) => other !== lower && mayBeOneTable(other, lower));
    const lines = upper && [...upper.lines, ...lower.lines];
    const whole = lines?.every(isLevel) && alignedTable(lines, backdrop);
    if (whole && whole.columns === Math.max(upper!.columns, lower.columns) && !partNeighbours(whole)) {
      drafts.splice(drafts.indexOf(lower), 1);
      drafts[drafts.indexOf(upper!)] = whole;
    }
  }
  pairedTables(freeLevel(), prose).forEach(take);

  const rest = [...free];
  const tables = drafts
    .sort((a, b) => a.box[1] - b.box[1])
    .map((draft) => ({
      block: blockOfDraft(draft, page.number, captionAbove(draft, rest), spelling),
      box: draft.box,
    }));
  return {
    tables,
    rest,
    fromMargins: inMargins.filter((line) => drafts.some(({ lines }) => lines.includes(line))),
    unsure: drafts.some(({ unsure }) => unsure) || nearMisses.some(isClear),
  };
}
