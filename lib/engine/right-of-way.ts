import { setTimeout as sleep } from "node:timers/promises";
import type { Task } from "./queue";

/** `between` spans the gap from one task of a short document to its next. `most` keeps a long one from starving. */
const usualMilliseconds = { between: 400, most: 2_000, step: 25 };

/**
 * A short document calls the reading threads several times in a row, and each call would wait for a batch of a long
 * one. So a long document holds its next batch back while another's short task is under way in this process.
 */
export function createRightOfWay(milliseconds = usualMilliseconds) {
  const passing = new Set<Task>();

  return async function inTurn(task: Task, run: () => Promise<void>): Promise<void> {
    // Recognition runs in processes of its own.
    if (task.isShort && task.lane !== "recognition") {
      passing.add(task);
      return run().finally(() => setTimeout(() => passing.delete(task), milliseconds.between).unref());
    }
    const mustWait = () =>
      task.lane === "files" && [...passing].some(({ documentId }) => documentId !== task.documentId);
    for (const until = Date.now() + milliseconds.most; mustWait() && Date.now() < until;)
      await sleep(milliseconds.step);
    return run();
  };
}
