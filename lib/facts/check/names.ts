import type { Span } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { tagChinese } from "@/lib/text/words";
import type { Mention } from "../elements/mention";
import { wrongName } from "./doubts";
import { findDisplaced, holdsAll, isName, keysAt, occurrences, opens, type Reading, textAt } from "./reading";
import { holdsInOrder } from "./tokens";
import { accountsForTerm, personal, resolvesReference, type Surroundings } from "./references";

const abbreviates = (name: string, source: Reading) =>
  /^[A-Z]{2,6}$/.test(name) && (source.text.match(/\b[A-Z](?=[a-z])/g) ?? []).join("").includes(name);

/** Whether a name is the adjective of a cited one, as British is of Britain. */
const isAdjectiveOf = (name: string, source: Reading) =>
  /^\p{Lu}\p{Ll}{2,}(?:an|ish|ese|ern)$/u.test(name) &&
  new RegExp(`\\b${name.replace(/(?:i?an|ish|ese|ern)$/, "")}(?:[aeoy]|ia|ain|land)?\\b`).test(source.text);

/** Whether a Chinese term is the words of one cited clause with some left out, as 债务人出质 is of 债务人以财产出质. */
function condenses(term: string, source: Reading): boolean {
  const words = tagChinese(term).map(({ text }) => text);
  return (
    words.length > 1 &&
    words.every((word) => word.length > 1) &&
    source.text.split(/[，；。]/).some((clause) => holdsInOrder(clause, words))
  );
}

/** The cited name that an English name is an altered copy of, as "Bergen Crane Works" is of "Oslo Crane Works". */
function findAltered(fact: Reading, name: Mention, source: Reading, context: Reading[]): Span | undefined {
  const keys = keysAt(fact, name);
  if (context.some(({ tokens }) => occurrences(keys, tokens).length > 0)) return undefined;
  return source.mentions.filter(isName).find((other) => {
    const theirs = keysAt(source, other);
    return theirs.some((key) => keys.includes(key)) && !holdsAll(theirs, fact);
  });
}

/** The cited name that is of the kind that the fact gives to another: "X is a port" against "ports such as Oslo". */
function findInstance(fact: Reading, name: Mention, source: Reading): Span | undefined {
  if (!opens(fact, name) || !/^ (?:is|was) an? [\w -]+\.?$/.test(fact.text.slice(name.end))) return undefined;
  const kind = source.tokens.filter(({ key }) => key === fact.tokens.at(-1)?.key);
  // In "She is an engineer, Oslo's first", the kind is the subject's.
  if (/^\S+(?: \p{Lu}\S*){0,3} (?:is|was) an? /u.test(source.text)) return undefined;
  return source.mentions
    .filter((other) => isName(other) && !holdsAll(keysAt(source, other), fact))
    .find((other) =>
      kind.some(
        ({ start, end }) =>
          /^,? (?:(?:such as|including|like) )?(?:the )?["“]?$/i.test(source.text.slice(end, other.start)) ||
          /^, an? (?:[\w-]+ ){0,3}$/.test(source.text.slice(other.end, start)),
      ),
    );
}

/** The cited name after the same two words. These count even when they are fillers, as in "born in". */
function findReplaced(fact: Reading, name: Mention, source: Reading, rivals: Span[]): Span | undefined {
  const lead = ({ text }: Reading, { start }: Span) =>
    text
      .slice(0, start)
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.filter((word) => !/^(?:the|an?)$/.test(word))
      .slice(-2) ?? [];
  const own = lead(fact, name);
  return own.length < 2 ? undefined : rivals.find((rival) => lead(source, rival).join() === own.join());
}

/** Whether a word has its capital only for coming first: the source has it without, as a plural or opening a clause. */
function isOrdinary(word: string, { text }: Reading): boolean {
  const opening = word.endsWith("s") ? "\\b" : "(?:[,;]|\\b(?:that|and|but|while|as|of|because)) ";
  return /^\p{Lu}\p{Ll}+$/u.test(word) && new RegExp(`${opening}${word.toLowerCase()}\\b`).test(text);
}

const namedSubject =
  /^(\p{Lu}\S*(?: (?:\p{Lu}\S*|de|del|dos|van|von)){0,5})(?: \([^()]*\))? (?:is|was|has|had|[a-z]+ed|[a-z]+s(?= (?:for|in|at|as)\b)) /u;

/** Both have a named subject, and the fact's is a stranger. This holds where the tagger saw no name. */
function checkSubject(fact: Reading, source: Reading, { headings }: Surroundings): Notice | undefined {
  const [own, cited] = [fact, source].map(({ text }) => namedSubject.exec(text)?.[1]);
  const unnamed = /^(?:The|An?|His|Her|Its|Their|One|This|That|These)\b|^(?:He|She|It|They|There|Some|Others)$/;
  if (!own || !cited || unnamed.test(own) || unnamed.test(cited) || abbreviates(own, source)) return undefined;
  // With their capitals, or "an actor" would vouch for a subject named Actor.
  const wordsOf = (text: string): string[] => text.match(/\p{Lu}\p{L}+/gu)?.map((word) => word.toLowerCase()) ?? [];
  const known = new Set(wordsOf(`${source.text} ${headings.text}`));
  return isOrdinary(own, source) || wordsOf(own).some((word) => known.has(word)) ? undefined : wrongName(own, cited);
}

/** A name must be in the cited text or resolve a reference there, and must not stand where that text has another. */
export function checkNames(fact: Reading, source: Reading, around: Surroundings, margin: number): Notice | undefined {
  const chinese = languageOf(fact.text) === "zh";
  const context = [around.headings, ...around.before];
  // Chinese has no capitals to tell a name by, and a model copies its terms unchanged.
  const counts = (mention: Mention) => isName(mention) || (chinese && mention.type === "term");

  for (const name of fact.mentions.filter(counts)) {
    const keys = keysAt(fact, name);
    const same = keys.length > 0 ? occurrences(keys, source.tokens) : [];
    const reordered = same.length === 0 && !chinese && holdsAll(keys, source);
    const isSubjectOfBoth = opens(fact, name) && same.some((span) => opens(source, span));
    if (keys.length === 0 || abbreviates(textAt(fact, name), source) || reordered || isSubjectOfBoth) continue;
    if (name.start === 0 && isOrdinary(textAt(fact, name), source)) continue;
    const isReworded = chinese
      ? !isName(name) && condenses(textAt(fact, name), source)
      : /^ [a-z]{4}/.test(fact.text.slice(name.end)) && isAdjectiveOf(textAt(fact, name), source);
    if (same.length === 0 && isReworded) continue;

    const rivals = source.mentions.filter((other) => {
      const theirs = keysAt(source, other);
      const related = theirs.every((key) => keys.includes(key)) || keys.every((key) => theirs.includes(key));
      // A subject that the fact supplies stands after the source's word, not in its place.
      const precedes = occurrences(theirs, fact.tokens).some(({ end }) =>
        /^的?，$/.test(fact.text.slice(end, name.start)),
      );
      // Nor is it in the place of a word that ends a clause.
      const endsClause =
        chinese && name === fact.mentions[0] && name.start <= 2 && /^ ?，/.test(source.text.slice(other.end));
      return (
        counts(other) &&
        !related &&
        !precedes &&
        !endsClause &&
        (same.length > 0 || occurrences(theirs, fact.tokens).length === 0)
      );
    });
    const topical = opens(fact, name) && holdsAll(keys, around.headings);
    const needed = same.length > 0 || topical ? 2 * margin : margin;
    const rival = findDisplaced(fact, name, source, { same, rivals, margin: needed });
    if (rival && !(topical && personal.test(source.text))) return wrongName(textAt(fact, name), textAt(source, rival));
    if (same.length > 0) continue;
    const replaced =
      !chinese &&
      (findAltered(fact, name, source, context) ??
        findInstance(fact, name, source) ??
        findReplaced(fact, name, source, rivals));
    if (replaced) return wrongName(textAt(fact, name), textAt(source, replaced));

    if (!(chinese ? accountsForTerm : resolvesReference)(fact, name, source, around))
      return wrongName(textAt(fact, name));
  }
  return checkSubject(fact, source, around);
}
