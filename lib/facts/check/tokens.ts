import { simplify } from "@/lib/text/scripts";

/** A Han character, a word's stem or a number: the unit in which a fact is compared with its source. */
export interface Token {
  key: string;
  start: number;
  end: number;
  /** The first content after a negation. */
  negated: boolean;
  /** Later in a negated clause. */
  inScope: boolean;
  /** A further thing that the negation covers, as B in "not A or B". */
  alsoNegated: boolean;
}

const fillers = new Set(
  `a an the of to in on at by for with from as and or but is are was were be been being am has have had do does did it its
  he she his her him they their them this that these those there which who whom whose also s can could may might must shall
  should will would such so than then into any ever yet longer wo ca
  的 地 得 了 着 是 为 在 和 与 及 或 其 之 也 都 等 被 把 将 由 于 以 可 能 应 当 须 需 必 会 有 予 再 该 并 且 而 但 对 宜 曾 要`.split(
    /\s+/,
  ),
);
const negation =
  "\\b(?:not(?! only| just)|no(?!\\. ?\\d)|never|neither|nor|cannot|without|none|nobody|nothing|unable|non(?=-)|fail(?:s|ed)? to)\\b|n['’]t\\b|" +
  "禁止|严禁|不(?![仅但论管断过久少同])|没(?!收)|未(?!来)|无(?![论锡])|(?<![除南东西北中亚是])非(?![常洲])|勿";
const pattern = new RegExp(
  `(${negation})|(或者|[或、]|\\bor\\b)|([，。；：,;:]|\\bbut\\b)|\\d+(?:[.,]\\d+)*|\\p{Script=Han}|(?:(?!n['’]t\\b|\\p{Script=Han})\\p{L})+`,
  "giu",
);

/** Crude, and the same on both sides: "studies", "studied" and "study" meet in "stud". */
const stem = (word: string) =>
  word.length < 4 || /\d/.test(word)
    ? word
    : word.replace(/(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$/, "").slice(0, 6);

/** Nearly every token of a Chinese text is one, and this is far quicker than a Unicode pattern. */
const isCommonHan = (text: string) => text.charCodeAt(0) >= 0x4e00 && text.charCodeAt(0) <= 0x9fff;

export const isHan = (token?: Token): boolean =>
  token !== undefined && (isCommonHan(token.key) || (token.key >= "\u2e80" && /^\p{Script=Han}/u.test(token.key)));

export function tokensOf(given: string): Token[] {
  const text = simplify(given);
  const tokens: Token[] = [];
  let [negated, inScope, alsoNegated] = [false, false, false];
  function endClause() {
    // In 检验不是必要的 only fillers follow the negation.
    if (negated && tokens.length > 0) tokens.at(-1)!.negated = true;
    negated = inScope = alsoNegated = false;
  }
  // `matchAll` would copy the pattern for every text.
  for (let match; (match = pattern.exec(text));) {
    const { 0: written, 1: negates, 2: or, 3: stop, index: start } = match;
    const word = isCommonHan(written) ? written : written.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    const inTitle = negates && /^N[a-z]/.test(written) && /[\p{L},] $/u.test(text.slice(Math.max(0, start - 2), start));
    // 未, 无 and 非 are mostly prefixes of one word, as in 未成年人.
    if (negates && !inTitle) [negated, inScope] = [!negated, inScope || !/^(?:[未无非]|non)$/.test(word)];
    else if (stop) endClause();
    else if (or) alsoNegated = inScope;
    else if (!fillers.has(word)) {
      tokens.push({ key: stem(word), start, end: start + written.length, negated, inScope, alsoNegated });
      negated = alsoNegated = false;
    }
  }
  endClause();
  return tokens;
}

/** What two texts can share: stems, and pairs of neighbouring Han characters, since one alone says little. */
export function gramsOf(tokens: Token[]): string[] {
  return tokens.map((token, at) =>
    isHan(token) && isHan(tokens[at + 1]) ? token.key + tokens[at + 1]?.key : token.key,
  );
}

export const gramsIn = (text: string): Set<string> => new Set(gramsOf(tokensOf(text)));

export function countShared(text: string, other: string): number {
  const known = gramsIn(other);
  return [...gramsIn(text)].filter((gram) => known.has(gram)).length;
}

export function holdsInOrder(text: string, pieces: string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}

const reach = 6;

/** How many tokens agree, going from `a[i]` and `b[j]` in one direction. */
export function agreement(a: Token[], i: number, b: Token[], j: number, step: 1 | -1): number {
  let length = 0;
  while (length < reach && a[i + step * length] && a[i + step * length]?.key === b[j + step * length]?.key) length++;
  return length;
}
