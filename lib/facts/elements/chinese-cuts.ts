import type { Word } from "@/lib/text/words";
import { plainVerbs, verbHeads } from "./chinese-words";

/** Words of one character that the segmenter joins to a neighbour when it guesses, as in 要于 and 人以. */
const functionWord =
  /[故未且则应可并对将于在不其或的要以该由就仅即已向除均较为是至时所如若更越随因另有等指自各之及经按每被与从和把这那都才做了也又还很最着]/;
/** Those that do not start or end a longer name, as 对 in 对瑞戈非尼. */
const functionEdge = /^[由对将于在其或并且则与及经为按被用]|[将于在的是或并且则与及经为被]$/;

const phrase =
  /.[于自]$|^(?:广泛|广为|高度|日益|逐[步渐]|不断|充分|十分|非常|更加|极其)..$|^[很较].$|^太[长短大小多少高低快慢]$/;

function cutAt({ text, start, end }: Word, at: number, [left, right]: [string, string]): Word[] {
  return [
    { text: text.slice(0, at), start, end: start + at, tag: left },
    { text: text.slice(at), start: start + at, end, tag: right },
  ];
}

/** Undoes the guesses that hold a function word, and parts a verb from its object. */
export function recut(word: Word): Word[] {
  const { text, tag } = word;
  if (text.length === 4 && plainVerbs.has(text.slice(0, 2)) && !verbHeads.test(text.slice(2)) && !/权人$/.test(text))
    return cutAt(word, 2, ["v", /^[nl]/.test(tag) ? "n" : "v"]);
  if (/^..+[有相]关$/.test(text)) return cutAt(word, text.length - 2, ["n", "u"]);
  // The dictionary calls many a phrase a noun: 侧重于, 广泛传播.
  if (/^[nlj]/.test(tag) && phrase.test(text)) return [{ ...word, tag: "u" }];
  if (tag !== "x") return [word];
  if (text.length === 2) return functionWord.test(text) ? cutAt(word, 1, ["u", "u"]) : [word];
  const edge = text.length > 2 ? functionEdge.exec(text)?.index : undefined;
  if (edge === undefined) return [word];
  return (edge === 0 ? cutAt(word, 1, ["u", "x"]) : cutAt(word, edge, ["x", "u"])).flatMap(recut);
}
