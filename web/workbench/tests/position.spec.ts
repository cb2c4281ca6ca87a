import type { Locator } from "@playwright/test";
import { expect, test } from "./fixture";

const button = (within: Locator, name: string) => within.getByRole("button", { name, exact: true });

async function lay(panel: Locator, spot: string, cards: string): Promise<void> {
  await button(panel, `Change: ${spot}`).click();
  await panel.getByLabel("Or type them").fill(cards);
  await button(panel, "Done").click();
}

test("a refused move becomes an example of a rule not yet written", async ({ bench, page }) => {
  const text = "game Mine extends scopa\n";
  await bench.open(text);
  const panel = await bench.panel("Position");
  await button(panel, "Clear").click();
  await lay(panel, "Table", "2c 3H 5S");
  await button(panel, "Change: Seat 0’s hand").click();
  for (const key of ["Down", "Right", "Right", "Right", "Right"])
    await page.keyboard.press(`Arrow${key}`);
  await page.keyboard.press("Enter"); // from the Ace of clubs to the Five of diamonds
  await button(panel.getByRole("toolbar"), "King of clubs").click();
  await button(panel, "Done").click();
  await expect(panel.getByRole("heading", { name: "Seat 0 has 2 legal moves" })).toBeVisible();

  const board = panel.getByRole("group", { name: "The position" });
  for (const card of ["Five of diamonds", "Two of clubs", "Three of hearts"])
    await button(board, card).click();
  await button(panel, "Try it").click();
  await expect(panel.getByRole("region", { name: "Outcome" })).toContainText(
    /refused.*single first/,
  );

  await panel.getByLabel("be legal").check();
  for (const name of ["sums", "sums (2)"]) {
    await panel.getByLabel("Name of the example").fill("sums #");
    await button(panel, "Add as an example").click();
    await expect(panel).toContainText(`Added “${name}”. It will fail until`);
  }
  await bench.editor.press("ControlOrMeta+z");
  const example =
    "\nexample sums\n  hands 5D KC / -\n  table 2C 3H 5S\n  5D takes 2C 3H is legal\n";
  await expect.poll(() => bench.text()).toBe(text + example);

  const failing = panel.getByRole("region", { name: "Failing examples" });
  await expect(failing.locator("details")).toHaveCount(1);
  await expect(failing.getByRole("group", { name: "Expected" }).getByRole("img")).toHaveCount(3);
  await expect(failing.getByRole("group", { name: "Got" })).toContainText("single first");
  await button(panel, "Clear").click();
  await button(failing, "Open as the position").click();
  await expect(panel.getByRole("region", { name: "Outcome" })).toContainText("is refused");

  await bench.write(`${text}drop single first\n${example}`);
  await expect(panel.getByRole("region", { name: "Outcome" })).toContainText("is legal");
  await expect(failing).toBeHidden();
});

test("flower cards are played on to a call, which is kept as an example", async ({ bench }) => {
  await bench.open("game Mine extends koi-koi\n");
  const panel = await bench.panel("Position");
  await button(panel, "Clear").click();
  await lay(panel, "Seat 0’s hand", "Aug-moon Jan-plain1");
  await lay(panel, "Seat 1’s hand", "Feb-plain1 Feb-plain2");
  await lay(panel, "Table", "Aug-plain1");
  for (const [spot, cards] of [
    ["Seat 0’s pile", "Jan-crane Mar-curtain"],
    ["Stock", "Jun-plain1 Jul-plain1"],
  ]) {
    await button(panel, `Add: ${spot}`).click();
    await panel.getByLabel("Or type them").fill(cards);
    await button(panel, "Done").click();
  }
  for (const move of ["Aug-moon takes Aug-plain1", "Jun-plain1"]) {
    await panel.getByLabel("Move", { exact: true }).fill(move);
    await button(panel, "Try it").click();
    await button(panel, "Play on from here").click();
  }
  await button(panel, "call stop").click();
  await expect(panel.getByRole("region", { name: "Outcome" })).toContainText("The deal is over");
  await button(panel, "Add as an example").click();
  await expect(panel).toContainText("It holds.");
  expect(await bench.text()).toContain("  play Jun-plain1\n  play call stop\n");
});

test("a build is made from picked cards, and binds its maker", async ({ bench }) => {
  await bench.open("game Mine extends cassino\n");
  const panel = await bench.panel("Position");
  await button(panel, "Clear").click();
  await lay(panel, "Table", "3C");
  await lay(panel, "Seat 0’s hand", "5D 8H");
  await lay(panel, "Seat 1’s hand", "KS QS");
  const board = panel.getByRole("group", { name: "The position" });
  for (const card of ["Five of diamonds", "Three of clubs"]) await button(board, card).click();
  const outcome = panel.getByRole("region", { name: "Outcome" });
  for (const [value, verdict] of [
    ["9", "is refused"],
    ["8", "is legal"],
  ]) {
    await panel.getByLabel("as a build of").fill(value);
    await button(panel, "Try it").click();
    await expect(outcome).toContainText(verdict);
  }
  await expect(outcome.getByRole("group", { name: "Build of 8" })).toContainText("binds seat 0");
  await button(panel, "Add as an example").click();
  await expect(panel).toContainText("It holds.");
});
