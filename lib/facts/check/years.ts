import type { Notice } from "@/lib/errors";
import { wrongDate } from "./doubts";
import { isName, type Reading, textAt } from "./reading";
import { countShared } from "./tokens";

const opening = /\b(?:[Ff]rom|[Ss]ince) $/;
const closing = /(?:\bto |\buntil |\d ?[-–] ?)$/;

/** What stands before each place where a text has the year. */
const leadsOf = (text: string, year: string) =>
  text
    .split(year)
    .slice(0, -1)
    .map((before) => before.slice(-12));

/** An English sentence may have many years. The end of a period is not its start, and a year in brackets is its own name's. */
export function checkYears(fact: Reading, source: Reading): Notice | undefined {
  for (const { 0: year, index } of fact.text.matchAll(/\b[12]\d{3}\b/g)) {
    const [own, cited] = [fact.text.slice(0, index), leadsOf(source.text, year)];
    const reverse = opening.test(own) ? closing : /\buntil $/.test(own) ? opening : undefined;
    if (reverse && cited.length > 0 && cited.every((lead) => reverse.test(lead))) return wrongDate(year);

    const dated = source.mentions
      .filter((name) => isName(name) && fact.text.includes(textAt(source, name)))
      .flatMap(({ end }) => /^["”]? \(([12]\d{3}(?:[-–]\d{4})?)\)/.exec(source.text.slice(end, end + 14))?.[1] ?? []);
    const isElsewhere = cited.length > 0 && cited.every((lead) => /[(–-]$/.test(lead));
    if (isElsewhere && dated.length > 0 && !dated.join().includes(year) && !/[-–]/.test(own.slice(-1)))
      return wrongDate(year, dated[0]);
  }
}

const datedClause = /[,;] (?:and|but|while|whereas) (?=(?:in|by) [12]\d{3},)/;

/** The text in which to look for a fact's figures. In "In 1998, A opened, and in 2004, B closed", each year is its clause's. */
export function clauseOfFigure(fact: Reading, { text }: Reading): string {
  if (!datedClause.test(text) || fact.text.match(/\b[12]\d{3}\b/g)?.length !== 1) return text;
  const words = fact.text.replace(/\d/g, "");
  const [best, next] = text
    .split(datedClause)
    .map((clause) => ({ clause, shared: countShared(words, clause) }))
    .sort((a, b) => b.shared - a.shared);
  return best!.shared > next!.shared ? best!.clause : text;
}
