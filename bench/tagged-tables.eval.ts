import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import type * as mupdf from "mupdf";
import { report } from "./support/harness";
import { type ScoredCell, scoreNeighbours, summarise } from "./tables/adjacency";
import { tablesByReader } from "./tables/readers";
import { samplePages } from "./tables/sample";
import { taggedTables } from "./tables/tagged";

// A tagged PDF says which cells make each row of its tables, so any corpus gives an answer key that no reader made.

const { values } = parseArgs({
  strict: false,
  options: { sample: { type: "string", default: "30" }, "per-document": { type: "string", default: "1" } },
});
const fewestRows = 3;

/** Tags give no columns, so each row is scored as a table of its own. */
const rowsOf = (table: ScoredCell[]) =>
  [...new Set(table.map(({ row }) => row))].map((row) =>
    table.filter((cell) => cell.row === row).map((cell) => ({ ...cell, rows: 1 })),
  );

function keyOf(page: mupdf.Page): ScoredCell[][] | undefined {
  if ((page as mupdf.PDFPage).getObject().get("StructParents").isNull()) return undefined;
  const tables = taggedTables(page);
  if (tables.some(({ isForLayout }) => isForLayout) || !tables.some(({ rows }) => rows.length >= fewestRows))
    return undefined;
  return tables.flatMap(({ rows }) =>
    rows.map((cells) => cells.map(({ text }, column) => ({ text, row: 0, column, rows: 1, columns: 1 }))),
  );
}

const folder = mkdtempSync(path.join(tmpdir(), "factloom-eval-"));
const sample = samplePages(folder, Number(values.sample), keyOf, Number(values["per-document"]));
report(
  `Tables on ${sample.length} tagged pages: which cell is to the right of which`,
  (await tablesByReader(sample.map(({ pdf }) => pdf))).map(([reader, found]) => ({
    reader,
    ...summarise(found.map((tables, at) => scoreNeighbours(tables.flatMap(rowsOf), sample[at]!.key))),
  })),
);
rmSync(folder, { recursive: true });
