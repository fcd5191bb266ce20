import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { checkClauses } from "./check/clauses";
import { checkConditions } from "./check/conditions";
import { notInSource, wrongLanguage } from "./check/doubts";
import { checkForce } from "./check/force";
import { checkNames } from "./check/names";
import { checkNegation } from "./check/negation";
import { checkDates, checkNumbers } from "./check/numbers";
import { keysAt, read, type Reading } from "./check/reading";
import { checkPerson, checkPlace, checkSole } from "./check/roles";
import { checkSwaps, namesIn } from "./check/swaps";
import { gramsIn, gramsOf } from "./check/tokens";
import { addsWords, drawsOn, isGrounded } from "./check/wording";
import { leadInsOf, type Statement } from "./statements";

export interface Verdict {
  /** The statements that the fact rests on, the main one first. */
  support: Statement[];
  doubt?: Notice;
}

/** Returns a check of facts against one chunk. It finds each fact's support itself, so a wrong citation is repaired. */
export function createCheck(statements: Statement[]): (text: string, cited: Statement[]) => Verdict {
  const grams = statements.map((one) => gramsIn([...leadInsOf(one), one].map(({ text }) => text).join("; ")));
  const readings = new Map<string, Reading>();
  const readOnce = (text: string) => readings.get(text) ?? readings.set(text, read(text)).get(text)!;
  let names: string[] | undefined;
  const chineseNames = () => (names ??= statements.flatMap(({ text }) => namesIn(text)));
  const shared = (wanted: string[], { index }: Statement) => wanted.filter((gram) => grams[index]?.has(gram)).length;

  /** The items of a statement's list that a fact gathers, if it has several. */
  function findItems(wanted: string[], main: Statement): Statement[][] {
    const leadIn = main.opensList ? main : main.leadIn;
    const items = statements.filter((item) => {
      const own = leadIn && item.leadIn === leadIn ? [...gramsIn(item.text)] : [];
      return own.length > 0 && own.filter((gram) => wanted.includes(gram)).length >= 0.75 * own.length;
    });
    return items.length > 1 ? [items] : [];
  }

  /** The likeliest supports, best first: a sentence alone, then with a neighbour that supplies the rest. */
  function findSupports(fact: Reading, cited: Statement[], word: number): Statement[][] {
    const wanted = [...new Set(gramsOf(fact.tokens))];
    // Names and numbers count for little in choosing a sentence, or any one nearby would support itself.
    const inName = new Set(fact.mentions.filter((mention) => mention.proper).flatMap((name) => keysAt(fact, name)));
    const said = wanted.filter((gram) => !inName.has(gram) && !/^\d/.test(gram));
    const score = (one: Statement) =>
      shared(said, one) +
      shared(wanted, one) / 5 +
      (cited.includes(one) ? Math.min(word / 2, shared(wanted, one) + 0.1) : 0);
    const ranked = statements.map((one) => ({ one, score: score(one) })).sort((a, b) => b.score - a.score);
    const close = ranked
      .slice(0, 3)
      .filter(({ one, score }) => cited.includes(one) || score >= (ranked[0]?.score ?? 0));
    // With no citation to go by, the names are a guide after all.
    const fullest = cited.length > 0 ? [] : statements.toSorted((a, b) => shared(wanted, b) - shared(wanted, a));
    const mains = new Set([...close.map(({ one }) => one), ...fullest.slice(0, 1)]);
    return [...mains].flatMap((main) => {
      const rest = said.filter((gram) => !grams[main.index]?.has(gram));
      const [second] = statements
        .filter(
          (other) =>
            (cited.includes(other) && cited.includes(main)) ||
            (other.passage === main.passage && Math.abs(other.index - main.index) === 1),
        )
        .filter((other) => shared(rest, other) >= (cited.includes(other) ? 1 : 2) * word)
        .sort((a, b) => shared(rest, b) - shared(rest, a));
      const list = findItems(wanted, main);
      if (!second) return [...list, [main]];
      const needed = shared(rest, second) > Math.max(2 * word, shared(wanted, main) / 2);
      return list.concat(needed ? [[main, second], [main]] : [[main], [main, second]]);
    });
  }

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
    return (
      checkDates(fact, source, headings, word + 1) ??
      checkNumbers(fact, source, headings, word + 1) ??
      checkNames(fact, source, surroundings, word + 1) ??
      (languageOf(fact.text) === "zh" ? checkSwaps(fact, source, chineseNames()) : undefined) ??
      checkPerson(fact, source, headings) ??
      checkPlace(fact, source) ??
      checkSole(fact, source) ??
      checkNegation(fact, source) ??
      checkConditions(fact, source) ??
      checkClauses(fact, source) ??
      checkForce(fact, source) ??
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
