import { byGroup, options, samples } from "./formats/corpus";
import { readPages } from "./formats/ours";
import { checkEstimates } from "./formats/pages";
import { isCorrect, type Result, scoreFiles } from "./formats/results";
import { checkStructure } from "./formats/structure";
import { report } from "./support/harness";

const files = samples();
const results = await scoreFiles(files);

function showDifferences({ file, ...result }: Result) {
  for (const unit of ["words", "cells"] as const) {
    const { found, expected, missing } = result[unit];
    if (found < expected)
      console.log(`${file.name}: ${found}/${expected} ${unit}: ${missing.join("| ").slice(0, 400)}`);
  }
}

if (options.show) results.filter(({ reader }) => reader === "Factloom").forEach(showDifferences);

function summary(scores: Result[]) {
  const sum = (count: (result: Result) => number) => scores.reduce((total, result) => total + count(result), 0);
  const share = (unit: "words" | "cells" | "cellsInTables") => {
    const expected = sum((result) => result[unit].expected);
    return expected ? `${((100 * sum((result) => result[unit].found)) / expected).toFixed(2)}% of ${expected}` : "";
  };
  return {
    files: scores.length,
    refused: scores.filter(({ refused }) => refused).length,
    "read correctly": scores.filter(isCorrect).length,
    words: share("words"),
    cells: share("cells"),
    "cells kept in a table": share("cellsInTables"),
    "words given per word expected": sum((result) => result.wordsGiven) / sum((result) => result.words.expected),
  };
}

report(
  "Expected words and cells that are present and in order",
  byGroup(results).flatMap(([format, scores]) =>
    [...new Set(scores.map(({ reader }) => reader))].map((reader) => ({
      format,
      reader,
      ...summary(scores.filter((result) => result.reader === reader)),
    })),
  ),
);

const structured = files.filter((file) => file.group === "docx" && file.path.includes("office-zh"));
report(
  "Chapters and articles as headings, and paragraph numbers as LibreOffice shows them",
  await Promise.all(structured.map(async (file) => checkStructure(file, await readPages(file)))),
);

report(
  "Estimated pages against Word's own, in files whose record of them was taken out",
  files.filter(({ group }) => group === "docx").flatMap(checkEstimates),
);
