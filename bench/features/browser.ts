import type { Browser } from "@playwright/test";
import type { Input } from "./inputs";
import type { Timer } from "./timings";

/** From each action to its result on screen. */
export async function useBrowser(
  browser: Browser,
  baseURL: string,
  { id, gridId }: { id: string; gridId?: string },
  { word }: Input,
  timed: Timer,
) {
  const page = await browser.newPage({ baseURL, locale: "en", viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(120_000);
  const facts = page.getByRole("group", { name: "List of facts" });
  const panel = page.locator("[role=tabpanel] [role=tabpanel]:visible");
  async function ask(tab: string) {
    for (const name of ["Ask", tab]) await page.getByRole("tab", { name }).click();
    const field = panel.locator("input[type=search], textarea").first();
    await field.fill(word);
    await field.press("Enter");
    await panel.locator("li", { hasText: word }).first().waitFor();
  }

  await timed("list of documents", async () => {
    await page.goto("/");
    await page.locator(`a[href*='${id}']`).first().waitFor();
  });
  await timed("open", async () => {
    await page.goto(`/documents/${id}`);
    await facts.locator("[data-loaded]").first().waitFor();
  });
  await timed("filter, and show a fact's source", async () => {
    await page.getByLabel("Filter the facts").fill(word);
    await facts.locator("[data-index='0'] [data-fact]", { hasText: word }).click();
    await page.getByRole("group", { name: "Text", exact: true }).locator("mark").first().waitFor();
  });
  await timed("search", () => ask("Search"));
  await timed("chat", () => ask("Chat"));
  await timed("graph", async () => {
    await page.getByRole("tab", { name: "Graph" }).click();
    await page.locator("[role=img][aria-busy=false] canvas").first().waitFor();
  });
  await timed("earlier version", async () => {
    await page.goto(`/documents/${id}/versions?version=1`);
    await page.getByText(word).first().waitFor();
  });
  await timed("compare the versions", async () => {
    await page.goto(`/compare?old=${id}&oldVersion=1&new=${id}&newVersion=2`);
    await page.getByRole("group", { name: "Changes" }).getByRole("button").first().waitFor();
  });
  await timed("open a grid", async () => {
    await page.goto(`/grids/${gridId}`);
    await page.getByRole("gridcell").first().waitFor();
  });
  await timed("list of reviews", async () => {
    await page.goto("/reviews");
    await page.getByRole("heading", { name: "Reviews" }).waitFor();
  });
  await page.close();
}
