import type { ChatModel, ChatReply, ChatRequest } from "@/lib/models/model";
import type { Chunk } from "@/lib/sections/chunk";
import { splitSentences } from "@/lib/sections/sentences";

/** A chunk with a block for each paragraph, numbered from 0. One that starts with "- " is a bulleted item, and "-- " one under it. */
export function chunkOf(paragraphs: string[], path: string[] = [], lead?: string): Chunk {
  const sentences = paragraphs.flatMap((paragraph, index) => {
    const text = paragraph.replace(/^-+ /, "");
    const block = {
      blockId: String(index),
      revision: 1,
      ...(text !== paragraph && { listLevel: paragraph.indexOf(" ") }),
    };
    return splitSentences(text).map((span) => ({ ...block, ...span, text: text.slice(span.start, span.end) }));
  });
  return { kind: "prose", passages: [{ sectionId: "s", path, lead, sentences }] };
}

type Answer = string | Omit<ChatReply, "usage"> | Error;

/** Gives the answers in turn, then repeats the last. It notes each request and each reply that may be cached. */
export function scripted(...answers: Answer[]) {
  const requests: ChatRequest[] = [];
  const cached: string[] = [];
  const model: ChatModel = {
    info: async () => ({ name: "scripted" }),
    async complete(request) {
      const answer = answers[Math.min(requests.push(request), answers.length) - 1] ?? "";
      if (answer instanceof Error) throw answer;
      const said = typeof answer === "string" ? { text: answer, finish: "stop" as const } : answer;
      const reply = { ...said, usage: { inputTokens: 1, outputTokens: 1 } };
      if (request.cacheIf?.(reply)) cached.push(reply.text);
      return reply;
    },
  };
  return { model, requests, cached, asked: () => requests.map(({ messages }) => String(messages.at(-1)?.content)) };
}
