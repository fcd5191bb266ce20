import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { type App, startApp } from "@/tests/support/app";
import { databases } from "@/tests/support/databases";

/** More parts than one task takes. The last thousand rows repeat the first. */
const [rowCount, distinctRows] = [9_000, 8_000];
const lineOf = (row: number) => `Order ${row % distinctRows},timber,${row % distinctRows}.50`;
const sheet = ["Order,Goods,Price", ...Array.from({ length: rowCount }, (_, row) => lineOf(row))].join("\n");

describe.each(databases)("a long sheet on $name", ({ settings }) => {
  let app: App;
  let id: string;
  beforeAll(async () => {
    app = await startApp(await settings());
    ({ id } = await app.settled((await app.upload("orders.csv", sheet)).id, 200));
  }, 240_000);
  afterAll(() => app.stop());

  async function expectEveryRowOnce() {
    const { facts } = await app.get(`/documents/${id}/export?format=facts-json`);
    const rowsOf = ({ source, alsoAt }) => [source, ...alsoAt].map(({ row }) => row - 2);
    expect(facts.map(rowsOf)).toEqual(
      Array.from({ length: distinctRows }, (_, row) => (row < 1_000 ? [row, row + distinctRows] : [row])),
    );
    expect(await app.get(`/documents/${id}`)).toMatchObject({ status: "done", factCount: distinctRows });
  }

  test("has a fact for each distinct row, led by its first source", expectEveryRowOnce);

  test("keeps a deleted fact deleted when it is extracted again", { timeout: 240_000 }, async () => {
    await app.post(`/documents/${id}/extract`, {});
    await app.settled(id, 200);
    await expectEveryRowOnce();
    const [fact] = (await app.get(`/documents/${id}/facts?offset=5000&limit=1`)).facts;
    await app.delete(`/documents/${id}/facts/${fact.id}`);
    await app.post(`/documents/${id}/extract`, {});
    expect(await app.settled(id, 200)).toMatchObject({ status: "done", factCount: distinctRows - 1 });
    expect((await app.get(`/documents/${id}/facts?q=${encodeURIComponent(fact.text)}`)).total).toBe(0);
  });

  test("makes a workbook whose triples outgrow the buffers of its archive, and are all there", async () => {
    const parts = unzipSync(
      new Uint8Array(await (await app.request(`/documents/${id}/export?format=xlsx`)).arrayBuffer()),
    );
    const triples = strFromU8(parts["xl/worksheets/sheet2.xml"]!);
    const { factCount } = await app.get(`/documents/${id}`);
    expect(triples.length).toBeGreaterThan(3 * 2 ** 21);
    expect(triples.match(/(?<=<row r=")\d+/g)!.map(Number)).toEqual(
      Array.from({ length: 2 * factCount + 1 }, (_, at) => at + 1),
    );
  });
});
