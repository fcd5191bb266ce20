import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { loadConfig } from "@/lib/config";
import { readGivenLabels } from "./given-labels";
import { layoutExamplesOf } from "./layout-examples";
import { layoutTraining } from "./layout-training";
import { samplesIn } from "./samples";
import { fitAndStore } from "./store";
import { tableLabeller, tableTraining } from "./table-labels";
import { tableRowTraining } from "./table-row-labels";
import type { Example } from "./trainer";

// Fits the weights in lib/readers/layout/fitted on a folder of documents. docs/fitting.md says how.

const training = { ...layoutTraining, table: tableTraining, "table-row": tableRowTraining };
const known = Object.keys(training) as (keyof typeof training)[];
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string" },
    labels: { type: "string" },
    refine: { type: "string" },
    cache: { type: "string", default: path.join(tmpdir(), "factloom-fit") },
  },
});
const chosen = known.filter((name) => values.only?.split(",").includes(name) ?? true);
if (positionals.length !== 1 || chosen.length === 0 || !/^[1-9]\d*$/.test(values.refine ?? "1")) {
  console.error(
    `Usage: npm run fit -- DIR [--only NAME,...] [--refine TREES] [--labels FILE] [--cache DIR]\nNames: ${known.join(", ")}`,
  );
  process.exit(2);
}

const examples = new Map(chosen.map((name) => [name, [] as Example[]]));
const given = values.labels ? readGivenLabels(values.labels, positionals[0]!) : undefined;
const tableExamplesOf = tableLabeller(loadConfig().modelsDir, values.cache, given);
for await (const sample of samplesIn(positionals[0]!, values.cache, given)) {
  const found: Partial<Record<keyof typeof training, Example[]>> = {
    ...(chosen.some((name) => name in layoutTraining) && layoutExamplesOf(sample)),
    ...(chosen.some((name) => !(name in layoutTraining)) && (await tableExamplesOf(sample))),
  };
  for (const [name, all] of examples) all.push(...(found[name] ?? []));
}
for (const [name, all] of examples) {
  if (all.length > 0) fitAndStore(name, all, training[name], values.refine ? Number(values.refine) : undefined);
  else console.error(`${name}: these documents give no labels, so its weights stay as they are.`);
}
