import { detectFormat } from "@/lib/readers/format";
import { readInThisThread } from "@/lib/readers/native-readers";
import type { NativeFormat } from "@/lib/readers/source";
import { time } from "../support/harness";
import { options, type Sample } from "./corpus";
import { markdownOf, readPages } from "./ours";
import { markitdownReads, peersOf, runMarkitdown } from "./peers";

/** Milliseconds. */
export interface Times {
  /** The best run on each file, since one pause of the machine outlasts most of them. */
  files: number[];
  /** The median pass over all of them. */
  wall: number;
  cpu: number;
}

/** The peers run in the calling thread and write Markdown or HTML, so Factloom is timed that way too. */
export const inThread = "Factloom, in-thread to Markdown";

const ours = [
  { name: "Factloom", convert: readPages },
  {
    name: inThread,
    convert: async (file: Sample) =>
      markdownOf(await readInThisThread(file, (await detectFormat(file)) as NativeFormat)),
  },
];

const runs = 5;
const longestWarmUp = 4000;

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** JavaScript and WASM are both compiled as they run, so every reader gets the same passes first. */
async function timeReader(files: Sample[], convert: (file: Sample) => Promise<unknown>): Promise<Times> {
  const pass = async (chosen = files) => {
    for (const file of chosen) await convert(file).catch(() => undefined);
  };
  const started = performance.now();
  for (let left = Number(options.warm); left > 0 && performance.now() - started < longestWarmUp; left--) await pass();
  const { wall, cpu } = await time(pass, runs);
  const each: number[] = [];
  for (const file of files) {
    const walls: number[] = [];
    while (walls.length < runs) walls.push((await time(() => pass([file]))).wall);
    each.push(Math.min(...walls));
  }
  return { files: each, wall, cpu };
}

/** The times of every reader of a group's files, by its name. */
export async function timeReaders(group: string, files: Sample[]): Promise<Map<string, Times>> {
  const times = new Map<string, Times>();
  for (const { name, convert } of [...ours, ...peersOf(group)]) times.set(name, await timeReader(files, convert));
  const python = options.alone || !files.every(markitdownReads) ? [] : runMarkitdown(files, 3);
  const walls = python.map(({ wall = 0 }) => wall);
  if (python.length > 0)
    times.set("markitdown", { files: walls, wall: sum(walls), cpu: sum(python.map(({ cpu = 0 }) => cpu)) });
  return times;
}
