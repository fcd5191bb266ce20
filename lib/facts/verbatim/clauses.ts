import { languageOf } from "@/lib/text/language";
import { tagChinese, tagEnglish } from "@/lib/text/words";
import { splitList } from "./lists";
import { splitChinesePredicates, splitEnglishPredicates } from "./predicates";

const dependent = /^(?:但|并|且|而|或|否则|其|该|此|这|同比|环比|比|占|较|累计|分别|其中)/;
const figure = /^\p{Script=Han}{3,20}?(?:增长|下降|上涨|增加|减少|提高|达到|超过|达|为) ?\d/u;
const timeFrame = /^(?:截至)?(?:\d{4} ?年[^，]{0,8}|[今去全]年|报告期内)，/;

/** Splits at a mark outside brackets and quotes, where both sides can stand alone. */
function splitAt(text: string, marks: string, standAlone: (left: string, right: string) => boolean): string[] {
  const pieces: string[] = [];
  let [from, depth] = [0, 0];
  for (let at = 0; at < text.length - 1; at++) {
    const character = text.charAt(at);
    if ("(（“《[".includes(character)) depth++;
    else if (")）”》]".includes(character)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && marks.includes(character)) {
      pieces.push(text.slice(from, at + 1));
      from = at + 1;
    }
  }
  pieces.push(text.slice(from));
  const clauses: string[] = [];
  for (const [index, piece] of pieces.entries())
    clauses.push(index === 0 || standAlone(pieces[index - 1] ?? "", piece) ? piece : clauses.pop() + piece);
  return clauses;
}

/** A clause that starts with a condition (…的，) takes its subject from the clause before. */
function isChineseClause(text: string): boolean {
  const words = tagChinese(text);
  const ownSubject = /^(?:n|j|eng)/.test(words[0]?.tag ?? "") && !dependent.test(text) && !text.includes("的，");
  return text.length >= 8 && ownSubject && words.some((word) => word.tag === "v");
}

function isEnglishClause(text: string): boolean {
  const tags = tagEnglish(text).map((word) => word.tag);
  return /^(?:DET )?(?:(?:ADJ|NUM) )*(?:(?:NOUN|PROPN) )+(?:ADV )?(?:AUX|VERB) \w+ \w/.test(tags.join(" "));
}

function splitClauses(text: string): string[] {
  if (languageOf(text) === "en")
    return splitAt(text, ";", (left, right) => isEnglishClause(left) && isEnglishClause(right));
  const frame = timeFrame.exec(text)?.[0] ?? "";
  const isFigure = (clause: string) => figure.test(clause) && !dependent.test(clause);
  return splitAt(text.slice(frame.length), "；;", (left, right) => left.length >= 8 && isChineseClause(right))
    .flatMap((part) => (isFigure(part) ? splitAt(part, "，", (_, right) => isFigure(right)) : part))
    .map((clause) => (timeFrame.test(clause) ? clause : frame + clause));
}

/** Past this length a sentence is seldom what the rules take it for. */
const longestSplit = 600;

/** The parts of a sentence that hold alone. After a colon they share what precedes it, so they stay together. */
export function splitCompound(text: string): string[] {
  if (/[:：]/.test(text)) return [text];
  return splitClauses(text).flatMap((part) => {
    const clause = part.trim();
    if (clause.length > longestSplit) return clause;
    return languageOf(clause) === "zh"
      ? splitChinesePredicates(clause)
      : splitEnglishPredicates(clause).flatMap(splitList);
  });
}
