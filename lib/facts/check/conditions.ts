import type { Notice } from "@/lib/errors";
import type { Statement } from "../statements";
import { lostCondition } from "./doubts";
import type { Reading } from "./reading";
import { gramsIn, gramsOf } from "./tokens";

/** A condition before its consequence, or in English also after it. With 是, a clause that ends in 的 is a statement. */
const conditions =
  /(?<=^|[，：:])(?:(?!包括|正如)[^，：:是]{2,120}(?<![目标样])的|(?:如果|假如|若(?!干)|除非|只有(?=.{1,200}才))[^，]{2,120}|对于?[^，]{2,120}者|就[^，]{2,30}(?:事项|部分))(?=，)|(?<=^|，)[^，]{2,20}(?<!一)方面|(?<=^|，)(?:[年未不]满|超过|达到|符合|持有|患有)[^，的]{1,30}的|\b(?:(?<!\b(?:[Aa]s|[Ee]ven) )[Ii]f|[Uu]nless|[Pp]rovided that|only when) (?!necessary|needed|possible)[^,]{2,200}/g;

/** Whether a fact from a list item leaves out what its lead-in says. It is then shown with the lead-in before it. */
export function lacksLeadIn(fact: string, item: Statement): boolean {
  if (!item.leadIn) return false;
  const [said, own] = [gramsIn(fact), gramsIn(item.text)];
  // What a lead-in says of its items comes last, after whom it is about.
  const last = item.leadIn.text.split("，").at(-1)!;
  const shared = [...gramsIn(last)].filter((gram) => said.has(gram) && !own.has(gram));
  return shared.length < (last === item.leadIn.text ? 1 : 2);
}

/** A fact that says what follows from a condition must say something of the condition too. */
export function checkConditions(fact: Reading, source: Reading): Notice | undefined {
  const said = new Set(gramsOf(fact.tokens));
  const shared = (grams: Iterable<string>) => [...grams].filter((gram) => said.has(gram)).length;
  const [rule = ""] = source.text.split(/[；;。]/).toSorted((a, b) => shared(gramsIn(b)) - shared(gramsIn(a)));

  for (const { 0: condition, index } of rule.matchAll(conditions)) {
    // The items of a list stand for such a condition.
    if (/下列|如下|以下|\bfollowing\b/.test(condition)) continue;
    const [before, after] = [rule.slice(0, index), rule.slice(index + condition.length)];
    const rest = gramsIn(`${before}，${after}`);
    const own = [...gramsIn(condition)].filter((gram) => !rest.has(gram));
    const consequence = gramsIn(/\p{L}/u.test(after) ? after : before);
    const follows =
      2 * shared(consequence) > said.size ||
      (/[的项]$/.test(condition) && consequence.size > 2 && shared(consequence) === consequence.size);
    if (own.length > 0 && shared(own) === 0 && follows) return lostCondition(condition);
  }
  // A duty to do A or B is no duty to do A.
  for (const [, first = "", choice = "", second = ""] of rule.matchAll(
    /(?:应当|必须|未经)[^，或]{0,40}?([^，或]{2})(或者?([^，。]{2}))/g,
  ))
    if (
      /应|须|未经/.test(fact.text) &&
      fact.text.includes(first) &&
      !fact.text.includes(second) &&
      !fact.text.includes(`${first}或`)
    )
      return lostCondition(choice);
}
