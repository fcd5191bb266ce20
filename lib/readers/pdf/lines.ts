import type * as mupdf from "mupdf";
import { heightOf, overlapX, overlapY, widthOf } from "@/lib/readers/layout/boxes";
import type { Line, PositionedPage } from "@/lib/readers/layout/positioned";
import { withCharactersShown } from "./characters-shown";
import { partCloseCells } from "./close-cells";
import { readContent } from "./content";
import { readFilling } from "./filling";
import { placeBasesFirst, unscramble } from "./folding";
import { foldBars } from "./fractions";
import { boxOfSetting, downward, type Glyph, isBold, isPainted } from "./glyphs";
import { indexRules } from "./graphics";
import { paleness } from "./heap";
import { placeIndices } from "./indices";
import { placeInterleaved } from "./interleaved";
import { foldOperators, foldTallBrackets } from "./operators";
import type { PlacedPicture } from "./placed-pictures";
import { readerOfRuns } from "./right-to-left";
import { cutRuns, type Run } from "./runs";
import { spell } from "./spelling";
import { absorbTracking } from "./tracking";
import { restoreUnderscores } from "./underscores";
import { joinVerticalPassages } from "./vertical";
import { joinWideSpaces } from "./wide-spaces";

/** The commonest face, by a majority vote, and how many glyphs are of each sort. */
function countFaces({ glyphs }: Run) {
  const counts = { face: glyphs[0]!.face, votes: 0, bold: 0, math: 0, folded: 0, monospaced: 0 };
  for (const glyph of glyphs) {
    if (counts.votes === 0) counts.face = glyph.face;
    counts.votes += glyph.face === counts.face ? 1 : -1;
    if (isBold(glyph)) counts.bold++;
    if (glyph.face.math) counts.math++;
    counts.folded += glyph.text?.length ?? 0;
    if (glyph.face.monospaced) counts.monospaced++;
  }
  return counts;
}

/** Small capitals are a size smaller than the initials among them, whose size is the line's. */
function sizeOf({ size, baseline, glyphs }: Run, text: string): number {
  const isInitial = (glyph: Glyph) =>
    glyph.size > 1.1 * size && glyph.size < 1.4 * size && Math.abs(glyph.baseline - baseline) < 0.02 * size;
  return isInitial(glyphs[0]!) && /^[^\p{Ll}\p{Lo}]*\p{Lu}{3}[^\p{Ll}\p{Lo}]*$/u.test(text.slice(0, 80))
    ? glyphs[0]!.size
    : size;
}

function toLine(run: Run): Line {
  const { glyphs, direction } = run;
  const { color } = glyphs[0]!;
  const { text, marks, indices, gaps } = spell(run);
  const { face, bold, math, folded, monospaced } = countFaces(run);
  const pale = paleness(color);
  const painted = isPainted(glyphs[0]!);
  return {
    text,
    box: boxOfSetting(run),
    fontSize: Math.round(sizeOf(run, text) * 10) / 10,
    font: face.name,
    color: glyphs.at(-1)!.color,
    bold: bold > 0 && bold >= 0.8 * (glyphs.length - math),
    monospaced: painted && monospaced >= 0.9 * glyphs.length,
    marks,
    mathCharacters: math + folded,
    indices,
    gaps,
    angle: (Math.round((Math.atan2(direction.sin, direction.cos) * 180) / Math.PI) + 360) % 360 || undefined,
    invisible: !painted,
    faint: painted && pale > 0.62 && (pale < 0.97 || color >>> 24 < 255),
  };
}

const equals = "=".charCodeAt(0);
const isMathematical = ({ code, face }: Glyph) => code === equals || face.math;

export function positionedPage(page: mupdf.Page, number: number, pictures?: PlacedPicture[]): PositionedPage {
  const bounds = page.getBounds();
  const { graphics, glyphs: coded } = readContent(page, bounds, pictures);
  const glyphs = withCharactersShown(coded, page);
  let isRuled = indexRules(graphics.rules);
  restoreUnderscores(glyphs, graphics.rules);
  absorbTracking(glyphs, isRuled);
  const hasMath = glyphs.some(isMathematical);
  if (hasMath) {
    foldOperators(glyphs);
    foldBars(glyphs, graphics, isRuled);
    foldTallBrackets(glyphs);
    // The sides of frames that proved to be bars must not cut their lines.
    isRuled = indexRules(graphics.rules);
  }
  const inReadingOrder = readerOfRuns(glyphs);
  const drawn = placeBasesFirst(joinWideSpaces(cutRuns(glyphs, isRuled), isRuled));
  const runs = partCloseCells(placeIndices(placeInterleaved(hasMath ? unscramble(drawn) : drawn, isRuled), isRuled));
  const set = runs.map((run) => toLine(inReadingOrder(run)));
  const lines = joinVerticalPassages(set, new Set(set.filter((_, at) => runs[at]!.direction === downward))).filter(
    ({ box, fontSize }) => fontSize > 0 && overlapX(box, bounds) >= 0 && overlapY(box, bounds) > 0,
  );
  const size = { width: widthOf(bounds), height: heightOf(bounds) };
  const all = lines.concat(readFilling(page, lines));
  return { number, ...size, ...graphics, lines: all, rules: () => graphics.rules };
}
