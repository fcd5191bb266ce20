import { readFileSync } from "node:fs";
import { buildPdf, saveFile } from "@/tests/support/pdf";
import { runFactloom } from "@/tests/support/process";
import { paragraphOf } from "@/tests/support/scripts";
import { corpus, report, time } from "./support/harness";
import { startServer } from "./support/server";

const pdfOf = (pages: number, seed = 0) =>
  buildPdf(
    Array.from({ length: pages }, (_, page) =>
      [0, 1, 2, 3].map((part) => paragraphOf(seed + 4 * page + part, 5)).join("\n"),
    ),
  );

const sheetOf = (rows: number) =>
  [
    "Order,Depot,Date,Tonnes,Price",
    ...Array.from(
      { length: rows },
      (_, row) => `A${row},Depot ${row % 97},2024-03-${10 + (row % 19)},${row % 811},${(row % 9_973) / 4}`,
    ),
  ].join("\n");

const uploads = [];
for (const [name, content] of [
  ["civil-code.pdf", readFileSync(corpus("pdf-zh", "civil-code.pdf"))],
  ["300 pages.pdf", pdfOf(300)],
  ["3,000 pages.pdf", pdfOf(3_000)],
  ["20,000 rows.csv", sheetOf(20_000)],
  ["200,000 rows.csv", sheetOf(200_000)],
] as const) {
  const server = await startServer();
  const { result, p95 } = await server.probeDuring(server.follow(name, content));
  const { status, at, factCount } = result.last;
  uploads.push({
    file: name,
    status,
    seconds: at / 1000,
    facts: factCount,
    "peak MB": server.peakMegabytes(),
    "other requests, p95 ms": p95,
    "server ready, ms": server.readyMs,
  });
  await server.stop();
}
report("Upload to done on a fresh server, with no endpoint", uploads);

const server = await startServer();
const files = Array.from({ length: 50 }, (_, index) => pdfOf(10, 100 * index));
const crowd = await server.probeDuring(
  Promise.all(
    files.map(async (file, index) => {
      const { id } = await server.upload(`${index}.pdf`, file);
      return Promise.all([1, 2, 3, 4].map(async () => (await server.request(`/documents/${id}/events`)).text()));
    }),
  ),
);
await server.stop();
const ended = crowd.result.flat().filter((stream) => stream.includes('"status":"done"')).length;
report("50 simultaneous uploads of 10 pages, with 4 streams each", [
  { "streams that ended in done": ended, "other requests, p95 ms": crowd.p95 },
]);

const cold = [];
for (const [language, text] of [
  ["English", paragraphOf(1, 20)],
  ["Chinese", "甲仓库于2024年存放小麦300吨，保管人应当每年检查两次。".repeat(20)],
]) {
  const file = saveFile(buildPdf([text!])).path;
  for (const format of ["txt", "md"])
    cold.push({ language, format, ms: (await time(() => runFactloom(["extract", file, "--format", format]), 5)).wall });
}
report("factloom extract on one page, a new process each time", cold);
