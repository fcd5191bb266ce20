import type { ChatReply } from "@/lib/models/model";

/** A fact as the model wrote it, before any check. */
export interface Claim {
  text: string;
  marked: string[];
  /** The sentence numbers that it gave, if any. */
  cites: number[];
}

const numberedLine =
  /^(?:[-*] )?[[(（]?(\d{1,4}(?: ?[-,，、] ?\d{1,4}){0,5})[\])）]? ?(?:[|｜]|[.:：、)](?!\d))\s*(.+)$/;
const brackets = /\[((?:[^[\]]|\[[^[\]]{1,12}\]){1,120})\]|【([^【】]{1,120})】/g;
const nothing = /^(?:none|无|没有|\[\s*\]|\{\s*"facts":\s*\[\s*\]\s*\})?[.。]?$/i;
/** A model seldom stops at the one word that it was asked for. Asked again, it would find something to say. */
const saysNothingFound =
  /^(?:none\b|无[。，]|不适用)|(?:没有|未|不)(?:提[到及供]|涉及|包含|找到)|没有(?:关于|[与和]|相关|属于)|\bno (?:relevant |such )?(?:facts?|information|mention|sentences?)\b|(?:not|n't) (?:mention|contain)/i;
/** What follows answers a question that the model went on to ask itself. */
const opensWithNone = /^\s*(?:none|无)[.。]? *\n/i;
const textKey = /^(?:原子事实|事实|(?:atomic[ _]?)?facts?|text|statement)$/i;
const elementsKey = /^(?:关键元素|keys|(?:key[ _]?)?elements|entities)$/i;
const numberKey = /^(?:n|sentences?|句子?编号)$/i;

/** A small model repeats the name that the prompt has for a fact before each one. */
const label = /^(?:完整句子|原子事实|事实|(?:atomic )?fact|statement) ?\d{0,3}[:：] ?/i;

const numbersIn = (value: unknown) => (String(value ?? "").match(/\d+/g) ?? []).map(Number);

/** Brackets that the source itself has, as in a[i] or 国发[2008]3号, are text and not marks. */
function readClaim(written: string, cites: number[], source: string): Claim {
  const marked: string[] = [];
  const unmark = (whole: string, square?: string, wide?: string) => {
    if (source.includes(whole)) return whole;
    marked.push((square ?? wide ?? "").trim());
    return square ?? wide ?? "";
  };
  const text = (source.includes(written) ? written : written.replace(label, ""))
    .replace(brackets, unmark)
    .replace(/\s+/g, " ")
    .trim();
  return { text: source.includes(text) ? text : text.replace(/ ?\|$/, ""), marked, cites };
}

/** Each complete innermost object, so that a missing comma or a cut-off end costs only the object that it is in. */
function* objectsIn(text: string): Generator<Record<string, unknown>> {
  let [start, quoted] = [-1, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (quoted && character === "\\") at++;
    else if (character === '"' && start >= 0) quoted = !quoted;
    else if (character === "\n") quoted = false;
    else if (!quoted && character === "{") start = at;
    else if (!quoted && character === "}" && start >= 0) {
      const object = text.slice(start, at + 1).replace(/,(?=\s{0,40}[\]}]\s{0,40}\}?$)/g, "");
      start = -1;
      try {
        yield JSON.parse(object);
      } catch {
        // Its sentence is left without a fact, and is asked about again.
      }
    }
  }
}

function readJson(text: string, source: string): Claim[] {
  return [...objectsIn(text)].flatMap((object) => {
    const field = (key: RegExp) => Object.entries(object).find(([name]) => key.test(name))?.[1];
    const elements = [field(elementsKey)].flat().filter((element) => typeof element === "string");
    return [field(textKey)].flat().flatMap((fact) => {
      if (typeof fact !== "string") return [];
      const claim = readClaim(fact.replace(/^\d{1,4}\|/, ""), numbersIn(field(numberKey)), source);
      return { ...claim, marked: claim.marked.concat(elements) };
    });
  });
}

function readLines(lines: string[], source: string): Claim[] {
  return lines.flatMap((line) => {
    const [, numbers, fact] = numberedLine.exec(line.trim()) ?? [];
    if (fact) return readClaim(fact, numbersIn(numbers), source);
    const bulleted = /^\s*[-*•] (.+)$/.exec(line)?.[1];
    return bulleted ? readClaim(bulleted, [], source) : [];
  });
}

/** The whole facts of a reply in any form that we know. Undefined when it is in none of them. */
export function readReply({ text, finish }: Pick<ChatReply, "text" | "finish">, source: string): Claim[] | undefined {
  const answer = (text.split("</think>").at(-1)?.split("<think>")[0] ?? "").replace(/```\w*/g, "");
  if (opensWithNone.test(answer)) return [];
  if (finish === "stop" && nothing.test(answer.trim())) return [];
  const json = readJson(answer, source);
  const lines = answer.split("\n").slice(0, finish === "stop" ? undefined : -1);
  const claims = (json.length > 0 ? json : readLines(lines, source)).filter(
    (claim) => /\p{L}/u.test(claim.text) && !nothing.test(claim.text),
  );
  if (claims.length > 0) return claims;
  return saysNothingFound.test(answer.trim().slice(0, 200)) ? [] : undefined;
}

const longestRepeat = 3;

/** Whether a reply's last lines all say again what it has said, under whatever numbers. */
export function repeatsFacts(text: string): boolean {
  const facts = text
    .split("\n")
    .slice(0, -1)
    .flatMap((line) => numberedLine.exec(line.trim())?.[2] ?? []);
  return (
    facts.length > longestRepeat &&
    facts.slice(-longestRepeat).every((fact, at) => facts.indexOf(fact) < facts.length - longestRepeat + at)
  );
}
