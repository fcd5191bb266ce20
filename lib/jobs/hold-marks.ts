import type { DraftBlock, PageReading } from "@/lib/document/model";
import { secrecyGrade } from "@/lib/document/secrecy";

const grade = `(?<grade>${secrecyGrade})`;
/** A copy number or a label, the grade, then a term (OCR often misreads the star before it) and an urgency. */
const wholeMark = new RegExp(
  "^(?:份号:?|No\\.?)?\\d{0,8}(?:(?:密级|密級|保密等级|保密级别|文件密级)(?:和保密期限)?:?|国家|内部|公司)?[【(\\[〔]?" +
    `${grade}[级級]?(?:文件|资料|材料)?` +
    "(?:[★☆*].{0,12}|.?(?:[\\d一二三四五六七八九十两]{1,3}(?:年|个月)|长期|启用前))?[】)\\]〕]?(?:特急|加急|特提|平急)?$",
  "i",
);
/** Forms that are a mark even among other words: with a star, after a label, closing a title, or before a warning. */
const plainMarks = [
  `${grade}[★☆]`,
  `密[级級]:${grade}(?![、/])`,
  `[(【]${grade}[)】]$`,
  `^${grade}(?:文件|资料)?[,!:]?(?:请勿|严禁|禁止|不得|注意)`,
].map((source) => new RegExp(source));
const quoting = /[“”"]/;
const prose = /[。,;、!?]|^第.{1,6}[章节条篇回]/;

const longestLine = 120;
/** A header is the first lines of a page, and whatever lies in the top share of it. The first page's is deeper. */
const header = { first: { lines: 12, share: 0.3 }, later: { lines: 2, share: 0.1 } };

function markInLine(line: string): string | undefined {
  if (line.length > longestLine) return undefined;
  const text = line
    .normalize("NFKC")
    .replace(/\p{Cf}/gu, "")
    .trim();
  const closed = text.replace(/\s/g, "");
  const matches = quoting.test(text) ? [] : plainMarks.map((form) => form.exec(closed));
  if (!prose.test(text)) {
    // 机 密 is one word set wide, and so is 商 业 秘 密.
    const words = text.replace(/(?<=(?:^|\s)\p{sc=Han})\s+(?=\p{sc=Han}(?:[\s★☆*]|$))/gu, "").split(/[\s|/·•—–-]+/);
    for (const part of [closed, ...words]) matches.push(wholeMark.exec(part));
  }
  return matches.find(Boolean)?.groups!.grade;
}

/** As printed, since a reader may have joined the lines of a header into one paragraph. */
function* linesOf({ text, places }: DraftBlock) {
  const stretches = places.length > 1 ? places : [{ ...places[0], start: 0, end: text.length }];
  for (const { start, end, box } of stretches)
    for (const line of text.slice(start, end).split("\n", 20)) if (line.trim()) yield { line, top: box?.[1] };
}

/** The grade of secrecy, such as 机密, that stands in a page's header or furniture. A mention in the text is none. */
export function markOfPage({ number, blocks, size }: Pick<PageReading, "number" | "blocks" | "size">) {
  const { lines, share } = number === 1 ? header.first : header.later;
  let seen = 0;
  for (const block of blocks) {
    const furniture = block.kind === "furniture";
    if (!furniture && !size && seen >= lines) continue;
    for (const { line, top = Infinity } of linesOf(block)) {
      const inHeader = furniture || seen++ < lines || top < share * (size?.height ?? 0);
      const mark = inHeader && line.split("\t").map(markInLine).find(Boolean);
      if (mark) return mark;
    }
  }
  return undefined;
}
