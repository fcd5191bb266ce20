import { mkdirSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { buildPdf } from "@/tests/support/pdf";
import { download, expectAccessible, expectStatus, fileOf, test, textOf, upload } from "./fixtures";

test("an encrypted PDF asks for its password until it is right", async ({ page }) => {
  await upload(page, "locked.pdf", buildPdf(["The vault opens at nine in the morning."], { password: "sesame" }));
  await page.getByLabel("Password").fill("barley");
  await page.getByRole("button", { name: "Open" }).click();
  await expect(page.getByText("That password does not open")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel("Password").fill("sesame");
  await page.getByRole("button", { name: "Open" }).click();
  await expectStatus(page, "Done");
  await expect(textOf(page)).toContainText("The vault opens at nine");
});

test("bad files in a collection name their cause and leave the others alone", async ({ page }) => {
  await page.goto("/");
  await page.getByRole("button", { name: "New collection" }).click();
  await page.getByLabel("Name", { exact: true }).fill("合同");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("heading", { name: "合同" })).toBeVisible();

  const good = buildPdf(["The lease runs for three years from the day of signing."]);
  await page
    .locator("input[type=file]")
    .setInputFiles([
      fileOf("empty.pdf", ""),
      fileOf("cut.pdf", good.slice(0, 60)),
      fileOf("租赁合同（终稿）.pdf", good),
    ]);
  await expect(page.getByText("The file is empty")).toBeVisible();
  await expect(page.getByText("file is damaged")).toBeVisible();
  await expect(page.getByRole("listitem").filter({ hasText: "租赁合同（终稿）.pdf" })).toContainText("1 page · 1 fact");
  await expectAccessible(page);

  await page.getByRole("button", { name: "Actions for 租赁合同" }).click();
  await page.getByRole("menuitem", { name: "Rename or move" }).click();
  await page.getByLabel("Name", { exact: true }).fill("lease.pdf");
  await page.getByRole("button", { name: "Save" }).click();
  await page.getByRole("link", { name: "lease.pdf" }).click();
  await expectStatus(page, "Done");
  const address = page.url();
  const missing: string[] = [];
  page.on("response", (response) => response.status() === 404 && missing.push(response.url()));
  await page.getByRole("button", { name: "Actions for lease.pdf" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByRole("heading", { name: "All documents" })).toBeVisible();
  expect(missing).toEqual([]);
  await page.goto(address);
  await expect(page.getByText("Back to the library")).toBeVisible();
});

test("a dropped folder adds its files at any depth, without the hidden ones", async ({ page, context }, info) => {
  mkdirSync(info.outputPath("minutes/2025"), { recursive: true });
  for (const name of ["april.txt", "2025/march.txt", ".march.txt"])
    writeFileSync(info.outputPath("minutes", name), "The board met at noon.");
  await page.goto("/");
  await expect(page.getByText("sent nowhere else")).toBeVisible();
  const browser = await context.newCDPSession(page);
  const data = { items: [], files: [info.outputPath("minutes")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await browser.send("Input.dispatchDragEvent", { type, x: 700, y: 200, data });
  await expect(page.getByRole("link", { name: /(april|march)\.txt/ })).toHaveCount(2);
  await expect(page.getByRole("link", { name: ".march.txt" })).toHaveCount(0);
});

test("a download from the menu keeps a Chinese name, or says why there is none", async ({ page }) => {
  await upload(page, "会议 纪要（一）.txt", "会议决定下月更换水泵。");
  await expectStatus(page, "Done");
  await page.getByRole("button", { name: "Other formats" }).click();
  expect((await download(page, page.getByRole("menuitem", { name: "(.md)" }))).name).toBe("会议 纪要（一）.md");
  await page.getByRole("button", { name: "Other formats" }).click();
  await page.getByRole("menuitem", { name: "Tables for Excel" }).click();
  await expect(page.getByText("This document has no tables.")).toBeVisible();
});

test("a damaged file is replaced where its error is shown", async ({ page }) => {
  await upload(page, "cut-short.pdf", "%PDF-1.4 and no more");
  await page.getByRole("button", { name: "Replace the file" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.locator("input[type=file]").setInputFiles(fileOf("whole.txt", "The glaze needs two coats."));
  await dialog.locator("[type=submit]").click();
  await expect(textOf(page)).toContainText("The glaze needs two coats.");
});
