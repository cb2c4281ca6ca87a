import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { manual } from "../scripts/manual.js";
import { PROJECT } from "../scripts/places.js";
import { expect, test } from "./fixture";

test("the manual has every page of the reference, and each link in it leads to a heading", () => {
  const pages = manual();
  const named = (pattern: RegExp) => [...pages.matchAll(pattern)].map(([, name]) => name);
  const [places, links] = [named(/data-place="(.*?)"/g), named(/href="(.*?)"/g)];
  for (const file of readdirSync(join(PROJECT, "docs", "language"))) {
    const title = /^# (.*)/.exec(readFileSync(join(PROJECT, "docs", "language", file), "utf8"));
    expect(pages).toContain(`>${title?.[1]}</h2>`);
    expect(links).toContain(`#help=language/${file.replace(".md", "")}`);
  }
  expect(links.filter((link) => !places.includes(link.replace("#help=", "")))).toEqual([]);
});

test("the reference is read and searched beside the text, by keyboard", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await page.goto(bench.url);
  await page.getByRole("link", { name: "Read about the language" }).click();
  const help = page.getByRole("tabpanel", { name: "Help" });
  await help.getByRole("link", { name: "Setting up" }).click();
  await expect(help.getByRole("heading", { name: "Setting up" })).toBeFocused();
  await help.getByRole("button", { name: "Back" }).click();
  await expect(help.getByRole("heading", { name: "The language" })).toBeVisible();

  await bench.editor.focus();
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type("law");
  await page.keyboard.press("Shift+F1");
  await expect(help.getByRole("searchbox")).toHaveValue("law");
  await expect(help.getByRole("searchbox")).toBeFocused();
  const first = help.locator("section").first();
  await expect(first.locator("mark").first()).toHaveText("law");
  await first.getByRole("link", { name: "The language › Laws" }).press("Enter");
  await expect(help.getByRole("heading", { name: "Laws" })).toBeInViewport();
  await help.getByRole("searchbox").fill("<b>(zugzwang");
  await expect(help.getByRole("status")).toContainText("Nothing has “<b>(zugzwang”");
  await page.keyboard.press("Escape");
  await page.keyboard.type("s");
  expect(await bench.text()).toMatch(/\nlaws$/);
});

test("a search finds a word's other forms, a sign, and a definition first", async ({
  bench,
  page,
}) => {
  await bench.withholdCompiler();
  await page.goto(`${bench.url}#help`);
  const help = page.getByRole("tabpanel", { name: "Help" });
  const wanted = { matches: "Scoring and the match", capture: "Moves › Capturing" };
  for (const [query, name] of Object.entries(wanted)) {
    await help.getByRole("searchbox").fill(query);
    await expect(help.getByRole("heading", { name, exact: true })).toBeAttached();
  }
  for (const sign of [">", "/", "["]) {
    await help.getByRole("searchbox").fill(sign);
    await expect(help.locator("mark").first()).toHaveText(sign);
  }
  await help.getByRole("searchbox").fill("sweep");
  await expect(help.locator("section").first()).toContainText("a sweep means");
});

test("on a phone, where a table has no heads, its cells say their columns", async ({
  bench,
  page,
}) => {
  await bench.withholdCompiler();
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(`${bench.url}#help=language/doubts`);
  const cell = page.locator(".help tbody td").nth(2);
  const label = await cell.evaluate((it) => getComputedStyle(it, "::before").content);
  expect(label).toContain("The other meaning");
});
