import type { Span } from "@/lib/document/model";
import { overlaps } from "@/lib/document/overlap";
import type { WordLists } from "../review";
import { type Fault } from "./fault";

const letter = /[A-Za-z\d]/;

/** Each use of a phrase. One that starts or ends in a Latin letter matches only whole words. */
function usesOf(text: string, phrase: string): Span[] {
  const uses: Span[] = [];
  for (
    let start = phrase ? text.indexOf(phrase) : -1;
    start >= 0;
    start = text.indexOf(phrase, start + phrase.length)
  ) {
    const end = start + phrase.length;
    const joined = (edge: number) => letter.test(text.charAt(edge - 1)) && letter.test(text.charAt(edge));
    if (!joined(start) && !joined(end)) uses.push({ start, end });
  }
  return uses;
}

function usesNear(text: string, span: Span, phrase: string): Span[] {
  const from = Math.max(0, span.start - phrase.length);
  const near = text.slice(from, span.end + phrase.length).replace(/[A-Z]/g, (capital) => capital.toLowerCase());
  return usesOf(near, phrase.toLowerCase()).map(({ start, end }) => ({ start: start + from, end: end + from }));
}

export const isAllowed = (text: string, span: Span, allow: string[]): boolean =>
  allow.some((word) => usesNear(text, span, word).some((use) => overlaps(use, span)));

/** The user's wrong forms, longest first, except where one is part of its own right form or of a longer allowed word. */
export function findListed(text: string, { allow, replace }: WordLists): Fault[] {
  return replace
    .filter(({ wrong, right }) => wrong !== right && text.includes(wrong))
    .sort((a, b) => b.wrong.length - a.wrong.length)
    .flatMap(({ wrong, right }) => {
      const longer = [right, ...allow].filter((word) => word.length > wrong.length && word.includes(wrong));
      const message = right
        ? { en: `Your list replaces “${wrong}” with “${right}”.`, zh: `按自定义词表，“${wrong}”应改为“${right}”。` }
        : { en: `Your list deletes “${wrong}”.`, zh: `按自定义词表，应删去“${wrong}”。` };
      return usesOf(text, wrong)
        .filter((use) => !isAllowed(text, use, longer))
        .map((use) => ({ ...use, replacement: right, message }));
    });
}
