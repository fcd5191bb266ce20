import type { Notice } from "@/lib/errors";
import { flippedNegation, opposite } from "./doubts";
import type { Reading } from "./reading";
import { agreement, isHan, type Token } from "./tokens";

const negativeWord =
  /\w{3}less\b|\b(?:lack|prohibit|forbid|refus|den[iy]|unlike|instead|rather|except\b|rarely|hardly)|除外|免[于除]|拒绝|缺[乏少]|难以|否/i;

/** Whether a text denies a word without saying "not", as "unsafe" and "lacks safety" do. */
const impliesNegation = ({ text }: Reading, { key }: Token) =>
  negativeWord.test(text) || new RegExp(`\\b(?:un|in|im|il|ir|dis)${key.slice(0, 4)}`, "i").test(text);

const opposites =
  `以上/以下 以上/以内 增长/下降 上升/下降 上涨/下跌 增加/减少 提高/降低 高于/低于 大于/小于 之前/之后 盈利/亏损 阳性/阴性
  最高/最低 至少/至多 ≥/≤ increas/decreas more_than/less_than at_least/at_most higher/lower above/below before/after maximum/minimum`
    .split(/\s+/)
    .map((pair) => pair.replaceAll("_", " ").split("/"));

/** The tokens of the source that best match `fact[at]` in their surroundings. */
function counterparts(fact: Token[], at: number, source: Token[]): Token[] {
  let [best, found]: [number, Token[]] = [isHan(fact[at]) ? 2 : 1, []];
  for (const [index, token] of source.entries()) {
    if (token.key !== fact[at]?.key) continue;
    const score = agreement(fact, at, source, index, 1) + agreement(fact, at - 1, source, index - 1, -1);
    if (score > best) [best, found] = [score, []];
    if (score === best) found.push(token);
  }
  return found;
}

/** Aligns the fact with its source word by word, so that a negation elsewhere in a long sentence neither hides nor fakes a flip. */
export function checkNegation(fact: Reading, source: Reading): Notice | undefined {
  const factDenies = fact.tokens.some((token) => token.negated);
  const sourceDenies = source.tokens.some((token) => token.negated);
  // A word of a name is no counterpart of the same word in lower case.
  const isCapital = ({ text }: Reading, { start }: Token) => start > 0 && /\p{Lu}/u.test(text.charAt(start));
  const matched = fact.tokens.map((token, at) =>
    counterparts(fact.tokens, at, source.tokens).filter(
      (other) => !isCapital(fact, token) || isCapital(source, other) || other.start === 0,
    ),
  );
  const usesDenied = matched.some((others, at) => !fact.tokens[at]?.negated && others.some((other) => other.negated));
  let [added, lost] = [0, 0];
  for (const [at, token] of fact.tokens.entries()) {
    const others = matched[at] ?? [];
    if (token.negated) {
      const covered = others.some((other) => other.negated || other.alsoNegated || (other.inScope && !usesDenied));
      const reworded = others.length === 0 && (sourceDenies || impliesNegation(source, token));
      if (!covered && !reworded) added++;
    } else if (others.length > 0 && others.every((other) => other.negated || (other.alsoNegated && !factDenies)))
      if (!token.inScope && !(impliesNegation(fact, token) && !impliesNegation(source, token))) lost++;
  }
  // One of each is a negation that moved, as from "no one may" to "may not".
  const moved = usesDenied && lost === 0 && added === 1 && countNegations(fact) <= countNegations(source);
  if (added !== lost && !moved) return flippedNegation(added > lost ? "fact" : "source");

  const [said, cited] = [fact.text.toLowerCase(), source.text.toLowerCase()];
  for (const [a = "", b = ""] of opposites.flatMap((pair) => [pair, pair.toReversed()]))
    if (said.includes(a) && !cited.includes(a) && cited.includes(b) && !said.includes(b) && factDenies === sourceDenies)
      return opposite(a, b);
}

const countNegations = ({ tokens }: Reading) => tokens.filter((token) => token.negated).length;
