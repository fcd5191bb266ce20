import { chromium } from "@playwright/test";
import { findChromium } from "@/tests/browser/chromium";
import { useChanges, useResults, useUpload } from "./features/api";
import { useBrowser } from "./features/browser";
import { useCommands, useStoredData } from "./features/commands";
import { useConnectors } from "./features/connectors";
import { chosenInputs } from "./features/inputs";
import { useModel } from "./features/model";
import { createTimings, type Timer } from "./features/timings";
import { chosen, skip } from "./support/harness";
import { startServer } from "./support/server";

// Every feature, used once on each size of file, by each of the three ways in.
// `--inputs page,guideline,library,short-sheet,sheet` and `--ways upload,api,model,browser,cli` choose among them.
// `upload` is always done: a file to its end, its graph and the workbook of its facts.
const ways = chosen("ways", ["upload", "api", "model", "browser", "cli"]);
const browser = ways.includes("browser")
  ? await chromium.launch({ executablePath: findChromium() ?? skip("no Chromium was found.") })
  : undefined;
const timings = createTimings();

for (const input of chosenInputs()) {
  const server = await startServer({ HF_HUB_OFFLINE: "1" });
  const timer = (way: string, wanted = true): Timer =>
    wanted ? timings.timer(way, input.label, server) : async () => undefined;
  try {
    // The server warms up after it has said that it is ready.
    await server.quiet();
    const api = timer("HTTP API", ways.includes("api"));
    const document = await useUpload(server, input, timer("HTTP API"));
    await useResults(server, document, input, api);
    await useConnectors(server, document, input, api);
    const gridId = await useChanges(server, document, input, timer("HTTP API", ways.includes("api") || !!browser));
    if (browser) await useBrowser(browser, server.url, { id: document.id, gridId }, input, timer("Browser"));
    if (ways.includes("model")) await useModel(server, document.id, input, timer("HTTP API with a scripted model"));
    if (ways.includes("cli")) await useStoredData(server, input, timings.timer("Command line", input.label));
    await api("delete", () => server.delete(`/documents/${document.id}`));
    await api("clear and wipe its rows", server.idle);
  } finally {
    await server.stop();
  }
  if (ways.includes("cli")) await useCommands(input, timings.timer("Command line", input.label));
}
await browser?.close();
timings.report();
