import type { Language } from "@/lib/errors";
import type { Message } from "@/lib/models/model";
import { readPrompt as readPromptFile } from "@/lib/models/prompt-file";
import type { Guidance } from "./fact";
import { leadInsOf, type Statement, topicsOf } from "./statements";
import { lacksSubject } from "./verbatim/subject";

const files = new Map<string, string>();
const readPrompt = (name: string) => files.get(name) ?? files.set(name, readPromptFile(`facts/${name}`)).get(name)!;

export const builtInPrompt = (language: Language): string => readPrompt(language);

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

const pointsBack = /\b(?:he|she|it|they|his|her|its|their|this|these)\b|^(?!其他|他人|此外)[他她它其该这此但]/i;
const opensWithThing = /^(?:Its?|They|Their|This|These)\b/;

/** The earlier text that a statement needs in order to be understood. */
function contextOf(statement: Statement, all: Statement[], { again, missed }: Wording): { text: string }[] {
  const { index, passage, text, leadIn } = statement;
  // Code puts its lead-in before an item's facts, so a second request need not pay for it.
  if (leadIn) return again ? [] : leadInsOf(statement);
  // Asked for a few details, a model writes the earlier text's facts again too. Code can resolve "he" and "she".
  if (!(missed ? opensWithThing : pointsBack).test(text)) return [];
  const before = all[index - 1];
  return [before?.passage === passage ? before : { text: passage.lead ?? "" }];
}

/** The statement that each number of a request stands for. */
export const numberedIn = (asked: Statement[], { missed }: Wording): Statement[] =>
  asked.flatMap((statement) => missed?.get(statement)?.map(() => statement) ?? statement);

/** Numbers the statements, or their missed details, from 1. Headings and earlier text go in unnumbered, for the model to resolve names by. */
function writeText(asked: Statement[], all: Statement[], wording: Wording): string {
  const { again, missed } = wording;
  const lines: string[] = [];
  const shown = new Set<unknown>(asked);
  let topics: string[] = [];
  let number = 0;
  for (const statement of asked) {
    // A second request has a few scattered sentences, and a heading for each would cost as much as the sentence.
    const headings = topicsOf(statement.passage).slice(-2);
    const needed = !again || topics.length > 0 || lacksSubject((leadInsOf(statement)[0] ?? statement).text);
    const own = needed ? headings : [];
    const changed = own.filter((topic) => !topics.includes(topic));
    if (changed.length > 0) lines.push(`# ${changed.join(" > ")}`);
    topics = own;

    for (const context of contextOf(statement, all, wording))
      if (context.text && !shown.has(context) && shown.add(context)) lines.push(`(${context.text})`);
    const details = missed?.get(statement);
    if (details) lines.push(`(${statement.text})`);
    for (const line of details ?? [statement.text]) lines.push(`${++number}|${line}`);
  }
  return lines.join("\n");
}

/** The example at the end of a prompt. A small model follows it far better as a turn of the conversation. */
const example = /\n+(?:Text:|原文：)\n([^]+)\n(?:Facts:|事实：)\n([^]+)$/;

export interface Wording {
  language: Language;
  form: "lines" | "json";
  guidance: Guidance;
  /** For sentences that a first request did not cover. */
  again?: boolean;
  /** What the facts of each have left out so far. */
  missed?: Map<Statement, string[]>;
}

/** The instructions and their example. One that keeps every sentence would teach a model to ignore a focus. */
export function promptFor({ language, form, guidance, again }: Wording): string {
  const variant = form === "json" ? "json." : guidance.focus?.trim() ? "focused." : again ? "again." : "";
  return guidance.prompt?.trim() || readPrompt(variant + language);
}

const focusLabel = { en: "Focus: ", zh: "关注点：" };

/** All but the last message is the same for every chunk of a document, so that a server can cache it. */
export function writeMessages(asked: Statement[], all: Statement[], wording: Wording): Message[] {
  const { language, form, guidance } = wording;
  const [prompt, focus] = [promptFor(wording), guidance.focus?.trim()];
  const [, question, answer] = (form === "lines" && example.exec(prompt)) || [];
  const instructions = [
    prompt.replace(example, ""),
    form === "json" && readPrompt(`json-form.${language}`),
    focus && (form === "json" || guidance.prompt?.trim()) && `${readPrompt(`focus.${language}`)} ${focus}`,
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
    { role: "user", content: writeText(asked, all, wording) + (focus ? `\n\n${focusLabel[language]}${focus}` : "") },
  ];
}
