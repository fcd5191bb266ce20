import type { DraftBlock } from "@/lib/document/model";
import { commentBlocks } from "../office/comments";
import { plainBlock } from "../office/rich-text";
import { countedAt, numberAt, rangesIn, type WordFile } from "./binary";
import { linesOf, type StoredText } from "./text";

type StepAt = (position: number) => number;

function textBoxesOf({ structure }: WordFile, story: string, stepAt: StepAt): DraftBlock[] {
  const anchors = new Map(
    rangesIn(structure("shapes"), 26).map(({ start, record }) => [numberAt(record, 0, 4), start]),
  );
  return rangesIn(structure("textBoxes"), 22).flatMap(({ start, end, record }) => {
    // A box inside a group has no anchor of its own.
    const step = stepAt(anchors.get(numberAt(record, 14, 4)) ?? Infinity);
    return linesOf(story.slice(start, end)).map((line) => plainBlock("paragraph", line, step));
  });
}

function commentsOf({ structure }: WordFile, story: string, stepAt: StepAt): DraftBlock[] {
  const [names, anchors] = [structure("authors"), rangesIn(structure("commentAnchors"), 30)];
  const authors: string[] = [];
  for (let at = 0; at < names.length; at += 2 + authors.at(-1)!.length * 2)
    authors.push(countedAt(names, at, 2).toString("utf16le"));
  return rangesIn(structure("comments"), 0).flatMap(({ start, end }, index) => {
    const anchor = anchors[index];
    const text = linesOf(story.slice(start, end)).join(" ");
    return anchor ? commentBlocks({ text, author: authors[numberAt(anchor.record, 20, 2)] }, stepAt(anchor.start)) : [];
  });
}

/** What the library leaves out: headers and footers, text boxes and comments. */
export const readAsides = (file: WordFile, text: StoredText, stepAt: StepAt): DraftBlock[] => [
  ...[...new Set(linesOf(text.headers))].map((line) => plainBlock("furniture", line, 0)),
  ...textBoxesOf(file, text.textBoxes, stepAt),
  ...commentsOf(file, text.comments, stepAt),
];
