import { expect } from "@playwright/test";
import { buildPdf } from "@/tests/support/pdf";
import { expectAccessible, expectStatus, factOf, fileOf, test, textOf, upload } from "./fixtures";

test("a table's header row is chosen beside the table", async ({ page }) => {
  await upload(page, "potters.csv", "Potter,Town,Clay\nAnn,York,Red\nBob,Bath,Grey");
  await expect(factOf(page, "Ann, York; Red.")).toBeVisible();
  await textOf(page).getByRole("table").hover();
  await page.getByRole("button", { name: "Choose the header row" }).click();
  await page.getByLabel("Header row", { exact: true }).selectOption({ label: "Row 1: Potter | Town | Clay" });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await expect(factOf(page, "Potter: Ann; Town: York; Clay: Red.")).toBeVisible();
});

test("the facts of a long document are a few Tab presses away, and the arrows reach each passage", async ({ page }) => {
  await upload(page, "log.txt", Array.from({ length: 400 }, (_, at) => `Kiln ${at} was fired today.`).join("\n\n"));
  await expectStatus(page, "Done");
  const editOf = (index: number) => textOf(page).locator(`[data-index="${index}"]`).getByRole("button").last();
  await editOf(0).focus();
  for (let index = 1; index <= 30; index++) {
    await page.keyboard.press("ArrowDown");
    await expect(editOf(index)).toBeFocused();
  }
  await page.keyboard.press("Tab");
  await expect(page.getByRole("tab", { name: "Facts", exact: true })).toBeFocused();
});

test("both ways back keep the collection and its filter", async ({ page, request }) => {
  const { id } = await (await request.post("/api/collections", { data: { name: "Glazes" } })).json();
  for (const name of ["celadon.txt", "tenmoku.txt"])
    await request.post("/api/documents", {
      multipart: { collectionId: id, file: fileOf(name, `${name} is a glaze.`) },
    });
  await page.goto(`/collections/${id}`);
  await page.getByRole("searchbox").fill("celadon");
  await expect(page.getByRole("link", { name: "tenmoku.txt" })).toBeHidden();
  for (const goBack of [() => page.goBack(), () => page.getByRole("link", { name: "Back", exact: true }).click()]) {
    await page.getByRole("link", { name: "celadon.txt" }).click();
    await expect(textOf(page)).toBeVisible();
    await goBack();
    await expect(page.getByRole("heading", { name: "Glazes" })).toBeVisible();
    await expect(page.getByRole("searchbox")).toHaveValue("celadon");
    await expect(page.getByRole("link", { name: "tenmoku.txt" })).toBeHidden();
  }
});

test("Back returns to the node that was open in the graph", async ({ page }) => {
  await upload(page, "staff.csv", "Name,City,Company\nAnn Berg,York,Kiln Ltd\nBob Lund,York,Clay Ltd");
  await expectStatus(page, "Done");
  await page.goto(`/graph?view=table&document=${page.url().split("/").at(-1)}`);
  await page.getByRole("table").getByRole("button", { name: "Ann Berg" }).first().click();
  const details = page.getByRole("region", { name: "Details" });
  await details.getByRole("link").first().click();
  await expect(textOf(page)).toBeVisible();
  await page.goBack();
  await expect(details.getByRole("heading", { name: "Ann Berg" })).toBeVisible();
  await expect(page.getByRole("table")).toBeVisible();
});

test("a page range past the end is changed where the error is shown", async ({ page, request }) => {
  const file = fileOf("log.pdf", buildPdf(["The kiln was fired on Monday."]));
  const { id } = await (await request.post("/api/documents", { multipart: { pages: "5-9", file } })).json();
  await page.goto(`/documents/${id}`);
  await page.getByLabel("Other pages").fill("1");
  await page.keyboard.press("Enter");
  await expect(textOf(page)).toContainText("fired on Monday");
});

test("an unsaved checklist waits while another tab is open, until it is cancelled", async ({ page }) => {
  const visitTimeline = async () => {
    await page.getByRole("link", { name: "Admission timeline" }).click();
    await page.waitForURL("**/timeline");
    await page.getByRole("link", { name: "Checklists" }).click();
  };
  await page.goto("/reviews/checklists");
  await page.getByRole("button", { name: "New checklist" }).click();
  await page.getByRole("menuitem", { name: "Write one" }).click();
  await page.getByLabel("Name").fill("Firing");
  await visitTimeline();
  await expect(page.getByLabel("Name")).toHaveValue("Firing");
  await page.getByRole("button", { name: "Cancel" }).click();
  await visitTimeline();
  await expect(page.getByRole("button", { name: "New checklist" })).toBeVisible();
});
