import { setTimeout as sleep } from "node:timers/promises";
import { estimateTokens } from "@/lib/text/tokens";
import { findModel, type ServedModel } from "./catalog";
import { causes } from "./causes";
import { contextLengthIn, roomForReply, wasInputCut } from "./context";
import { blameFeature, bodyOf, featuresOf, textOf, type Feature } from "./dialect";
import { Failure } from "./failure";
import { createGate } from "./gate";
import type { ChatReply, ChatRequest, Endpoint, Gate } from "./model";
import { readReply } from "./reply";
import { openTransport } from "./transport";

export interface SessionOptions {
  /** A further limit that is shared with other processes. */
  gate?: Gate;
  /** The first wait before a retry. Each one after it is twice as long. */
  backoffMs?: number;
  /** Silence for this long is a dead connection rather than a slow model. */
  stallMs?: number;
}

const tries = { down: 2, broken: 3, busy: 7 };
/** Further tries while the server answers others. A flaky server can fail one request several times by chance. */
const triesAlone = 5;
const longestWaitMs = 60_000;
const greeting: ChatRequest = { messages: [{ role: "user", content: "Hi" }], maxTokens: 1, temperature: 0 };

/** What is known of one endpoint, and the only place where a request to it is tried again. Throws `Failure`. */
export function openSession(endpoint: Endpoint, host: string, options: SessionOptions) {
  const { gate: shared, backoffMs = 250, stallMs = 15 * 60_000 } = options;
  const transport = openTransport(endpoint);
  const gate = createGate(endpoint.concurrency);
  const rejected = new Set<Feature>();
  let known: Promise<ServedModel> | undefined;
  let answered = 0;

  const backoff = (failure: Failure, turn: number) =>
    failure.details.waitMs ?? backoffMs * 2 ** turn * (0.75 + Math.random() / 2);

  function served(): Promise<ServedModel> {
    return (known ??= findModel(transport, host, endpoint.model).catch((error: unknown) => {
      known = undefined;
      throw error;
    }));
  }

  async function exchange(request: ChatRequest, model: ServedModel, used: Feature[], turn = 0): Promise<ChatReply> {
    const passage = gate.enter();
    const stop = new AbortController();
    const cancel = () => stop.abort();
    const watch = setInterval(() => passage.silentMs() > stallMs && cancel(), stallMs / 10);
    request.signal?.addEventListener("abort", cancel);
    try {
      request.signal?.throwIfAborted();
      const { text, finish, usage, written } = await readReply(
        transport.chat(bodyOf(request, model, used), stop.signal),
        { onProgress: passage.progress, onAnswer: (piece) => request.onText?.(piece), isLooping: request.isLooping },
      );
      answered++;
      const estimated = estimateTokens(textOf(request));
      const { inputTokens = estimated, outputTokens = estimateTokens(written) } = usage;
      if (usage.inputTokens && wasInputCut(model.server, inputTokens, estimated)) {
        model.contextLength = Math.max(inputTokens, 2048);
        throw new Failure("overflow", causes.dropped);
      }
      return { text, finish, usage: { inputTokens, outputTokens } };
    } catch (error) {
      request.signal?.throwIfAborted();
      if (stop.signal.aborted) throw new Failure("broken", causes.stalled);
      if (error instanceof Failure && error.kind === "busy")
        passage.turnedAway(Math.min(backoff(error, turn), longestWaitMs));
      throw error;
    } finally {
      request.signal?.removeEventListener("abort", cancel);
      clearInterval(watch);
      passage.end();
      cancel();
    }
  }

  /** Sends the request, and again with less while the server objects to a part that we can do without. */
  async function negotiate(request: ChatRequest, turn: number): Promise<ChatReply> {
    const model = await served();
    const without = new Set(rejected);
    for (;;) {
      const used = featuresOf(request, model.server, without);
      try {
        const reply = await exchange(request, model, used, turn);
        for (const feature of without) rejected.add(feature);
        return reply;
      } catch (error) {
        if (!(error instanceof Failure) || (error.kind !== "invalid" && error.kind !== "overflow")) throw error;
        const said = error.details.said ?? "";
        model.contextLength = contextLengthIn(said) ?? model.contextLength;
        const maxTokens = roomForReply(said, request.maxTokens);
        const blamed = error.kind === "invalid" && blameFeature(used, said);
        if (maxTokens) request = { ...request, maxTokens };
        else if (blamed) without.add(blamed);
        else throw error;
      }
    }
  }

  function send(request: ChatRequest, turn: number): Promise<ChatReply> {
    const work = () => negotiate(request, turn);
    return gate.run(shared ? () => shared.run(work, request) : work, request);
  }

  async function answersOthers(signal?: AbortSignal): Promise<boolean> {
    const reply = await send({ ...greeting, priority: Number.MAX_SAFE_INTEGER, signal }, 0).catch(() => undefined);
    signal?.throwIfAborted();
    return reply !== undefined;
  }

  async function complete(request: ChatRequest): Promise<ChatReply> {
    const failed = { down: 0, broken: 0, busy: 0 };
    const listen = relayOnce(request.onText);
    for (let answeredBefore = answered; ;) {
      try {
        return await send({ ...request, onText: listen() }, failed.busy);
      } catch (error) {
        if (!(error instanceof Failure) || error.kind === "invalid" || error.kind === "overflow") throw error;
        // The server may come back with another model.
        if (error.kind === "down" || error.details.status === 404) known = undefined;
        if (error.kind === "refused") throw error;
        if (error.kind === "busy" && answered > answeredBefore) failed.busy = 0;
        answeredBefore = answered;
        const waitMs = backoff(error, failed[error.kind]);
        const left = tries[error.kind] - ++failed[error.kind];
        // Failing on and on while the server answers others shows that the fault goes with this request.
        if (left <= -triesAlone) throw new Failure("refused", error.why);
        if (left === 0 && !(error.kind === "broken" && (await answersOthers(request.signal)))) throw error;
        if (waitMs > longestWaitMs) throw error;
        await sleep(waitMs, undefined, { signal: request.signal }).catch(() => request.signal?.throwIfAborted());
      }
    }
  }

  return { served, complete };
}

/** Gives each attempt a listener that passes on only what earlier attempts have not, and nothing once it differs. */
function relayOnce(onText: ChatRequest["onText"]): () => ChatRequest["onText"] {
  let relayed = "";
  return () => {
    const earlier = relayed;
    let [heard, agrees] = [0, true];
    return (piece) => {
      const repeated = earlier.slice(heard, heard + piece.length);
      heard += piece.length;
      agrees &&= piece.startsWith(repeated);
      const fresh = agrees ? piece.slice(repeated.length) : "";
      relayed += fresh;
      if (fresh) onText?.(fresh);
    };
  };
}
