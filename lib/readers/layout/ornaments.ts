import { centerOf, heightOf, overlapX, overlapY, widthOf } from "./boxes";
import { bullet } from "./joining";
import { withPrefix } from "./kinds";
import type { Gap, Line } from "./positioned";

/** A dotted rule, or the pieces of a brace in a private font. */
const ornament = /^(?:[._ ]{12,}|[\u{100000}-\u{10fffd} ]+)$/u;

/** Puts each large initial back at the start of the first line beside it. */
function attachDropCaps(lines: Line[], bodySize: number): Line[] {
  const initials = lines.filter((line) => line.fontSize > 2 * bodySize && /^\p{Lu}$/u.test(line.text)).slice(0, 20);
  for (const initial of initials) {
    const isBeside = ({ box, fontSize }: Line) =>
      fontSize < initial.fontSize / 2 &&
      Math.abs(box[0] - initial.box[2]) < 1.5 * fontSize &&
      overlapY(box, initial.box) > heightOf(box) / 2;
    const beside = lines.filter(isBeside).sort((a, b) => a.box[1] - b.box[1]);
    if (beside.length < 2) continue;
    lines = lines.flatMap((line) => {
      if (!beside.includes(line)) return line === initial ? [] : [line];
      const moved: Line = { ...line, box: [initial.box[0], line.box[1], line.box[2], line.box[3]] };
      return [line === beside[0] ? withPrefix(initial.text, moved) : moved];
    });
  }
  return lines;
}

/** A bullet that is centred on an item of several lines goes up to the first of them, which is drawn next. */
const raiseBullets = (lines: Line[]): Line[] =>
  lines.map((line, at) => {
    const [{ box, fontSize }, next] = [line, lines[at + 1]];
    if (!next || line.text.length > 2 || !bullet.test(`${line.text} a`) || next.box[0] < box[2]) return line;
    const rise = (box[3] - next.box[3]) / fontSize;
    const isCentred = rise > 0.4 && rise < 3 && next.box[0] - box[2] < 4 * fontSize;
    return isCentred ? { ...line, box: [box[0], next.box[1], box[2], next.box[3]] } : line;
  });

const citation = /^[[［][\d ,，~-]{1,12}[\]］]$/;

/** A citation that is raised far above its line, and drawn apart from it, is lowered to the line that it follows or stands in. */
const lowerCitations = (lines: Line[]): Line[] =>
  lines.map((line) => {
    if (!citation.test(line.text)) return line;
    const middle = centerOf(line.box);
    const host = lines.find(({ box, fontSize, gaps = [] }) => {
      const drop = (box[3] - line.box[3]) / fontSize;
      const follows = Math.abs(line.box[0] - box[2]) < 0.3 * fontSize;
      const isInGap = ({ from, to }: Gap) =>
        middle > box[0] + from * widthOf(box) && middle < box[0] + to * widthOf(box);
      return line.fontSize < 0.8 * fontSize && drop > 0 && drop < 1.2 && (follows || gaps.some(isInGap));
    });
    return host ? { ...line, box: [line.box[0], host.box[1], line.box[2], host.box[3]] } : line;
  });

/** Recognition is surer than this of nearly every real character. */
const leastSure = 0.9;

/** What OCR made of a logo or a shape: a doubtful character or two, with no text in its row or close to it. */
export function findStrays(lines: Line[]): Line[] {
  const isAlone = (stray: Line) =>
    lines.every((line) => {
      const em = Math.min(line.fontSize, stray.fontSize);
      const [across, down] = [overlapX(line.box, stray.box) / em, overlapY(line.box, stray.box) / em];
      return line === stray || down < -1 || across < (down > 0 ? -8 : -1);
    });
  const isDoubtful = ({ text, confidence = 1 }: Line) =>
    /^(?:.|[A-Za-z]{2})$/u.test(text) && confidence < leastSure && text !== "\ufffd";
  return lines.filter((line) => isDoubtful(line) && isAlone(line));
}

/** Undoes what the typesetter added to the text. */
export const withoutOrnaments = (lines: Line[], bodySize: number): Line[] =>
  attachDropCaps(lowerCitations(raiseBullets(lines.filter((line) => !ornament.test(line.text)))), bodySize);
