import { expect, test } from "./fixture";

test("a variant's change is told, and shown in a smallest position", async ({ bench }) => {
  await bench.open("game Free <b>Scopa</b> extends scopa\ndrop single first\n");
  const panel = await bench.panel("Meaning");
  await expect(panel.getByRole("region", { name: "Changes" })).toContainText("GoneSingle first.");
  await expect(panel.getByRole("heading", { name: "How to play Free <b>Scopa</b>" })).toBeVisible();

  // It takes a card in hand, one of its value on the table, and two that add up to it.
  await expect(panel.locator(".board").getByRole("img")).toHaveCount(4);
  await expect(panel.getByRole("group", { name: "In Free" })).toContainText("Only here");
  await expect(panel.getByRole("group", { name: "In Scopa" })).toContainText(
    "one card of its value",
  );

  await panel.getByRole("button", { name: "Try this position" }).click();
  await expect(bench.page.getByRole("heading", { name: "has 2 legal moves" })).toBeVisible();

  // The pack has only 40 cards, so the new rule never applies.
  await bench.write(
    "game Same extends scopa\nbig: when a card captures, if the table holds 39 cards and the hand holds 9 cards, the player scores 1\n",
  );
  await expect(await bench.panel("Meaning")).toContainText("No difference was found");
});
