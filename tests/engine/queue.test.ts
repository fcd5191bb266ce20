import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { createLocalQueue } from "@/lib/engine/local-queue";
import type { Lane, Queue, Task } from "@/lib/engine/queue";
import { createRedisQueue } from "@/lib/engine/redis-queue";
import { startRedis, until } from "@/tests/support/servers";

let redis: Awaited<ReturnType<typeof startRedis>>;
beforeAll(async () => void (redis = await startRedis()));
afterAll(() => redis.stop());

const task = (chunk: number, rank = 0, lane: Lane = "llm"): Task => ({
  documentId: "d",
  work: { kind: "extract", chunk },
  lane,
  rank,
});

describe.each([
  { name: "in-process", create: async (): Promise<Queue> => createLocalQueue() },
  { name: "BullMQ", create: () => createRedisQueue({ url: redis.url, prefix: crypto.randomUUID() }) },
])("the $name queue", ({ create }) => {
  /** Tasks run until `release` is called. */
  async function setUp() {
    const queue = await create();
    const started: number[] = [];
    let release!: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    onTestFinished(() => (release(), queue.close()));
    const work = () => queue.work(({ work }) => (started.push((work as { chunk: number }).chunk), released));
    const idle = () =>
      until(async () => Object.values(await queue.counts()).every(({ waiting, running }) => waiting + running === 0));
    return { queue, started, release, work, idle };
  }

  test("runs lower ranks first, equal ones in turn, and a waiting task once", async () => {
    const { queue, started, release, work, idle } = await setUp();
    await queue.add([task(1, 3), task(2, 1), task(3, 1), task(2, 1), task(4, 0)]);
    release();
    await work().then(idle);
    expect(started).toEqual([4, 2, 3, 1]);
  });

  test("runs a task once more when it was added while running, and never twice at once", async () => {
    const { queue, started, release, work, idle } = await setUp();
    queue.resize("llm", 4);
    await work();
    await queue.add([task(1)]);
    await until(() => started.length);
    await queue.add([task(1), task(1), task(2)]);
    await until(() => started.includes(2));
    expect(started).toEqual([1, 2]);
    release();
    await idle();
    expect(started).toEqual([1, 2, 1]);
  });

  test("keeps each lane to its size, and a full lane holds up no other", async () => {
    const { queue, started, work } = await setUp();
    queue.resize("llm", 2);
    await queue.add([task(1), task(2), task(3), task(4, 9, "local")]);
    await work();
    await until(() => started.length === 3);
    expect(await queue.counts()).toMatchObject({ llm: { waiting: 1, running: 2 }, local: { waiting: 0, running: 1 } });
  });

  test("a short document's task starts while a long one holds every place of its lane", async () => {
    const { queue, started, work } = await setUp();
    queue.resize("files", 2);
    await queue.add([1, 2, 3].map((chunk) => task(chunk, 0, "files")));
    await work();
    await until(() => started.length === 2);
    await queue.add([{ ...task(4, 1, "files"), isShort: true }]);
    await until(() => started.includes(4));
    expect(await queue.counts()).toMatchObject({ files: { waiting: 1, running: 3 } });
  });

  test("holds a delayed task back, also one that adds itself", async () => {
    const queue = await create();
    onTestFinished(() => queue.close());
    const times: number[] = [];
    await queue.work(async (running) => void (times.push(Date.now()) === 1 && (await queue.add([running], 300))));
    await queue.add([task(1)]);
    await until(() => times.length === 2);
    expect(times[1]! - times[0]!).toBeGreaterThan(250);
  });
});
