import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { startModelServer } from "../support/model-server";
import { buildPdf } from "../support/pdf";
import { runFactloom } from "../support/process";
import { paragraphOf, reportOf } from "../support/scripts";
import { freePort } from "../support/servers";

const folder = mkdtempSync(path.join(tmpdir(), "factloom-cli-"));
afterAll(() => rmSync(folder, { recursive: true }));

function save(name: string, content: string | Uint8Array) {
  const file = path.join(folder, name);
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  return file;
}

const pdf = save("depot.pdf", buildPdf([paragraphOf(1), paragraphOf(2)]));

test("extract prints one file's result, the same Markdown either way, and keeps nothing", async () => {
  const scratch = path.dirname(save("scratch/keep", ""));
  const settings = { TMPDIR: scratch, FACTLOOM_DATA_DIR: scratch };
  const [json, markdown] = await Promise.all(
    ["json", "md"].map((format) => runFactloom(["extract", pdf, "--format", format], settings)),
  );
  expect([json!.code, markdown!.code]).toEqual([0, 0]);
  expect(JSON.parse(json!.stdout)).toMatchObject({
    version: 1,
    name: "depot.pdf",
    status: "done",
    markdown: markdown!.stdout,
  });
  expect(readdirSync(scratch)).toEqual(["keep"]);
});

test("a bad file leaves the others alone, and no result overwrites another or an input", async () => {
  const batch = path.dirname(save("batch/a.txt", "The ferry left Calais in 1950."));
  save("batch/a.md", "The barge left Basel in 1951.");
  save("batch/empty.pdf", "");
  save("batch/inner/Thumbs.db", new Uint8Array(64));
  save("batch/inner/a.md", "The tug left Mainz in 1952.");
  const { code, stderr } = await runFactloom(["extract", batch, "--out", batch]);
  expect([code, stderr]).toEqual([1, expect.stringContaining("empty.pdf: The file is empty.")]);
  expect(readFileSync(path.join(batch, "a.txt"), "utf8")).toBe("The ferry left Calais in 1950.");
  expect(readFileSync(path.join(batch, "a.md.txt"), "utf8")).toContain("barge");
  expect(readFileSync(path.join(batch, "a.txt.txt"), "utf8")).toContain("ferry");
  expect(readFileSync(path.join(batch, "inner/a.txt"), "utf8")).toContain("tug");
  expect(stderr).toContain("[4/4] ");
  expect(stderr).toMatch(/3 done, 0 partial, 1 failed\n$/);
});

test("a partial result exits with 3", async () => {
  const llm = await startModelServer({ reply: () => ({ status: 403 }) });
  const { code, stdout } = await runFactloom(["extract", save("report.md", reportOf(1))], {
    LLM_BASE_URL: llm.baseUrl,
  });
  await llm.close();
  expect([code, stdout]).toEqual([3, expect.stringContaining("Depot 1")]);
});

test.each([
  [["extract"]],
  [["extract", pdf, "--format", "doc"]],
  [["extract", pdf, pdf]],
  [["extract", "missing.pdf"]],
  [["nonsense"]],
])("the wrong call %j exits with 2", async (args) => expect((await runFactloom(args)).code).toBe(2));

test("serving beyond loopback needs a password, and a bad setting is named", async () => {
  expect(await runFactloom([], { FACTLOOM_HOST: "0.0.0.0" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("FACTLOOM_PASSWORD"),
  });
  expect(await runFactloom([], { OCR_PAGES: "some" })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("OCR_PAGES"),
  });
});

test("doctor passes with nothing configured, and explains an endpoint that is down", async () => {
  const settings = { FACTLOOM_DATA_DIR: path.join(folder, "data") };
  expect((await runFactloom(["doctor"], settings)).code).toBe(0);
  const down = await runFactloom(["doctor"], { ...settings, LLM_BASE_URL: `http://127.0.0.1:${await freePort()}/v1` });
  expect(down).toMatchObject({ code: 1, stdout: expect.stringMatching(/✗ Language model/) });
});

test.each(["extract --format md", "extract --format json", "review --check official"])(
  "%s says a reader's warning on stderr",
  async (call) => {
    const file = save("quoted.csv", 'Depot,Tonnes\nNorth,4\n"South,5\nWest,6\n');
    const { stderr } = await runFactloom([...call.split(" "), file]);
    expect(stderr.match(/quoted\.csv: page 1: .*quot/gi)).toHaveLength(1);
  },
);

test("a web page that was saved as a PDF is read with a warning", async () => {
  const page = save("download.pdf", "<html><body><p>You may not open this file.</p></body></html>");
  const { code, stderr } = await runFactloom(["extract", page, "--format", "md"]);
  expect([code, stderr]).toEqual([0, expect.stringContaining("The name ends in .pdf")]);
});
