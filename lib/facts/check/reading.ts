import type { Span } from "@/lib/document/model";
import { type DateMention, findDates } from "@/lib/text/dates";
import { findQuantities, type Quantity } from "@/lib/text/quantities";
import { simplify } from "@/lib/text/scripts";
import { findMentions } from "../elements";
import type { Mention } from "../elements/mention";
import { agreement, type Token, tokensOf } from "./tokens";

/** A text, in the simplified characters that the rules know, with everything in it that the check compares. */
export interface Reading {
  text: string;
  tokens: Token[];
  dates: DateMention[];
  quantities: Quantity[];
  mentions: Mention[];
}

export function read(written: string): Reading {
  const text = simplify(written);
  const dates = findDates(text);
  return { text, tokens: tokensOf(text), dates, quantities: findQuantities(text, dates), mentions: findMentions(text) };
}

export const textAt = ({ text }: Reading, { start, end }: Span): string => text.slice(start, end);

export const keysAt = ({ tokens }: Reading, { start, end }: Span): string[] =>
  tokens.filter((token) => token.start >= start && token.end <= end).map((token) => token.key);

/** How well the words around a span of the fact agree with those around a span of the source, on each side. */
export function fit(fact: Reading, own: Span, source: Reading, other: Span): [left: number, right: number] {
  const before = ({ tokens }: Reading, span: Span) => tokens.findLastIndex((token) => token.end <= span.start);
  const after = ({ tokens }: Reading, span: Span) => tokens.findIndex((token) => token.start >= span.end);
  return [
    agreement(fact.tokens, before(fact, own), source.tokens, before(source, other), -1),
    agreement(fact.tokens, after(fact, own), source.tokens, after(source, other), 1),
  ];
}

/** Whether only other items and the marks of a list or range stand between two spans. */
function listedTogether(source: Reading, a: Span, b: Span): boolean {
  const [from, to] = a.start < b.start ? [a.end, b.start] : [b.end, a.start];
  // A bracket after a term gives its other names.
  if (/^ ?（[^（）]*$/.test(source.text.slice(from, to))) return true;
  const inner = source.mentions.filter(
    (item) => item.start >= from && item.end <= to && !/^[a-z]/.test(textAt(source, item)),
  );
  const rest = inner.reduce((gap, item) => gap.replace(textAt(source, item), ""), source.text.slice(from, to));
  return !/\p{L}/u.test(rest.replace(/\b(?:and|or|the|an?|to|as well as|s|of)\b|或者|以及|[和与及或至到的]/gi, ""));
}

/** The rival that stands where the fact puts `own`, when the source has `own` only in a worse place or not at all. */
export function findDisplaced(
  fact: Reading,
  own: Span,
  source: Reading,
  { same, rivals, margin }: { same: Span[]; rivals: Span[]; margin: number },
): Span | undefined {
  const score = (span: Span) => fit(fact, own, source, span).reduce((sum, side) => sum + side);
  const best = same.reduce((most, span) => Math.max(most, score(span)), 0);
  return rivals.find(
    (rival) => score(rival) >= best + margin && !same.some((span) => listedTogether(source, span, rival)),
  );
}

export const isName = ({ proper, type }: Mention): boolean =>
  proper || ["person", "organisation", "place"].includes(type);

/** Whether only an article stands before it. */
export const opens = ({ text }: Reading, { start }: Span): boolean =>
  /^(?:The |An? )?["“]?$/.test(text.slice(0, start));

export function occurrences(keys: string[], tokens: Token[]): Span[] {
  const found: Span[] = [];
  tokens.forEach(({ key: first, start }, at) => {
    if (first === keys[0] && keys.every((key, offset) => tokens[at + offset]?.key === key))
      found.push({ start, end: tokens[at + keys.length - 1]!.end });
  });
  return found;
}

export const holdsAll = (keys: string[], ...readings: Reading[]): boolean =>
  keys.every((key) => readings.some(({ tokens }) => tokens.some((token) => token.key === key)));
