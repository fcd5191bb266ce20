import type { Page } from "@playwright/test";
import type { Timer } from "./api";
import type { Input } from "./inputs";

/** From each action to its result on screen. */
export async function useBrowser(page: Page, id: string, { word }: Input, timed: Timer): Promise<void> {
  const facts = page.getByRole("group", { name: "List of facts" });
  const panel = page.locator("[role=tabpanel]:visible");
  async function ask(tab: string) {
    await page.getByRole("tab", { name: tab }).click();
    const field = panel.locator("input[type=search], textarea").first();
    await field.fill(word);
    await field.press("Enter");
    await panel.locator("li", { hasText: word }).first().waitFor();
  }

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
}
