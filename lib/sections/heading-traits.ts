import type { Block } from "@/lib/document/model";
import { hasHan } from "@/lib/text/language";
import { type Family, parseNumbering } from "./numbering";
import { isGapTitle, nameOf } from "./titles";

/** What is known of a heading when it is given its place. */
export interface HeadingTraits {
  level: number;
  /** The level that its reader gave it. */
  given?: number;
  family?: Family;
  path: number[];
  /** `title` heads the document; a `part`, such as the abstract, is at its top level but holds none of its chapters. */
  role?: "title" | "part";
  /** It has a plain number, such as 2., under a heading whose own number has parts, such as 2.7. */
  inList?: boolean;
  /** The place in the alphabet of a lone letter before its words, which may be an appendix's or the article. */
  letter?: number;
  /** Its number starts with a letter, as A.1 does. */
  lettered?: boolean;
  contents?: boolean;
  declared?: boolean;
  size?: number;
  bold?: boolean;
  centered?: boolean;
  capitals?: boolean;
  /** Its font and colour. */
  face?: string;
  /** How far in the printed contents set it. */
  listedAt?: number;
  page?: number;
  /** How far down its page it stands. */
  top?: number;
  chinese: boolean;
}

export function traitsOf({ text, look, level, reader, places }: Block): HeadingTraits {
  const name = nameOf(text);
  const { family, path = [] } =
    parseNumbering(text) ?? (name === "book" || name === "attachment" ? { family: name } : {});
  const role = (name && !family) || isGapTitle(text) ? "part" : undefined;
  const { fontSize: size, bold, centered, face, listedAt } = look ?? {};
  const declared = level !== undefined && (look?.declared || reader === "user");
  return {
    level: 1,
    given: level,
    family,
    path,
    role,
    letter: /^[A-Z] \p{Lu}/u.test(text) ? text.charCodeAt(0) - 64 : undefined,
    lettered: /^[A-Z]\./.test(text),
    contents: name === "contents",
    declared,
    size,
    bold,
    centered,
    capitals: !!face && /\p{Lu}{6}|\p{Lu}{3} \p{Lu}{2}/u.test(text) && !/[\p{Ll}\p{Lo}]/u.test(text),
    face,
    listedAt,
    page: places[0]?.page,
    top: places[0]?.box?.[1],
    chinese: hasHan(text) || /^[（(]/.test(text),
  };
}

/** Chapters, and what stands beside them, each start a page at one height and in one size of type. */
export const startsAlike = (a: HeadingTraits, b: HeadingTraits): boolean =>
  !!a.size && a.size === b.size && a.page !== b.page && Math.abs((a.top ?? NaN) - (b.top ?? NaN)) < a.size / 3;

/** In points: the least and the most by which contents indent a level. More than that is another column. */
const listedStep = { least: 5, most: 50 };

/** Positive when the contents set `a` further out than `b`. */
function compareEntries(a: HeadingTraits, b: HeadingTraits): number {
  const step = (b.listedAt ?? NaN) - (a.listedAt ?? NaN);
  return Math.abs(step) > listedStep.least && Math.abs(step) < listedStep.most ? step : 0;
}

/** Positive when `a` looks more important than `b`, zero when they look alike, and undefined when nothing is known. */
export function compareLooks(a: HeadingTraits, b: HeadingTraits): number | undefined {
  if (!a.size || !b.size) return a.family || b.family || !a.given || !b.given ? undefined : b.given - a.given;
  if (Math.abs(a.size - b.size) > a.size * 0.04) return a.size - b.size;
  if (startsAlike(a, b) && (a.role === "part" || b.role === "part" || a.bold === b.bold)) return 0;
  return (
    Number(a.bold ?? false) - Number(b.bold ?? false) ||
    (a.family || b.family
      ? 0
      : compareEntries(a, b) ||
        Number(a.centered ?? false) - Number(b.centered ?? false) ||
        Number(a.capitals ?? false) - Number(b.capitals ?? false))
  );
}

/** Whether `a` is in clearly smaller type, as the items of a list are beside a chapter with the same number. */
export const isLesser = (a: HeadingTraits, b: HeadingTraits) => !!a.size && !!b.size && a.size < 0.88 * b.size;
