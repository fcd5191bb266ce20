import { tagEnglish } from "@/lib/text/words";

/** Under a negation, a condition or a choice, what holds of a list need not hold of each item. */
const scoped =
  /\b(?:not|no|never|neither|without|cannot|except|only|if|unless|when|until|or|either|both|together|respectively|total|combined)\b|n['’]t\b/i;
const role = /(?:[eo]r|ist|ian|ess|ant|eur|[^u]man|poet|model|coach|host|judge|architect)$/;

/** The items of "A, B and C". None when a quote, a bracket or a second "and" leaves their bounds in doubt. */
function itemsOf(list: string): string[] {
  const halves = list.replace(/,(["”])/g, "$1,").split(/,? and /);
  const items = halves.length === 2 ? [...halves[0]!.split(", "), halves[1]!] : [];
  const isWhole = (item: string) => !/[,"“”()]/.test(item.replace(/["“][^"“”]*["”]|\([^()]*\)/g, ""));
  return items.every(isWhole) ? items : [];
}

/** "X is a writer and editor". A noun that names no role may share its head, as in "a bed and breakfast". */
function splitRoles(text: string): string[] | undefined {
  const [, subject, list = ""] = /^([^,]{1,80}? (?:is|was) (?:also )?)(an? .+)$/.exec(text) ?? [];
  const items = itemsOf(list);
  const isRole = (item: string, at: number) =>
    (at === 0 ? /^an?(?: [\p{L}-]+){1,4}$/u : /^(?:an? (?:[\p{L}-]+ ){0,2})?[a-z-]+$/u).test(item) &&
    role.test(item) &&
    !tagEnglish(item).some(({ tag }) => tag === "ADP" || tag === "PRON" || tag === "SCONJ");
  // Whether "former" reaches past the first role cannot be told.
  if (items.length === 0 || !items.every(isRole) || /\b(?:former|retired|ex|would-be|aspiring)\b/.test(list)) return;
  return items.map((item) => subject + (/^an? /.test(item) ? "" : /^[aeio]/.test(item) ? "an " : "a ") + item);
}

/** "… such as A, B and C". Two items alone may be one name, as Trinidad and Tobago is. */
function splitExamples(text: string): string[] | undefined {
  const [, opening = "", list = ""] = /^(.{1,200}? (?:such as|including) )(.+)$/.exec(text) ?? [];
  const items = itemsOf(list);
  const isThing = (item: string) =>
    /^["“]?\p{Lu}/u.test(item)
      ? !/ (?!(?:of|the|an?|in|to|for|de|on|with) \p{Lu})\p{Ll}/u.test(item.replace(/["“][^"“”]*["”]/, ""))
      : /^(?:DET )?(?:ADJ |NOUN |PROPN )*NOUN$/.test(
          tagEnglish(`the ${item.replace(/^(?:the|an?) /, "")}`)
            .map(({ tag }) => tag)
            .join(" "),
        );
  // In "red, green and blue paint", the last item holds the noun of all three.
  const sharesHead =
    /^[a-z-]+ [a-z]/.test(items.at(-1) ?? "") && items.slice(0, -1).every((item) => !item.includes(" "));
  // A figure before the list may be the sum of its items.
  if (items.length < 3 || sharesHead || !items.every(isThing) || /\d|\b(?:two|three|four|five)\b/.test(opening)) return;
  return items.map((item) => opening + item);
}

/** A sentence for each item of the list that ends an English sentence, where each holds alone. */
export function splitList(sentence: string): string[] {
  const text = sentence.replace(/[.;](["”]?)$/, "$1");
  const parts = scoped.test(text) ? undefined : (splitRoles(text) ?? splitExamples(text));
  return parts?.map((part) => `${part}.`) ?? [sentence];
}
