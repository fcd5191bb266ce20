import { replaceInBlock } from "@/lib/document/slice";
import type { Line } from "./positioned";

const stretchedGap = /(?<=[\p{sc=Han}\u3001-\u303f\uff01-\uff65]) | (?=[\p{sc=Han}\u3001-\u303f\uff01-\uff65])/gu;

/** Closes up a line that was stretched to a width. Its gaps part every Han character from the next, as spaces do not. */
export function closeStretched(line: Line): Line {
  if (line.tabbed || /\p{sc=Han}{2}/u.test(line.text) || !/\p{sc=Han} \p{sc=Han}/u.test(line.text)) return line;
  const places = [{ start: 0, end: line.text.length, page: 1 }];
  const { text, marks } = replaceInBlock(
    { kind: "paragraph", text: line.text, marks: line.marks, places },
    stretchedGap,
    () => "",
  );
  return { ...line, text, marks };
}
