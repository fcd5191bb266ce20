import { middleOf } from "@/lib/readers/layout/boxes";
import type { Line } from "@/lib/readers/layout/positioned";
import type { Tag } from "@/lib/readers/pdf/tags";
import { tagAt } from "./tags";

/** Whether the second line carries on the paragraph of the first, where that is known. */
export type JoinLabel = (before: Line, line: Line) => boolean | undefined;

/** The tag at the start or the end of a line. */
export const tagOf = (tags: Tag[], { box, fontSize }: Line, atEnd = false): Tag | undefined =>
  tagAt(tags, atEnd ? box[2] - fontSize / 2 : box[0] + fontSize / 2, middleOf(box));

export const joinsByTags =
  (tags: Tag[]): JoinLabel =>
  (before, line) => {
    const [end, start] = [tagOf(tags, before, true), tagOf(tags, line)];
    const isText = (tag?: Tag) => tag && /\/(?:P|H\d?|LI|Caption|Title)(?:\/|$)/.test(tag.path);
    return isText(end) && isText(start) ? end!.element === start!.element : undefined;
  };

const endsParagraph = /\n\s*\n|\\(?:par|item|bibitem|(?:sub)*section|chapter|caption)\b|\\(?:begin|end)\{[^}]*\}/;
const lettersOf = (text: string) => text.normalize("NFKC").replace(/\P{L}/gu, "");
/** Letters on each side of a break that place it in the source. A Han character counts as two. */
const context = 12;

/** Finds each break in the LaTeX source, by the letters on either side. */
export function joinsBySource(source: string): JoinLabel {
  // The prose of a .dtx file is all in comments.
  const text = source.includes("%<*driver>") ? source.replace(/^%/gm, "") : source.replace(/(?<!\\)%.*\n/g, "");
  let letters = "";
  const [paragraphEnds, forcedBreaks] = [new Set<number>(), new Set<number>()];
  for (const paragraph of text.replace(/(?<=section\*?\{[^{}]*\})/g, "\n\n").split(endsParagraph)) {
    for (const line of paragraph.split("\\\\")) {
      letters += lettersOf(line.replace(/\\(?:label|ref|cite\w*|index)\{[^}]*\}|\\[a-z]+/gi, ""));
      forcedBreaks.add(letters.length);
    }
    paragraphEnds.add(letters.length);
  }
  return (before, line) => {
    const length = /\p{sc=Han}/u.test(before.text + line.text) ? context / 2 : context;
    const [tail, head] = [lettersOf(before.text).slice(-length), lettersOf(line.text).slice(0, length)];
    const found = Math.min(tail.length, head.length) >= length / 2 ? letters.indexOf(tail + head) : -1;
    const at = found + tail.length;
    return found < 0 ? undefined : paragraphEnds.has(at) ? false : forcedBreaks.has(at) ? undefined : true;
  };
}
