import { hanNumerals, hanOneToTen } from "@/lib/text/lexicon";
import { parseChineseNumber } from "@/lib/text/numerals";
import { simplify } from "@/lib/text/scripts";

/** The forms of a heading's number, from the outermost that custom gives them to the innermost. */
export const families = [
  "attachment",
  "book",
  "division",
  "chapter",
  "section",
  "article",
  "englishArticle",
  "englishSection",
  "roman",
  "han",
  "hanBracket",
  "letter",
  "decimal",
  "comma",
  "bracket",
  "halfBracket",
] as const;
export type Family = (typeof families)[number];

export interface Numbering {
  family: Family;
  /** `[3, 1]` for 3.1, and `[120, 1]` for 第一百二十条之一. */
  path: number[];
  /** Of the number as written, with its brackets or stop. */
  length: number;
}

const han = `[${hanNumerals}]{1,9}`;
const ordinal = `第 ?(${han}|\\d{1,4}) ?`;
const units = "one two three four five six seven eight nine".split(" ");
const teens = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const words = [...units, ...teens, ...["twenty", "thirty"].flatMap((ten) => [ten, ...units.map((unit) => ten + unit)])];
const label = `(\\d{1,4}(?:\\.\\d{1,3})*|[IVXL]{1,7}|[A-Z]|${words.join("|")})(?:(?<=\\d)[A-C](?=\\.))?(?:[.:]|(?=\\s|$))(?!\\d)`;

const forms: [Family, RegExp][] = (
  [
    ["article", `${ordinal}条(?:之(${han}))?`],
    ["division", `${ordinal}分编`],
    ["book", `${ordinal}(?:[编篇卷]|部分)`],
    ["chapter", `${ordinal}[章回]`],
    ["section", `${ordinal}节`],
    ["attachment", `附\\s{0,3}[件录表]\\s?(${han}|\\d{1,2}|[A-Z])(?![\\d.]\\d)[:：]?`],
    ["han", `(${han}) ?[、.](?![${hanOneToTen}]{1,2}(?:[月日号年类级款项、]|季度))`],
    ["hanBracket", `\\( ?(${han}) ?\\)[、.]?`],
    ["bracket", `\\( ?(\\d{1,2}) ?\\)[、.]?`],
    ["halfBracket", `(\\d{1,2})\\)`],
    ["comma", `(\\d{1,2}) ?、(?!\\d{1,2}[、月日])`],
    ["decimal", `§ ?((?:\\d{1,2}|[A-Z])(?:\\.\\d{1,2}){1,3})(?=\\s*\\p{Script=Han})`],
    // TeX spaces a stop that it takes from a Chinese font.
    ["decimal", `(\\d{1,2}(?: \\. \\d{1,2}){1,4})(?= ?\\p{L})`],
    ["decimal", `((?:\\d{1,2}|[A-Z])(?:\\.\\d{1,3}){1,5})(?:[.、](?!\\d)|(?=[\\s\\p{Script=Han}]|\\p{Lu}\\p{Ll}|$))`],
    ["decimal", `(\\d{1,2})(?:\\.(?!\\d)|\\.(?=\\d{4} ?年)|(?=\\s+\\S)(?!\\s\\p{L}+,? \\d{4}$))`],
    ["roman", `([IVX]{1,6})(?:[.、](?![A-Z]\\.)|(?=\\s+\\p{Lu}))`],
    ["letter", `([A-Z])[.、](?=\\s*\\p{L}[^.])`],
  ] as const
).map(([family, source]) => [family, new RegExp(`^${source}`, "u")]);
const englishForms: [Family, RegExp][] = (
  [
    ["attachment", "(?:appendix|annex|exhibit|schedule|attachment)"],
    ["book", "(?:part|book|title)"],
    ["chapter", "chapter"],
    ["englishArticle", "article"],
    ["englishSection", "(?:section|sec\\.|§|item(?= \\d+[A-C]?\\.))"],
  ] as const
).map(([family, word]) => [family, new RegExp(`^(?=[A-Z§])${word}\\s${label}`, "i")]);

const among = (...chosen: Family[]) => forms.filter(([family]) => chosen.includes(family));

/** The forms that each first character can start. Trying them all was half the time of assembling a law. */
const formsByStart: [RegExp, [Family, RegExp][]][] = [
  [/^[第附]/, among("article", "division", "book", "chapter", "section", "attachment")],
  [/^[(（]/, among("hanBracket", "bracket")],
  [/^[\d０-９]/, among("halfBracket", "comma", "decimal")],
  [new RegExp(`^${han}`), among("han")],
  [/^[A-ZＡ-Ｚ§]/, [...among("decimal", "roman", "letter"), ...englishForms]],
];

const romanValues: Record<string, number> = { I: 1, V: 5, X: 10, L: 50 };

function valueOf(text: string, family: Family): number {
  const lettered = family === "letter" || family === "decimal" || (family === "attachment" && text.length === 1);
  if (/^[IVXL]+$/.test(text) && !lettered) {
    const values = [...text].map((sign) => romanValues[sign]!);
    return values.reduce((sum, value, at) => sum + (value < (values[at + 1] ?? 0) ? -value : value), 0);
  }
  if (/^[A-Z]$/.test(text)) return text.charCodeAt(0) - 64;
  return parseChineseNumber(text) ?? words.indexOf(text.toLowerCase()) + 1;
}

const narrow = (sign: string) => (sign === "\u3000" ? " " : String.fromCharCode(sign.charCodeAt(0) - 0xfee0));

/** The number that a text starts with, if it has the form of a heading's. */
export function parseNumbering(text: string): Numbering | undefined {
  const candidates = formsByStart.find(([first]) => first.test(text))?.[1];
  if (!candidates) return undefined;
  const start = simplify(text.slice(0, 32)).replace(/[（）．０-９Ａ-Ｚ\u3000]/g, narrow);
  for (const [family, form] of candidates) {
    const match = form.exec(start);
    if (!match) continue;
    const parts = match[1]!.split(/ ?\. ?/);
    if (match[2]) parts.push(match[2]);
    return { family, path: parts.map((part) => valueOf(part, family)), length: match[0].length };
  }
  return undefined;
}

/** Whether a number can come next: 3.2, 3.1.1, 4 and 4.1 can all follow 3.1. `gap` allows for numbers that were missed. */
export function follows(before: number[] | undefined, path: number[], gap = 0): boolean {
  if (!before) return false;
  const at = path.findIndex((value, index) => value !== before[index]);
  const step = at < 0 ? 0 : path[at]! - (before[at] ?? 0);
  return step >= 1 && step <= 1 + gap && path.slice(at + 1).every((value) => value <= 1);
}

export const isFirst = ({ path }: Numbering): boolean => path.every((value) => value <= 1);
