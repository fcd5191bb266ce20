import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { restoreBackup } from "@/lib/operations/restore";
import { startApp } from "../support/app";
import { databases } from "../support/databases";

// Written by release 0.1.0, and never to be made again: every later release must open them whole.
const fixture = (name: string) => path.join(import.meta.dirname, "fixtures", name);
const { id, exported, reviewId, review } = JSON.parse(readFileSync(fixture("0.1.0.json"), "utf8"));

async function expectWhole(fill: (dataDir: string) => unknown, settings: Record<string, string> = {}) {
  const dataDir = mkdtempSync(path.join(tmpdir(), "factloom-stored-"));
  await fill(dataDir);
  const app = await startApp({ ...settings, FACTLOOM_DATA_DIR: dataDir });
  onTestFinished(() => app.stop().then(() => rmSync(dataDir, { recursive: true })));
  expect(await app.exported(id)).toMatchObject(exported);
  expect(await app.get(`/documents/${id}/reviews/${reviewId}/findings`)).toMatchObject(review);
  expect((await app.get("/search?q=赔偿")).hits[0]).toMatchObject({ documentId: id, page: 2 });
}

test("a database stored by 0.1.0 opens whole", () =>
  expectWhole((dataDir) =>
    writeFileSync(path.join(dataDir, "factloom.db"), gunzipSync(readFileSync(fixture("0.1.0.db.gz")))),
  ));

test("a backup made by 0.1.0 restores whole into MySQL", async () => {
  const settings = await databases[1]!.settings();
  await expectWhole(
    (dataDir) => restoreBackup({ dataDir, databaseUrl: settings.DATABASE_URL }, fixture("0.1.0.tar.gz")),
    settings,
  );
});
