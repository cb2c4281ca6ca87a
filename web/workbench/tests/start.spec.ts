import { expect, test } from "./fixture";

test("a game is found by any name, country or family", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(bench.url);
  const titles = page.getByRole("heading", { level: 4 });
  const search = page.getByRole("searchbox");
  await search.fill("kseri");
  await expect(titles).toHaveText([/^Dry Game/]);
  await expect(titles).toBeInViewport();
  await search.fill("PISTI");
  await expect(titles.first()).toHaveText(/^Pişti/);
  await search.fill("basra albania");
  await expect(titles).toHaveText(["Zing"]);
  await search.fill("bridge");
  await expect(page.getByText("No game fits “bridge”.")).toBeVisible();
});

test("a bundled game is played, read and varied before the compiler is there", async ({
  bench,
  page,
}) => {
  await bench.withholdCompiler();
  await page.goto(bench.url);
  await expect(page.getByRole("progressbar", { name: "Loading the compiler" })).toBeVisible();
  await page.getByRole("link", { name: "Play Scopa", exact: true }).click();
  await page.getByRole("button", { name: "Deal", exact: true }).click();
  await expect(
    page
      .locator(".fishbook")
      .getByRole("button", { name: / of (clubs|diamonds|hearts|spades)/ })
      .first(),
  ).toBeVisible();

  await page.goBack();
  await page.getByRole("link", { name: "Read Scopa", exact: true }).click();
  await expect(bench.editor.locator(".is-rule", { hasText: "short pack" })).toBeVisible();
  await page.getByRole("link", { name: "Make a variant" }).click();
  await expect(bench.editor).toContainText("game My Scopa extends Scopa");
});

test("a compiler that cannot be fetched is reported, and can be tried again", async ({
  bench,
  page,
  context,
}) => {
  await context.route("**/pyodide.asm.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(`${bench.url}#blank`);
  await expect(page.getByRole("alert")).toContainText("The compiler could not be loaded");
  await context.unrouteAll();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.getByRole("heading", { name: "No errors" })).toBeVisible();
});

test("a recipe and a variant of any game open with examples that hold", async ({ bench, page }) => {
  await page.goto(bench.url);
  await page.getByRole("button", { name: "Recipes" }).click();
  await page.getByRole("link", { name: "A Seven takes every red card" }).click();
  await expect(page.getByRole("heading", { name: "No errors · 1 example holds" })).toBeVisible();
  await page.goto(`${bench.url}#vary=zing`);
  await expect(bench.editor).toContainText("game My Zing extends Zing");
  await expect(page.getByRole("heading", { name: "No errors · 1 example holds" })).toBeVisible();
});

test("the guide leads to a game, on a phone", async ({ bench, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(bench.url);
  await page.getByRole("link", { name: "Make your first variant" }).click();
  const guide = page.getByRole("complementary", { name: "Guide" });
  for (const step of [1, 2, 3, 4, 5]) {
    await expect(guide).toContainText(`Step ${step} of 5`);
    if (step === 5)
      await expect(page.getByRole("button", { name: "1 example fails" })).toBeVisible();
    await guide.getByRole("button", { name: "Write it for me" }).click();
  }
  await guide.getByRole("button", { name: "Play it" }).click();
  await expect(page.getByRole("button", { name: "Deal", exact: true })).toBeVisible();
  await expect(bench.editor).toBeHidden();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole("tab", { name: "Text" }).click();
  await expect(bench.editor).toContainText("a King takes the table instead");
});

test("the licences of what the site carries are a link away", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await page.goto(bench.url);
  await page.getByRole("link", { name: /^Licences/ }).click();
  for (const words of [
    /@codemirror\/view [\d.]+, MIT\s+MIT License/,
    /pyodide /,
    /lark [\d.]+\s+Copyright/,
  ])
    await expect(page.locator("body")).toContainText(words);
});
