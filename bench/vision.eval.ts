import type { PageReading } from "@/lib/document/model";
import type { SourceFile } from "@/lib/readers/source";
import { corpus, report } from "./support/harness";
import { checked, isTrusted, plain, plantErrors, type Trial, unchecked } from "./vision/planted";
import { layersOf, recordedFiles, sourceOf } from "./vision/recorded";

let seed = Number(process.env.TEST_SEED ?? 41_113);
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;

async function measure(file: SourceFile, replyOf: (reading: PageReading) => string) {
  return (await layersOf(file)).map((layer) => {
    const reply = replyOf(layer.reading);
    const altered = plain(checked(reply, layer)) !== plain(unchecked(reply, layer));
    return { trusted: isTrusted(layer.reading), altered, trials: plantErrors(reply, layer, 6, random) };
  });
}

function tally(name: string, trials: Trial[]) {
  const count = (outcome: Trial["outcome"]) => trials.filter((trial) => trial.outcome === outcome).length;
  const percent = ((100 * count("repaired")) / trials.length).toFixed(1);
  return {
    [`${name} repaired`]: trials.length > 0 ? `${count("repaired")}/${trials.length} (${percent}%)` : "",
    [`${name} missed / made wrong`]: trials.length > 0 ? `${count("missed")} / ${count("wrong")}` : "",
  };
}

function rowOf(sample: string, pages: Awaited<ReturnType<typeof measure>>, where?: Trial["where"]) {
  const trials = pages.flatMap((page) => page.trials).filter((trial) => !where || trial.where === where);
  return {
    sample,
    ...(!where && { pages: pages.length, "untouched pages altered": pages.filter((page) => page.altered).length }),
    ...tally(
      "digits",
      trials.filter(({ error }) => error === "digit"),
    ),
    ...tally(
      "lines",
      trials.filter(({ error }) => error === "line"),
    ),
  };
}

const code = await measure(sourceOf(corpus("pdf-zh", "civil-code.pdf")), ({ blocks }) =>
  blocks.flatMap(({ kind, text }) => (kind === "furniture" ? [] : text)).join("\n"),
);
const recorded: typeof code = [];
for (const { file, replies } of recordedFiles())
  recorded.push(...(await measure(file, ({ number }) => replies[number - 1]!)));
const trusted = recorded.filter((page) => page.trusted);

report("Planted errors repaired from the text layer", [
  rowOf("Civil Code (its own text as the reply)", code),
  rowOf("olmOCR's recorded replies", recorded),
  rowOf("those with a trustworthy layer", trusted),
  ...(["prose", "formula", "table"] as const).map((where) => rowOf(`of which in ${where}`, trusted, where)),
  rowOf("all pages", [...code, ...recorded]),
  rowOf(
    "all with a trustworthy layer",
    [...code, ...recorded].filter((page) => page.trusted),
  ),
]);
