import { readFileSync } from "node:fs";
import type { Block } from "@/lib/document/model";
import type { Chunk } from "@/lib/sections/chunk";
import { packChunks } from "@/lib/sections/chunks";
import { corpus } from "../support/harness";

/** One section of text, with the facts or the answers that an extractor should keep. */
export interface Sample {
  title: string;
  text: string;
  facts?: string[];
  answers?: string[];
  isBiography?: boolean;
}

interface Biography {
  topic: string;
  output: string;
  annotations: { text: string; "human-atomic-facts": { text: string }[] | null }[] | null;
}

const readJson = <Shape>(...parts: string[]) => JSON.parse(readFileSync(corpus(...parts), "utf8")) as Shape;

export const readBiographies = () =>
  readFileSync(corpus("facts/factscore/InstructGPT.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Biography)
    .map(({ topic, output, annotations }) => ({
      title: topic,
      text: output,
      sentences: (annotations ?? []).map((one) => ({
        text: one.text,
        facts: (one["human-atomic-facts"] ?? []).map((fact) => fact.text),
      })),
    }))
    .filter(({ sentences }) => sentences.some(({ facts }) => facts.length > 0));

function readMine(): Sample[] {
  const answers = readJson<{ answer: string }[][]>("facts/mine/answers.json");
  return readJson<{ topic: string; content: string }[]>("facts/mine/essays.json")
    .map(({ topic, content }, index) => ({
      title: topic,
      text: content.replaceAll("```", "").replace(topic, "").trim(),
      facts: (answers[index] ?? []).map(({ answer }) => answer),
    }))
    .filter(({ text }) => text);
}

/** Some of the five paragraphs of each article. XQuAD's titles are English in every language, so none is given. */
export function readXquad(language: string, from = 0, to = 1): Sample[] {
  type Article = { paragraphs: { context: string; qas: { answers: { text: string }[] }[] }[] };
  return readJson<{ data: Article[] }>(`questions/xquad.${language}.json`).data.flatMap(({ paragraphs }) =>
    paragraphs.slice(from, to).map(({ context, qas }) => ({
      title: "",
      text: context,
      answers: [...new Set(qas.flatMap(({ answers }) => answers[0]?.text ?? []))],
    })),
  );
}

export const readSets = (): Record<string, Sample[]> => ({
  FActScore: readBiographies().map((one) => ({
    ...one,
    isBiography: true,
    facts: one.sentences.flatMap(({ facts }) => facts),
  })),
  "XQuAD-en": readXquad("en"),
  "XQuAD-zh": readXquad("zh"),
  MINE: readMine(),
});

export const proseChunks = (blocks: Block[]): Chunk[] =>
  packChunks(blocks, { above: [], final: true }).chunks.filter(({ kind }) => kind === "prose");

export function layOut({ title, text }: Sample): { blocks: Block[]; chunks: Chunk[] } {
  const blocks = [title, ...text.split(/\n+/)].map((paragraph, index): Block => {
    const places = [{ page: 1, start: 0, end: paragraph.length }];
    const common = { id: `1.${index}`, revision: 1, reader: "native", confidence: 1, sectionId: "1.0" } as const;
    return {
      ...common,
      text: paragraph,
      places,
      ...(index === 0 ? { kind: "heading", level: 1 } : { kind: "paragraph" }),
    };
  });
  return { blocks, chunks: proseChunks(blocks.filter((block) => block.text)) };
}
