import type { Notice } from "@/lib/errors";
import { tagChinese } from "@/lib/text/words";
import { wrongName } from "./doubts";
import type { Reading } from "./reading";
import { holdsInOrder } from "./tokens";

/** The words of a Chinese text that the dictionary knows as people, places or organisations. */
export const namesIn = (text: string): string[] =>
  tagChinese(text).flatMap((word) => (/^n[rst]/.test(word.tag) && word.text.length > 1 ? word.text : []));

const squeeze = (text: string) => text.replace(/\s|[。；]$/g, "");
const isReference = (words: string) => /[该其此这那它他她我]|^(?:本|[前后]者|上述|当地|[两二]者|双方)/.test(words);

/** Whether one is a short form of the other, as 欧盟 is of 欧洲联盟. */
const shortens = (a: string, b: string) => holdsInOrder(a, [...b]) || holdsInOrder(b, [...a]);

/** In characters: the wording that must agree on each side of a name, and the most that may stand in its place. */
const size = { side: 3, replaced: 8 };

/** What the cited text has between the same words. At an end of the fact only one side can agree, so it must be a name. */
function findBetween(left: string, right: string, cited: string, citedNames: string[]): string | undefined {
  if (left.length + right.length < size.side) return undefined;
  if (!left || !right) return citedNames.find((name) => cited.includes(left + name + right));
  if (cited.includes(left + right)) return undefined;
  for (let at = cited.indexOf(left); at >= 0; at = cited.indexOf(left, at + 1)) {
    const rest = cited.slice(at + left.length, at + left.length + size.replaced + right.length);
    const between = rest.slice(0, Math.max(0, rest.indexOf(right)));
    if (/^[\p{L}·]+$/u.test(between)) return between;
  }
}

/**
 * A name from elsewhere in the text may fill a gap or replace a reference, and nothing else. This compares characters,
 * since the segmenter cuts a spliced name such as 杰克逊郡 differently from either of its parts.
 */
export function checkSwaps(fact: Reading, source: Reading, namesNearby: string[]): Notice | undefined {
  const [said, cited] = [squeeze(fact.text), squeeze(source.text)];
  for (const name of new Set([...namesIn(fact.text), ...namesNearby])) {
    const at = said.indexOf(name);
    if (at < 0 || cited.includes(name)) continue;
    const left = said.slice(Math.max(0, at - size.side), at);
    const right = said.slice(at + name.length, at + name.length + size.side);
    const replaced = findBetween(left, right, cited, namesIn(source.text));
    if (replaced && !isReference(replaced) && !shortens(replaced, name)) return wrongName(name, replaced);
  }
}
