import { expect, test } from "./fixture";

const HEAD = "game Mine extends Scopa\n";
const SWEEP = `
example a sweep
  hands 7D 2D / 5H 6H
  table 3S 4C
  play 7D takes 3S 4C
  scores are 2, 0
`;

test("a slip is marked where it is, and mended by a click or a key", async ({ bench, page }) => {
  // The compiler counts the fish as one character and composes the accent; the editor does neither.
  const start = `${HEAD}# 🐟\ncafe\u0301: a King takes the `;
  await bench.open(`${start}tabel`);
  await expect(bench.editor.locator(".cm-lintRange-error")).toHaveText("tabel");
  await expect(bench.editor.locator(".is-rank")).toHaveText("King");
  await (await bench.panel("Checks")).getByRole("button", { name: 'Write "table"' }).click();
  await bench.checked();
  expect((await bench.text()).normalize()).toBe(`${start}table`.normalize());
  await expect(bench.editor).toBeFocused();

  await bench.write(`${HEAD}clearing: a King takes the tabel`);
  await page.keyboard.press("ControlOrMeta+.");
  await expect(bench.editor).toContainText("takes the table");
});

test("no message names the file that a draft is taken to be", async ({ bench }) => {
  await bench.open("game Mine extends house.rules\n");
  const checks = await bench.panel("Checks");
  await expect(checks).toContainText(/Cannot read house.rules.*only a bundled game/);
  await bench.write(
    `${HEAD}single first: a card takes one card of its suit instead\n${SWEEP.replace("3S 4C\n", "3S 4C 5D\n")}`,
  );
  await expect(checks).toContainText('"single first" (line 2: ');
});

test("examples are played as the rules change", async ({ bench, page }) => {
  await bench.open(HEAD + SWEEP);
  const checks = await bench.panel("Checks");
  await expect(checks).toContainText(/Expected\s*scores are 2, 0\s*Found\s*scores are 1, 0/);
  await expect(bench.editor.locator(".verdict")).toHaveAttribute("data-is", "failing");

  await checks.getByRole("button", { name: "Change scopa" }).click();
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2");
  await expect(checks.getByRole("heading", { name: "No errors · 1 example holds" })).toBeVisible();
  await checks.getByRole("button", { name: "Drop primiera" }).click();
  await expect(bench.editor).toContainText("score 2drop primiera");
  await expect(checks.getByRole("button", { name: "Drop primiera" })).toBeHidden();
});

test("words are completed, explained and tidied", async ({ bench, page }) => {
  await bench.open(HEAD);
  await page.keyboard.type("drop sett");
  await expect(page.getByRole("option")).toHaveText([/^settebello/]);
  // Both at once, so that the new word's colours come while F1 is waiting.
  await bench.editor.evaluate((editor) => {
    for (const key of ["Tab", "F1"]) editor.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  await expect(page.getByRole("tooltip")).toContainText("settebello: score 1 for ♦7");
  await page.keyboard.press("Escape");
  await bench.editor.getByText("extends").hover();
  await expect(page.getByRole("tooltip")).toContainText("Inherits that game");

  await page.keyboard.press("Enter");
  await page.keyboard.type("kings:   score 1 for each king");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Tidy" }).click();
  await expect
    .poll(() => bench.text())
    .toBe(`${HEAD}drop settebello\nkings: score 1 for each King\n`);
});

test("Enter sets an example's lines in, and ends it on an empty one", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await page.goto(`${bench.url}#blank`);
  await bench.editor.press("ControlOrMeta+a");
  await page.keyboard.type("example one\ntable 3S\n\n# next");
  expect(await bench.text()).toBe("example one\n  table 3S\n\n# next");
});

test("the table takes up new rules when it is asked to", async ({ bench, page }) => {
  await bench.open(`${HEAD}deal 2 each and 4 to the table\n`);
  const play = await bench.panel("Play");
  await play.getByRole("button", { name: "Deal", exact: true }).click();
  await bench.write("game Other extends Scopa\n");
  await expect(play.getByRole("heading", { name: "Mine" })).toBeVisible();
  await page.getByRole("button", { name: "Play the new rules" }).click();
  await expect(play.getByRole("heading", { name: "Other" }).first()).toBeAttached();
});

test("the tabs and the theme are worked by keyboard", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await page.goto(`${bench.url}#blank`);
  await expect(bench.editor).toBeFocused();
  await page.keyboard.press("Tab");
  await expect(bench.editor).not.toBeFocused();
  await page.getByRole("tab", { name: "Checks" }).press("ArrowRight");
  await expect(page.getByRole("tab").nth(1)).toHaveAttribute("aria-selected", "true");
  await expect(page.getByRole("tab").nth(1)).toBeFocused();

  await page.getByRole("button", { name: "Light or dark" }).press("Enter");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});
