import PQueue from "p-queue";
import { expect, onTestFinished, test, vi } from "vitest";
import { createGate } from "@/lib/models/gate";
import type { ChatModel } from "@/lib/models/model";
import { ask, connect } from "./support";

const askMany = (model: ChatModel, count: number) =>
  Promise.all(Array.from({ length: count }, () => model.complete(ask())));

test("all of a wide server's slots are filled before its first answer", async () => {
  let release!: (text: string) => void;
  const answer = new Promise<string>((resolve) => (release = resolve));
  const { model, server } = await connect({ slots: 32, reply: ({ index }) => (index === 31 && release("OK"), answer) });
  await askMany(model, 40);
  expect(server.stats.mostOpen).toBeGreaterThanOrEqual(32);
});

test("the configured limit is never passed", async () => {
  const { model, server } = await connect({ reply: () => ({ text: "OK", delayMs: 20 }) }, { concurrency: 3 });
  await askMany(model, 12);
  expect(server.stats.mostOpen).toBeLessThanOrEqual(3);
});

test("a server that turns requests away is sent fewer, and all are answered", async () => {
  const { model, server } = await connect({ slots: 3, whenFull: "reject", reply: () => ({ text: "OK", delayMs: 20 }) });
  expect(await askMany(model, 90)).toHaveLength(90);
  expect(server.stats.turnedAway).toBeLessThan(90);
});

/** Sends 400 requests to a server of 8 slots on a fake clock. Most replies take 13 s, and every tenth takes 1 s. */
async function simulate(streams: boolean) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const wait = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));
  const [gate, slots, began] = [createGate(), new PQueue({ concurrency: 8 }), Date.now()];
  const queuedAtServer: number[] = [];
  let workMs = 0;
  async function send(index: number) {
    const passage = gate.enter();
    queuedAtServer.push(slots.size);
    await slots.add(async () => {
      const pieces = index % 10 === 0 ? 2 : 26;
      workMs += pieces * 500;
      if (!streams) await wait(pieces * 500);
      for (let piece = 0; piece < pieces; piece++) {
        if (streams) await wait(500);
        passage.progress();
      }
    });
    passage.end();
  }
  const all = Promise.all(Array.from({ length: 400 }, (_, index) => gate.run(() => send(index), {})));
  await vi.runAllTimersAsync();
  await all;
  return { slotsUsed: workMs / 8 / (Date.now() - began), queuedAtServer: queuedAtServer.at(-1)! };
}

test("a server's slots stay full while its queue is kept short", async () => {
  const { slotsUsed, queuedAtServer } = await simulate(true);
  expect(slotsUsed).toBeGreaterThan(0.95);
  expect(queuedAtServer).toBeLessThan(20);
});

test("they stay full behind a gateway that holds each reply back until it is whole", async () => {
  expect((await simulate(false)).slotsUsed).toBeGreaterThan(0.95);
});
