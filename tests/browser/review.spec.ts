import { expect, type Page } from "@playwright/test";
import { purchase, purchaseScript, replyBy } from "@/tests/review/support";
import { docxOf, paragraph } from "@/tests/support/office";
import { buildPdf } from "@/tests/support/pdf";
import { download, expectAccessible, expectStatus, fileOf, openTab, test, textOf, upload } from "./fixtures";

const pdfOf = (...lines: string[]) =>
  buildPdf([{ texts: lines.map((text, at) => ({ text, x: 72, y: 100 + 40 * at })) }]);
const findingOf = (page: Page, text: string) => page.locator("[data-finding]:visible").filter({ hasText: text });
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();

async function startReview(page: Page, tab: string) {
  await openTab(page, "Review", tab);
  await press(page, "Start the review");
}

test("a typo is shown on its page, fixed, undone, dismissed and reported", async ({ page }) => {
  await page.goto("/reviews/words");
  await page.getByLabel("Always replace").fill("帐号 = 账号");
  await press(page, "Save");
  await expectStatus(page, "Saved");
  await upload(
    page,
    "总结.pdf",
    pdfOf("今年的任务已经完成，希望大家再接再励，争取更好的成绩。", "请各部门于2026年2月30日前核对帐号。"),
  );
  await expectStatus(page, "Done");
  await startReview(page, "Typos");
  await expect(page.getByRole("tabpanel", { name: "Typos" }).getByText("Not checked", { exact: true })).toBeVisible();
  await expect(findingOf(page, "账号")).toBeVisible();

  const finding = findingOf(page, "再接再励");
  await finding.getByRole("button").first().click();
  await expect(textOf(page).locator("mark")).toHaveText("再接再励");
  await expect(page.locator("[data-highlight]")).toBeVisible();
  await finding.getByRole("button", { name: "Accept the fix" }).click();
  await expect(textOf(page)).toContainText("再接再厉");
  await finding.getByRole("button", { name: "Undo" }).click();
  await expect(textOf(page)).toContainText("再接再励");
  await finding.getByRole("button", { name: "Dismiss" }).click();
  await finding.getByRole("button", { name: "Comment" }).click();
  await page.getByRole("textbox", { name: "Comment" }).fill("A quotation.");
  await press(page, "Save");
  await expect(finding).toContainText("A quotation.");
  await expectAccessible(page);
  await press(page, "Download the report");
  expect((await download(page, page.getByRole("menuitem", { name: /DOCX/ }))).name).toBe("总结.typos.docx");
});

test("a proofread Word file comes back corrected", async ({ page }) => {
  await upload(page, "通知.docx", docxOf(paragraph("今年的任务已经完成，希望大家再接再励。")));
  await expectStatus(page, "Done");
  await startReview(page, "Typos");
  await press(page, "Accept the fix");
  await press(page, "Your Word file, corrected…");
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText("1 change is written");
  await expectAccessible(page);
  expect((await download(page, dialog.getByRole("button", { name: "Download" }))).name).toBe("通知 (corrected).docx");
});

test("every finding is marked in the text and on the page, and a mark leads to its finding", async ({ page }) => {
  const lines = Array.from({ length: 14 }, (_, at) => `第${at + 1}组的任务已经完成，希望大家再接再励。`);
  await upload(page, "通报.pdf", pdfOf(...lines, "请于2026年2月30日前报送。"));
  await expectStatus(page, "Done");
  await startReview(page, "Typos");
  const flags = textOf(page).locator("[data-flag]");
  await expect(flags).toHaveCount(15);
  await expect(page.getByRole("region", { name: "Page" }).locator("[data-flag]")).toHaveCount(15);
  await expect(textOf(page).locator("mark")).toHaveCount(0);

  await flags.last().click();
  const finding = findingOf(page, "2月30日");
  await expect(finding.locator("[aria-current=true]")).toBeInViewport();
  await expect(textOf(page).locator("mark [data-flag]")).toContainText("2月30日");
  await finding.getByRole("button", { name: "Dismiss" }).click();
  await expect(flags).toHaveCount(14);
  await page.reload();
  await expect(flags).toHaveCount(14);
  await press(page, "Accept all fixes");
  await expect(page.getByRole("dialog")).toContainText("14 fixes");
  await page.getByRole("dialog").getByRole("button", { name: "Accept all fixes" }).click();
  await expect(flags).toHaveText(lines.map(() => "再接再厉"));
  await openTab(page, "Facts");
  await expect(flags).toHaveCount(0);
});

test("an imported checklist is edited, run over a document, and a verdict overridden", async ({ page, startModel }) => {
  await upload(page, "采购记录.md", purchase);
  await expectStatus(page, "Done");
  const model = await startModel({ reply: ({ lastText, text }) => replyBy(purchaseScript)(lastText, text) });
  await page.request.put("/api/settings", { data: { ocr: {}, llm: { baseUrl: model.baseUrl } } });
  await page.getByRole("link", { name: "Reviews" }).click();
  await page.getByRole("link", { name: "Checklists" }).click();
  await expect(page.getByRole("link", { name: /Contract basics/ })).toContainText("Example");
  await page
    .locator("input[type=file]")
    .setInputFiles(fileOf("内控.csv", "检查项,备注\n略,写明采购内容\n略,附有发票\n"));
  await expect(page.getByLabel("Use column 检查项 as")).toHaveValue("requirement");
  await page.getByLabel("Use column 备注 as").selectOption("requirement");
  await expect(page.getByLabel("Use column 检查项 as")).toHaveValue("");
  await expectAccessible(page);
  await press(page, "Import 2 items");
  await press(page, "Add an item");
  await page.getByLabel("Requirement").fill("先审批后签约");
  await page.getByLabel("How it is checked").selectOption("order");
  await page.getByLabel("Earlier step").fill("获得批准");
  await page.getByLabel("Later step").fill("签订合同");
  await press(page, "Done");
  await press(page, "Save the checklist");
  await press(page, "Review documents");
  await page.getByLabel("采购记录.md").check();
  await press(page, "Start the review");
  await expect(page.getByRole("gridcell")).toHaveText(["Pass", "Not found", "Fail"]);
  await expectAccessible(page);

  await page.getByRole("link", { name: "Fail" }).click();
  await expect(textOf(page).locator("mark")).toHaveText("2026年3月10日");
  await findingOf(page, "附有发票").getByRole("button", { name: "Override or comment" }).click();
  await page.getByLabel("Verdict").selectOption("pass");
  await press(page, "Save");
  await expect(findingOf(page, "附有发票")).toContainText("Set by a person. The review found: Not found.");

  await page.getByRole("link", { name: "Reviews" }).click();
  await expect(page.getByRole("link", { name: /采购记录.md/ })).toContainText("1 failed");
  await expectAccessible(page);
});

test("an organisation's own rule is applied, and an admission is drawn as a timeline", async ({ page }) => {
  await page.goto("/reviews/rules");
  await press(page, "Add a rule");
  await page.getByLabel("Title", { exact: true }).fill("写明支部全称");
  await page.getByLabel("Phrases, one a line").fill("一支部");
  await press(page, "Save");
  await expect(page.getByLabel("写明支部全称")).toBeChecked();
  await expectAccessible(page);
  const steps = ["张三于2026年6月1日向一支部递交入党申请书。", "2026年8月20日，党支部派人同入党申请人张三谈话。"];
  await upload(page, "入党材料.md", ["# 张三入党过程记录", ...steps].join("\n\n"));
  await expectStatus(page, "Done");
  await startReview(page, "Official documents");
  await expect(findingOf(page, "写明支部全称")).toContainText("By custom");
  await press(page, "More for this review");
  await page.getByRole("menuitem", { name: "Admission timeline" }).click();
  await expect(page.getByRole("heading", { level: 3 })).toContainText(["2026-06-01", "2026-08-20"]);
  await expect(page.getByText("Fail", { exact: true })).toBeVisible();
  await expectAccessible(page);
});

test("of two dates, the right one is chosen in the timeline, which outlives a deleted file", async ({ page }) => {
  const lines = ["# 周小雨同志入党情况说明", "周小雨，2009年5月出生，2026年6月10日申请入党。", "出生年月：2005年5月"];
  await upload(page, "说明.md", lines.join("\n\n"));
  await expectStatus(page, "Done");
  const id = new URL(page.url()).pathname.split("/").at(-1);
  await page.goto(`/reviews/timeline?documents=${id},deleted`);
  await expect(page.getByText("1 file has been deleted")).toBeVisible();
  await expect(page.getByText("Fail", { exact: true })).toHaveCount(0);
  await page.getByRole("radio", { name: "2009-05" }).click();
  await expect(page.getByText("Fail", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await press(page, "Take the choice back");
  await expect(page.getByText("Fail", { exact: true })).toHaveCount(0);
});

test("an administrator adds a year to the calendar", async ({ page }) => {
  await page.goto("/reviews/calendar");
  await press(page, "Add a year");
  await page.getByLabel("Year", { exact: true }).fill("2040");
  await page.getByLabel("Holidays", { exact: true }).fill("5月1日至5日放假调休，共5天。5月6日（周日）上班。");
  await press(page, "Save");
  await expect(page.getByRole("listitem").filter({ hasText: "2040" })).toContainText("2040-05-01 ~ 2040-05-05");
  await expect(page.getByRole("definition").last()).toHaveText("2040-05-06");
  await expectAccessible(page);
});
