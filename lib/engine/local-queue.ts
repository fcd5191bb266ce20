import PQueue from "p-queue";
import { byTrack, countByLane, keyOf, type Queue, type Task, trackOf, tracksOf } from "./queue";

export function createLocalQueue(): Queue {
  const queues = byTrack(() => new PQueue({ concurrency: 1, autoStart: false }));
  const states = new Map<string, "waiting" | "running" | "again">();
  const timers = new Set<NodeJS.Timeout>();
  let run: (task: Task) => Promise<void>;

  function enqueue(task: Task) {
    const key = keyOf(task);
    if (states.get(key) === "running") states.set(key, "again");
    if (states.has(key)) return;
    states.set(key, "waiting");
    void queues.get(trackOf(task))!.add(
      async () => {
        states.set(key, "running");
        await run(task);
        const again = states.get(key) === "again";
        states.delete(key);
        if (again) enqueue(task);
      },
      { priority: -task.rank },
    );
  }

  return {
    async add(tasks, delay) {
      if (!delay) return tasks.forEach(enqueue);
      const timer = setTimeout(() => {
        timers.delete(timer);
        tasks.forEach(enqueue);
      }, delay);
      timers.add(timer);
    },
    async work(runTask) {
      run = runTask;
      for (const queue of queues.values()) queue.start();
    },
    resize(lane, concurrency) {
      for (const track of tracksOf(lane)) queues.get(track)!.concurrency = concurrency;
    },
    counts: async () =>
      countByLane((track) => ({ waiting: queues.get(track)!.size, running: queues.get(track)!.pending })),
    async close() {
      for (const queue of queues.values()) queue.pause();
      await Promise.all(Array.from(queues.values(), (queue) => queue.onPendingZero()));
      timers.forEach(clearTimeout);
    },
  };
}
