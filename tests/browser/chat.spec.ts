import { expect, type Page } from "@playwright/test";
import { quoting } from "@/tests/chat/support";
import { judgeClaims } from "@/tests/support/scripts";
import { download, expectAccessible, expectStatus, openTab, test, textOf, upload } from "./fixtures";

const apiary = "# Apiary\n\nThe hives face south. Honey is harvested in August.";

async function ask(page: Page, question: string) {
  await page.getByLabel("Ask a question").fill(question);
  await page.getByRole("button", { name: "Send" }).click();
}

test("an answer cites its sentence, the next is stopped, and both are kept", async ({ page, startModel }) => {
  await upload(page, "apiary.md", apiary);
  await expectStatus(page, "Done");
  const model = await startModel({
    reply: (request) => (request.index === 0 ? quoting(request, "August") : { text: "Wasps guard it", fault: "stall" }),
  });
  await page.request.put("/api/settings", { data: { ocr: {}, llm: { baseUrl: model.baseUrl } } });
  await openTab(page, "Ask", "Chat");
  await ask(page, "When is honey harvested?");
  await page.getByRole("link", { name: "Source 1" }).click();
  await expect(textOf(page).locator("mark")).toHaveText("Honey is harvested in August.");

  await ask(page, "Who guards it?");
  const log = page.getByRole("log");
  await expect(log).toContainText("Wasps guard it");
  await page.reload();
  await expect(log).toContainText("Wasps guard it");
  await expect(log).not.toContainText("Stopped");
  await page.getByRole("button", { name: "Stop" }).click();
  await expect(log).toContainText("could not be confirmed");
  await expectAccessible(page);

  await page.reload();
  await expect(log.getByRole("article")).toHaveCount(2);
});

test("with no model, the library's chat shows passages and says why", async ({ page }) => {
  await upload(page, "pond.md", "The pond holds eleven carp.");
  await expectStatus(page, "Done");
  await page.getByRole("link", { name: "Ask", exact: true }).click();
  await page.getByLabel("Search facts and text").fill("How many carp are in the pond?");
  await expect(page.getByRole("list", { name: "Search results" })).toContainText("eleven carp");
  await page.getByRole("link", { name: "Chat", exact: true }).click();
  await expect(page.getByLabel("Ask a question")).toHaveValue("How many carp are in the pond?");
  await page.getByRole("button", { name: "Send" }).click();
  await expect(page.getByRole("log")).toContainText("No language model is connected");
  await page.getByRole("link", { name: /eleven carp/ }).click();
  await expect(page.getByRole("complementary").locator("mark")).toHaveText("The pond holds eleven carp.");
  await page.getByRole("link", { name: "Open document" }).click();
  await expect(textOf(page).locator("mark")).toHaveText("The pond holds eleven carp.");
  await page.goBack();
  await page.getByRole("button", { name: "Actions for this conversation" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Ask about these documents")).toBeVisible();
});

test("an answer about chosen documents shows its table, offers a grid and is downloaded", async ({
  page,
  startModel,
}) => {
  await upload(page, "barn.md", "The barn holds 1,250 bales.");
  await expectStatus(page, "Done");
  const table = "| Place | Bales |\n|-|-|\n| Barn | 1,250 [1] |\n| Loft | 70 [1] |\n\n![x](http://127.0.0.1:9/x.png)";
  const model = await startModel({ reply: ({ lastText }) => judgeClaims(lastText) || table });
  await page.request.put("/api/settings", { data: { ocr: {}, llm: { baseUrl: model.baseUrl } } });
  await page.goto("/chat");
  await page.getByRole("button", { name: "Choose documents" }).click();
  await page.getByRole("checkbox", { name: "barn.md" }).check();
  await page.getByRole("button", { name: "Save" }).click();
  await ask(page, "List every store of hay");
  const log = page.getByRole("log");
  await expect(log.getByRole("cell").locator(".underline")).toHaveText("70");
  await expect(log.locator("img")).toHaveCount(0);
  await expect(log.getByRole("link", { name: /as a grid/ })).toHaveAttribute(
    "href",
    /^\/grids\/new\?documents=\w+&describe=List/,
  );
  await log.getByRole("link", { name: "Source 1" }).click();
  await expect(page.getByRole("complementary").locator("mark")).toHaveText("The barn holds 1,250 bales.");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Download with sources" }).click();
  const { text } = await download(page, page.getByRole("menuitem", { name: "Markdown" }).first());
  expect(text).toContain("| Loft | 70 (not confirmed in the documents)[2] |");
  expect(text).not.toContain("](http");
});
