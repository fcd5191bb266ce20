import type { ChatReply } from "@/lib/models/model";
import { createCheck, type Verdict } from "./check";
import { gramsIn, gramsOf, tokensOf } from "./check/tokens";
import { findMentions } from "./elements";
import { type Claim, readReply } from "./reply";
import { type Statement, topicsOf } from "./statements";

export type CheckedClaim = Claim & Verdict;

/** Longer than any one fact: a model that writes this much is no longer writing facts. */
const longestFact = 1500;

/** A clause that was cut from the one that it depends on. */
const subordinate = /^(?:(?:Because|Although|Whereas|Unless) |或者|以及|因为|虽然)[^,，]*$/;

/** A small model also writes lines that only name things or repeat a heading. Naming is all that some items of a list do. */
function saysSomething({ text }: Claim, all: Statement[]): boolean {
  if (text.length > longestFact || tokensOf(text).length < 2) return false;
  // The items carry what a lead-in has to say.
  if (/[:：]$/.test(text) && all.some(({ opensList }) => opensList)) return false;
  if (subordinate.test(text) && !all.some((statement) => statement.text.startsWith(text))) return false;
  if (all.some(({ passage }) => ` > ${topicsOf(passage).join(" > ")}`.endsWith(` > ${text.replace(/^# /, "")}`)))
    return false;
  const words = text.replace(/\([^()]*\)/, "");
  const mentions = findMentions(words);
  const rest = mentions.reduceRight((left, { start, end }) => left.slice(0, start) + left.slice(end), words);
  const isList = rest.includes("、") && !/[^\s、和与及。]/.test(rest);
  const namesOnly = isList || (mentions.length === 1 && tokensOf(rest).length === 0);
  return !namesOnly || all.some((statement) => statement.text.slice(0, -1) === text.replace(/[。；.;]$/, ""));
}

/** Returns a reader of replies about one chunk. It gives undefined for a reply in no known form. */
export function createClaimReader(all: Statement[], prompt: string, focused: boolean) {
  const source = all.map((statement) => statement.text).join("\n");
  const check = createCheck(all);
  const inSource = gramsIn(source);
  const inPrompt = gramsIn(prompt);

  function echoesPrompt({ text, doubt }: CheckedClaim): boolean {
    const foreign = gramsOf(tokensOf(text)).filter((gram) => !inSource.has(gram));
    const echoed = foreign.filter((gram) => inPrompt.has(gram)).length;
    return echoed > 0 && 2 * echoed >= foreign.length && (doubt !== undefined || echoed >= 2);
  }

  return (reply: Pick<ChatReply, "text" | "finish">, asked: Statement[]): CheckedClaim[] | undefined => {
    const claims = readReply(reply, source);
    if (claims?.length === 0) return focused ? [] : undefined;
    // A model that counts its own lines runs past the last sentence, and none of its numbers is a citation.
    const countsLines = claims && claims.length > asked.length && claims.every(({ cites }, at) => cites[0] === at + 1);
    const checked = claims
      ?.filter((claim) => saysSomething(claim, all))
      .map((claim) => ({
        ...claim,
        ...check(claim.text, countsLines ? [] : claim.cites.flatMap((number) => asked[number - 1] ?? [])),
      }))
      .filter((claim) => !echoesPrompt(claim));
    // With a focus, an empty list would say that nothing is within it.
    return focused && checked?.length === 0 ? undefined : checked;
  };
}
