import { readdirSync, readFileSync } from "node:fs";
import { expect, type Locator, type Page } from "@playwright/test";
import { apiClient } from "@/tests/support/client";
import { until } from "@/tests/support/servers";
import { expectAccessible, guarded as test, password } from "./fixtures";

/** Every page that the app has, so that a new one joins the tour by itself. */
const addresses = readdirSync("app", { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith("page.tsx"))
  .map(
    (file) =>
      `/${file
        .replaceAll("\\", "/")
        .replace(/^\(\w+\)\//, "")
        .replace(/\/?page\.tsx$/, "")}`,
  )
  .filter((address) => address !== "/sign-in");

/** What is not the reader's language. A name, a format, a path or a term that has no translation is none of it. */
const foreign = {
  en: {
    pattern: /\p{Script=Han}+/gu,
    // The rules for Chinese official documents, and the marks of secrecy, quote the words that they look for.
    allowed: (address: string, words: string) => /rules|holds/.test(address) || /^(中文?|绝密|机密|秘密)$/.test(words),
  },
  zh: {
    pattern: /(?<![\w/.=-])[A-Za-z][a-z]{2,}(?![\w/.=-])/g,
    allowed: (_: string, words: string) =>
      /^(Factloom|English|admin|Word|Excel|Markdown|Cypher|Qwen|Ollama|Studio|Redis|Authorization|Bearer|http|generic|Enter|Shift|Ctrl)$/.test(
        words,
      ),
  },
};

/** All that is shown or read out. A missing message is not looked for, since it is a console error. */
const wordsOf = (page: Page) =>
  page.evaluate(() => {
    const labels = [...document.querySelectorAll("[aria-label], [title], [placeholder], [alt]")]
      .filter((element) => element.checkVisibility({ visibilityProperty: true }))
      .flatMap((element) => ["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name)));
    const verbatim = [...document.querySelectorAll<HTMLElement>("[translate=no]")].map(({ innerText }) => innerText);
    const shown = verbatim.reduce((text, part) => text.replace(part, ""), document.body.innerText);
    return [document.title, shown, ...labels].join("\n");
  });

async function inspect(page: Page, language: "en" | "zh", name: string) {
  await test.step(name, async () => {
    await page.waitForLoadState("load");
    await expect(page.locator(".animate-pulse:visible, .animate-spin:visible")).toHaveCount(0);
    const words = await wordsOf(page);
    const { pattern, allowed } = foreign[language];
    expect.soft([...new Set(words.match(pattern))].filter((found) => !allowed(page.url(), found))).toEqual([]);
    expect.soft(words.match(/\{\w+[,}]/g)).toBeNull();
    const overflowing = await page
      .locator("body, main, header nav, [role=tablist]:visible, [role=tabpanel]:visible")
      .evaluateAll((boxes) =>
        boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 200)),
      );
    expect.soft(overflowing).toEqual([]);
    await expectAccessible(page);
  });
}

const iconsOf = (...names: string[]) => `:has(${names.map((name) => `.lucide-${name}`).join()})`;
const openers = `button:visible:enabled:is([aria-haspopup], ${iconsOf("trash-2", "list-plus", "check-check", "folder-plus", "user-plus")})`;

/** Opens each menu and dialog in sight that has not been seen, and each dialog that a menu leads to. */
async function visitOverlays(page: Page, seen: Set<string>, visit: (name: string) => Promise<void>) {
  const overlay = page.locator("[role=menu], [role=dialog]");
  const toDialogs = page.locator(`[role=menuitem]${iconsOf("pencil", "trash-2")}`);
  async function leave(name: string) {
    await visit(name);
    await page.keyboard.press("Escape");
    await expect(overlay).toHaveCount(0);
  }
  const names = await page
    .locator(openers)
    .evaluateAll((buttons) => buttons.map((one) => one.ariaLabel ?? one.textContent));
  for (const [at, name] of names.entries()) {
    if (seen.has(name)) continue;
    seen.add(name);
    const open = () =>
      page
        .locator(openers)
        .nth(at)
        .press("Enter")
        .then(() => overlay.waitFor());
    await open();
    const items = await toDialogs.count();
    await leave(name);
    for (let item = 0; item < items; item++) {
      await open();
      await toDialogs.nth(item).click();
      await page.getByRole("dialog").waitFor();
      await leave(`${name}, item ${item + 1}`);
    }
  }
}

/** Opens each tab in a part of the page, and each tab inside those. */
async function visitTabs(within: Locator, visit: (name: string) => Promise<void>) {
  const tabs = await within.getByRole("tablist").first().getByRole("tab").all();
  expect(new Set(await Promise.all(tabs.map(async (tab) => (await tab.boundingBox())!.y))).size).toBe(1);
  for (const tab of tabs) {
    await tab.click();
    const panel = within.getByRole("tabpanel").first();
    if (await panel.getByRole("tablist").isVisible()) await visitTabs(panel, visit);
    else await visit(await tab.innerText());
  }
}

/** The sample in the reader's language, reviewed in every way. Returns what stands for `[id]` under each folder. */
async function furnish(url: string, language: string): Promise<Record<string, string>> {
  const api = apiClient(url, { authorization: `Bearer ${password}`, "accept-language": language });
  const name = language === "zh" ? "花园" : "Garden";
  const { id: collectionId } = await api.post("/collections", { name });
  const { id } = await api.process(`${name}.pdf`, readFileSync(`public/samples/${language}.pdf`), { collectionId });
  await api.put("/word-lists", {
    allow: [],
    replace: [language === "zh" ? { wrong: "花园", right: "园地" } : { wrong: "garden", right: "plot" }],
  });
  for (const check of ["typos", "compliance", "official"]) {
    const review = await api.post(`/documents/${id}/reviews`, { check, checklistId: "contract" });
    await until(async () => (await api.get(`/documents/${id}/reviews/${review.id}`)).status !== "running");
  }
  const { id: grids } = await api.post("/grids", { name, collectionId, columns: [{ name }] });
  await until(async () => (await api.get(`/grids/${grids}`)).status !== "filling");
  return { collections: collectionId, documents: id, checklists: "contract", grids };
}

const tours = [
  { language: "en", width: 1440, colorScheme: "light" },
  { language: "zh", width: 1440, colorScheme: "dark" },
  { language: "en", width: 360, colorScheme: "dark" },
  { language: "zh", width: 360, colorScheme: "light" },
] as const;

for (const { language, width, colorScheme } of tours)
  test.describe(`in ${language}, ${width} pixels wide and ${colorScheme}`, () => {
    test.use({ locale: language, viewport: { width, height: 800 }, colorScheme });

    test("every page, tab, menu and dialog is translated, accessible, within the window and free of errors", async ({
      page,
      baseURL,
    }) => {
      test.slow();
      const ids = await furnish(baseURL!, language);
      const seen = new Set<string>();
      async function visit(name: string) {
        await inspect(page, language, name);
        // Each language and each width once is enough for these.
        if (colorScheme === "light") await visitOverlays(page, seen, (overlay) => inspect(page, language, overlay));
      }
      await page.goto("/sign-in");
      await inspect(page, language, "/sign-in");
      await page.request.post("/api/session", { data: { name: "", password } });
      for (const address of addresses) {
        await page.goto(address.replace(/(\w+)\/\[id\]/, (_, folder) => `${folder}/${ids[folder]}`));
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        await visit(address);
      }
      await page.goto(`/documents/${ids.documents}?tab=facts`);
      await expect(page.getByRole("tablist")).toBeVisible();
      await visitTabs(page.getByRole("main"), visit);
    });
  });
