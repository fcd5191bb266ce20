import type { DraftBlock, PageReading } from "@/lib/document/model";
import { defaultLimits } from "@/lib/limits";
import type { Layer } from "@/lib/readers/vision/layer";
import { replyBlocks } from "@/lib/readers/vision/reply-blocks";
import { settle } from "@/lib/readers/vision/settle.worker";

export interface Trial {
  error: "digit" | "line";
  where: "prose" | "formula" | "table";
  /** After `missed` the page lacks only what the error took. After `wrong` the check has changed something else. */
  outcome: "repaired" | "missed" | "wrong";
  spoiled: string;
}

const numerals = ["0123456789", "一二三四五六七八九十"];
const bodyOf = (blocks: DraftBlock[]) => blocks.filter(({ kind }) => kind !== "furniture");
const lettersOf = (text: string) => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
export const plain = (blocks: DraftBlock[]) => lettersOf(blocks.map(({ text }) => text).join(""));
export const isTrusted = (layer: PageReading) => plain(bodyOf(layer.blocks)) !== "" && layer.confidence >= 0.75;
export const unchecked = (reply: string, layer: Layer) => replyBlocks(reply, layer, defaultLimits);
export const checked = (markdown: string, layer: Layer) =>
  bodyOf(settle({ markdown, layer, limits: defaultLimits }).blocks);

/** What is left of each text without the start and the end that they share. */
function differenceOf(a: string, b: string): [string, string] {
  let [start, end] = [0, 0];
  while (start < a.length && a[start] === b[start]) start++;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

function isPartOf(part: string, whole: string): boolean {
  let at = 0;
  return [...part].every((letter) => (at = whole.indexOf(letter, at) + 1) > 0);
}

/** The stretches of the reply that are a printed line, or with no layer to tell, ten words. */
function linesOf(reply: string, layer: PageReading): [number, number][] {
  if (!isTrusted(layer))
    return [...reply.matchAll(/(?:\w+,? ){10}/g)].map(({ 0: text, index }) => [index, index + text.length]);
  const letters = [...reply.matchAll(/[\p{L}\p{N}]/gu)].filter(([letter]) => letter.length === 1);
  const joined = letters.map(([letter]) => letter).join("");
  return bodyOf(layer.blocks).flatMap(({ text, places }) =>
    places.flatMap(({ start, end }) => {
      const line = lettersOf(text.slice(start, end));
      const at = line.length < 6 ? -1 : joined.indexOf(line);
      if (at < 0) return [];
      const last = letters[at + line.length - 1]!.index + 1;
      return [[letters[at]!.index, last + Number(/[.,;:。，；：、]/.test(reply.charAt(last)))] as [number, number]];
    }),
  );
}

/** Spoils the reply one error at a time. An error is repaired when the page's letters and digits come out as without it. */
export function plantErrors(reply: string, layer: Layer, each: number, random: () => number): Trial[] {
  const sample = <Item>(items: Item[]) =>
    items
      .map((item) => ({ item, rank: random() }))
      .sort((a, b) => a.rank - b.rank)
      .slice(0, each)
      .map(({ item }) => item);
  const formulas = [...reply.matchAll(/\$\$[^]*?\$\$|\\\[[^]*?\\\]|\\\(.*?\\\)|\$[^$\n]+\$(?!\d)/g)];
  const isInFormula = (at: number) => formulas.some(({ 0: text, index }) => index < at && at < index + text.length);
  const clean = plain(checked(reply, layer));
  function trial(error: Trial["error"], start: number, end: number, by: string): Trial {
    const spoiled = reply.slice(0, start) + by + reply.slice(end);
    const isInTable = reply[reply.lastIndexOf("\n", start) + 1] === "|";
    const [lacking, instead] = differenceOf(clean, plain(checked(spoiled, layer)));
    const isMissed = error === "digit" ? lacking.length <= 1 && instead === by : isPartOf(instead, lacking);
    return {
      error,
      where: isInTable ? "table" : isInFormula(start) || isInFormula(end) ? "formula" : "prose",
      outcome: !lacking && !instead ? "repaired" : isMissed ? "missed" : "wrong",
      spoiled,
    };
  }
  const digits = sample([...reply.matchAll(/[\d一二三四五六七八九十]/g)]).map(({ 0: digit, index }) => {
    const set = numerals.find((set) => set.includes(digit))!;
    return trial("digit", index, index + 1, set[(set.indexOf(digit) + 1 + Math.floor(random() * 9)) % 10]!);
  });
  // A model that skips a line does not leave half a formula's delimiters behind.
  const lines = linesOf(reply, layer.reading).filter(([start, end]) => !isInFormula(start) && !isInFormula(end));
  return [...digits, ...sample(lines).map(([start, end]) => trial("line", start, end, ""))];
}
