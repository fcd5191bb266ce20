import { block, pipes, read, table } from "@/tests/vision/support";
import { report, time } from "../support/harness";

const sentence = (at: number) =>
  `Clause ${at} binds the tenant to pay ${(at * 7919) % 10_007} dollars by day ${at % 28}.`;
const row = (at: number) => [`Flat ${at}`, at % 3 ? "Leeds" : "York", String((at * 7919) % 10_007)];

/** One line in ten is dropped, and one in ten has a digit changed. */
const spoil = (lines: string[]) =>
  lines.flatMap((line, at) => (at % 10 === 5 ? [] : at % 10 === 8 ? line.replace(/\d(?=\D*$)/, "9") : line));

function pagesOf(count: number) {
  const indices = Array.from({ length: count }, (_, at) => at);
  const [sentences, rows] = [indices.map(sentence), indices.map(row)];
  const same = indices.map(() => sentence(1));
  return {
    paragraphs: [spoil(sentences).join("\n\n"), sentences.map((text) => block(text))],
    "one paragraph": [spoil(sentences).join(" "), [block(sentences.join("\n"))]],
    "one line repeated": [spoil(same).join(" "), [block(same.join("\n"))]],
    "one table": [spoil(pipes(rows).split("\n")).join("\n"), [table(rows)]],
  } satisfies Record<string, Parameters<typeof read>>;
}

/** The check's time on generated pages of growing size. A real page has about 50 lines. */
export async function measureGrowth() {
  const rows = [];
  for (const lines of [250, 1_000, 4_000, 16_000]) {
    const costs: Record<string, number> = { lines };
    for (const [name, [reply, printed]] of Object.entries(pagesOf(lines)))
      costs[name] = (1000 * (await time(() => read(reply, printed), 3)).cpu) / lines;
    rows.push(costs);
  }
  report("The check on a growing page, CPU µs a line", rows);
}
