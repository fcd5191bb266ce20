import type { DraftBlock } from "@/lib/document/model";
import { replaceInBlock } from "@/lib/document/slice";
import { hasHan } from "@/lib/text/language";
import { simplify } from "@/lib/text/scripts";
import { parseNumbering } from "./numbering";

/** What a title is known by, however it is spaced. */
export const keyOf = (text: string): string => text.replace(/[\s:：.—【】[\]]/g, "").toLowerCase();

const names = {
  contents: /^(?:目录|目次|总目录|(?:tableof)?contents)$/,
  /** Parts of a document that stand at its top level without a number. */
  part: /^(?:前言|引言|序言?|(?:内容)?摘要|后记|致谢|索引|(?:主要)?参考文献|abstract|preface|foreword|references|bibliography|index|acknowledge?ments?)$/,
  /** The lists and declarations of a thesis or a report, which stand at its top level too. */
  matter:
    /^(?:listof(?:figures|tables|abbreviations|symbols|acronyms|illustrations|algorithms|publications)|nomenclature|dedication|declaration|(?:插?图|表格?|图表|算法)(?:目录|索引|清单)|.{0,8}(?:符号|缩略[语词]).{0,2}(?:说明|表|约定)|[^,，]{0,16}(?:原创|独创)性.{0,8}声明.{0,10}|.{0,4}攻读.{2,4}学位期间.{2,16})$/,
  book: /^(?:总则|分则|附则|\p{Script=Han}{2,4}(?<![主汇改选简续新责美总])编)$/u,
  attachment: /^(?:附[件录]|appendix|appendices|annex)$/,
};
type Name = keyof typeof names;
const allNames = Object.keys(names) as Name[];

export function nameOf(text: string): Name | undefined {
  const key = text.length < 40 ? keyOf(simplify(text)) : "";
  return key ? allNames.find((name) => names[name].test(key)) : undefined;
}

/** The title of what follows pages that were not read, whose own heading is unknown. */
export const gapTitle = (page: number, chinese: boolean): string => (chinese ? `第${page}页起` : `Page ${page} onward`);

export const isGapTitle = (text: string): boolean => /^(?:第\d+页起|Page \d+ onward)$/.test(text);

/** Whether words could be a title: short, and not a sentence or part of one. */
export function isTitleLike(words: string): boolean {
  if (words.length > (hasHan(words) ? 50 : 130) || !/\p{L}/u.test(words)) return false;
  return !/[。；;]|[，,、.！!][”’"）)]?$|^[\p{Ll}，,、%％)）]/u.test(
    hasHan(words) ? words.replace(/^[a-z]+/, "") : words,
  );
}

/** Whether a text is a sentence or leads into a list, as what comes under a heading does. */
export const isProse = (text: string): boolean =>
  /[。；！？]|[：:]$|\p{Ll}[.!?]["”)]?(?:$| \p{Lu})/u.test(text.slice(0, 400)) && text.length > 3;

/** Where a heading that runs into its paragraph ends: after its bold start, or after a number its start in italics. */
export function boldStartOf({ text, marks = [] }: DraftBlock, numberLength = 0): number | undefined {
  const mark = marks.find(({ end }) => end > numberLength + 1);
  const isSetOff = mark?.type === "strong" || (mark?.type === "emphasis" && numberLength > 0);
  if (!isSetOff || mark.start > numberLength + 1) return undefined;
  return mark.end + (/[。：:.]/.test(text.charAt(mark.end)) ? 1 : 0);
}

const letterSpaced = /^(?:\p{Script=Han}\s+)+\p{Script=Han}$|^(?:\p{Lu} ){3,}\p{Lu}$/u;

/** Closes up `总　　则`, and leaves one space wherever else there are any. */
export function tidyTitle<Kind extends DraftBlock>(heading: Kind): Kind {
  const { text } = heading;
  if (text.length > 300) return heading;
  const numberEnd = parseNumbering(text)?.length ?? 0;
  const spaced = letterSpaced.test(text.slice(numberEnd).trim());
  return replaceInBlock(heading, /\s+/g, (space, at) => {
    const wraps = space === "\n" && hasHan(text.charAt(at - 1)) && hasHan(text.charAt(at + 1));
    const inWord = at < numberEnd ? /^[\d\p{sc=Han}]/u.test(text) : at > numberEnd && (spaced || wraps);
    return inWord || at === 0 || at + space.length === text.length ? "" : " ";
  });
}
