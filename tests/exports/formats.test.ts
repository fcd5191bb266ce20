import { read, utils } from "@e965/xlsx";
import { afterAll, beforeAll, expect, test } from "vitest";
import { withDocument } from "@/lib/documents/store/documents";
import { exportFormats, formatsInMenu } from "@/lib/exports/formats";
import { type App, startApp } from "@/tests/support/app";

const text = "The ferry sails at noon.\n\n| Route | Fare |\n| --- | --- |\n| Ferry | 18 |\n| Bridge | 4 |\n";

let app: App;
let [done, stopped, collectionId] = ["", "", ""];
beforeAll(async () => {
  app = await startApp();
  ({ id: done, collectionId } = await app.process("done.md", text));
  stopped = (await app.process("stopped.md", text)).id;
  await withDocument(app.engine.db, stopped, (_, row) => void (row.status = "cancelled"));
});
afterAll(() => app.stop());

async function exported(path: string, format: string, language = "en") {
  const response = await app.request(`${path}/export?format=${format}&lang=${language}`);
  expect(response.status).toBe(200);
  if (!format.endsWith("xlsx")) return response.text();
  const { Sheets } = read(new Uint8Array(await response.arrayBuffer()));
  return Object.values(Sheets)
    .map((sheet) => utils.sheet_to_csv(sheet))
    .join("\n");
}

test("every format is in a document's menus, and the API serves all that the menus offer", async () => {
  const offered = (["text", "facts", "tables", "programs"] as const).flatMap(formatsInMenu).map(({ name }) => name);
  expect(new Set(offered)).toEqual(new Set(Object.keys(exportFormats)));
  for (const name of offered) expect(await exported(`/documents/${done}`, name)).not.toBe("");
  for (const { name } of [...formatsInMenu("collection"), ...formatsInMenu("graph")])
    expect(await exported(`/collections/${collectionId}`, name)).not.toBe("");
});

test.each(["txt", "facts-txt", "tables-csv", "tables-xlsx", "csv", "xlsx", "graphml", "cypher"])(
  "%s says that it is incomplete only for an unfinished document",
  async (format) => {
    expect(await exported(`/documents/${done}`, format)).not.toContain("incomplete");
    expect(await exported(`/documents/${stopped}`, format)).toContain(
      "These results are incomplete. Work was stopped.",
    );
    expect(await exported(`/documents/${stopped}`, format, "zh")).toContain("结果不完整：处理已停止。");
  },
);

test("facts-json has the status", async () => {
  expect(JSON.parse(await exported(`/documents/${stopped}`, "facts-json"))).toMatchObject({
    status: "cancelled",
    error: null,
  });
});

test("a collection's CSV names the unfinished document once, and its rows stay equally long", async () => {
  const rows = (await exported(`/collections/${collectionId}`, "csv")).trimEnd().split("\r\n");
  expect(rows.filter((row) => row.includes("incomplete"))).toEqual([expect.stringMatching(/^stopped\.md,,/)]);
  expect(new Set(rows.map((row) => row.replace(/"[^"]*"/g, "").split(",").length)).size).toBe(1);
});
