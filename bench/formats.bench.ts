import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { docxOf, paragraph } from "@/tests/support/office";
import { byGroup, isChosen, sampleAt, samples } from "./formats/corpus";
import { readPages } from "./formats/ours";
import { isCorrect, scoreFiles } from "./formats/results";
import { inThread, sum, timeReaders } from "./formats/timing";
import { report, time } from "./support/harness";

const shown = ({ wall = NaN, cpu = NaN }) => `${wall.toFixed(1)} (${cpu.toFixed(1)})`;

const page =
  paragraph("本条规定适用于全部合同。The parties agree to these terms. ".repeat(2)).repeat(25) +
  '<w:p><w:r><w:br w:type="page"/></w:r></w:p>';
const folder = mkdtempSync(path.join(tmpdir(), "formats-"));
const long = [];
for (const pages of [250, 1000]) {
  const file = sampleAt(path.join(folder, `${pages}.docx`));
  if (!isChosen(file)) continue;
  writeFileSync(file.path, docxOf(page.repeat(pages)));
  await readPages(file);
  long.push({
    pages,
    Factloom: shown(await time(() => readPages(file), 3)),
    "peak MB": process.resourceUsage().maxRSS / 1024,
  });
}
rmSync(folder, { recursive: true });
report("A generated DOCX, wall (CPU) ms", long);

const byFile: Record<string, unknown>[] = [];
const totals: typeof byFile = [];
const races: typeof byFile = [];
for (const [format, files] of byGroup(samples())) {
  const times = [...(await timeReaders(format, files))];
  const correct = (await scoreFiles(files)).filter(isCorrect);
  const raced = files.flatMap((file, at) => {
    const entries = times.map(([reader, { files: each }]) => {
      const scored = reader === inThread ? "Factloom" : reader;
      return { reader, ms: each[at]!, right: correct.some((one) => one.file === file && one.reader === scored) };
    });
    const cells = entries.map(({ reader, ms, right }) => [reader, `${ms.toFixed(2)}${right ? "" : " ✗"}`]);
    byFile.push({ file: file.name, ...Object.fromEntries(cells) });
    const [served, alone, ...peers] = entries;
    const best = Math.min(...peers.filter(({ right }) => right).map(({ ms }) => ms));
    return best < Infinity ? { served: served!.ms, alone: alone!.ms, best } : [];
  });
  totals.push({
    format,
    files: files.length,
    ...Object.fromEntries(times.map(([reader, own]) => [reader, shown(own)])),
  });
  const total = (key: "served" | "alone" | "best") => sum(raced.map((race) => race[key]));
  const against = (key: "served" | "alone") =>
    `${total(key).toFixed(1)}: ${(total("best") / total(key)).toFixed(1)}x, slower on ${raced.filter((race) => race[key] > race.best).length}`;
  if (raced.length > 0)
    races.push({
      format,
      files: raced.length,
      "fastest correct peer": total("best"),
      Factloom: against("served"),
      [inThread]: against("alone"),
    });
}
report("Each file, warm, wall ms. ✗ marks a reading under the bar of 99% of words and cells (95% for HTML)", byFile);
report(
  "All files of a format, warm, wall (CPU) ms. Factloom's time includes recognition and the trip to its worker",
  totals,
);
report(
  "Files that a peer reads correctly, against the fastest such peer on each: wall ms, and how many times as fast",
  races,
);
