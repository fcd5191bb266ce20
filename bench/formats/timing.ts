import { detectFormat } from "@/lib/readers/format";
import { readInThisThread } from "@/lib/readers/native-readers";
import type { NativeFormat } from "@/lib/readers/source";
import { percentile, time } from "../support/harness";
import { options, type Sample } from "./corpus";
import { markdownOf, readPages } from "./ours";
import { markitdownReads, peersOf, runMarkitdown } from "./peers";

/** Medians of three passes, in milliseconds. */
export interface Times {
  files: number[];
  wall: number;
  cpu: number;
}

type Convert = (file: Sample) => Promise<unknown>;

const runs = 3;
const longestWarmUp = 3000;

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

async function timeReader(files: Sample[], convert: Convert, warmUps: number): Promise<Times> {
  const walls = files.map((): number[] => []);
  async function pass() {
    for (const [at, file] of files.entries()) {
      const started = performance.now();
      await convert(file).catch(() => undefined);
      walls[at]!.push(performance.now() - started);
    }
  }
  const started = performance.now();
  for (let left = warmUps; left > 0 && performance.now() - started < longestWarmUp; left--) await pass();
  const { wall, cpu } = await time(pass, runs);
  return { files: walls.map((each) => percentile(each.slice(-runs), 0.5)), wall, cpu };
}

/** Every reader of a group's files after one pass over them, by its name. Factloom comes first. */
export async function timeReaders(group: string, files: Sample[]): Promise<Map<string, Times>> {
  const times = new Map<string, Times>();
  for (const { name, convert } of [{ name: "Factloom", convert: readPages }, ...peersOf(group)])
    times.set(name, await timeReader(files, convert, 1));
  const python = options.alone || !files.every(markitdownReads) ? [] : runMarkitdown(files, runs);
  const walls = python.map(({ wall = 0 }) => wall);
  if (python.length > 0)
    times.set("markitdown", { files: walls, wall: sum(walls), cpu: sum(python.map(({ cpu = 0 }) => cpu)) });
  return times;
}

/** Factloom as the peers run: in the calling thread, and through to Markdown. */
const inThread: Convert = async (file) =>
  markdownOf(await readInThisThread(file, (await detectFormat(file)) as NativeFormat));

/** As in a server that has run for a while, where JavaScript has been compiled as far as it will be. */
export async function timeLongWarmed(group: string, files: Sample[]): Promise<Map<string, Times>> {
  const ours = [
    { name: "Factloom", convert: readPages },
    { name: "Factloom, in-thread to Markdown", convert: inThread },
  ];
  const times = new Map<string, Times>();
  for (const { name, convert } of [...ours, ...peersOf(group)]) times.set(name, await timeReader(files, convert, 20));
  return times;
}
