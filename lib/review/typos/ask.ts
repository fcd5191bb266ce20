import { z } from "zod";
import { defineError } from "@/lib/errors";
import { type ChatModel, type ChatReply, contextOverflow } from "@/lib/models/model";
import { readPrompt } from "@/lib/models/prompt-file";
import { languageOf } from "@/lib/text/language";
import { estimateTokens } from "@/lib/text/tokens";

/** A change that the model proposes, tied to the one place where its words stand. */
export interface Edit {
  sentence: string;
  start: number;
  wrong: string;
  right: string;
}

const unusableReply = defineError("typos_unusable_reply", 502, () => ({
  en: "The model did not answer with a list of corrections.",
  zh: "模型没有按要求返回修改列表。",
}));

const proposal = z.object({ n: z.int(), wrong: z.string(), right: z.string() });
const jsonSchema = z.toJSONSchema(z.object({ edits: z.array(proposal) }));
const lenientList = z.array(proposal.extend({ n: z.coerce.number().catch(0) }));

/** The list, whatever fence, wrapper or words a server without schemas lets the model put around it. */
function readProposals({ text, finish }: ChatReply) {
  if (finish !== "stop") return undefined;
  try {
    return lenientList.parse(JSON.parse(text.slice(text.indexOf("["), text.lastIndexOf("]") + 1)));
  } catch {
    return undefined;
  }
}

/** Models miscount lines, so words that the named sentence lacks are looked for in the others. */
function anchor({ n, wrong, right }: z.infer<typeof proposal>, sentences: string[]): Edit[] {
  const named = sentences[n - 1];
  const [sentence, another] = named?.includes(wrong) ? [named] : sentences.filter((one) => one.includes(wrong));
  if (!sentence || another || !wrong || wrong === right) return [];
  const start = sentence.indexOf(wrong);
  return start === sentence.lastIndexOf(wrong) ? [{ sentence, start, wrong, right }] : [];
}

/** Asks again in halves when the text does not fit or the reply cannot be read. */
export async function proposeEdits(sentences: string[], model: ChatModel, signal?: AbortSignal): Promise<Edit[]> {
  const text = sentences.map((sentence, index) => `${index + 1}|${sentence}`).join("\n");
  const proposals = await model
    .complete({
      messages: [
        { role: "system", content: readPrompt(`typos/${languageOf(text)}`) },
        { role: "user", content: text },
      ],
      maxTokens: 150 + 2 * estimateTokens(text),
      temperature: 0,
      jsonSchema,
      cacheIf: (reply) => readProposals(reply) !== undefined,
      signal,
    })
    .then(readProposals, (error) =>
      contextOverflow.is(error) && sentences.length > 1 ? undefined : Promise.reject(error),
    );
  if (proposals) return proposals.flatMap((one) => anchor(one, sentences));
  if (sentences.length === 1) throw unusableReply();
  const half = Math.ceil(sentences.length / 2);
  const first = await proposeEdits(sentences.slice(0, half), model, signal);
  return first.concat(await proposeEdits(sentences.slice(half), model, signal));
}
