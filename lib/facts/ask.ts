import { defineError } from "@/lib/errors";
import { type ChatModel, type ChatReply, type ChatRequest, contextOverflow } from "@/lib/models/model";
import { languageOf } from "@/lib/text/language";
import { estimateTokens } from "@/lib/text/tokens";
import { lostCondition } from "./check/doubts";
import { type CheckedClaim, createClaimReader } from "./claims";
import type { Guidance } from "./fact";
import { factsSchema, type Form, promptFor, writeMessages } from "./prompts";
import { repeatsFacts } from "./reply";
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

function findUncovered(statements: Statement[], claims: CheckedClaim[]): Statement[] {
  // A sentence whose fact only dropped a condition is kept as it stands, which is all that asking again would give.
  const answered = claims.filter((claim) => isSupported(claim) || claim.doubt?.code === lostCondition("").code);
  const covered = new Set(answered.flatMap((claim) => claim.support));
  return statements.filter((statement) => !covered.has(statement) && !statement.opensList);
}

/** In tokens. A model that lost its way in a whole chunk would lose it again. */
const secondRequestSize = 200;

function inSmallGroups(statements: Statement[]): Statement[][] {
  const groups: Statement[][] = [];
  let filled = Infinity;
  for (const statement of statements) {
    if (filled >= secondRequestSize) {
      groups.push([]);
      filled = 0;
    }
    groups.at(-1)!.push(statement);
    filled += estimateTokens(statement.text);
  }
  return groups;
}

/** Asks the model about a chunk's statements, and once more about those that it left without a supported fact. */
export async function askForFacts(all: Statement[], options: AskOptions): Promise<CheckedClaim[]> {
  const { model, guidance = {}, priority, signal, onLine } = options;
  const language = languageOf(all.map((statement) => statement.text).join("\n"));
  const focused = Boolean(guidance.focus?.trim());
  const checkReply = createClaimReader(all, promptFor({ language, form: "lines", guidance }), focused);
  let again = false;
  const heard: CheckedClaim[] = [];

  function listen(asked: Statement[]): ChatRequest["onText"] {
    let written = "";
    return (piece) => {
      written += piece;
      if (!piece.includes("\n")) return;
      const text = written.slice(0, written.lastIndexOf("\n"));
      onLine?.(() => heard.concat(checkReply({ text, finish: "stop" }, asked) ?? []));
    };
  }

  async function request(asked: Statement[], form: Form, temperature: number) {
    const messages = writeMessages(asked, all, { language, form, guidance, again });
    const size = estimateTokens(asked.map((statement) => statement.text).join("\n"));
    const verdicts = new Map<string, CheckedClaim[] | undefined>();
    const checkOnce = (reply: ChatReply) =>
      verdicts.get(reply.text) ?? verdicts.set(reply.text, checkReply(reply, asked)).get(reply.text);
    const validates = (claims?: CheckedClaim[]) =>
      (focused && claims?.length === 0) || claims?.some(isSupported) === true;
    const reply = await model.complete({
      messages,
      // A user's prompt may ask for JSON, which takes about twice the tokens.
      maxTokens: Math.min(4096, 200 + size * (form === "json" || guidance.prompt ? 5 : 3)),
      temperature,
      jsonSchema: form === "json" ? factsSchema : undefined,
      isLooping: repeatsFacts,
      onText: onLine && form === "lines" ? listen(asked) : undefined,
      cacheIf: (candidate) => candidate.finish === "stop" && validates(checkOnce(candidate)),
      priority,
      signal,
    });
    const claims = checkOnce(reply);
    heard.push(...(claims ?? []));
    return {
      claims: claims ?? [],
      valid: validates(claims),
      readable: claims !== undefined,
      finish: reply.finish,
    };
  }

  // Once the model has failed at lines, the rest of this chunk is asked for in JSON.
  let form: Form = "lines";

  async function ask(asked: Statement[], temperature: number, mayRepeat: boolean): Promise<CheckedClaim[]> {
    let reply;
    try {
      reply = await request(asked, form, temperature);
    } catch (error) {
      if (!contextOverflow.is(error) || (focused && asked.length === 1)) throw error;
      if (asked.length === 1) return [];
      const half = Math.ceil(asked.length / 2);
      const first = await ask(asked.slice(0, half), temperature, mayRepeat);
      return first.concat(await ask(asked.slice(half), temperature, mayRepeat));
    }

    const { claims, valid, readable, finish } = reply;
    if (!valid) {
      if (!readable) form = "json";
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
  again = true;
  for (const missed of focused ? [] : inSmallGroups(findUncovered(all, claims)))
    claims.push(...(await ask(missed, 0.3, false)));
  return claims;
}
