import { tagChinese, tagEnglish } from "@/lib/text/words";

/** After one of these, a later verb may have another subject, or hold only under a condition. */
const embeds =
  /\b(?:that|which|who|whose|where|when|while|if|unless|until|because|although|after|before|to [a-z]+ (?:an?|the)|said|says|not|never|no|or)\b|n['’]t\b|["“]/;
const pointsBack = /\b(?:it|its|they|them|their|there|this|these|then|thus|therefore|so|same|other|another)\b/;
const auxiliary = /^(?:is|was|are|were|has|have|had)$/;

/** "X opened in 1987 and has no locks" is two sentences about X. */
export function splitEnglishPredicates(text: string): string[] {
  const joint = /,? and (?=(?:also )?(?:is|was|are|were|has|have|had|[a-z]+ed) )/.exec(text);
  if (!joint) return [text];
  const words = tagEnglish(text);
  const verb = words.find(({ tag }) => tag === "VERB" || tag === "AUX");
  const next = words.find((word) => word.start >= joint.index + joint[0].length && word.text !== "also");
  const subject = text.slice(0, verb?.start).replace(/(?:also|later|then) $/, "");
  const [first, second] = [text.slice(0, joint.index), text.slice(joint.index + joint[0].length)];
  if (!verb || !next || !/^(?:He|She|It|They|The(?: [a-z]+){1,2}|(?:\p{Lu}[\p{L}.'’-]* ?){1,5}) $/u.test(subject))
    return [text];

  // In "was born in Oslo and raised in Bergen" the second verb needs the first one's auxiliary.
  const isFinite = auxiliary.test(next.text) || (next.tag === "VERB" && verb.tag === "VERB" && /ed$/.test(verb.text));
  // In "wrote and directed the film" the first verb needs the second one's object.
  const isComplete = /NOUN|PROPN|NUM/.test(words.findLast(({ end }) => end <= joint.index)?.tag ?? "");
  const isModal = verb.tag === "AUX" && !auxiliary.test(verb.text);
  if (!isFinite || !isComplete || isModal || verb.end > joint.index || embeds.test(first) || pointsBack.test(second))
    return [text];
  return [`${first}.`, ...splitEnglishPredicates(subject + second)];
}

const describes = "位于|坐落于|成立于|创立于|始建于|建于|出生于|毕业于|隶属于";
const described = new RegExp(`^([^，、的]{2,20}?)(?:${describes})[^，]+$`);
const attribute = new RegExp(`^(?:${describes}|是|现有|拥有|占地|全长|总部位于|总部设在)`);

/** 青岚厂位于梧州，现有8座窑 is two sentences about 青岚厂. A rule's clauses depend on each other, so only a description is split. */
export function splitChinesePredicates(text: string): string[] {
  const [first = "", ...rest] = text.replace(/[。；]$/, "").split("，");
  const subject = described.exec(first)?.[1];
  const isPlain = rest.length > 0 && rest.every((clause) => attribute.test(clause) && !/的$|[其该此这]/.test(clause));
  if (!subject || !isPlain || /的$|[（“]/.test(first) || !/^[njx]/.test(tagChinese(subject).at(-1)?.tag ?? ""))
    return [text];
  return [first, ...rest.map((clause) => subject + clause)].map((clause) => `${clause}。`);
}
