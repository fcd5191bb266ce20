import { expect } from "@playwright/test";
import { docxOf, paragraph } from "@/tests/support/office";
import { buildPdf, flow } from "@/tests/support/pdf";
import { download, downloadAs, expectAccessible, expectStatus, factOf, fileOf, test, textOf, upload } from "./fixtures";

test("the sample goes from upload to download with no endpoint, and a fact leads to its page", async ({
  page,
  request,
}) => {
  const { id } = await (await request.post("/api/collections", { data: { name: "Empty" } })).json();
  await page.goto(`/collections/${id}`);
  await expect(page.getByText("sent nowhere else")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Try a sample" }).click();
  await expectStatus(page, "Done");
  await expect(textOf(page).getByRole("cell", { name: "Tomato" })).toBeVisible();

  await page.getByRole("searchbox", { name: "Filter the facts" }).fill("25 people");
  await factOf(page, "25 people").locator("[data-fact]").click();
  await expect(textOf(page).locator("mark")).toContainText("25 people");
  await expect(textOf(page).locator("mark")).toBeInViewport();
  await expect(page.getByLabel("Page number")).toHaveValue("2");
  await expect(page.locator("[data-highlight]")).toBeInViewport();
  await page.getByRole("button", { name: "Show regions" }).click();
  await expect(page.getByRole("button", { name: "1 Heading" })).toHaveText("1");
  await expectAccessible(page);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.reload();
  await expect(textOf(page).locator("mark")).toBeInViewport();
  await expectAccessible(page);

  const { name, text } = await download(page, page.getByRole("link", { name: "Download results" }));
  expect(name).toMatch(/^Rooftop garden handbook.*\.txt$/);
  expect(text).toContain("240 square metres");
});

test("edits to text and facts are saved and exported", async ({ page }) => {
  await upload(
    page,
    "pumps.md",
    "# North\n\nThe north pump moves 40 litres a minute.\n\n# South\n\nThe south pump moves 70 litres a minute.\n\nThe south tank holds 900 litres.",
  );
  await expectStatus(page, "Done");
  const save = async () => {
    await page.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("dialog")).toBeHidden();
  };

  await factOf(page, "south pump").getByRole("button", { name: "Edit the fact" }).click();
  await page.getByLabel("Fact", { exact: true }).fill("The south pump is the faster one.");
  await expectAccessible(page);
  await save();

  const passage = textOf(page).getByRole("listitem").filter({ hasText: "north pump" });
  await passage.hover();
  await passage.getByRole("button", { name: "Edit the text" }).click();
  await page.getByLabel("Markdown").fill("The north pump moves **55** litres a minute.");
  await save();
  await expect(passage.locator("strong")).toHaveText("55");
  await expect(factOf(page, "55 litres")).toBeVisible();

  await passage.locator("strong").selectText();
  await passage.hover();
  await passage.getByRole("button", { name: "Add a fact" }).click();
  await expect(page.getByRole("blockquote")).toHaveText("55");
  await page.getByLabel("Fact", { exact: true }).fill("The rate was corrected to 55.");
  await save();

  await factOf(page, "south tank").getByRole("button", { name: "Delete the fact" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();

  const exported = JSON.parse((await downloadAs(page, "(.json)")).text);
  expect(exported.facts.map(({ text }: { text: string }) => text).sort()).toEqual([
    "The north pump moves 55 litres a minute.",
    "The rate was corrected to 55.",
    "The south pump is the faster one.",
  ]);
});

test("the facts that a filter leaves are downloaded alone, and so is one table", async ({ page }) => {
  const table = "| Ward | Beds |\n| --- | --- |\n| North | 12 |";
  await upload(
    page,
    "leaflet.md",
    `Adults take 400 mg daily.\n\nIt was approved in 2009.\n\nChildren take 5 ml daily.\n\n${table}`,
  );
  await expectStatus(page, "Done");
  await page.getByRole("searchbox", { name: "Filter the facts" }).fill("mg|ml");
  await expect(page.locator("[data-fact] mark")).toHaveText(["mg", "ml"]);
  await page.getByRole("button", { name: "Other formats" }).click();
  const workbook = await download(page, page.getByRole("menuitem", { name: "The 2 filtered facts for Excel" }));
  expect(workbook.name).toBe("leaflet (mg ml).facts.xlsx");
  await page.getByRole("button", { name: "Download", exact: true }).click();
  const group = page.getByRole("group", { name: "The 2 filtered facts" });
  const asText = await download(page, group.getByRole("menuitem", { name: "Facts as text" }));
  for (const { name, text } of [asText, await downloadAs(page, "Facts and triples as CSV")]) {
    expect(name).toMatch(/^leaflet \(mg ml\)\.facts\./);
    expect([text.includes("400 mg"), text.includes("5 ml"), text.includes("2009")]).toEqual([true, true, false]);
  }
  await textOf(page).getByRole("table").hover();
  expect((await download(page, page.getByRole("button", { name: "Download this table" }))).name).toBe(
    "leaflet.tables.xlsx",
  );
});

test("markup in a document stays text, and a formula is typeset", async ({ page }) => {
  await upload(page, "notes.md", "# Notes\n\nWrite `<b>bold</b>` for bold.\n\n$$\nE = mc^2\n$$\n");
  await expect(textOf(page).getByText("<b>bold</b>")).toBeVisible();
  await expect(textOf(page).locator(".katex")).toBeVisible();
});

test("a sheet's fact cites its row, which is found however far down it is", async ({ page }) => {
  const rows = Array.from({ length: 1_500 }, (_, row) => `Part ${row + 2}x,${row * 3}`);
  await upload(page, "stock.csv", ["Item,Count", ...rows].join("\n"));
  await expectStatus(page, "Done");
  await page.getByRole("searchbox", { name: "Filter the facts" }).fill("Part 1234x");
  await factOf(page, "Part 1234x")
    .getByRole("button", { name: /row 1234/i })
    .click();
  await expect(textOf(page).getByRole("cell", { name: "Part 1234x" })).toBeInViewport();
  expect(await textOf(page).getByRole("row").count()).toBeLessThan(400);
  expect((await downloadAs(page, "Tables as CSV")).text).toContain("Part 1501x");
});

test("a page range limits what is read, and the outline leads to a section", async ({ page }) => {
  const pages = Array.from({ length: 60 }, (_, at) => ({
    texts: [
      { text: `Chapter ${at + 1} Valves`, x: 72, y: 200, size: 20, font: "Helvetica-Bold" },
      { text: `Valve ${at + 1} is checked on every working day of the year.`, x: 72, y: 260 },
    ],
  }));
  await page.goto("/");
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByLabel("Pages").fill("3-58");
  await page.locator("input[type=file]").setInputFiles(fileOf("valves.pdf", buildPdf(pages)));
  await expectStatus(page, "Done");
  await expect(page.getByLabel("Page number")).toHaveValue("3");
  await page.getByRole("button", { name: "Outline" }).click();
  await page.getByRole("searchbox", { name: "Find a section" }).fill("Chapter 47");
  await page.getByRole("button", { name: "Chapter 47" }).click();
  await expect(textOf(page).getByText("Valve 47 is")).toBeInViewport();
  await expect(page.getByLabel("Page number")).toHaveValue("47");
  await page.getByLabel("Page number").fill("12");
  await page.keyboard.press("Enter");
  await expect(textOf(page).getByText("Valve 12 is")).toBeInViewport();

  await page.goto(`${new URL(page.url()).pathname}?page=52`);
  await expect(textOf(page).getByText("Valve 52 is")).toBeInViewport();
  await expect(factOf(page, "Valve 52 is")).toBeInViewport();
  await expect(factOf(page, "Valve 50 is")).not.toBeInViewport();
});

test("a fact that runs over a page's end names both pages and leads on to the second", async ({ page }) => {
  const history = "The mill was built beside the river in the spring of that year. ".repeat(8);
  const wheel = `Its great wheel turns ${"slowly and steadily, ".repeat(12)}and grinds 400 kilograms of wheat in a day.`;
  const lines = flow(history + wheel, { y: 640 });
  const overleaf = lines.splice(-2).map((line, at) => ({ ...line, y: 80 + 15.4 * at }));
  const pages = [{ texts: lines }, { texts: overleaf }];
  await upload(page, "mill.pdf", buildPdf(pages));
  await expectStatus(page, "Done");
  await factOf(page, "400 kilograms").getByRole("button", { name: "p. 1–2" }).click();
  await page.getByRole("button", { name: "Continues on p. 2" }).click();
  await expect(page.getByLabel("Page number")).toHaveValue("2");
  await expect(page.locator("[data-highlight]").first()).toBeVisible();
});

test("an estimated page reads as one in its document, and in search, chat and the graph", async ({ page }) => {
  const filler = paragraph("The glaze dries slowly on a shelf beside the door of the workshop. ".repeat(12)).repeat(12);
  await upload(page, "kiln.docx", docxOf(paragraph("Quillon Limited fires the kiln in Leeds.") + filler));
  await expectStatus(page, "Done");
  await expect(factOf(page, "Quillon")).toContainText("about p. 1");
  // Only the text near the window is rendered, so the second page is brought into view.
  await factOf(page, "The glaze dries").getByRole("button", { name: "about p. 2" }).click();
  await textOf(page).getByText("about p. 2", { exact: true }).waitFor({ state: "attached" });
  const id = new URL(page.url()).pathname.split("/").at(-1);

  await page.goto("/search?q=Quillon");
  await expect(page.getByRole("link", { name: /Quillon/ })).toContainText("about p. 1");
  await page.goto("/chat");
  await page.getByRole("textbox").fill("Quillon");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("link", { name: /Quillon Limited/ })).toContainText("about p. 1");
  await page.goto(`/graph?document=${id}`);
  await page.getByRole("searchbox", { name: "Find a node" }).fill("Quillon");
  await page.getByRole("list", { name: "Matching nodes" }).getByRole("button").first().click();
  await expect(page.getByRole("link", { name: /fires the kiln/ })).toContainText("about p. 1");
});

test.describe("in Chinese on a narrow screen", () => {
  test.use({ locale: "zh-CN", viewport: { width: 390, height: 800 } });

  test("a fact opens its text, and the download keeps the file's name", async ({ page, request }) => {
    const { id } = await (await request.post("/api/collections", { data: { name: "示例" } })).json();
    await page.goto(`/collections/${id}`);
    await page.getByRole("button", { name: "试用示例" }).click();
    await expectStatus(page, "已完成");
    await page.getByRole("button", { name: "结果", exact: true }).click();
    await factOf(page, "240平方米").locator("[data-fact]").click();
    await expect(textOf(page).locator("mark")).toContainText("240平方米");
    await expectAccessible(page);
    expect(await page.getByRole("main").evaluate((main) => main.scrollWidth)).toBe(390);

    const { name, text } = await download(page, page.getByRole("link", { name: "下载结果" }));
    expect(name).toMatch(/^屋顶花园养护手册.*\.txt$/);
    expect(text).toContain("识别能力展示:");
    expect(JSON.parse(text.split("知识图谱抽取:")[1]!)[0]).toHaveProperty("原子事实");

    await page.getByRole("link", { name: "返回", exact: true }).click();
    await page.getByRole("button", { name: "English" }).click();
    await expect(page.getByRole("button", { name: "New collection" })).toBeVisible();
  });
});

test("a table in several parts is shown as one, with one header and columns in line", async ({ page }) => {
  const rows = Array.from({ length: 203 }, (_, at) => `| Bowl ${at} | ${at === 202 ? "1,234,567,890.12" : at} |`);
  await upload(page, "bowls.md", ["| Item | Price |", "| --- | --- |", ...rows].join("\n"));
  await expectStatus(page, "Done");
  const parts = textOf(page).locator("table");
  await parts.nth(1).scrollIntoViewIfNeeded();
  const cellOf = (name: string) => textOf(page).getByRole("cell", { name, exact: true });
  await expect(cellOf("Bowl 198")).toBeVisible();
  await expect(cellOf("Bowl 199")).toBeVisible();
  await expect(parts.nth(1).locator("th")).toHaveCount(0);
  await expect(async () => {
    const [above, below] = [(await cellOf("Bowl 198").boundingBox())!, (await cellOf("Bowl 199").boundingBox())!];
    expect(below.width).toBeCloseTo(above.width, 0);
    expect(Math.abs(below.y - above.y - above.height)).toBeLessThan(2);
  }).toPass();
});
