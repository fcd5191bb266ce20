import { expect } from "@playwright/test";
import { download, expectAccessible, expectStatus, fileOf, test, textOf, upload } from "./fixtures";

const orchard = [
  "# 果园",
  "承租人每年修剪枇杷树两次。",
  ...Array.from({ length: 30 }, (_, at) => `Row ${at} grows medlars.`),
];

test("a search is paged, kept in the address, and opens the document at the words", async ({ page }) => {
  await upload(page, "orchard.md", orchard.join("\n\n"));
  await expectStatus(page, "Done");
  await page.getByRole("tab", { name: "Ask" }).click();
  await page.getByLabel("Search this document").fill("枇杷");
  const results = page.getByRole("list", { name: "Search results" });
  await results.getByRole("link").click();
  await expect(textOf(page).locator("mark")).toHaveText("承租人每年修剪枇杷树两次。");

  await page.getByRole("link", { name: "Ask", exact: true }).click();
  await page.getByLabel("Search facts and text").fill("medlar");
  await expectStatus(page, "30 results");
  await expect(results.locator("mark").first()).toHaveText("medlars");
  await page.getByRole("button", { name: "Download the results" }).click();
  const { text } = await download(page, page.getByRole("menuitem", { name: "CSV" }));
  expect(text.match(/grows medlars/g)).toHaveLength(30);
  await page.getByRole("button", { name: "More results" }).click();
  await expect(results.getByRole("link")).toHaveCount(10);
  await expectAccessible(page);
  await results.getByRole("link").last().click();
  await expect(textOf(page).locator("mark")).toHaveText("Row 29 grows medlars.");
  await page.goBack();
  await expect(results.getByRole("link")).toHaveCount(10);
});

test("the open collection goes along from one section to the next", async ({ page, request }) => {
  const { id } = await (await request.post("/api/collections", { data: { name: "Nursery" } })).json();
  await request.post("/api/documents", { multipart: { collectionId: id, file: fileOf("pots.md", "Figs need pots.") } });
  await page.goto(`/collections/${id}`);
  const sections = page.getByRole("navigation", { name: "Main" });
  for (const name of ["Ask", "Graph", "Grids"]) {
    await sections.getByRole("link", { name }).click();
    await expect(sections.locator("[aria-current]")).toHaveText(name);
    await expect(page.getByRole("combobox", { name: "Collection" })).toHaveValue(id);
  }
  await sections.getByRole("link", { name: "Library" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("Nursery");
});
