import { existsSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

const { values } = parseArgs({ strict: false, options: { data: { type: "string" }, python: { type: "string" } } });

/** The interpreter that has the Python peers. */
export const python = String(values.python ?? "python3");

export function skip(reason: string): never {
  console.log(`Skipped ${path.basename(process.argv[1] ?? "")}: ${reason}`);
  process.exit(0);
}

/** The names that `--option a,b` lists, or all of them. */
export function chosen<Name extends string>(option: string, all: Name[]): Name[] {
  const given = parseArgs({ strict: false, options: { [option]: { type: "string" } } }).values[option];
  const names = typeof given === "string" ? (given.split(",") as Name[]) : all;
  if (names.some((name) => !all.includes(name))) throw new Error(`--${option} takes ${all.join(", ")}.`);
  return names;
}

/** A path inside the corpus. A measurement whose data is missing says so, and ends. */
export function corpus(...parts: string[]): string {
  const file = path.resolve(String(values.data ?? "../shared/data"), ...parts);
  return existsSync(file) ? file : skip(`${file} is missing. Name a corpus with --data DIR.`);
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(samples.length * share))] ?? NaN;
}

/** Wall and CPU milliseconds, the median of the runs. CPU time covers every thread of this process. */
export async function time<Result>(work: () => Result | Promise<Result>, runs = 1) {
  const walls: number[] = [];
  const cpus: number[] = [];
  let result!: Result;
  for (let run = 0; run < runs; run++) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    result = await work();
    const { user, system } = process.cpuUsage(used);
    walls.push(performance.now() - started);
    cpus.push((user + system) / 1000);
  }
  return { result, wall: percentile(walls, 0.5), cpu: percentile(cpus, 0.5) };
}

/** Prints rows as a Markdown table. */
export function report(title: string, rows: Record<string, unknown>[]): void {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  const show = (value: unknown) =>
    typeof value === "number"
      ? String(Math.abs(value) >= 100 ? Math.round(value) : +value.toPrecision(3))
      : (value ?? "");
  const line = (cells: unknown[]) => `| ${cells.map(show).join(" | ")} |`;
  const body = rows.map((row) => line(columns.map((column) => row[column])));
  console.log(["", `## ${title}`, "", line(columns), line(columns.map(() => "---")), ...body].join("\n"));
}
