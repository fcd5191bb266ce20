import { blankVoidText, quoteOf } from "@/lib/document/live-text";
import { type Block, placesOf, type Span } from "@/lib/document/model";
import { hanNumerals, pattern } from "@/lib/text/lexicon";
import { simplify } from "@/lib/text/scripts";
import type { Source } from "../grid";

/** A stretch of a block: a line, or several in a row. */
export interface Stretch extends Span {
  block: Block;
}

const ignored = /[\s|*]/;
const plainMarks: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-" };

/** A text without the differences that copying brings: spaces, case, width, script and the style of quotes. */
function foldWithOffsets(text: string) {
  let folded = "";
  const offsets: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const character = text[at]!;
    if (ignored.test(character)) continue;
    const plain = character < "\x80" ? character : (plainMarks[character] ?? simplify(character.normalize("NFKC")));
    folded += plain.toLowerCase();
    while (offsets.length < folded.length) offsets.push(at);
  }
  return { folded, offsets };
}

export const fold = (text: string): string =>
  /^[ -~]*$/.test(text) ? text.replace(/[ |*]/g, "").toLowerCase() : foldWithOffsets(text).folded;

/** 30 is not in 130 or 30.5, and "ofloxacin" is not in "levofloxacin". */
const cutsToken = (text: string, at: number) =>
  /^(?:\d\d|[a-z]{2})$/i.test(text.slice(Math.max(0, at - 1), at + 1)) ||
  /^\d(?:\.\d|,\d{3})/.test(text.slice(Math.max(0, at - 1), at + 4)) ||
  /^\d(?:\.\d|,\d{3})/.test(text.slice(Math.max(0, at - 2), at + 3));

const twoNumerals = pattern()`^[${hanNumerals}万亿]{2}$`;
const cutsNumeral = (text: string, at: number) => twoNumerals.test(text.slice(Math.max(0, at - 1), at + 1));

/** A stretch's text with spaces over what is struck out or hidden, so that offsets into the block still hold. */
export const textOf = ({ block, start, end }: Stretch): string => blankVoidText(block).slice(start, end);

/** Where the words stand in a stretch, as offsets into its block. 一人 is found in 十一人 only if it stands nowhere whole. */
export function locate(words: string, stretch: Stretch): Span | undefined {
  const [wanted, text] = [fold(words), textOf(stretch)];
  const { folded, offsets } = foldWithOffsets(text);
  let insideNumber: Span | undefined;
  for (let at = wanted ? folded.indexOf(wanted) : -1; at >= 0; at = folded.indexOf(wanted, at + 1)) {
    const [start, end] = [offsets[at]!, offsets[at + wanted.length - 1]! + 1];
    // Two cells of a table that hold 12 and 34 do not say 1234.
    const joinsFigures = /\d\t+\d/.test(text.slice(start, end)) && !/\d[\s|]+\d/.test(words);
    if (cutsToken(text, start) || cutsToken(text, end) || joinsFigures) continue;
    const span = { start: stretch.start + start, end: stretch.start + end };
    if (!cutsNumeral(text, start) && !cutsNumeral(text, end)) return span;
    insideNumber ??= span;
  }
  return insideNumber;
}

export function sourceOf({ block, start, end }: Stretch, words?: Span): Source {
  const page = placesOf(block, words ?? { start, end })[0]?.page ?? 1;
  return { blockId: block.id, start, end, page, quote: quoteOf(block, { start, end }), ...(words && { words }) };
}
