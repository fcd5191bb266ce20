import type { Span } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { wrongName } from "./doubts";
import { fit, keysAt, type Reading, textAt } from "./reading";

/** The things that open a clause, after any date, with the clause's end. An item of a list has nothing after it. */
function subjectsOf(reading: Reading) {
  const { text, tokens, mentions, dates } = reading;
  return [...text.matchAll(/(?:(?![，；。]|[,;] | (?:and|while|whereas) ).)+/g)].flatMap(({ 0: clause, index }) => {
    const from = index + (/^ ?(?:and|while|whereas) /.exec(clause)?.[0].length ?? 0);
    const end = index + clause.length;
    const first = tokens.find(
      ({ start }) => start >= from && !dates.some((date) => date.start <= start && start < date.end),
    );
    const subject = mentions.find((one) => first && one.start <= first.start && first.start < one.end);
    const hasPredicate = subject && tokens.some(({ start }) => start >= subject.end && start < end);
    return hasPredicate && subject.type !== "quantity" ? { ...subject, clauseEnd: end } : [];
  });
}

/** In "A rose 15%, B fell 8%", each clause has its own subject, and B did not rise. */
export function checkClauses(fact: Reading, source: Reading): Notice | undefined {
  const [own] = subjectsOf(fact);
  if (!own) return undefined;
  const keys = keysAt(fact, own).join();
  const subjects = subjectsOf(source);
  const same = subjects.filter((one) => keysAt(source, one).join() === keys);
  const follows = (span: Span) => fit(fact, own, source, span)[1];
  const unitIn = ({ end, clauseEnd }: (typeof subjects)[number]) =>
    source.quantities.find(({ start }) => start >= end && start < clauseEnd)?.unit;
  const margin = languageOf(fact.text) === "zh" ? 2 : 1;

  const rival = subjects.find(
    (other) =>
      same.length > 0 &&
      !fact.text.includes(textAt(source, other)) &&
      same.every((one) => {
        // A later clause may be about a part of an earlier subject, as 总部 is of a company, unless the two are alike.
        const alike =
          (one.type === other.type && one.type !== "term") || (unitIn(one) && unitIn(one) === unitIn(other));
        return (other.start < one.start || alike) && follows(other) >= follows(one) + margin;
      }),
  );
  return rival && wrongName(textAt(fact, own), textAt(source, rival));
}
