import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { docxOf, paragraph } from "@/tests/support/office";
import { byGroup, isChosen, type Sample, sampleAt, samples } from "./formats/corpus";
import { readPages } from "./formats/ours";
import { isCorrect, scoreFiles } from "./formats/results";
import { sum, timeLongWarmed, timeReaders, type Times } from "./formats/timing";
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

const totalsOf = (format: string, files: Sample[], times: Map<string, Times>) => ({
  format,
  files: files.length,
  ...Object.fromEntries([...times].map(([reader, own]) => [reader, shown(own)])),
});

const groups = [];
for (const [format, files] of byGroup(samples()))
  groups.push({ format, files, times: await timeReaders(format, files) });

const warmed = [];
for (const { format, files } of groups) warmed.push(totalsOf(format, files, await timeLongWarmed(format, files)));

const correct = (await scoreFiles(groups.flatMap(({ files }) => files))).filter(isCorrect);
const entries = groups.flatMap(({ format, files, times }) =>
  files.map((file, at) => ({
    group: format,
    file: file.name,
    readers: [...times].map(([reader, own]) => ({
      reader,
      ms: own.files[at]!,
      right: correct.some((result) => result.file === file && result.reader === reader),
    })),
  })),
);

function raceOf(format: string, files: typeof entries) {
  const races = files
    .map(({ readers: [ours, ...peers] }) => ({
      ours: ours!.ms,
      best: Math.min(...peers.filter(({ right }) => right).map(({ ms }) => ms)),
    }))
    .filter(({ best }) => best < Infinity);
  const [ours, best] = [sum(races.map((race) => race.ours)), sum(races.map((race) => race.best))];
  const slower = races.filter((race) => race.ours > race.best).length;
  return {
    format,
    files: races.length,
    Factloom: ours,
    "fastest correct peer": best,
    "times as fast": best / ours,
    "slower on": slower,
  };
}

report(
  "Each file after one pass, wall ms. ✗ marks a reading under the bar of 99% of words and cells (95% for HTML)",
  entries.map(({ file, readers }) => ({
    file,
    ...Object.fromEntries(readers.map(({ reader, ms, right }) => [reader, ms.toFixed(2) + (right ? "" : " ✗")])),
  })),
);
report(
  "Files that a peer reads correctly, after one pass, against the fastest such peer on each, wall ms",
  byGroup(entries)
    .map(([format, files]) => raceOf(format, files))
    .filter(({ files }) => files > 0),
);
report(
  "All files of a format after one pass, wall (CPU) ms. Factloom's time includes recognition and the trip to its worker",
  groups.map(({ format, files, times }) => totalsOf(format, files, times)),
);
report("The same after 20 more passes, or 3 seconds of them", warmed);
