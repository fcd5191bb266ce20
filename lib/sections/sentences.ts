import type { Span } from "@/lib/document/model";
import { trimSpan } from "@/lib/document/slice";

/** In characters. A longer sentence is cut at a clause, so that every sentence fits in a chunk. */
const longest = { han: 300, latin: 700 };
/** Sentences inside a quotation or bracket stay together when it closes within this many characters. */
const longestAside = 120;

const stops = /[。！？!?.．…]+[”’"'」』）)\]】》]*|\n|[“「『（(《]/g;
const closers: Record<string, string> = { "“": "”", "「": "」", "『": "』", "（": "）", "(": ")", "《": "》" };
const han = /\p{Script=Han}/u;
const neverLast =
  /(?:^|[^\p{L}])(?:Mrs?|Ms|Messrs|Dr|Prof|Rev|Hon|Gen|Col|Capt|Lt|Sgt|Gov|Sen|Rep|St|Mt|vs?|cf|viz|e\.g|i\.e|approx|resp|\p{Lu})$|\p{Script=Han}vs$/u;
/** The capital in 25 °C or 7 mmol/L is no initial. */
const unitLetter = /(?:°|\p{Ll}\/)\p{Lu}$/u;
const beforeNumber =
  /\b(?:figs?|eqs?|eqn|nos?|vol|pp?|sec|sect|art|ch|chap|tab|refs?|para|ca?|al|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|inc|ltd|co|corp)$/i;
const itemNumber = /^\s*(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)$/i;
const opener = /^\s+(?:The|This|That|These|It|In|He|She|They|We|There|However|But)\b/;

function endsSentence(text: string, start: number, at: number, stop: string): boolean {
  const [before, after] = [
    text.slice(Math.max(start, at - 16), at),
    text.slice(at + stop.length, at + stop.length + 12),
  ];
  if (/[。！？\n]/.test(stop)) return !/^[，,、；;]/.test(after);
  if (stop.startsWith("…")) return false;
  if (at - start <= 16 && itemNumber.test(before)) return false;
  if (han.test(before.slice(-1)) && !/^[a-z\d]/i.test(after)) return true;
  if (!/^\s+[^\s\p{Ll},;:]/u.test(after)) return false;
  if (stop !== "." || unitLetter.test(before)) return true;
  if (neverLast.test(before)) return /\p{Lu}$/u.test(before) && opener.test(after);
  return !(beforeNumber.test(before) && /^\s+(?:[\d([]|[A-Z]\.?\d|[IVX]+\b|Ltd)/.test(after));
}

/** Where to cut a sentence that is too long: after the strongest break in the second half of what fits. */
function cutOf(window: string): number {
  for (const breaks of [/[；;]/g, /[：，]|[:,] /g, /[、\s]/g]) {
    const last = [...window.matchAll(breaks)].at(-1);
    if (last && last.index > window.length / 3) return last.index + 1;
  }
  return window.length - (/[\ud800-\udbff]$/.test(window) ? 1 : 0);
}

/** The sentences of Chinese or English text, in order. Between them they hold all of it but white space. */
export function splitSentences(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  const add = (end: number) => {
    const span = trimSpan(text, { start, end });
    if (span.end > span.start) sentences.push(span);
    start = end;
  };
  const close = (end: number) => {
    while (end - start > longest.han) {
      const limit = han.test(text.slice(start, start + longest.han)) ? longest.han : longest.latin;
      if (end - start <= limit) break;
      add(start + cutOf(text.slice(start, start + limit)));
    }
    add(end);
  };
  let asideEnd = 0;
  for (const { 0: stop, index } of text.matchAll(stops)) {
    const closer = closers[stop];
    const end = index + stop.length;
    if (closer) {
      const length = text.slice(index, index + longestAside).indexOf(closer);
      if (length > 0) asideEnd = Math.max(asideEnd, index + length);
    } else if (stop === "\n" || (end > asideEnd && !/[》]$/.test(stop) && endsSentence(text, start, index, stop)))
      close(end);
  }
  close(text.length);
  return sentences;
}
