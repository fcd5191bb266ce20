import { existsSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium, type Locator } from "@playwright/test";
import type { Document } from "@/lib/documents/schemas/documents";
import { packageRoot } from "@/lib/root";
import { findChromium } from "@/tests/browser/chromium";
import { startApp } from "@/tests/browser/server";
import { ledgerCsv, reportPdf } from "./browser/inputs";
import { watchTasks } from "./browser/tasks";
import { percentile, report, skip } from "./support/harness";

if (!existsSync(path.join(packageRoot, ".next/BUILD_ID"))) skip("run `npm run build` first.");
const executablePath = findChromium() ?? skip("no Chromium was found. Set CHROMIUM_PATH.");

const app = await startApp(7901);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ baseURL: app.url, locale: "en", viewport: { width: 1440, height: 900 } });
page.setDefaultTimeout(120_000);
const text = page.getByRole("group", { name: "Text", exact: true });
const facts = page.getByRole("group", { name: "List of facts" });

async function settle(id: string): Promise<Document> {
  for (;;) {
    const document: Document = await (await page.request.get(`/api/documents/${id}`)).json();
    if (document.status === "done") return document;
    if (document.status !== "queued" && document.status !== "running") throw new Error(document.error?.message);
    await sleep(500);
  }
}

/** By the page's own clock, from the choice of the file to the frame that shows text. */
async function timeFirstText(seed: number): Promise<number> {
  await page.goto("/", { waitUntil: "networkidle" });
  await page.evaluate(() => addEventListener("change", () => performance.mark("chosen"), true));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: `report-${seed}.pdf`, mimeType: "application/pdf", buffer: reportPdf(200, seed) });
  const shown = await page.waitForFunction(
    () => document.querySelector("[data-start]") && performance.measure("shown", "chosen").duration,
  );
  await settle(new URL(page.url()).pathname.split("/").at(-1)!);
  return Number(await shown.jsonValue());
}

async function scroll(list: Locator) {
  await list.hover();
  for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, 400).then(() => sleep(30));
  for (const share of [0.5, 1, 0.2]) {
    await list.evaluate((element, share) => element.scrollTo({ top: element.scrollHeight * share }), share);
    await sleep(200);
    await list.locator("[data-loaded]").first().waitFor();
  }
}

async function exercise(name: string, buffer: Buffer, query: string) {
  await page.goto("about:blank");
  const file = { name, mimeType: "application/octet-stream", buffer };
  const { id, pages, factCount } = await settle(
    (await (await page.request.post("/api/documents", { multipart: { file } })).json()).id,
  );
  const actions = {
    async open() {
      await page.goto(`/documents/${id}`);
      for (const list of [text, facts]) await list.locator("[data-loaded]").first().waitFor();
    },
    "scroll the text": () => scroll(text),
    "scroll the facts": () => scroll(facts),
    async "filter, and click a fact"() {
      await page.getByLabel("Filter the facts").pressSequentially(query, { delay: 40 });
      await facts.locator("[data-index='0'] [data-fact]", { hasText: query }).click();
      await text.locator("mark").first().waitFor();
    },
    async "open the outline"() {
      await page.getByRole("button", { name: "Outline" }).click();
      await page.locator("[role=dialog] li").first().waitFor();
    },
  };
  const rows = [];
  for (const [action, act] of Object.entries(actions)) rows.push({ action, ...(await watchTasks(page, act)) });
  report(`${name}, ${pages.total} pages, ${factCount} facts (target: no main-thread task over 100 ms)`, rows);
}

try {
  const times: number[] = [];
  for (let seed = 0; seed < 4; seed++) times.push(await timeFirstText(seed));
  report("Upload to first text on screen, 200 pages (target: under 1,000 ms)", [
    { "first upload, ms": times[0], "median of the next three, ms": percentile(times.slice(1), 0.5) },
  ]);
  await exercise("report.pdf", reportPdf(2_000, 9), "Station 41234 ");
  await exercise("200,000-rows.csv", ledgerCsv(200_000), "Order 171234");
} finally {
  await browser.close();
  await app.stop();
}
