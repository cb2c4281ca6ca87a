import type { Page } from "@playwright/test";
import { Workbench, expect, test } from "./fixture";

test.beforeEach(({ bench }) => bench.withholdCompiler());

async function type(bench: Workbench, words: string): Promise<void> {
  await bench.editor.press("ControlOrMeta+End");
  await bench.page.keyboard.type(words);
}

async function begin(bench: Workbench, words: string): Promise<string> {
  await bench.page.goto(`${bench.url}#blank`);
  await type(bench, words);
  await expect(bench.page).toHaveURL(/#draft=/);
  return bench.page.url();
}

async function otherTab(page: Page, url: string, before?: () => void): Promise<Workbench> {
  const tab = await page.context().newPage();
  if (before) await tab.addInitScript(before);
  await tab.goto(url);
  return new Workbench(tab, url);
}

test("drafts survive a reload and a crash, and a deletion can be undone", async ({
  bench,
  page,
  context,
}) => {
  const first = await begin(bench, "# one");
  await page.reload();
  await expect(bench.editor).toContainText("# one");
  const second = await begin(bench, "# two");
  await expect(page.getByText("Draft saved")).toBeVisible();
  const crashed = page.waitForEvent("crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;

  const after = await otherTab(page, second);
  await expect(after.editor).toContainText("# two");
  await after.page.goto(bench.url);
  const deletes = after.page.getByRole("button", { name: /^Delete/ });
  await expect(deletes).toHaveCount(2);
  await deletes.last().click();
  await deletes.click();
  await expect(deletes).toHaveCount(0);
  await after.page
    .getByRole("button", { name: /^Restore/ })
    .last()
    .click();
  await after.page.goto(first);
  await expect(after.editor).toContainText("# one");
  await after.page.goto(second);
  await expect(after.page.getByRole("alert")).toContainText("no such draft");
});

test("a draft that another tab deletes is no longer called saved", async ({ bench, page }) => {
  await begin(bench, "# mine");
  const other = await otherTab(page, bench.url);
  await other.page.getByRole("button", { name: /^Delete/ }).click();
  await expect(page.getByRole("alert")).toContainText("deleted elsewhere");
  await expect(page.getByText("Draft saved")).toBeHidden();
  await page.getByRole("button", { name: "Keep as a draft" }).click();
  await page.reload();
  await expect(bench.editor).toContainText("# mine");
});

test("two tabs on one draft follow each other", async ({ bench, page }) => {
  const url = await begin(bench, "# a");
  const other = await otherTab(page, url);
  await expect(other.editor).toContainText("# a");
  await type(other, "b");
  await expect(bench.editor).toContainText("# ab");
  await type(bench, "c");
  await expect(other.editor).toContainText("# abc");
  expect([page.url(), other.page.url()]).toEqual([url, url]);
});

test("a tab that has missed another's edit keeps its own as a new draft", async ({
  bench,
  page,
}) => {
  const url = await begin(bench, "# start");
  const deaf = await otherTab(page, url, () =>
    addEventListener("storage", (event) => event.stopImmediatePropagation()),
  );
  await expect(deaf.editor).toContainText("# start");
  await type(bench, " here");
  await deaf.page.waitForFunction(() => JSON.stringify({ ...localStorage }).includes("start here"));
  await type(deaf, " there");
  await expect(deaf.page.getByText("Both are kept")).toBeVisible();
  await page.reload();
  await deaf.page.reload();
  await expect(bench.editor).toHaveText(/# start here$/);
  await expect(deaf.editor).toHaveText(/# start there$/);
});

test("a full store is reported, and the text can still be saved", async ({ bench, page }) => {
  await begin(bench, "# kept");
  await page.evaluate(() => {
    for (let size = 1 << 23, key = 0; size;) {
      try {
        localStorage.setItem(String(key++), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await type(bench, ", and rather more than there is room for");
  await expect(page.getByRole("alert")).toContainText("Not saved");
  expect((await bench.download("Save the rulebook")).text).toContain("room for");
});

test("a link holds the whole text, and opening it leaves every draft alone", async ({
  bench,
  page,
}) => {
  const url = await begin(bench, "# Pişti ♦7 🐟");
  const shared = await bench.text();
  await page.getByRole("button", { name: "Share" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  await type(bench, " later");

  await page.goto(link);
  await expect(page.getByText("From a link.")).toBeVisible();
  expect(await bench.text()).toBe(shared);
  await type(bench, " theirs");
  await expect(page).toHaveURL(/#draft=/);
  await page.goto(url);
  await expect.poll(() => bench.text()).toBe(`${shared} later`);
});
