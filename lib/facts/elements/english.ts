import { tagEnglish, type Word } from "@/lib/text/words";
import type { ElementType } from "../fact";
import { type Mention, splitRuns } from "./mention";

const organisation =
  /\b(?:Inc|Ltd|LLC|Corp|Corporation|Company|Group|Bank|University|College|School|Institute|Academy|Association|Society|Council|Committee|Commission|Ministry|Department|Agency|Party|Court|Hospital|Organi[sz]ation|Foundation|Union|Club|Museum|Theat(?:re|er)|Works|Parliament|Congress|Labs?)\b/;
const place =
  /\b(?:City|County|Province|States?|Kingdom|Republic|Islands?|River|Lake|Sea|Ocean|Mount|Valley|Street|Bay|Dam|Bridge|Park|Tower|Garden|Station|Airport)\b/;
const thing =
  /\b(?:Act|Award|Prize|War|Cup|Games|Treaty|Agreement|Day|Age|Revolution|Empire|Project|System|Table|Figure)s?\b/;
const emptyWords =
  /^(?:other|such|many|much|more|most|several|various|same|own|few|following|certain|others|things?|ways?|examples?|addition|order|part|number|kinds?|lot|fact|terms|variety|times?|days?|years?|et|al\.?|due|can|may|must|will|i{2,3}|iv|vi{1,3})$/i;

const isCapital = (word?: Word) => word !== undefined && /^\p{Lu}/u.test(word.text);
const joins = (word: Word, index: number, words: Word[]) =>
  word.text === "-" && words[index - 1]?.end === word.start && words[index + 1]?.start === word.end;

function inName(word: Word, index: number, words: Word[]): boolean {
  const [before, after] = [words[index - 1], words[index + 1]];
  if (/^(?:of|del?|dos|du|di|van|von|da|&|-)$/.test(word.text)) return isCapital(before) && isCapital(after);
  if (!isCapital(word)) return false;
  // Inside a sentence, a capital makes even "The" part of a title.
  if (word.tag === "PRON" || word.tag === "DET")
    return isCapital(after) && /^(?:[a-z]+|,)$/.test(before?.text ?? "") && word.text !== "I";
  if (/^(?:See|Note|Due|Please)$/.test(word.text) && !isCapital(before)) return false;
  if (index > 0 && !/^[:"“(]$/.test(before?.text ?? "")) return true;
  // Any word is capitalised at the start, and the tagger then takes many for names.
  const bareSubject =
    /^(?:NOUN|ADJ)$/.test(word.tag) && !word.text.endsWith("s") && /^(?:AUX|VERB)$/.test(after?.tag ?? "");
  return bareSubject || (word.tag === "PROPN" && after?.tag !== "NOUN");
}

function inTerm(word: Word, index: number, words: Word[]): boolean {
  if (inName(word, index, words) || emptyWords.test(word.text)) return false;
  const hyphenated = [index - 1, index, index + 1].some((at) => words[at] && joins(words[at], at, words));
  return hyphenated || (/^(?:NOUN|PROPN|ADJ)$/.test(word.tag) && /\p{L}/u.test(word.text));
}

function typeOfName(name: string, before: string): ElementType {
  if (organisation.test(name)) return "organisation";
  if (
    thing.test(name) ||
    /(?:tion|sis|ment|ics|ity|ness|ure|ogy|work|ies|Model)s?\b/.test(name) ||
    /\p{Lu}{2}|\d/u.test(name)
  )
    return "term";
  if (place.test(name) || (/\b(?:in|near|across|throughout) $/i.test(before) && !name.includes(" "))) return "place";
  const personal = /^(?:Mrs?|Ms|Dr|Prof|Sir)\b/.test(name) || /^\S+ \S+(?: \S+)?$/.test(name);
  return personal && !name.includes(" of ") && !/\b(?:the|an?|in) $/i.test(before) ? "person" : "term";
}

/** Proper names, and noun phrases without their determiners. */
export function findEnglishTerms(text: string): Mention[] {
  const words = tagEnglish(text);
  const names = splitRuns(words, inName).map((run): Mention => {
    const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
    const type = typeOfName(text.slice(start, end), text.slice(Math.max(0, start - 12), start));
    return { start, end, type, proper: true };
  });
  const terms = splitRuns(words, inTerm).flatMap((run): Mention[] => {
    const [first, head] = [run.find((word) => word.text !== "-"), run.findLast((word) => /NOUN|PROPN/.test(word.tag))];
    return first && head ? [{ start: first.start, end: head.end, type: "term" }] : [];
  });
  return names.concat(terms).filter(({ start, end }) => end - start > 1);
}
