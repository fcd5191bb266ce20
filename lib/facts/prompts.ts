import type { Language } from "@/lib/errors";
import type { Message } from "@/lib/models/model";
import { readPrompt } from "@/lib/models/prompt-file";
import type { Guidance } from "./fact";
import { leadInsOf, type Statement, topicsOf } from "./statements";
import { lacksSubject } from "./verbatim/subject";

export type Form = "lines" | "json";

export const builtInPrompt = (language: Language): string => readPrompt(`facts/${language}`);

export const factsSchema = {
  type: "object",
  properties: {
    facts: {
      type: "array",
      items: {
        type: "object",
        properties: {
          n: { type: "integer" },
          fact: { type: "string" },
          keys: { type: "array", items: { type: "string" } },
        },
        required: ["n", "fact", "keys"],
        additionalProperties: false,
      },
    },
  },
  required: ["facts"],
  additionalProperties: false,
};

/** Numbers the statements from 1. Headings and earlier text go in unnumbered, for the model to resolve names by. */
function writeText(asked: Statement[], all: Statement[], again: boolean): string {
  const lines: string[] = [];
  const shown = new Set<unknown>(asked);
  let topics: string[] = [];
  for (const [position, statement] of asked.entries()) {
    // A second request has a few scattered sentences, and a heading for each would cost as much as the sentence.
    const headings = topicsOf(statement.passage).slice(-2);
    const needed = !again || topics.length > 0 || lacksSubject((leadInsOf(statement)[0] ?? statement).text);
    const own = needed ? headings : [];
    const changed = own.filter((topic) => !topics.includes(topic));
    if (changed.length > 0) lines.push(`# ${changed.join(" > ")}`);
    topics = own;

    const before = all[statement.index - 1];
    const earlier = before?.passage === statement.passage ? before : { text: statement.passage.lead ?? "" };
    const pointsBack =
      /\b(?:he|she|it|they|his|her|its|their|this|these)\b|^(?!其他|他人|此外)[他她它其该这此但]/i.test(statement.text);
    // Code puts its lead-in before an item's facts, so a second request need not pay for it.
    const leadIns = again ? [] : leadInsOf(statement);
    for (const context of statement.leadIn ? leadIns : pointsBack ? [earlier] : [])
      if (context.text && !shown.has(context) && shown.add(context)) lines.push(`(${context.text})`);
    lines.push(`${position + 1}|${statement.text}`);
  }
  return lines.join("\n");
}

/** The example at the end of a prompt. A small model follows it far better as a turn of the conversation. */
const example = /\n+(?:Text:|原文：)\n([^]+)\n(?:Facts:|事实：)\n([^]+)$/;

interface Wording {
  language: Language;
  form: Form;
  guidance: Guidance;
  /** For sentences that a first request left without a fact: one line of instructions, and no example. */
  again?: boolean;
}

/** The instructions and their example. One that keeps every sentence would teach a model to ignore a focus. */
export function promptFor({ language, form, guidance, again }: Wording): string {
  const variant = form === "json" ? "json." : guidance.focus?.trim() ? "focused." : again ? "again." : "";
  return guidance.prompt?.trim() || readPrompt(`facts/${variant}${language}`);
}

const focusLabel = { en: "Focus: ", zh: "关注点：" };

/** All but the last message is the same for every chunk of a document, so that a server can cache it. */
export function writeMessages(asked: Statement[], all: Statement[], wording: Wording): Message[] {
  const { language, form, guidance, again = false } = wording;
  const [prompt, focus] = [promptFor(wording), guidance.focus?.trim()];
  const [, question, answer] = (form === "lines" && example.exec(prompt)) || [];
  const instructions = [
    prompt.replace(example, ""),
    form === "json" && readPrompt(`facts/json-form.${language}`),
    focus && (form === "json" || guidance.prompt?.trim()) && `${readPrompt(`facts/focus.${language}`)} ${focus}`,
  ];
  const shots: Message[] =
    question && answer
      ? [
          { role: "user", content: question },
          { role: "assistant", content: answer },
        ]
      : [];
  return [
    { role: "system", content: instructions.filter(Boolean).join("\n") },
    ...shots,
    { role: "user", content: writeText(asked, all, again) + (focus ? `\n\n${focusLabel[language]}${focus}` : "") },
  ];
}
