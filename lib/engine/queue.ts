import type { EndpointKind } from "./schemas";

/** Each lane waits on one resource, so that a slow one never holds up another. */
export const lanes = ["files", "recognition", "local", "index", "meaning", "ocr", "llm"] as const;
export type Lane = (typeof lanes)[number];

export const defaultEndpointConcurrency = 64;
/** Pages in the built-in OCR at one time. */
export const recognitionsAtOnce = 2;

export const byLane = <Value>(make: (lane: Lane) => Value) =>
  Object.fromEntries(lanes.map((lane) => [lane, make(lane)])) as Record<Lane, Value>;

/** The fields of each kind of task. A feature adds its own with `declare module "@/lib/engine/queue"`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface WorkKinds {}

/** How long a task waits before it tries again what was away: an endpoint, the database, or room on the disk. */
export const retryMilliseconds = 2_000;

/** A task only names rows that are still to be done, and holds no state, so it is safe to run twice and to lose. */
export interface Task<Kind extends keyof WorkKinds = keyof WorkKinds> {
  documentId: string;
  work: { [One in Kind]: { kind: One } & WorkKinds[One] }[Kind];
  lane: Lane;
  /** Lower goes first; equal ones go in turn. */
  rank: number;
  /** Of a short document. It takes the side track of its lane, if that has one. */
  isShort?: boolean;
  /** The one task of its document that goes on trying an endpoint that is down. */
  probes?: EndpointKind;
}

/**
 * A long document's tasks can hold every place of these lanes for many seconds each, and a rank cannot take a place
 * back. So short documents have as many places again, on a side track.
 */
const lanesWithSideTrack: Lane[] = ["files", "recognition", "index"];

/** The names of the queues that make up a lane. */
export const tracksOf = (lane: Lane): string[] =>
  lanesWithSideTrack.includes(lane) ? [lane, `${lane}-short`] : [lane];

export const trackOf = ({ lane, isShort }: Task): string => tracksOf(lane).at(isShort ? -1 : 0)!;

export const tracks = lanes.flatMap(tracksOf);

export const byTrack = <Value>(make: (track: string) => Value) => new Map(tracks.map((track) => [track, make(track)]));

interface Counts {
  waiting: number;
  running: number;
}

export const countByLane = (countsOf: (track: string) => Counts): Record<Lane, Counts> =>
  byLane((lane) =>
    tracksOf(lane)
      .map(countsOf)
      .reduce((sum, { waiting, running }) => ({ waiting: sum.waiting + waiting, running: sum.running + running })),
  );

export const keyOf = ({ documentId, work, lane, probes }: Task): string =>
  [documentId, lane, probes ? "probe" : "", ...Object.values(work)].join("-");

/** The rank of a page or chunk. It rises by one as the index doubles, so a short document passes a long one. */
export const rankAt = (index: number): number => Math.floor(Math.log2(1 + index / 8));

/** For upkeep, which goes after every part of every document. */
export const upkeepRank = 20;

export interface Queue {
  /** A task that is already waiting is not added again. One that is running runs once more afterwards. */
  add(tasks: Task[], delayMilliseconds?: number): Promise<void>;
  /** Runs tasks in this process from now on. `run` never rejects. */
  work(run: (task: Task) => Promise<void>): Promise<void>;
  /** How many tasks this process runs at once on each track of a lane. */
  resize(lane: Lane, concurrency: number): void;
  counts(): Promise<Record<Lane, Counts>>;
  /** Takes no further task, and waits for those that are running. */
  close(): Promise<void>;
}
