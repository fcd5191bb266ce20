import type { DraftBlock, Mark, Span } from "@/lib/document/model";
import { cutsAddress } from "@/lib/text/addresses";
import { cutsHanWord } from "@/lib/text/han-breaks";
import { breaksWord, isSuspended, type Spelling, spellingOf } from "@/lib/text/hyphens";
import { hanNumerals, hanOneToTen, pattern } from "@/lib/text/lexicon";
import acrossWeights from "./fitted/joining-across.json";
import { type Features, scorerOf } from "./fitted/scorer";

export const unspaced = /[\u2e80-\u9fff\uf900-\ufaff\uff00-\uff65\u{20000}-\u{323af}]/u;
const closing = /[。！？；：．.!?:][”’"')）」』】\]⁰¹²³⁴-⁹]{0,4}$/;
const unfinished = /[,，、(（“《\-–]$|\b(?:the|of|and|an?|to|in|for|with)$/;
const closer = /^[，。、；：！？）》”,.;)]/;
/** Ticks and boxes start an item too, but they carry an answer, so they stay in the text. */
const checkbox = /^[✓√□■☐☑☒]/;
export const bullet =
  /^(?:[•●○◦▪◆◇►▶▸➢➣➤‣⁃❖❑❒✦✧⚫⦁⬥⬧⮚\u{1f780}-\u{1f8ff}]\s*|[-–*·∙]\s+|–(?=\p{sc=Han})|o (?=[\p{Lu}\p{sc=Han}]))(?=\S)/u;
export const itemNumber = pattern(
  "u",
)`^(?:[(（](?:\d{1,3}|[a-z]|[ivx]{1,4}|[${hanOneToTen}]{1,3})[)）]|(?:\d{1,3}|[a-z])[)）]|[a-h]\. (?=\p{Lu})|\d{1,3}(?:[.．]\s|[.．、](?=[^\d\s]))|[[［]\d{1,3}[\]］]|[①-⑳])`;
/** The long dash of a list in a Chinese standard, or a step of a procedure such as A1. */
const otherItemMark = /^(?:——|[A-Z]\d{1,2}[:：])/;
const fieldLabel = /^(?:[\p{sc=Han}（）]{2,9}[:：].|[A-Z][a-z-]{1,12}: )/u;
const sectionNumber = pattern(
  "u",
)`^(?:第[${hanNumerals}\d]{1,8}(?:分?[编編]|[章节節条條])(?:之.)?(?:\s|$)|[${hanOneToTen}]{1,3}、|\d{1,2}(?:\.\d{1,2}){1,4}\.?\s+[\p{Lu}\p{sc=Han}])`;
/** In characters. Without geometry, only an unfinished sentence of this length suggests a full line. */
const shortestFullLine = 26;

/** The end of a text, with every form of hyphen as the plain one. */
const tailOf = (text: string, length = 40) => text.slice(-length).replace(/[\u2010\u2011\u00ad]/g, "-");

const leavesBracketOpen = (tail: string) => /[（(《][^）)》]*$/.test(tail);

export const opensItem = (text: string): boolean => bullet.test(text) || checkbox.test(text);

/** What the words on either side of a break say of it: within a column, and across columns and pages. */
export function measureWords(before: string, after: string): Features {
  const tail = tailOf(before);
  // The stop in "(Fig." ends no sentence, and the "4)" after it is no item.
  const inBrackets = leavesBracketOpen(tail);
  const [afterField, startsField] = [fieldLabel.test(before), fieldLabel.test(after)];
  const ending = tail.slice(-6);
  return {
    inBrackets,
    closed: !inBrackets && closing.test(ending),
    endsInColon: /[:：]$/.test(ending),
    endsInSemicolon: /[;；]$/.test(ending),
    unfinished: unfinished.test(ending),
    endsInHyphen: ending.endsWith("-"),
    endsUnspaced: unspaced.test(ending.slice(-1)),
    startsLower: /^\p{Ll}/u.test(after),
    startsUpper: /^\p{Lu}/u.test(after),
    startsWithCloser: closer.test(after),
    startsItem: (itemNumber.test(after) && !(inBrackets && /^\w+[)）]/.test(after))) || otherItemMark.test(after),
    startsSection: sectionNumber.test(after),
    startsField,
    afterSection: sectionNumber.test(before),
    afterField,
    bothFields: afterField && startsField,
    length: Math.min(before.length, shortestFullLine),
  };
}

/** How the note under a table or a figure starts. */
export const opensNote = /^(?:(?:资料|数据)?来源|注\d?|说明|Sources?|Notes?) ?[:：]/;

/** How the unmarked notes at the foot of an article's first page start. */
export const opensFrontNote =
  /^(?:[[［【]?(?:收稿日期|收稿时间|基金项目|作者简介|通[信讯]作者|第一作者)[\]］】 :：]|© ?\d|Manuscript received|Corresponding author)/;

/** As the logarithm of a ratio. */
const mostShrinking = 0.18;

/** Whether a block is a finished note on the table or figure before it. The text runs on around both. */
export const isNoteOn = (before: DraftBlock | undefined, block: DraftBlock): boolean =>
  /^(?:table|figure|caption)$/.test(before?.kind ?? "") && opensNote.test(block.text) && !block.look?.fullLastLine;

const scoreAcross = scorerOf(acrossWeights);

/** Whether a paragraph carries on from the end of a column or a page, where no gap between the two can be measured. */
export function continuesBlock(before: DraftBlock, after: DraftBlock): boolean {
  if ((before.kind !== "paragraph" && before.kind !== "list") || after.kind !== "paragraph") return false;
  if (opensItem(after.text) || opensNote.test(after.text) || opensFrontNote.test(after.text)) return false;
  const [a, b] = [before.look ?? {}, after.look ?? {}];
  const words = measureWords(before.text, after.text);
  // After a full stop, only a missing indent can show that the paragraph goes on.
  if (words.closed && (words.startsSection || !a.indented) && !words.startsLower) return false;
  if (a.fontSize && b.fontSize && Math.log(a.fontSize / b.fontSize) > mostShrinking && !words.startsLower) return false;
  // Chinese has no capitals, so an indented first line is what shows a new paragraph.
  if (
    b.indented &&
    after.places.length > 1 &&
    words.endsUnspaced &&
    !words.unfinished &&
    !cutsHanWord(before.text, after.text)
  )
    return false;
  const features = {
    ...words,
    sizeChange: a.fontSize && b.fontSize ? Math.abs(Math.log(a.fontSize / b.fontSize)) : 0,
    weightChanges: !a.bold !== !b.bold,
    full: a.fullLastLine ?? (before.text.length >= shortestFullLine && !closing.test(before.text.slice(-8))),
    indented: b.indented,
    inItem: before.kind === "list",
  };
  return !(words.bothFields && before.text.length < shortestFullLine) && scoreAcross(features) > 0;
}

/** Chinese typesetting may break a line anywhere, also inside a number. */
function cutsNumber(before: string, after: string): boolean {
  if (/\p{sc=Han} ?[\d.,]*\d$/u.test(before) && /^[\d.,]*\d ?[\p{sc=Han}%]/u.test(after)) return true;
  if (!/\p{sc=Han}.{0,20}(?<![\d.])\d{1,3}\.$/u.test(before)) return false;
  // Some journals end their sentences with the point too, and there only a percentage is sure.
  return (
    /^\d+ ?[%％‰]/.test(after) ||
    (/^\d+(?![\d.)）、])/.test(after) && !/\p{sc=Han} ?[.．]/u.test(before) && before.includes("。"))
  );
}

export interface Joint {
  /** What goes between the two texts, where their words are not to decide. */
  glue?: string;
  spelling?: Spelling;
}

/** Adds to a block in place, so that its places are not copied for each line. */
export function extendBlock(
  block: DraftBlock,
  after: Pick<DraftBlock, "text" | "places" | "marks">,
  { glue, spelling }: Joint = {},
) {
  const tail = tailOf(block.text);
  const [lastMark, nextMark] = [block.marks?.at(-1), after.marks?.[0]];
  const inCode =
    lastMark?.type === "code" &&
    lastMark.end === block.text.length &&
    nextMark?.type === "code" &&
    nextMark.start === 0;
  const address = cutsAddress(block.text, after.text) || (inCode && /\w[/_]$/.test(tail));
  if (isSuspended(tail, after.text)) glue ??= " ";
  if (glue === undefined && !address && breaksWord(tail, after.text, spelling)) {
    block.text = block.text.slice(0, -1);
    for (const span of [block.places.at(-1), block.marks?.at(-1)])
      if (span) span.end = Math.min(span.end, block.text.length);
    glue = "";
  }
  glue ??=
    address ||
    cutsNumber(block.text.slice(-200), after.text.slice(0, 20)) ||
    /\S[-–—]$/.test(tail) ||
    unspaced.test([...tail.slice(-2)].at(-1) + ([...after.text.slice(0, 2)][0] ?? ""))
      ? ""
      : " ";
  const offset = block.text.length + glue.length;
  const shift = <Item extends Span>(span: Item): Item => ({
    ...span,
    start: span.start + offset,
    end: span.end + offset,
  });
  block.text += glue + after.text;
  for (const place of after.places) block.places.push(shift(place));
  for (const mark of after.marks ?? []) addMark((block.marks ??= []), shift(mark), glue.length);
}

function addMark(marks: Mark[], mark: Mark, gap: number): void {
  const last = marks.at(-1);
  if (last?.type === mark.type && last.href === mark.href && mark.type !== "math" && last.end + gap === mark.start)
    last.end = mark.end;
  else marks.push(mark);
}

const copies = <Item extends Span>(spans: Item[]) =>
  spans.map((span, index) => (index === spans.length - 1 ? { ...span } : span));

export function joinBlocks(
  before: DraftBlock,
  after: DraftBlock,
  spelling = spellingOf(() => [before.text, after.text]),
): DraftBlock {
  const joined = { ...before, places: copies(before.places) };
  if (before.marks) joined.marks = copies(before.marks);
  if (before.look) joined.look = { ...before.look, fullLastLine: after.look?.fullLastLine };
  extendBlock(joined, after, { spelling });
  return joined;
}
