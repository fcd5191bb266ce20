import { leadInsOf, type Statement } from "../statements";
import { keysAt, occurrences, opens, type Reading } from "./reading";
import { gramsIn, gramsOf, tokensOf } from "./tokens";

/** Returns a search among a chunk's statements for those that a fact may rest on. `word` is the tokens in a word. */
export function createSupportFinder(statements: Statement[]) {
  const grams = statements.map((one) => gramsIn([...leadInsOf(one), one].map(({ text }) => text).join("; ")));
  const tokens = statements.map(({ text }) => tokensOf(text));
  const shared = (wanted: string[], { index }: Statement) => wanted.filter((gram) => grams[index]?.has(gram)).length;

  /** An English word that many sentences have tells little, and a model rewords verbs more readily than things. */
  function weigh(words: string[], fact: Reading): number[] {
    const things = new Set(fact.mentions.flatMap((mention) => keysAt(fact, mention)));
    return words.map((word) => (things.has(word) ? 4 : 2) / (1 + grams.filter((own) => own.has(word)).length));
  }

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
    const weights = word > 1 ? said.map(() => 1) : weigh(said, fact);
    const score = (one: Statement) =>
      said.reduce((sum, gram, at) => sum + (grams[one.index]!.has(gram) ? weights[at]! : 0), 0) +
      shared(wanted, one) / 5 +
      (cited.includes(one) ? Math.min(word / 2, shared(wanted, one) + 0.1) : 0);
    const ranked = statements.map((one) => ({ one, score: score(one) })).sort((a, b) => b.score - a.score);
    const close = ranked
      .slice(0, 3)
      .filter(({ one, score }) => cited.includes(one) || score >= (ranked[0]?.score ?? 0));
    // With no citation to go by, the names are a guide after all. So they are when a sentence is quoted.
    const fullest = cited.length > 0 ? [] : statements.toSorted((a, b) => shared(wanted, b) - shared(wanted, a));
    const subject = fact.mentions.find((mention) => opens(fact, mention));
    const predicate = keysAt(fact, { start: subject?.end ?? 0, end: fact.text.length });
    const quotes = ({ index }: Statement) => occurrences(predicate, tokens[index]!).length > 0;
    const isQuoted = predicate.length >= 4 * word && !close.some(({ one }) => quotes(one));
    const quoted = isQuoted ? statements.filter(quotes) : [];
    const mains = new Set([...close.map(({ one }) => one), ...fullest.slice(0, 1), ...quoted.slice(0, 1)]);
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

  return findSupports;
}
