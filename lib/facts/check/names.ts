import type { Span } from "@/lib/document/model";
import type { Notice } from "@/lib/errors";
import { languageOf } from "@/lib/text/language";
import { genericTerms } from "../elements/chinese-words";
import type { Mention } from "../elements/mention";
import { wrongName } from "./doubts";
import { findDisplaced, keysAt, type Reading, textAt } from "./reading";
import type { Token } from "./tokens";

/** What a fact may take names from, besides the cited text. */
export interface Surroundings {
  headings: Reading;
  /** The sentences before the cited one, nearest last. */
  before: Reading[];
}

export const isName = ({ proper, type }: Mention): boolean =>
  proper || ["person", "organisation", "place"].includes(type);
const personal = /\b(?:he|she|him|his|her)\b/i;
const impersonal = /\b(?:it|they|its|their|them|this|these|there)\b/i;
const definite = /^(?:[^,]{1,40}, )?the [a-z]/i;

/** Whether only an article stands before it. */
const opens = ({ text }: Reading, { start }: Span) => /^(?:The |An? )?["“]?$/.test(text.slice(0, start));

function occurrences(keys: string[], tokens: Token[]): Span[] {
  return tokens.flatMap(({ start }, at) =>
    keys.every((key, offset) => tokens[at + offset]?.key === key)
      ? { start, end: tokens[at + keys.length - 1]?.end ?? start }
      : [],
  );
}

const abbreviates = (name: string, source: Reading) =>
  /^[A-Z]{2,6}$/.test(name) && (source.text.match(/\b[A-Z](?=[a-z])/g) ?? []).join("").includes(name);

const holdsAll = (keys: string[], ...readings: Reading[]) =>
  keys.every((key) => readings.some(({ tokens }) => tokens.some((token) => token.key === key)));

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

/** Whether an English name from outside the cited text can be what a word in that text refers to. */
function resolvesReference(fact: Reading, name: Mention, source: Reading, { headings, before }: Surroundings): boolean {
  const keys = keysAt(fact, name);
  // A fact that keeps "he" has not put this name in its place.
  const stillPoints = personal.test(fact.text) && !opens(fact, name);
  const titled = headings.mentions.filter(({ type }) => type === "person").flatMap((one) => keysAt(headings, one));
  const isTitled = titled.includes(keys.at(-1) ?? "");
  // Whoever "he" or "she" stands for is no place.
  const asPlace =
    /\b(?:is|are|was|were|born|located) (?:in|at) $/.test(fact.text.slice(0, name.start)) &&
    !/['’]s/.test(fact.text.slice(name.start));
  const isMisplaced = asPlace && personal.test(source.text) && !impersonal.test(source.text);
  if (isMisplaced && (isTitled || name.type === "person")) return false;
  // Nor is that person a time, a kind or what a thing is called.
  const isComplement = /\b(?:called|named|in|during|an?|the) $/.test(fact.text.slice(0, name.start));
  const isPossessive = /^['’]s/.test(fact.text.slice(name.end));
  if (isComplement && !isPossessive && !opens(fact, name) && isTitled && /^(?:He|She) /.test(source.text)) return false;
  if (holdsAll(keys, headings, source)) return !(stillPoints && (name.type === "person" || isTitled));
  const earlier = before.filter((sentence) => holdsAll(keys, sentence, source));
  if (earlier.length === 0) return false;
  // A fuller form of a name that is there: "the dam" for "Skerra Dam".
  if (holdsAll(keys.slice(-1), source)) return true;
  const wasSubject = earlier.some((sentence) =>
    sentence.mentions.some((other) => opens(sentence, other) && keysAt(sentence, other).includes(keys.at(-1) ?? "")),
  );
  const recent = earlier.some((sentence) => before.slice(-2).includes(sentence));
  if (
    personal.test(source.text) &&
    !stillPoints &&
    (wasSubject || (recent && name.type === "person" && opens(fact, name) && titled.length === 0))
  )
    return true;
  // In "she married Pierre and they moved", the sentence itself says who they are.
  const open = source.text.replace(/(?<=\p{Lu}\p{Ll}{1,30} and )they\b/gu, "");
  // A pronoun that opens the sentence can only be the fact's subject.
  const refers = opens(fact, name) ? impersonal.test(open) || definite.test(open) : impersonal.test(open.slice(1));
  // Any two capitalised words are typed as a person, so it takes a "he" or "she" to be sure of one.
  const isPerson = name.type === "person" && before.some((sentence) => personal.test(sentence.text));
  return refers && !isPerson && (wasSubject || recent);
}

/** Nouns that a rewording adds to say what a clause is, or what a figure is, as 人数 before 320人. */
const framing = /^(?:期间|所在地|位置|名称|义务|权利|责任|企业|产品|手段|类别|种类|定义)$/;
const measure = /^(?:[人总次]数|[期年]限|日期|.?率)$/;

/** Whether a Chinese name or term that the cited text lacks is from the text around it, or only rewords it. */
function accountsForTerm(fact: Reading, term: Mention, source: Reading, { headings, before }: Surroundings): boolean {
  const [keys, written] = [keysAt(fact, term), textAt(fact, term)];
  // A sentence drops its subject without a pronoun, so any name just before it may be meant.
  const mayRefer =
    isName(term) ||
    fact.mentions.find(({ type }) => type !== "date") === term ||
    /[该其此这它他她前上]/.test(source.text);
  const context = mayRefer ? [headings, ...before] : [headings];
  if (context.some(({ tokens }) => occurrences(keys, tokens).length > 0)) return true;
  if (written.includes("·")) return false;
  if (isName(term)) return holdsAll(keys, source);
  const isNew = (key: string) => !holdsAll([key], source, ...context);
  const namesFigure = measure.test(written) && fact.quantities.length + fact.dates.length > 0;
  return (
    genericTerms.has(written) || framing.test(written) || namesFigure || 2 * keys.filter(isNew).length <= keys.length
  );
}

const namedSubject =
  /^(\p{Lu}\S*(?: (?:\p{Lu}\S*|de|del|dos|van|von)){0,5})(?: \([^()]*\))? (?:is|was|has|had|[a-z]+ed|[a-z]+s(?= (?:for|in|at|as)\b)) /u;

/** Both have a named subject, and the fact's is a stranger. This holds where the tagger saw no name. */
function checkSubject(fact: Reading, source: Reading, { headings }: Surroundings): Notice | undefined {
  const [own, cited] = [fact, source].map(({ text }) => namedSubject.exec(text)?.[1]);
  const unnamed = /^(?:The|An?|His|Her|Its|Their|One|This|That)\b|^(?:He|She|It|There)$/;
  if (!own || !cited || unnamed.test(own) || unnamed.test(cited) || abbreviates(own, source)) return undefined;
  // With their capitals, or "an actor" would vouch for a subject named Actor.
  const wordsOf = (text: string): string[] => text.match(/\p{Lu}\p{L}+/gu)?.map((word) => word.toLowerCase()) ?? [];
  const isCommon = /s$/.test(own) && source.text.includes(own.toLowerCase());
  const known = new Set(wordsOf(`${source.text} ${headings.text}`));
  return isCommon || wordsOf(own).some((word) => known.has(word)) ? undefined : wrongName(own, cited);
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

    const rivals = source.mentions.filter((other) => {
      const theirs = keysAt(source, other);
      const related = theirs.every((key) => keys.includes(key)) || keys.every((key) => theirs.includes(key));
      // A subject that the fact supplies stands after the source's word, not in its place.
      const precedes = occurrences(theirs, fact.tokens).some(({ end }) =>
        /^的?，$/.test(fact.text.slice(end, name.start)),
      );
      return (
        counts(other) && !related && !precedes && (same.length > 0 || occurrences(theirs, fact.tokens).length === 0)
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
