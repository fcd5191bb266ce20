import type * as mupdf from "mupdf";
import type { Box } from "@/lib/document/model";
import { heightOf, overlapX, overlapY, widthOf } from "@/lib/readers/layout/boxes";
import type { Line, PositionedPage } from "@/lib/readers/layout/positioned";
import { partCloseCells } from "./close-cells";
import { readContent } from "./content";
import { readFilling } from "./filling";
import { foldBars } from "./fractions";
import { type Glyph, isBold, isPainted, level } from "./glyphs";
import { indexRules } from "./graphics";
import { paleness } from "./heap";
import { placeIndices } from "./indices";
import { foldTallSigns } from "./operators";
import { cutRuns, type Run } from "./runs";
import { spell } from "./spelling";
import { absorbTracking } from "./tracking";
import { restoreUnderscores } from "./underscores";

function boxOfRun({ direction, start, end, baseline, size }: Run): Box {
  const [top, bottom] = [baseline - 0.82 * size, baseline + 0.18 * size];
  if (direction === level) return [start, top, end, bottom];
  const { cos, sin } = direction;
  const xs = [start, end].flatMap((along) => [along * cos - top * sin, along * cos - bottom * sin]);
  const ys = [start, end].flatMap((along) => [along * sin + top * cos, along * sin + bottom * cos]);
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
}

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

function toLine(run: Run): Line {
  const { glyphs, direction } = run;
  const { color } = glyphs[0]!;
  const { text, marks, indices } = spell(run);
  const { face, bold, math, folded, monospaced } = countFaces(run);
  const pale = paleness(color);
  const painted = isPainted(glyphs[0]!);
  return {
    text,
    box: boxOfRun(run),
    fontSize: Math.round(run.size * 10) / 10,
    font: face.name,
    bold: bold > 0 && bold >= 0.8 * (glyphs.length - math),
    monospaced: painted && monospaced >= 0.9 * glyphs.length,
    marks,
    mathCharacters: math + folded,
    indices,
    angle: (Math.round((Math.atan2(direction.sin, direction.cos) * 180) / Math.PI) + 360) % 360 || undefined,
    invisible: !painted,
    faint: painted && pale > 0.62 && (pale < 0.97 || color >>> 24 < 255),
  };
}

/** Text that is printed again a hair's breadth away is one line, in bold. */
function dropOverprints(lines: Line[]): Line[] {
  const latest = new Map<string, Line[]>();
  return lines.filter((line) => {
    const twins = latest.get(line.text) ?? [];
    const near = 0.2 * line.fontSize;
    const twin = twins.find(
      ({ box }) => Math.abs(box[0] - line.box[0]) < near && Math.abs(box[1] - line.box[1]) < near,
    );
    if (twin) twin.bold ||= !twin.invisible && !line.invisible;
    else latest.set(line.text, [...twins.slice(-7), line]);
    return !twin;
  });
}

const equals = "=".charCodeAt(0);
const isMathematical = ({ code, face }: Glyph) => code === equals || face.math;

export function positionedPage(page: mupdf.Page, number: number): PositionedPage {
  const bounds = page.getBounds();
  const { graphics, glyphs } = readContent(page, bounds);
  const isRuled = indexRules(graphics.rules);
  restoreUnderscores(glyphs, graphics.rules);
  absorbTracking(glyphs, isRuled);
  if (glyphs.some(isMathematical)) {
    foldBars(glyphs, graphics.rules, isRuled);
    foldTallSigns(glyphs);
  }
  const lines = partCloseCells(placeIndices(cutRuns(glyphs, isRuled), isRuled))
    .map(toLine)
    .filter(({ box, fontSize }) => fontSize > 0 && overlapX(box, bounds) >= 0 && overlapY(box, bounds) > 0);
  const size = { width: widthOf(bounds), height: heightOf(bounds) };
  const all = dropOverprints(lines).concat(readFilling(page, lines));
  return { number, ...size, ...graphics, lines: all, rules: () => graphics.rules };
}
