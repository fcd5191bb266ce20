import { cutsHanWord } from "@/lib/text/han-breaks";
import { unite, widthOf } from "./boxes";
import type { Stretch } from "./breaks";
import type { Features } from "./fitted/scorer";
import { frameAround } from "./frames";
import { unspaced } from "./joining";
import type { Line } from "./positioned";

// The fitted weights know prose in a column. In a text box or a label, the column says nothing of where lines must end.

/** In ems: a longer line is prose, and no sentence is wrapped to a shorter one. */
const widths = { prose: 19, sentence: 6 };
/** In ems: how near two edges are to be the same, and a line's end to its column's to reach it. */
const edges = { same: 0.3, reached: 2 };
/** In ems: a frame's margins and one more character. */
const roomInFrame = 2.6;
/** In ems: what a line that is not justified may leave, though the next word would have fitted. */
const roomWhenRagged = 2;
/** In ems beyond the usual gap, and as the logarithm of a ratio of sizes. */
const evenness = { gap: 0.35, size: 0.08 };

/** The widest of a few short lines reaches its column's edge only because it makes that edge. */
export function makesOwnEdge({ lines, column }: Stretch, index: number): boolean {
  const { box, fontSize } = lines[index]!;
  const reachesEdge = (other: Line) => column[2] - other.box[2] < edges.reached * fontSize;
  return widthOf(box) < widths.prose * fontSize && lines.filter(reachesEdge).length < 3;
}

function fillsFrame({ lines, context }: Stretch, index: number): boolean {
  const [before, line] = [lines[index - 1]!, lines[index]!];
  if (widthOf(before.box) > widths.prose * before.fontSize) return false;
  const frame = frameAround(unite(before.box, line.box), context.page);
  return !!frame && widthOf(frame) - widthOf(before.box) < roomInFrame * before.fontSize;
}

/** Whether the line above an index is as long as one next to it, and the two hold a stop of Chinese prose. */
function isInBlockOfProse({ lines }: Stretch, index: number): boolean {
  const before = lines[index - 1]!;
  const isAsLong = (other: Line) => Math.abs(other.box[2] - before.box[2]) < edges.same * before.fontSize;
  const block = lines.slice(Math.max(0, index - 3), index + 2).filter(isAsLong);
  const isProse = block.length > 1 && block.some(({ text }) => /[，。；]./.test(text));
  return isProse && widthOf(before.box) > widths.sentence * before.fontSize && /\p{sc=Han}$/u.test(before.text);
}

/** Whether the line above an index was plainly wrapped: at the side of its frame or its block, or inside a Chinese word. */
export function isPlainlyWrapped(stretch: Stretch, index: number, features: Features): boolean {
  const [before, line] = [stretch.lines[index - 1]!, stretch.lines[index]!];
  const { room, gap, extraGap, sizeChange, overhang, overlap, width } = features;
  const signs = ["closed", "weightChanges", "tabbed", "startsItem", "startsSection", "startsField"];
  const isEven = Number(extraGap) < evenness.gap;
  const isUnder = (isEven || Number(gap) < 1) && Number(gap) > -0.5 && Number(overlap) === 0;
  if (!isUnder || Number(sizeChange) > evenness.size || signs.some((sign) => features[sign])) return false;
  const isProse = Number(width) > widths.prose && /，/.test(before.text + line.text) && !features.bothFields;
  if ((Number(room) < 0 || isProse) && cutsHanWord(before.text, line.text)) return true;
  const isRagged = isEven && Number(room) < roomWhenRagged && Math.abs(Number(features.step)) < edges.same;
  const stopsInPhrase = features.unfinished && /[\p{L}\d],?$/u.test(before.text) && !features.fontChanges;
  if (isRagged && stopsInPhrase && Number(width) > widths.sentence) return true;
  const isNoLonger = isEven && Number(overhang) < 1;
  return isNoLonger && ((!!features.endsUnspaced && isInBlockOfProse(stretch, index)) || fillsFrame(stretch, index));
}

/** Short lines of Chinese, one under another, are a list unless the words run on. Joined, no space would part them. */
export function areListed(stretch: Stretch, index: number, features: Features): boolean {
  const [before, line] = [stretch.lines[index - 1]!, stretch.lines[index]!];
  const { unfinished, startsWithCloser, inBrackets, centreShift, step, width } = features;
  if (unfinished || startsWithCloser || inBrackets || Number(width) > widths.prose) return false;
  const isCentred = Number(centreShift) < edges.same && Math.abs(Number(step)) > edges.same;
  const isSentence = /[，。；]/.test(before.text + line.text) && Number(width) > widths.sentence;
  if (isCentred || isSentence || before.text.length < 2) return false;
  return (
    unspaced.test(before.text.slice(-1) + line.text[0]) &&
    makesOwnEdge(stretch, index - 1) &&
    !isPlainlyWrapped(stretch, index, features)
  );
}
