import { parseArgs } from "node:util";
import { loadConfig } from "@/lib/config";
import { connectModel } from "@/lib/models/client";
import { typosCheck } from "@/lib/review/typos";
import { runCheck } from "@/tests/review/run-check";
import { report } from "./support/harness";
import { recordedModelFromArguments } from "./support/recorded-model";
import { scoreBuiltIn } from "./typos/built-in";
import { scoreFilter } from "./typos/filter";
import { scoreModel } from "./typos/model";
import { chinesePlanters, englishSentences, misspell, type Planted } from "./typos/plant";
import { clean, paragraphs } from "./typos/sets";

const { values } = parseArgs({
  strict: false,
  options: {
    sample: { type: "string" },
    replies: { type: "string" },
    show: { type: "boolean" },
    tuning: { type: "boolean" },
  },
});
const check = async (texts: string[]) => (await runCheck(typosCheck, paragraphs(texts))).findings;

async function countFlagged(set: string, sentences: string[]) {
  const flagged = (await Promise.all(sentences.map((text) => check([text])))).filter((found) => found.length > 0);
  return { set, sentences: sentences.length, flagged: flagged.length, "%": (100 * flagged.length) / sentences.length };
}

async function countFound(kind: string, rule: string, cases: (Planted | undefined)[]) {
  const planted = cases.filter((one) => one !== undefined);
  let found = 0;
  for (const { texts, paragraph = 0, at: offset } of planted) {
    const hit = (await check(texts)).some(({ rule: id, at }) => {
      if (id !== `typos.${rule}` || at?.blockId !== `1.${paragraph}`) return false;
      return offset === undefined || (at.start <= offset + 1 && offset < at.end);
    });
    if (hit) found++;
    else if (values.show)
      console.log(
        `Missed ${kind}: ${texts[paragraph]?.slice(Math.max(0, (offset ?? 0) - 5), offset === undefined ? undefined : offset + 16)}`,
      );
  }
  return { kind, planted: planted.length, found, "%": (100 * found) / planted.length };
}

await scoreBuiltIn(loadConfig().modelsDir, values.tuning ? "even" : "odd");

const english = englishSentences();
report("Clean sentences flagged by the rules alone, hints included (target: at most 1%)", [
  await countFlagged("clean sentences", clean),
  await countFlagged("English sentences of MINE", english),
]);

const rows = [];
for (const [kind, rule, plant] of chinesePlanters) rows.push(await countFound(kind, rule, clean.map(plant)));
rows.push(await countFound("English misspelling", "spelling", english.map(misspell)));
report("Planted faults found without a model (target: at least 95%)", rows);

report("The filter alone, given each labelled correction and random swaps (no model)", scoreFilter());

const { LLM_BASE_URL: baseUrl, LLM_MODEL: name, LLM_API_KEY: apiKey, LLM_CONCURRENCY: slots } = process.env;
const recorded = values.replies ? await recordedModelFromArguments() : undefined;
const model =
  recorded?.model ?? (baseUrl && connectModel({ baseUrl, model: name, apiKey, concurrency: Number(slots) || 4 }));
if (model) {
  const title = `With ${(await model.info()).name} (targets: the filter raises F1; at most 2% of clean sentences flagged)`;
  report(title, await scoreModel(model, Number(values.sample ?? 200)));
} else console.log("\nSkipped the model's side: set LLM_BASE_URL, or give --replies DIR.");
recorded?.close();
