import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import type { Lane, Task } from "@/lib/engine/queue";
import { createRightOfWay } from "@/lib/engine/right-of-way";

const task = (documentId: string, isShort: boolean, lane: Lane = "files"): Task => ({
  documentId,
  work: { kind: "open" },
  lane,
  rank: 0,
  isShort,
});

function setUp(most: number) {
  const inTurn = createRightOfWay({ between: 10, most, step: 5 });
  const started: string[] = [];
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  void inTurn(task("short", true), () => released);
  return { started, release, start: (name: string, given: Task) => inTurn(given, async () => void started.push(name)) };
}

test("only another document's long reading waits for a short task, and goes on once that is over", async () => {
  const { started, release, start } = setUp(60_000);
  const long = start("long", task("long", false));
  await Promise.all([start("own", task("short", false)), start("facts", task("long", false, "llm")), sleep(50)]);
  expect(started).toEqual(["own", "facts"]);
  release();
  await long;
  expect(started.at(-1)).toBe("long");
});

test("a short task that never ends does not starve a long document", async () => {
  const { started, start } = setUp(30);
  await start("long", task("long", false));
  expect(started).toEqual(["long"]);
});
