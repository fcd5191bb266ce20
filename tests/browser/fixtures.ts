import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { type ModelServer, type ModelServerOptions, startModelServer } from "@/tests/support/model-server";
import { startApp } from "./server";

interface Fixtures {
  /** Starts a scripted model server, which is closed after the test. */
  startModel: (options: ModelServerOptions) => Promise<ModelServer>;
  cleanConsole: void;
}

export const test = base.extend<Fixtures, { appUrl: string }>({
  appUrl: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use, { parallelIndex }) => {
      const app = await startApp(Number(process.env.BROWSER_TEST_PORT ?? 7900) + parallelIndex);
      await use(app.url);
      await app.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ appUrl }, use) => use(appUrl),
  startModel: async ({ request }, use) => {
    const servers: ModelServer[] = [];
    await use(async (options) => {
      servers.push(await startModelServer(options));
      return servers.at(-1)!;
    });
    await request.put("/api/settings", { data: { ocr: {}, llm: {} } });
    await Promise.all(servers.map((server) => server.close()));
  },
  cleanConsole: [
    async ({ page }, use) => {
      const errors: string[] = [];
      page.on("pageerror", (error) => errors.push(error.message));
      page.on("console", (message) => {
        // Chromium logs every refusal by the API, including those that a test asks for.
        const refusal = /status of 4\d\d/.test(message.text()) && message.location().url.includes("/api/");
        if (message.type() === "error" && !refusal) errors.push(message.text());
      });
      await use();
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export const password = "the administrator's password";

/** A test with a server of its own that asks for `password`. */
export const guarded = test.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  baseURL: async ({}, use) => {
    const app = await startApp(0, { FACTLOOM_PASSWORD: password });
    await use(app.url);
    await app.stop();
  },
});

export const fileOf = (name: string, content: Uint8Array | string) => ({
  name,
  mimeType: "application/octet-stream",
  buffer: Buffer.from(content),
});

export async function upload(page: Page, name: string, content: Uint8Array | string) {
  await page.goto("/");
  await page.locator("input[type=file]").setInputFiles(fileOf(name, content));
  // Tests share a server, where another may have uploaded a file of this name or content.
  const asNew = page.getByRole("button", { name: /^(Keep both|Add anyway|两份都保留|仍然添加)$/ });
  await expect(async () => {
    if (await asNew.isVisible()) await asNew.click();
    expect(page.url()).toContain("/documents/");
  }).toPass({ intervals: [50] });
}

export const expectStatus = (page: Page, status: string) =>
  expect(page.getByRole("status").getByText(status, { exact: true })).toBeVisible();
export const textOf = (page: Page) => page.getByRole("region", { name: /^(Recognised text|识别能力展示)$/ });
export const factOf = (page: Page, text: string) =>
  page.locator("[data-index]:visible").filter({ has: page.locator("[data-fact]", { hasText: text }) });

/** Opens a result tab by its name, after that of the tab that holds it. */
export async function openTab(page: Page, ...names: string[]) {
  for (const name of names) await page.getByRole("tab", { name, exact: true }).click();
}

export async function download(page: Page, link: Locator) {
  const [file] = await Promise.all([page.waitForEvent("download"), link.click()]);
  return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
}

/** Downloads the open document in a format that is not in the short menu. */
export async function downloadAs(page: Page, format: string) {
  await page.getByRole("button", { name: "Other formats" }).click();
  await page.getByRole("menuitem", { name: "All formats" }).click();
  await page.getByRole("radio", { name: format }).check();
  await expectAccessible(page);
  return download(page, page.getByRole("dialog").getByRole("button", { name: "Download" }));
}

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}
