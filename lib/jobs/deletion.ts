import { clearFromBin, listBin, moveToBin } from "@/lib/store/deletion";
import { removeFiles } from "@/lib/store/files";
import type { Context } from "./context";
import type { Task } from "./queue";

/** How long a request or a task goes on clearing before it leaves the rest to the queue. */
const turnMilliseconds = 100;

const clearTask = (documentId: string): Task => ({ documentId, work: { kind: "clear" }, lane: "local", rank: 20 });

/** The files go first, since the document's row is what leads to them after a crash. */
export async function clearDocument({ db, queue, config }: Context, id: string): Promise<void> {
  const until = Date.now() + turnMilliseconds;
  await removeFiles(config.dataDir, id);
  if (!(await clearFromBin(db, id, () => Date.now() < until))) await queue.add([clearTask(id)]);
}

/** It is gone for every user at once. The rows of a large one are cleared afterwards, between other requests. */
export async function deleteDocument(context: Context, id: string): Promise<void> {
  await moveToBin(context.db, id);
  context.bus.publish(id, "stop");
  await clearDocument(context, id);
}

export const scheduleClearing = async ({ db, queue }: Context): Promise<void> =>
  queue.add((await listBin(db)).map(clearTask));
