import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { checkClauses } from "./check/clauses";
import { checkConditions, lacksLeadIn } from "./check/conditions";
import { notInSource, wrongLanguage } from "./check/doubts";
import { checkForce } from "./check/force";
import { checkNames } from "./check/names";
import { checkNegation } from "./check/negation";
import { checkDates, checkNumbers } from "./check/numbers";
import { read, type Reading } from "./check/reading";
import { checkPerson, checkPlace, checkSole, checkTopic } from "./check/roles";
import { checkStance } from "./check/stance";
import { createSupportFinder } from "./check/supports";
import { checkSwaps, namesIn } from "./check/swaps";
import { addsWords, drawsOn, isGrounded } from "./check/wording";
import { checkYears, clauseOfFigure } from "./check/years";
import { leadInsOf, type Statement } from "./statements";

export interface Verdict {
  /** The statements that the fact rests on, the main one first. */
  support: Statement[];
  doubt?: Notice;
}

/** Returns a check of facts against one chunk. It finds each fact's support itself, so a wrong citation is repaired. */
export function createCheck(statements: Statement[]): (text: string, cited: Statement[]) => Verdict {
  const findSupports = createSupportFinder(statements);
  const readings = new Map<string, Reading>();
  const readOnce = (text: string) => readings.get(text) ?? readings.set(text, read(text)).get(text)!;
  let names: string[] | undefined;
  const chineseNames = () => (names ??= [...new Set(statements.flatMap(({ text }) => namesIn(text)))]);

  function judge(fact: Reading, support: Statement[], word: number): Notice | undefined {
    const ordered = support.toSorted((a, b) => a.index - b.index);
    const parts = new Set(ordered.flatMap((one) => [...leadInsOf(one), one]));
    const source = readOnce([...parts].map((part) => part.text).join(" "));
    const { passage, index } = support[0]!;
    const headings = readOnce([...passage.path, passage.lead ?? ""].join("; "));
    const before = statements
      .slice(Math.max(0, index - 12), index)
      .filter((other) => other.passage.path[0] === passage.path[0]);
    const surroundings = { headings, before: before.map((other) => readOnce(other.text)) };
    const around = [headings, source, ...surroundings.before].flatMap(({ tokens }) => tokens);

    if (languageOf(fact.text) !== languageOf(source.text) && !source.text.includes(fact.text.slice(0, -1)))
      return wrongLanguage();
    if (!drawsOn(fact, source)) return notInSource();
    const figures = readOnce(clauseOfFigure(fact, source));
    return (
      checkDates(fact, figures, headings, word + 1) ??
      checkNumbers(fact, figures, headings, word + 1) ??
      checkYears(fact, source) ??
      checkNames(fact, source, surroundings, word + 1) ??
      (languageOf(fact.text) === "zh" ? checkSwaps(fact, source, chineseNames()) : undefined) ??
      checkTopic(fact, source) ??
      checkPerson(fact, source, headings) ??
      checkPlace(fact, source) ??
      checkSole(fact, source) ??
      checkNegation(fact, source) ??
      checkConditions(fact, lacksLeadIn(fact.text, support[0]!) ? readOnce(support[0]!.text) : source) ??
      checkClauses(fact, source) ??
      checkForce(fact, source) ??
      checkStance(fact, source) ??
      (isGrounded(fact, around) && !addsWords(fact, source, headings, around) ? undefined : notInSource())
    );
  }

  return (text, cited) => {
    const fact = read(text);
    // A Chinese word is about two tokens.
    const word = languageOf(text) === "zh" ? 2 : 1;
    let first: Verdict | undefined;
    for (const support of findSupports(fact, cited, word)) {
      const doubt = judge(fact, support, word);
      if (!doubt) return { support };
      first ??= { support: doubt.code === notInSource().code && cited.length > 0 ? cited : support, doubt };
    }
    return first ?? { support: cited, doubt: notInSource() };
  };
}
