import type { Block } from "@/lib/document/model";
import type { DraftFact } from "@/lib/facts/fact";
import { languageOf } from "@/lib/text/language";
import type { loadMatcher } from "./matcher";
import type { Cost } from "./meter";
import { share } from "./planted";
import { countQwenTokens } from "./qwen";
import { layOut, type Sample } from "./samples";
import type { Output } from "./systems";

interface Run extends Output {
  sample: Sample;
}

type Matcher = Awaited<ReturnType<typeof loadMatcher>>;

const squeeze = (text: string) => text.toLowerCase().replace(/\s/g, "");

/** The text of each source of a fact. */
export function quotesOf(blocks: Block[], { sources }: DraftFact): string[] {
  return sources.map(
    ({ blockId, start, end }) => blocks.find(({ id }) => id === blockId)?.text.slice(start, end) ?? "",
  );
}

/** To the matcher "She was born in May" is not "Curie was born in May", so this gives a biography's subject one name. */
function maskSubject(text: string, { title }: Sample): string {
  const words = title.match(/\p{L}+/gu) ?? [];
  const name = `(?:${words.join("|")})`;
  return text
    .replace(new RegExp(`^(?:${name}(?:\\.? ${name})*['’]s|His|Her) `, "u"), "Their ")
    .replace(new RegExp(`^(?:${name}(?:\\.? ${name})*|He|She) `, "u"), "They ");
}

async function recallOf(runs: Run[], side: keyof Output, match?: Matcher, reword: typeof maskSubject = (text) => text) {
  let [found, all] = [0, 0];
  for (const { sample, [side]: facts } of runs) {
    const { facts: wanted = [], answers = [] } = sample;
    if (wanted.length > 0 && !match) return "no matcher";
    const texts = facts.filter((fact) => !fact.doubt).map((fact) => reword(fact.text, sample));
    if (match && wanted.length > 0)
      found += await match(
        wanted.map((text) => reword(text, sample)),
        texts,
      );
    found += answers.filter((answer) => texts.some((text) => squeeze(text).includes(squeeze(answer)))).length;
    all += wanted.length + answers.length;
  }
  return share(found, all);
}

export async function scoreRuns(runs: Run[], cost: Cost, match?: Matcher) {
  const all = runs.flatMap(({ sample, shown }) => shown.map((fact) => ({ sample, fact })));
  const written = runs.flatMap((run) => run.written);
  const supported = written.filter((fact) => !fact.doubt).length;
  const exact = all.filter(({ sample, fact }) => {
    const { blocks, chunks } = layOut(sample);
    const sentences = chunks.flatMap(({ passages }) => passages.flatMap((one) => one.sentences));
    return (
      fact.sources.length > 0 && quotesOf(blocks, fact).every((quote) => sentences.some(({ text }) => text === quote))
    );
  });
  const inLanguage = all.filter(({ sample, fact }) => languageOf(fact.text) === languageOf(sample.text));
  const recall = async (side: keyof Output) => ({
    [`recall, ${side}`]: await recallOf(runs, side, match),
    ...(runs[0]?.sample.isBiography && { [`masked, ${side}`]: await recallOf(runs, side, match, maskSubject) }),
  });
  return {
    texts: runs.length,
    ...(await recall("shown")),
    "exact sources": share(exact.length, all.length),
    "right language": share(inLanguage.length, all.length),
    ...(cost.requests > 0 && {
      ...(await recall("written")),
      "pass the check": share(supported, written.length),
      requests: cost.requests,
      "tokens in": cost.inputTokens,
      "tokens out": cost.outputTokens,
      "out per supported fact": supported ? cost.outputTokens / supported : "no fact",
      "request seconds": cost.seconds,
    }),
    "text in Qwen tokens": runs.reduce((sum, { sample }) => sum + countQwenTokens(sample.text), 0),
  };
}
