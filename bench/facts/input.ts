import { extractFacts } from "@/lib/facts/extract";
import { writeMessages } from "@/lib/facts/prompts";
import { statementsOf } from "@/lib/facts/statements";
import type { Block } from "@/lib/document/model";
import type { ChatModel } from "@/lib/models/model";
import type { Chunk } from "@/lib/sections/chunk";
import { languageOf } from "@/lib/text/language";
import { createRandom } from "../search/library";
import { metered, noCost } from "./meter";
import { countQwenRequest, countQwenTokens } from "./qwen";
import { proseChunks } from "./samples";

const proseOf = ({ passages }: Chunk) =>
  passages.flatMap(({ sentences }) => sentences.map(({ text }) => text)).join("");
const countProse = (chunks: Chunk[]) => chunks.reduce((sum, chunk) => sum + countQwenTokens(proseOf(chunk)), 0);

/** Input tokens for 10,000 of text, counted without a model: the first requests, and with a second for some sentences. */
export function countInput(blocks: Block[]) {
  const chunks = proseChunks(blocks);
  let [first, second] = [0, 0];
  for (const chunk of chunks) {
    const all = statementsOf(chunk);
    const options = { language: languageOf(proseOf(chunk)), form: "lines", guidance: {} } as const;
    const tenth = all.filter(({ index }) => index % 10 === 5);
    if (all.length > 0) first += countQwenRequest(writeMessages(all, all, options));
    if (tenth.length > 0) second += countQwenRequest(writeMessages(tenth, all, { ...options, again: true }));
  }
  const prose = countProse(chunks);
  const whole = blocks.reduce((sum, { kind, text }) => sum + (kind === "furniture" ? 0 : countQwenTokens(text)), 0);
  return {
    chunks: chunks.length,
    "prose tokens": prose,
    "first requests": (10_000 * first) / prose,
    "if every tenth sentence is asked again": (10_000 * (first + second)) / prose,
    "all tokens": whole,
    "the latter, for 10,000 of all": (10_000 * (first + second)) / whole,
  };
}

/** One chunk at random from each of `count` equal parts of a document. */
export function drawChunks(blocks: Block[], count: number, seed: number): Chunk[] {
  const [all, random] = [proseChunks(blocks), createRandom(seed)];
  const places = Array.from({ length: count }, (_, at) => Math.floor(((at + random()) * all.length) / count));
  return all.filter((_, at) => places.includes(at));
}

/** Runs chunks through a model, and counts every request that they take. */
export async function measureInput(chunks: Chunk[], model: ChatModel, cache?: string) {
  const cost = noCost();
  const paid = metered(model, cost, cache);
  let asQwen = 0;
  const counting: ChatModel = {
    ...paid,
    complete(request) {
      asQwen += countQwenRequest(request.messages);
      return paid.complete(request);
    },
  };
  const facts = (await Promise.all(chunks.map((chunk) => extractFacts(chunk, { model: counting })))).flat();
  const prose = countProse(chunks);
  const row = {
    chunks: chunks.length,
    requests: cost.requests,
    "server's tokens in": cost.inputTokens,
    "server's tokens out": cost.outputTokens,
    "prose in Qwen tokens": prose,
    "Qwen tokens in for 10,000": (10_000 * asQwen) / prose,
    "supported facts by the model": facts.filter(({ engine, doubt }) => engine === "model" && !doubt).length,
    "kept verbatim": facts.filter(({ engine }) => engine === "verbatim").length,
  };
  return { row, facts };
}
