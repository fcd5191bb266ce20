import { expect, type Page } from "@playwright/test";
import { typeColours } from "@/components/graph/colours";
import { download, expectAccessible, expectStatus, test, textOf, upload } from "./fixtures";

const report = `The World Health Organization (WHO) supported Acme Corp.

Acme Corp was founded in 1990.

Acme Corp makes vaccines.

Acme Corp was founded in 1992.

Beta Ltd sells masks.`;

const detailsOf = (page: Page) => page.getByRole("region", { name: "Details" });

async function chooseView(page: Page, name: string) {
  await page.getByRole("button", { name: /^View:/ }).click();
  await page.getByRole("menu").getByText(name).click();
}

async function openTab(page: Page) {
  await upload(page, "report.md", report);
  await expectStatus(page, "Done");
  await page.getByRole("tab", { name: "Graph" }).click();
}

test("a document's graph is drawn, searched and expanded, and an edge opens its words", async ({ page }) => {
  await openTab(page);
  await expect(page.getByRole("img", { name: /A network of 7 nodes/ }).locator("canvas")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("searchbox", { name: "Find a node" }).fill("vacc");
  await page.getByRole("list", { name: "Matching nodes" }).getByRole("button").click();
  const picture = page.getByRole("img", { name: /A network of 2 nodes and 1 edge/ });
  // Two nodes lie on either side of the middle, so their edge crosses it.
  await expect(async () => {
    await picture.click();
    await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText(/named with/, { timeout: 2_000 });
  }).toPass();
  await detailsOf(page)
    .getByRole("button", { name: /Acme Corp makes vaccines/ })
    .click();
  await expect(textOf(page).locator("mark")).toHaveText("Acme Corp makes vaccines.");

  await chooseView(page, "Conflicts");
  await page.getByRole("button", { name: "Show them" }).click();
  await expect(page.getByRole("article")).toContainText(/Not checked.*1990.*1992/);
});

test("a glossary's alias joins two nodes, and similar names are merged only by the user", async ({ page }) => {
  await upload(page, "report.md", `${report}\n\nWe thank Acme for the nails.`);
  await expectStatus(page, "Done");
  await page.getByRole("tab", { name: "Graph" }).click();
  await expect(page.getByText("Extract with a language model to see")).toBeVisible();
  await chooseView(page, "Vocabulary");
  await page.getByLabel("Glossary").fill("Beta Group | Beta Ltd | supplier");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("button", { name: "supplier" }).click();
  await expect(detailsOf(page).getByRole("listitem")).toHaveText(["Beta Group"]);

  await chooseView(page, "Similar names");
  await expect(page.getByRole("article").getByRole("heading")).toHaveText(["Acme Corp", "Acme"]);
  await page.getByRole("button", { name: "Merge" }).click();
  await expect(page.getByText("No similar names are left")).toBeVisible();

  // The other tests share this collection.
  await chooseView(page, "Vocabulary");
  await page.getByLabel("Glossary").clear();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a node is dragged, the picture is zoomed, and a click still finds the node", async ({ page }) => {
  await openTab(page);
  await page.getByRole("searchbox", { name: "Find a node" }).fill("vacc");
  await page.getByRole("list", { name: "Matching nodes" }).getByRole("button").click();
  const canvas = page.getByRole("img", { name: /A network of 2 nodes/ }).locator("canvas");
  await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText("vaccines");
  const { x, y, width, height } = (await canvas.boundingBox())!;
  // Acme Corp is the only organisation, and so the only thing in its colour.
  const findAcme = () =>
    canvas.evaluate(
      (element: HTMLCanvasElement, colour) => {
        const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
        const own = [];
        for (let at = 0; at < data.length; at += 4)
          if (((data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!) === colour && data[at + 3] === 255)
            own.push(at / 4);
        const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
        return [
          mean(own.map((at) => at % element.width)),
          mean(own.map((at) => Math.floor(at / element.width))),
        ] as const;
      },
      parseInt(typeColours.organisation.slice(1), 16),
    );

  await expect.poll(async () => (await findAcme())[0]).toBeGreaterThan(0);
  const [left, top] = await findAcme();
  await page.mouse.move(x + left, y + top);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 60, y + height / 2 + 40, { steps: 3 });
  await page.mouse.up();
  await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText("vaccines");
  await page.getByRole("button", { name: "Zoom in" }).click();
  await page.mouse.click(x + width / 2 - 90, y + height / 2 + 60);
  await expect(detailsOf(page).getByRole("heading", { level: 2 })).toHaveText("Acme Corp");
});

test("without a canvas a table takes the keyboard from node to fact, and nodes are merged, renamed and split", async ({
  page,
}) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await openTab(page);
  await page.getByRole("link", { name: "Open on a full page" }).click();
  await expect(page.getByRole("heading", { name: "Graph", level: 1 })).toBeVisible();
  await expect(page.getByText("This browser could not draw the graph")).toBeVisible();
  const table = page.getByRole("table");
  await table.getByRole("button", { name: "Acme Corp", exact: true }).first().press("Enter");
  await expect(detailsOf(page)).toBeFocused();
  await expectAccessible(page);

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Merge" }).click();
  await dialog.getByRole("searchbox").fill("beta");
  await dialog.getByRole("button", { name: /Beta Ltd/ }).click();
  await dialog.getByRole("button", { name: "Merge" }).click();
  await expect(table.getByRole("row", { name: "Acme Corp named with masks" })).toBeVisible();

  await page.getByRole("button", { name: "Rename" }).click();
  await dialog.getByLabel("Name").fill("Acme Group");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(table.getByRole("row", { name: "Acme Group named with masks" })).toBeVisible();

  await page.getByRole("button", { name: "Split" }).click();
  await dialog.getByLabel("Spelling").selectOption("Beta Ltd");
  await dialog.getByRole("button", { name: "Split" }).click();
  await expect(table.getByRole("row", { name: "Beta Ltd named with masks" })).toBeVisible();

  await page.getByRole("button", { name: "Back to the overview" }).click();
  await page.getByRole("button", { name: "Date", exact: true }).click();
  await expect(table.getByRole("cell")).toHaveText(["1990", "1992"]);
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const { text } = await download(page, page.getByRole("menuitem", { name: "Graph (GraphML)" }));
  expect(text).toContain(">Acme Group<");

  await table.getByRole("button", { name: "1992" }).press("Enter");
  await detailsOf(page).getByRole("link").press("Enter");
  await expect(textOf(page).locator("mark")).toHaveText("Acme Corp was founded in 1992.");
});
