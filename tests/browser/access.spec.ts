import { expect, type Page } from "@playwright/test";
import { apiClient } from "@/tests/support/client";
import { echoFacts, judgeClaims } from "@/tests/support/scripts";
import {
  test as base,
  expectAccessible,
  expectStatus,
  factOf,
  guarded,
  openTab,
  password,
  textOf,
  upload,
} from "./fixtures";
import { startApp } from "./server";

async function signIn(page: Page, name: string, secret: string) {
  await page.getByLabel("User name").fill(name);
  await page.getByLabel("Password").fill(secret);
  await page.getByRole("button", { name: "Sign in" }).click();
}

async function choose(page: Page, item: string) {
  await page.getByRole("button", { name: "Settings and appearance" }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

guarded("the administrator adds a user, who sees only what is shared", async ({ page, context, baseURL }) => {
  guarded.slow();
  const dialog = page.getByRole("dialog");
  await page.goto("/users");
  await expect(page).toHaveURL("/sign-in?next=%2Fusers");
  await signIn(page, "", "wrong");
  await expect(page.getByText("The name or the password is wrong.")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "", password);
  await page.getByRole("button", { name: "Add user" }).click();
  await dialog.getByLabel("User name").fill("档案室");
  await dialog.getByLabel("Password").fill("first password");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "档案室" })).toBeVisible();
  await expectAccessible(page);

  await upload(page, "private.txt", "The safe is behind the map.");
  await page.goto("/");
  await page.getByRole("button", { name: "New collection" }).click();
  await dialog.getByLabel("Name").fill("Handbooks");
  await dialog.getByLabel(/Share with all users/).check();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Shared", { exact: true })).toBeVisible();
  const collectionId = page.url().split("/").at(-1)!;
  const file = { name: "handbook.txt", mimeType: "text/plain", buffer: Buffer.from("The kiln is fired on Mondays.") };
  await page.request.post("/api/documents", { multipart: { file, collectionId } });
  await choose(page, "Settings");
  await page.getByRole("link", { name: "Audit log" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "private.txt" })).toContainText("Upload");
  await expectAccessible(page);
  await choose(page, "Sign out");
  await page.waitForURL("/sign-in");

  await context.addCookies([{ name: "factloom_session", value: "stale", url: baseURL }]);
  await page.goto("/account");
  await page.waitForURL("/sign-in?next=%2Faccount");
  await page.goto("/sign-in?next=//elsewhere.invalid/");
  await signIn(page, "档案室", "first password");
  await expect(page.getByRole("link", { name: "handbook.txt" })).toBeVisible();
  await expect(page.getByRole("link", { name: "private.txt" })).toHaveCount(0);
  await choose(page, "Settings");
  await expect(page.getByRole("navigation", { name: "Settings" }).getByRole("link")).toHaveText([
    "Your account",
    "Word lists",
    "Rules",
    "Working days",
  ]);
  await page.getByRole("link", { name: "Library" }).click();
  await page.getByRole("link", { name: "handbook.txt" }).click();
  await factOf(page, "Mondays").hover();
  await expect(page.getByRole("button", { name: /^(Edit|Delete|Add a fact|Actions for)/ })).toHaveCount(0);

  await choose(page, "Settings");
  await page.getByLabel("Current password").fill("first password");
  await page.getByLabel("New password").fill("second password");
  await page.getByRole("button", { name: "Change password" }).click();
  await expect(page.getByText("Your password was changed.")).toBeVisible();
  await page.getByRole("button", { name: "New token" }).click();
  await dialog.getByLabel("Name").fill("nightly");
  await dialog.getByRole("button", { name: "Create" }).click();
  const headers = { authorization: `Bearer ${await page.getByLabel("Token “nightly”").inputValue()}` };
  const statusWithToken = async () => (await fetch(`${baseURL}/api/documents`, { headers })).status;
  expect(await statusWithToken()).toBe(200);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke" }).click();
  await dialog.getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("You have no tokens.")).toBeVisible();
  expect(await statusWithToken()).toBe(401);
});

base("the administrator adds a mark, and releases the document that it holds back", async ({ page, startModel }) => {
  const gateway = await startModel({ reply: echoFacts });
  const app = await startApp(0, { LLM_BASE_URL: gateway.baseUrl, FACTLOOM_OUTSIDE_HOSTS: "127.0.0.1" });
  const dialog = page.getByRole("dialog");
  try {
    await page.goto(`${app.url}/holds`);
    await page.getByRole("button", { name: "Edit marks" }).click();
    await dialog.getByLabel("Marks, one a line").fill("机密\n限阅");
    await expectAccessible(page);
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("region", { name: "Marks of secrecy" }).getByRole("listitem")).toHaveText([
      "机密",
      "限阅",
    ]);

    const { id } = await apiClient(app.url).upload("编制.txt", "限阅★1年\n\n各单位应当按时报送材料。");
    await expect(page.getByRole("listitem").filter({ hasText: "编制.txt" })).toContainText("限阅");
    await expectAccessible(page);
    await page.goto(`${app.url}/documents/${id}`);
    await expect(page.getByText("is marked 限阅")).toBeVisible();
    expect(gateway.requests).toEqual([]);
    await page.getByRole("button", { name: "Release" }).click();
    await dialog.getByRole("button", { name: "Release" }).click();
    await expectStatus(page, "Done");
    expect(gateway.requests).not.toEqual([]);
  } finally {
    await page.goto("about:blank");
    await app.stop();
  }
});

base("markup in a document, its name and a model's reply stays inert", async ({ page, startModel, baseURL }) => {
  let markup = "";
  const model = await startModel({
    reply: ({ text, lastText }) =>
      judgeClaims(lastText) ||
      (text.includes("Which fuel")
        ? `The kiln burns wood ${markup} [1]`
        : JSON.stringify([{ 原子事实: `The kiln burns wood ${markup}`, 关键元素: ["kiln", markup] }])),
  });
  // The scripted server is another origin, so it stands in for a remote site.
  const remote = `${model.baseUrl}/pixel.png`;
  const handler = `<img src=x onerror="window.ran=true">`;
  markup = `<script>window.ran=true</script> ${handler} ![picture](${remote}) [link](javascript:window.ran=true)`;
  const foreign: string[] = [];
  page.on(
    "request",
    (request) =>
      !/^(data|blob):/.test(request.url()) && !request.url().startsWith(baseURL!) && foreign.push(request.url()),
  );
  async function expectInert() {
    await expect(
      page.locator(`[onerror], img[src="x"], img[src="${remote}"], [href^="javascript:"], main script, main iframe`),
    ).toHaveCount(0);
    expect([await page.evaluate("window.ran"), foreign]).toEqual([undefined, []]);
  }
  await page.request.put("/api/settings", { data: { ocr: {}, llm: { baseUrl: model.baseUrl } } });

  const html = `<!doctype html><p>The kiln burns wood. ${markup}<img src="${remote}"><iframe src="${remote}"></iframe></p>`;
  for (const [ending, content] of [
    ["html", html],
    ["md", `The kiln burns wood. ${markup}\n\n$\\href{javascript:window.ran=true}{x}$`],
    ["txt", `The kiln burns wood ${markup}`],
  ] as const) {
    await upload(page, `${handler}.${ending}`, content);
    await expectStatus(page, "Done");
    await expect(textOf(page)).toContainText("The kiln burns wood");
    await expect(page.getByRole("heading", { level: 1 }).first()).toContainText("<img src=x");
    await expectInert();
  }
  await expect(factOf(page, "<script>")).toBeVisible();
  await openTab(page, "Ask", "Chat");
  await page.getByRole("tabpanel", { name: "Chat" }).getByRole("textbox").fill("Which fuel does the kiln burn?");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("tabpanel", { name: "Chat" })).toContainText("<script>window.ran=true</script>");
  await expectInert();
  for (const address of ["/", "/search?q=kiln", "/audit"]) {
    await page.goto(address);
    await expect(page.getByText("<img src=x").first()).toBeVisible();
    await expectInert();
  }
});

base("the content security policy stops markup that did reach a page", async ({ context, startModel, baseURL }) => {
  const { baseUrl } = await startModel({});
  // A page of its own, since the policy's reports are console errors.
  const page = await context.newPage();
  await page.goto(baseURL!);
  const stopped = await page.evaluate(async (remote) => {
    const directives = new Set<string>();
    const both = new Promise((resolve) =>
      document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
        if (directives.add(effectiveDirective).size === 2) resolve(undefined);
      }),
    );
    document.body.insertAdjacentHTML("beforeend", `<img src="${remote}/pixel.png" onerror="window.ran=true">`);
    await both;
    return [...directives].sort();
  }, baseUrl);
  expect([stopped, await page.evaluate("window.ran")]).toEqual([["img-src", "script-src-attr"], undefined]);
});
