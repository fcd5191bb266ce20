import type { Block } from "@/lib/document/model";
import { hasHan } from "@/lib/text/language";
import { simplify } from "@/lib/text/scripts";
import { amends, isLarge, standsOut, type HeadingEvidence } from "./heading-evidence";
import { follows, isFirst, parseNumbering, type Family, type Numbering } from "./numbering";
import { boldStartOf, isTitleLike } from "./titles";
import { boldLeadLength } from "./unnumbered";

/** A block that starts with a number, and what is known around it. */
interface Candidate {
  block: Block;
  next?: Block;
  numbering: Numbering;
  /** The text after the number. */
  words: string;
  evidence: HeadingEvidence;
  /** It carries on the sequence of the headings of its form. */
  inSequence: boolean;
  prominent: boolean;
}

/** How much of the block's text is a heading: all, its start, or none. */
type Rule = (candidate: Candidate) => number;

/** What comes after a number that is only being referred to: 第三条规定的, 第二章和. */
const refersTo =
  /^(?:规定|所[列称述规指]|的|之|至|和|与|或|及|[中里内]的?[，、]?|第.{1,5}[条款项章节]|[、，,。；）)”]|修改|改为|删去|\p{Ll})/u;
const unitOfMeasure =
  /^(?:[%％‰℃°×~～+=<>/-]|[万亿千]?(?:元|吨|人次?|美元)|[万亿]|(?:[年月日倍个名次项米克岁天种家]|小时|分钟|公[里斤]|[毫厘千][米克升])(?![度龄人目类庭])|[GMKT]i?B\b|[GMk]?Hz\b)/;

const article: Rule = ({ block, next, numbering, words, evidence, inSequence, prominent }) => {
  const spaced = /^[\s【]?$/.test(block.text.charAt(numbering.length));
  const certain = inSequence || (isFirst(numbering) && !evidence.quoting);
  if (evidence.quoting && !(inSequence && evidence.inArticle)) return 0;
  if (refersTo.test(words) && !(spaced && certain)) return 0;
  // A PDF can lose the space before a short title.
  if (!spaced && !certain && !prominent && !/^\p{Script=Han}{2,8}$/u.test(words)) return 0;
  // A contract gives its articles titles; a law follows the number with the text.
  const after = parseNumbering(next?.text ?? "");
  const hasBody = next && !(after?.family === "article" && follows(numbering.path, after.path));
  const mayHaveTitle = prominent || evidence.articleTitles >= 0;
  return mayHaveTitle &&
    hasBody &&
    isTitleLike(words) &&
    (evidence.articleTitles > 1 || (words.length <= 20 && !/[，：:（(]/.test(words)))
    ? block.text.length
    : numbering.length;
};

const division: Rule = ({ block, numbering, words, evidence, inSequence, prominent }) => {
  if (evidence.quoting && !inSequence && !prominent) return 0;
  if (!words) return block.text.length;
  const spaced = /[\s:：.]/.test(block.text.slice(numbering.length - 1, numbering.length + 1));
  if (!isTitleLike(words) || (!spaced && (refersTo.test(words) || /[，：]/.test(words)) && !prominent)) return 0;
  return spaced || inSequence || prominent || isFirst(numbering) ? block.text.length : 0;
};

/** A notice lists its attachments at its end, one after the other, before they come. */
const attachment: Rule = (candidate) => {
  const { block, next, evidence, prominent } = candidate;
  const listed = parseNumbering(next?.text ?? "")?.family === "attachment" || evidence.items.attachment;
  return listed && candidate.words && !prominent && !block.look?.centered ? 0 : division(candidate);
};

const capitalisedTitle =
  /^(?:\p{Lu}[\p{L}'’/-]*[,;]? (?:(?:of|and|or|to|the|for|in|on|with|by|&) )*){0,7}\p{Lu}[\p{L}-]{2,}\.(?= \P{Ll}|$)/u;
/** In characters. */
const shortestClause = 150;

/** Terms of service number their clauses 1., 2., 3., as lists do. But they are long, and no other heading has such a number. */
const opensClause = ({ words, evidence, inSequence }: Candidate) =>
  inSequence ? !!evidence.inClauses : !evidence.headings.decimal && words.length > shortestClause;

/** Chinese journals part a title from its text by a space alone. A blank to fill in follows a verb or a preposition. */
const spacedTitle = /^[^。，,；;：:]{1,15}?\p{sc=Han}(?<![自为于在的是由从至到向共计和与及])(?=\s\p{sc=Han}.{20})/u;

function spacedTitleEnd({ block, words }: Candidate): number {
  const title = spacedTitle.exec(words)?.[0];
  const hasMoreSpaces = title && /\p{sc=Han}\s+\p{sc=Han}/u.test(words.slice(title.length, title.length + 40));
  return title && !hasMoreSpaces ? block.text.length - words.length + title.length : 0;
}

/** The end of a short first sentence that serves as the title of the rest. */
function runInEnd(candidate: Candidate): number {
  const { block, numbering, words } = candidate;
  const bold = boldStartOf(block, numbering.length);
  if (bold && bold < (hasHan(words) ? 60 : 100) && /[。：:.]/.test(block.text.charAt(bold - 1))) return bold;
  const lead = boldLeadLength(block, numbering.length);
  if (lead) return lead;
  const isClause = numbering.path.length > 1 || (numbering.family === "decimal" && opensClause(candidate));
  const english = /^english/.test(numbering.family) || (isClause && !hasHan(words));
  const form = english ? capitalisedTitle : /^[^。：；“”《（(\d]{2,40}。(?=.{20})/;
  const title = (english || /^han/.test(numbering.family)) && form.exec(words)?.[0];
  return title ? block.text.length - words.length + title.length : 0;
}

const englishClause: Rule = (candidate) => {
  const { numbering, words, inSequence, evidence } = candidate;
  const opens = (inSequence || (isFirst(numbering) && !evidence.quoting)) && /^[\p{Lu}(“"]/u.test(words);
  return division(candidate) || (opens ? runInEnd(candidate) || numbering.length : 0);
};

/** A chapter may open with the titles of its sections, one under the other in the type of its text. */
function listsTitles({ block, next, numbering: { family, path }, words, evidence, prominent }: Candidate): boolean {
  if (path.length < 2 || prominent || block.reader !== "text-layer" || !isTitleLike(words) || hasHan(words))
    return false;
  const after = parseNumbering(next?.text ?? "");
  const overSibling = after?.path.length === path.length && follows(path, after.path) && isTitleLike(next!.text);
  const underSibling = evidence.before?.kind !== "heading" && follows(evidence.items[family], path);
  return (overSibling && path.at(-1) === 1) || (underSibling && path.at(-1)! > 1);
}

/** 一、, （一）, 1., 2.1, II. and A. number the items of lists as often as headings. */
const outline: Rule = (candidate) => {
  const { block, next, numbering, words, evidence, inSequence, prominent } = candidate;
  const { family, path, length } = numbering;
  const whole = block.text.length;
  const isClause = path.length > 1;
  const bare = /[\dIVX]/.test(block.text.charAt(length - 1));
  const titled = isTitleLike(words);
  // The marks of an axis and a row of decimals count on too, but they head no text.
  const headsNothing = !words ? !next || !/\p{L}{2}/u.test(next.text) : !/\p{L}{2}|\p{sc=Han}/u.test(words);
  if (headsNothing && block.kind !== "heading" && family === "decimal") return 0;
  if (/^\d+\.\d+ [≥≤]?\d/.test(words) || listsTitles(candidate)) return 0;
  // In its place in the sequence, a heading may hold a semicolon, or start with the name of a command.
  const expected = inSequence && whole < 130 && !/[。；;，,.]$/.test(words) && !hasHan(words);
  if (expected && isLarge(evidence, block)) return whole;
  if (block.kind === "heading" && (titled || !words || whole < 40 || expected)) return whole;
  if (
    bare &&
    (unitOfMeasure.test(words) || /^[\p{Ll}\d]/u.test(words)) &&
    !(isClause && inSequence && (hasHan(words) ? words.length > 8 : block.marks?.length))
  )
    return 0;
  if (amends.test(words)) return 0;
  if (prominent && titled) return whole;

  // Where the author marks both lists and headings, a list in digits is what it says it is.
  const chinese = family === "han" || family === "hanBracket";
  if (block.kind === "list" && block.reader === "native" && evidence.declared > 1 && !chinese) return 0;

  const first = isFirst(numbering);
  const sequent = inSequence || (isClause && follows(evidence.headings[family], path, 2));
  if (isClause) {
    if (!sequent && !first && !(path.length > 2 || (titled && path.at(-1) === 1))) return 0;
    const names = (titled || (expected && whole < 50 && !!block.marks?.length)) && !/[，：:]/.test(words);
    if (names || !words) return whole;
    // The sentence would lose its subject: 1.0 版本…
    const isVersion = !sequent && ((path.length === 2 && path[1] === 0) || words.startsWith("版"));
    const opensText = !isVersion && (sequent || path.length > 2 || words.length > 20);
    return runInEnd(candidate) || (opensText ? spacedTitleEnd(candidate) || length : 0);
  }
  const after = parseNumbering(next?.text ?? "");
  const nextIsSibling = after?.family === family && after.path.length === 1 && follows(path, after.path);
  const continuesList = follows(evidence.items[family], path);
  if (evidence.inArticle && (family !== "han" || evidence.before?.ending.endsWith("："))) return 0;
  if (continuesList || !next || !words) return sequent && chinese && !continuesList && titled ? whole : 0;
  if (chinese && sequent)
    return titled || (whole < 40 && /^[^。；]+。$/.test(words)) ? whole : runInEnd(candidate) || length;
  if (!first && !sequent && !(chinese && titled)) return 0;
  if (!titled)
    return chinese && whole < 30 && /^[^。；，]+。$/.test(words) && !nextIsSibling ? whole : runInEnd(candidate);
  if (nextIsSibling && (!sequent || !bare)) return 0;
  if (chinese) return /[：:]./.test(words) && whole > 20 ? 0 : whole;
  const markedAsList = block.kind === "list" && (next.kind === "list" || (evidence.declared > 1 && !hasHan(words)));
  const plain = hasHan(words)
    ? whole <= (sequent ? 50 : 30) && !/[，：:=]/.test(words)
    : whole <= 70 && !/[:=]|, .*,/.test(words);
  return plain && (!markedAsList || after?.path.length === 2) && !(bare && family === "roman" && !sequent) ? whole : 0;
};

const rules: Partial<Record<Family, Rule>> = {
  attachment,
  book: division,
  division,
  chapter: division,
  section: division,
  article,
  englishArticle: englishClause,
  englishSection: englishClause,
};

/** How much of a numbered block is a heading, which is remembered for the numbers that follow. */
export function numberedHeadingLength(
  evidence: HeadingEvidence,
  block: Block,
  numbering: Numbering,
  next?: Block,
): number {
  const { family, path } = numbering;
  const words = simplify(block.text.slice(numbering.length).trimStart());
  const inSequence = follows(evidence.headings[family], path);
  const candidate = { block, next, numbering, words, evidence, inSequence, prominent: standsOut(evidence, block) };
  const found = (rules[family] ?? outline)(candidate);
  const length = block.look?.declared && !(family === "article" && found) ? block.text.length : found;
  if (length > 0 && family === "attachment") Object.assign(evidence, { headings: {}, articleTitles: 0 });
  if (family === "article" && length > 0 && words) evidence.articleTitles += length > numbering.length ? 1 : -1;
  if (family === "decimal" && path.length === 1 && length > 0)
    evidence.inClauses = block.text.charAt(length - 1) === "." && !hasHan(words);
  (length > 0 ? evidence.headings : evidence.items)[family] = path;
  return length;
}
