import { once } from "node:events";
import { keyElementsOf } from "@/lib/facts/elements";
import { splitSentences } from "@/lib/sections/sentences";
import { type SeenRequest, startModelServer } from "@/tests/support/model-server";
import { countQwenTokens } from "../facts/qwen";
import { slots, type Tally, tokenCost } from "./simulation";

const [{ pageTexts }] = (await once(process, "message")) as [{ pageTexts: string[] }];
const hanOf = (text: string) => text.replace(/\P{Script=Han}/gu, "");
const pageLetters = pageTexts.map(hanOf);

/** The page is recognised by its anchor text. */
function readPage({ text }: SeenRequest): string {
  const lines = text
    .split("\n")
    .map(hanOf)
    .filter((line) => line.length > 1);
  const scores = pageLetters.map(
    (letters) =>
      lines.reduce((sum, line) => sum + (letters.includes(line) ? line.length : 0), 0) - letters.length / 100,
  );
  const natural_text = lines.length > 0 ? pageTexts[scores.indexOf(Math.max(...scores))] : null;
  return JSON.stringify({
    primary_language: "zh",
    is_rotation_valid: true,
    rotation_correction: 0,
    is_table: false,
    is_diagram: false,
    natural_text,
  });
}

const keysOf = (fact: string) =>
  keyElementsOf(fact)
    .slice(0, 4)
    .map((element) => element.text);

/** Every recipe gets one fact a sentence in the form that it asks for, and up to four key elements if it asks for them. */
function writeFacts({ body, lastText }: SeenRequest): string {
  if (!body.user) return lastText.match(/^\d+\|.+$/gm)!.join("\n");
  const facts = splitSentences(lastText).map(({ start, end }) => lastText.slice(start, end));
  if (body.user === "tuned") return JSON.stringify(facts.map((fact) => ({ f: fact, k: keysOf(fact) })));
  const entries = facts.map(
    (fact) =>
      `  {\n    "原子事实": ${JSON.stringify(fact)},\n    "关键元素": [${keysOf(fact)
        .map((key) => JSON.stringify(key))
        .join(", ")}]\n  }`,
  );
  return `[\n${entries.join(",\n")}\n]`;
}

async function serve(model: string, write: (request: SeenRequest) => string) {
  const tally: Tally = { inputTokens: 0, outputTokens: 0, ownMs: 0 };
  const server = await startModelServer({
    models: [model],
    slots,
    reply(request) {
      const started = performance.now();
      const text = write(request);
      const pixels = request.images
        .splice(0)
        .map((png) => Math.round(png.readUInt32BE(16) / 28) * Math.round(png.readUInt32BE(20) / 28));
      request.body.messages = [];
      const [input, output] = [countQwenTokens(request.text) + (pixels[0] ?? 0), countQwenTokens(text)];
      const ms = input * tokenCost.input + output * tokenCost.output;
      tally.inputTokens += input;
      tally.outputTokens += output;
      tally.ownMs += ms / slots;
      return { text, delayMs: Math.max(0, ms - (performance.now() - started)) };
    },
  });
  return { url: server.baseUrl, tally };
}

keysOf("预先加载词典");
const [ocr, llm] = [await serve("olmOCR-7B-0225-preview", readPage), await serve("qwen", writeFacts)];
process.send!({ ocr: ocr.url, llm: llm.url });
await once(process, "message");
process.send!({ ocr: ocr.tally, llm: llm.tally });
