import { estimateTokens } from "@/lib/text/tokens";
import { lostCondition } from "./check/doubts";
import { gramsIn } from "./check/tokens";
import { type CheckedClaim, factsOf } from "./claims";
import { findUnsaid, leavesOut } from "./coverage";
import type { Statement } from "./statements";
import { isEnglishClause } from "./verbatim/clauses";

/** The details that are missing from the statements that have facts. */
export function findMissed(all: Statement[], claims: CheckedClaim[]): Map<Statement, string[]> {
  const missed = new Map<Statement, string[]>();
  for (const statement of all) {
    const [facts, { text, opensList }] = [factsOf(statement, claims), statement];
    const details = facts.length > 0 && !opensList && leavesOut(facts, text) ? findUnsaid(facts, text) : [];
    if (details.length > 0) missed.set(statement, details);
  }
  return missed;
}

/** In tokens. A model that lost its way in a whole chunk would lose it again. */
const requestSize = 200;

/** The statements to ask about again, a few a request: those with no fact, and those with `missed` details. */
export function planRequests(
  all: Statement[],
  claims: CheckedClaim[],
  missed?: Map<Statement, unknown>,
): Statement[][] {
  // A sentence whose fact only dropped a condition is kept as it stands, which is all that asking again would give.
  const answered = claims.filter(({ doubt }) => !doubt || doubt.code === lostCondition("").code);
  const covered = new Set(answered.flatMap(({ support }) => support));
  const groups: Statement[][] = [];
  let filled = Infinity;
  for (const statement of all) {
    if (statement.opensList || (covered.has(statement) && !missed?.has(statement))) continue;
    if (filled >= requestSize) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)!.push(statement);
    filled += estimateTokens(statement.text);
  }
  return groups;
}

/** Whether a claim takes no word from its sentences that the earlier facts about them had not taken. */
export function restates({ text, support }: CheckedClaim, earlier: CheckedClaim[]): boolean {
  const own = gramsIn(text);
  return support.every((statement) => {
    const facts = factsOf(statement, earlier);
    const said = gramsIn(facts.join("; "));
    return facts.length > 0 && [...gramsIn(statement.text)].every((gram) => !own.has(gram) || said.has(gram));
  });
}

/** Asked for details, a model may send one back as it was, or cut the sentence into pieces. Only a whole clause is a fact. */
export function isFragment({ text, support: [main] }: CheckedClaim, missed?: Map<Statement, string[]>): boolean {
  const [details, words] = [main && missed?.get(main), text.replace(/\.$/, "")];
  if (!main || !details) return false;
  const isPiece = details.includes(words) || (/^\p{Ll}/u.test(words) && main.text.includes(` ${words}`));
  return isPiece && !isEnglishClause(text);
}
