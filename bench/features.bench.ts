import { chromium } from "@playwright/test";
import { findChromium } from "@/tests/browser/chromium";
import { runFactloom } from "@/tests/support/process";
import { type Timer, useApi } from "./features/api";
import { useBrowser } from "./features/browser";
import { inputs } from "./features/inputs";
import { report, skip, time } from "./support/harness";
import { startServer } from "./support/server";

// Every feature that needs no model, used once on each size of file, by each of the three ways in.
const browser = await chromium.launch({ executablePath: findChromium() ?? skip("no Chromium was found.") });
const tables = new Map<string, Map<string, Record<string, unknown>>>();

function record(table: string, step: string, label: string, milliseconds: number) {
  const rows = tables.get(table) ?? new Map();
  tables.set(table, rows.set(step, { step, ...rows.get(step), [label]: milliseconds }));
}

for (const input of inputs) {
  const server = await startServer({ HF_HUB_OFFLINE: "1" });
  const timer =
    (way: string): Timer =>
    async (step, work) => {
      const { result, longest } = await server.probeDuring(time(work));
      record(`${way}, ms`, step, input.label, result.wall);
      if (way === "HTTP API") record("The longest wait of another request meanwhile, ms", step, input.label, longest);
      return result.result;
    };
  try {
    const id = await useApi(server, input, timer("HTTP API"));
    const page = await browser.newPage({ baseURL: server.url, locale: "en", viewport: { width: 1440, height: 900 } });
    await useBrowser(page, id, input, timer("Browser")).finally(() => page.close());
    await timer("HTTP API")("delete", () => server.delete(`/documents/${id}`));
  } finally {
    await server.stop();
  }
  for (const call of ["extract --format md", "extract --format json", "review --check typos"]) {
    const { result, wall } = await time(() => runFactloom([...call.split(" "), input.file]));
    if (!result.stdout) throw new Error(result.stderr);
    record("Command line, ms", call, input.label, wall);
  }
}
await browser.close();
for (const [title, rows] of tables) report(title, [...rows.values()]);
