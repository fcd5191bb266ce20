import { setMaxListeners } from "node:events";
import { threadCount } from "@/lib/threads/pool";
import type { Context } from "./context";
import { resumeAll, type TaskRunner } from "./feature";
import { defaultEndpointConcurrency, recognitionsAtOnce, retryMilliseconds, type Task } from "./queue";
import { createRightOfWay } from "./right-of-way";

/** Tasks in the `local` lane mostly wait for the database, so several can overlap. */
const localTasksAtOnce = 4;

/** Lanes that wait on an endpoint hold a few more tasks than it has slots, so that the next request is ready. */
export async function sizeLanes({ queue, endpoints }: Context): Promise<void> {
  const settings = await endpoints.settings();
  queue.resize("files", threadCount + 1);
  queue.resize("recognition", recognitionsAtOnce);
  queue.resize("local", localTasksAtOnce);
  for (const kind of ["ocr", "llm"] as const) {
    queue.resize(kind, (settings[kind].concurrency ?? defaultEndpointConcurrency) + threadCount);
  }
}

/** Runs tasks in this process, beginning with whatever was left unfinished. Returns the way to stop. */
export async function startWorker(context: Context): Promise<() => Promise<void>> {
  const { queue, bus, log } = context;
  const runners: Record<string, TaskRunner> = Object.assign({}, ...context.features.map(({ tasks }) => tasks));
  const running = new Set<AbortController>();
  const inTurn = createRightOfWay();

  async function run(task: Task) {
    const runner = runners[task.work.kind];
    // With Redis, a newer process may have queued a kind that this one does not know. It resumes that from the rows.
    if (!runner) return;
    const controller = new AbortController();
    setMaxListeners(0, controller.signal);
    const unsubscribe = bus.subscribe(task.documentId, (signal) => signal === "stop" && controller.abort());
    running.add(controller);
    try {
      await inTurn(task, () => runner.run(context, task, controller.signal));
    } catch (error) {
      log.warn(
        { documentId: task.documentId, task: task.work.kind, code: (error as { code?: string }).code },
        "task postponed",
      );
      await queue.add(runner.retryWith?.(task) ?? [task], retryMilliseconds).catch(() => {});
    } finally {
      running.delete(controller);
      unsubscribe();
    }
  }

  await sizeLanes(context);
  await queue.work(run);
  await resumeAll(context);
  return () => {
    const closed = queue.close();
    for (const controller of running) controller.abort();
    return closed;
  };
}
