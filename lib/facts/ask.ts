import { defineError } from "@/lib/errors";
import { type ChatModel, type ChatReply, type ChatRequest, contextOverflow } from "@/lib/models/model";
import { languageOf } from "@/lib/text/language";
import { estimateTokens } from "@/lib/text/tokens";
import { type CheckedClaim, createClaimReader } from "./claims";
import type { Guidance } from "./fact";
import { factsSchema, numberedIn, promptFor, type Wording, writeMessages } from "./prompts";
import { repeatsFacts } from "./reply";
import { findMissed, isFragment, planRequests, restates } from "./second-round";
import type { Statement } from "./statements";

export interface AskOptions extends Pick<ChatRequest, "priority" | "signal"> {
  model: ChatModel;
  guidance?: Guidance;
  /** Called as each line of a reply ends, with the way to check all that has come so far. */
  onLine?: (claimsSoFar: () => CheckedClaim[]) => void;
}

const unreadableReplies = defineError("facts_unreadable", 502, () => ({
  en: "The model's replies held no readable facts, in lines or in JSON. Try another model, prompt or focus.",
  zh: "模型的回复中没有可识别的事实（逐行格式和 JSON 均已尝试）。请更换模型、提示词或关注点。",
}));

const isSupported = (claim: CheckedClaim) => !claim.doubt;

/** Asks the model about a chunk's statements, and once more about those that its supported facts do not cover. */
export async function askForFacts(all: Statement[], options: AskOptions): Promise<CheckedClaim[]> {
  const { model, guidance = {}, priority, signal, onLine } = options;
  const language = languageOf(all.map((statement) => statement.text).join("\n"));
  const focused = Boolean(guidance.focus?.trim());
  const wording: Wording = { language, form: "lines", guidance };
  const checkReply = createClaimReader(
    all,
    `${promptFor(wording)}\n${promptFor({ ...wording, again: true })}`,
    focused,
  );
  const heard: CheckedClaim[] = [];
  /** The first round's claims, once it is over. */
  let settled: CheckedClaim[] = [];
  const newIn = (claims: CheckedClaim[] = []) =>
    claims.filter((claim) => !isFragment(claim, wording.missed) && (claim.doubt || !restates(claim, settled)));

  function listen(asked: Statement[]): ChatRequest["onText"] {
    let written = "";
    return (piece) => {
      written += piece;
      if (!piece.includes("\n")) return;
      const text = written.slice(0, written.lastIndexOf("\n"));
      onLine?.(() => heard.concat(newIn(checkReply({ text, finish: "stop" }, asked))));
    };
  }

  async function request(asked: Statement[], temperature: number) {
    const [{ form }, numbered] = [wording, numberedIn(asked, wording)];
    const size = estimateTokens(asked.map((statement) => statement.text).join("\n"));
    const verdicts = new Map<string, CheckedClaim[] | undefined>();
    const checkOnce = (reply: ChatReply) =>
      verdicts.get(reply.text) ?? verdicts.set(reply.text, checkReply(reply, numbered)).get(reply.text);
    const validates = (claims?: CheckedClaim[]) =>
      (focused && claims?.length === 0) || claims?.some(isSupported) === true;
    const reply = await model.complete({
      messages: writeMessages(asked, all, wording),
      // A user's prompt may ask for JSON, which takes about twice the tokens.
      maxTokens: Math.min(4096, 200 + size * (form === "json" || guidance.prompt ? 5 : 3)),
      temperature,
      jsonSchema: form === "json" ? factsSchema : undefined,
      isLooping: repeatsFacts,
      onText: onLine && form === "lines" ? listen(numbered) : undefined,
      cacheIf: (candidate) => candidate.finish === "stop" && validates(checkOnce(candidate)),
      priority,
      signal,
    });
    const checked = checkOnce(reply);
    const claims = newIn(checked);
    heard.push(...claims);
    return { claims, valid: validates(checked), readable: checked !== undefined, finish: reply.finish };
  }

  async function ask(asked: Statement[], temperature: number, mayRepeat: boolean): Promise<CheckedClaim[]> {
    let reply;
    try {
      reply = await request(asked, temperature);
    } catch (error) {
      if (!contextOverflow.is(error) || (focused && asked.length === 1)) throw error;
      if (asked.length === 1) return [];
      const half = Math.ceil(asked.length / 2);
      const first = await ask(asked.slice(0, half), temperature, mayRepeat);
      return first.concat(await ask(asked.slice(half), temperature, mayRepeat));
    }

    const { claims, valid, readable, finish } = reply;
    if (!valid) {
      // Once the model has failed at lines, the rest of this chunk is asked for in JSON.
      if (!readable) wording.form = "json";
      // Without a focus, the second round asks again about all that a readable reply got wrong.
      if (mayRepeat && (!readable || focused)) return claims.concat(await ask(asked, temperature + 0.2, false));
      if (focused && !readable) throw unreadableReplies();
      return claims;
    }
    const repeating = finish === "loop" || new Set(claims.map(({ text }) => text)).size < claims.length;
    // What a model in a loop did not reach is left to the second round, or it could loop once for every sentence.
    if (finish === "stop" || (repeating && !focused)) return claims;
    // The last sentence reached may have had more facts, unless it was the only one or the model was repeating itself.
    const reached = Math.max(...claims.filter(isSupported).map(({ support }) => asked.indexOf(support[0]!)));
    const rest = asked.slice(Math.max(1, reached + Number(repeating)));
    return rest.length > 0 ? claims.concat(await ask(rest, temperature, mayRepeat)) : claims;
  }

  const claims = await ask(all, 0, true);
  if (focused) return claims;
  settled = [...claims];
  // Only the built-in English prompt explains missed details: Chinese is mostly copied, and has no input to spare.
  const namesDetails = wording.language === "en" && wording.form === "lines" && !guidance.prompt?.trim();
  wording.again = true;
  wording.missed = namesDetails ? findMissed(all, claims) : undefined;
  for (const group of planRequests(all, claims, wording.missed))
    claims.push(...(await ask(group, namesDetails ? 0 : 0.3, false)));
  return claims;
}
