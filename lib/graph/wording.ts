import type { Language } from "@/lib/errors";
import { tagChinese } from "@/lib/text/words";
import { tidyName } from "./fold";

export const negation =
  /[不未无無非没沒勿否莫]|禁止|严禁|嚴禁|拒绝|拒絕|除外|免于|\b(?:no|not|never|neither|nor|none|cannot|without|unless|except|hardly|fail(?:s|ed)? to)\b|n['’]t\b/i;

/** The text without the 非, 莫 and 无 that are syllables within its names, as in 索拉非尼. Offsets stay the same. */
export const withoutSyllables = (text: string, names: string[]): string =>
  names
    .filter((name) => /.[非莫无無]./.test(name))
    .reduce((rest, name) => rest.replaceAll(name, () => name.replace(/(?<=.)[非莫无無](?=.)/g, "某")), text);

/** All that stands between two members of a list. */
export const listing =
  /^\s*(?:[、,，/]\s*)?(?:(?:和\/或|以及|或者|[和与與及或&]|and\/or|and|or|as well as)\s*)?(?:(?:the|an?) )?$/i;

export const clauseBreak =
  /[，；;：。！？]|[,:.!?](?= |$)|(?<=\p{Script=Han})[,:]| — | (?:but|while|whereas) | and (?=(?:it|they|is|are|was|were|has|have|had|[a-z]+ed) )/gu;

/** Its verb comes after its object. */
export const coverb = /(?:[对對向与與以就自因在从從由把将將被按]|按照|依照|根据|根據|通过|通過)[其该該]?$/;

/** They hold the character of a verb or a negation, but only join, introduce or describe. */
const connectives =
  /但是|[于於]是|或是|(?:特别|特別|尤其)是|(?:相对|相對|[对對关關鉴鑑至由])[于於]|因[为為]|[为為]了|不同(?!意|[于於])|不[仅僅断斷]|未[来來]|非常/g;

/** Whether the words could be a relation. In Chinese that takes a verb, since the rest is pieces of names. */
export function saysSomething(wording: string, language: Language): boolean {
  if (language !== "zh") return /[a-z]{2}/.test(wording);
  const words = wording.replace(connectives, "…");
  return (
    /[是为為于於]/.test(words) ||
    negation.test(words) ||
    tagChinese(tidyName(words)).some(({ tag }) => /^[vil]/.test(tag))
  );
}

/** What may close a relation after its object: a verb, "and so on", or a place such as 中 in 记录在…中. */
const closes = (after: string) => /^(?:等|之?[中上下内內外前后後]$)/.test(after) || saysSomething(after, "zh");

/** Whether the Chinese words on both sides of a term show it to be a piece of a longer phrase, as in 计提相应的…准备. */
export const splitsPhrase = (before: string, after: string): boolean =>
  after !== "" && (!closes(after) || (before.endsWith("的") && saysSomething(before, "zh")));

/** Whether Chinese wording that skips some words resumes with something that leads to an object. */
export const resumes = (before: string): boolean =>
  /^[^…]*$|[…的]$/.test(before) || saysSomething(before.split("…").at(-1)!, "zh");

/** Chinese wording that cannot be read as one relation: cut twice, cut inside a list or a name, or as long as a sentence. */
export const isFragment = (wording: string): boolean =>
  wording.length > 32 || /….*…|^[+/、]|…[+/、]|[+/、](?:…|$)/.test(wording);

const chineseOpeners =
  /^(?:但是?|并且?|[且而则則该該本此其各若]|这[些个种]?|其中|所有|任何|截至|如果|同时|因此|此外|目前|一般|通常|\s|_)*/;

/** Whether a name that follows these first words of a clause is its subject. `_` stands for a date or a number. */
export function opensOnSubject(lead: string, language: Language): boolean {
  if (language === "zh")
    return /^[^对對在于於因为為由按依经經向从從自以与與被把将將给未不无無非是]?$/.test(
      lead.replace(chineseOpeners, ""),
    );
  const last = lead.replace(/^.*\b(?:that|whether)\b|^\s*(?:in|on|by|since|as of) _/i, "");
  return /^(?:\s|_|\b(?:the|an?|this|these|those|each|every|all|any|both|some|many|most|several|such|its|their|our|no|neither|not|and|so|then|thus|however|if|when|although|because|only|other)\b)*$/i.test(
    last,
  );
}

export const tidyWording = (wording: string): string =>
  wording
    .replace(/[“”"《》「」\s\p{Cc}]+/gu, " ")
    .replace(/ (?=\p{Script=Han}|…)|(?<=\p{Script=Han}|…) /gu, "")
    .replace(/^[ ,，:：、]*(?:的|['’]s |which |who |and )?/, "")
    .replace(/(?:(?:^| )(?:the|an?))? ?[,，:：、]? ?$/i, "")
    .trim();
