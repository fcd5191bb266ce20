import { Queue as BullQueue, Worker } from "bullmq";
import { Redis } from "ioredis";
import { groupBy } from "@/lib/lists";
import { byTrack, countByLane, keyOf, type Queue, type Task, trackOf, tracks, tracksOf } from "./queue";

/** A task whose process died is taken up again after about twice this. */
const lockMilliseconds = 8_000;
/** However quiet things seem, the rows are compared with the queue this often. */
const reviewSeconds = 300;

export interface RedisQueue extends Queue {
  /** Whether tasks may be missing, so that the unfinished rows should be queued again. */
  mayHaveLostTasks(): Promise<boolean>;
}

interface RedisQueueOptions {
  url: string;
  prefix: string;
  /** This process's share of each endpoint's lane. With 0 it runs no task at all. */
  workerConcurrency?: number;
}

const ignore = () => {};

export async function createRedisQueue({
  url,
  prefix,
  workerConcurrency = Infinity,
}: RedisQueueOptions): Promise<RedisQueue> {
  // Adding fails at once while Redis is away, so that no request hangs. Workers wait for it instead.
  const adding = new Redis(url, { enableOfflineQueue: false, lazyConnect: true }).on("error", ignore);
  await adding.connect().catch((error: unknown) => {
    adding.disconnect();
    throw error;
  });
  const queues = byTrack((track) => new BullQueue<Task>(track, { connection: adding, prefix }).on("error", ignore));
  const sizes = byTrack(() => 1);
  const workers = new Map<string, Worker<Task>>();
  let working: Redis | undefined;
  let [lost, closing] = [false, false];

  async function add(tasks: Task[], delay?: number) {
    for (const [track, ofTrack] of groupBy(tasks, trackOf)) {
      const jobs = ofTrack.map((task) => {
        const deduplication = { id: keyOf(task), keepLastIfActive: true };
        return {
          name: task.work.kind,
          data: task,
          opts: { priority: task.rank + 2, delay, deduplication, removeOnComplete: true, removeOnFail: true },
        };
      });
      await queues
        .get(track)!
        .addBulk(jobs)
        .catch(() => (lost = true));
    }
  }

  async function counts() {
    const found = await Promise.all(
      Array.from(queues.values(), (queue) => queue.getJobCounts("waiting", "prioritized", "delayed", "active")),
    );
    return countByLane((track) => {
      const { waiting = 0, prioritized = 0, delayed = 0, active = 0 } = found[tracks.indexOf(track)]!;
      return { waiting: waiting + prioritized + delayed, running: active };
    });
  }

  return {
    add,
    counts,
    async work(run) {
      if (workerConcurrency === 0) return;
      working = new Redis(url, { maxRetriesPerRequest: null }).on("error", ignore);
      const timing = {
        lockDuration: lockMilliseconds,
        stalledInterval: lockMilliseconds / 2,
        maxStalledCount: 1_000,
        runRetryDelay: 1_000,
      };
      for (const track of tracks) {
        const worker = new Worker<Task>(
          track,
          async ({ data: task, attemptsStarted }) => {
            // The process that first ran this task may have died between a commit and the tasks that follow from it.
            if (attemptsStarted > 1) lost = true;
            await run(task);
            // The task was probably cut short by the stop, and another process should go on with it.
            if (closing) await add([task]);
          },
          { connection: working, prefix, concurrency: sizes.get(track), ...timing },
        );
        workers.set(track, worker.on("error", ignore));
      }
    },
    resize(lane, concurrency) {
      const size = lane === "ocr" || lane === "llm" ? Math.min(concurrency, workerConcurrency) : concurrency;
      for (const track of tracksOf(lane)) {
        sizes.set(track, size);
        const worker = workers.get(track);
        if (worker) worker.concurrency = size;
      }
    },
    async mayHaveLostTasks() {
      const wasEmptied = (await adding.set(`${prefix}:reviewed`, "1", "EX", reviewSeconds, "NX")) === "OK";
      const isIdle = Object.values(await counts()).every(({ waiting, running }) => waiting + running === 0);
      const result = lost || wasEmptied || isIdle;
      lost = false;
      return result;
    },
    async close() {
      closing = true;
      await Promise.all([...workers.values()].map((worker) => worker.close(adding.status !== "ready")));
      await Promise.all(Array.from(queues.values(), (queue) => queue.close()));
      adding.disconnect();
      working?.disconnect();
    },
  };
}
