import { expect, test } from "./fixture";

test("a variant is playtested against its parent, and can be stopped", async ({ bench }) => {
  await bench.open("game Rich extends scopa\nsettebello: score 3 for ♦7\n");
  const panel = await bench.panel("Playtest");
  await panel.getByRole("combobox", { name: "Deals" }).selectOption("100");
  await panel.getByRole("button", { name: "Start" }).click();
  await expect(panel.getByRole("status")).toHaveText("Finished.");
  const measure = (name: string) => panel.getByRole("group", { name, exact: true });
  await expect(measure("settebello").locator(".figure")).toHaveText(["3.00", "1.00"]);
  await expect(measure("settebello")).toContainText("beyond noise");
  await expect(measure("moves in a deal").locator(".figure")).toHaveText(["36.00", "36.00"]);
  await expect(measure("cards")).toContainText("the same"); // so both had the same decks and luck
  await expect(panel).toContainText("greedy beats random");

  await panel.getByRole("combobox", { name: "Deals" }).selectOption("50000");
  await panel.getByRole("combobox", { name: "Bots" }).selectOption("expert");
  await panel.getByRole("button", { name: "Start" }).click();
  await expect(panel.getByRole("status")).toHaveText("Playing…");
  await panel.getByRole("button", { name: "Stop" }).click();
  await expect(panel.getByRole("status")).toContainText("Stopped before enough was played");

  await bench.write(
    "game Endless extends scopa\nback: when a card is played, move it to the hand\n",
  );
  await expect(panel.getByText("Bots play Endless")).toBeVisible();
  await panel.getByRole("combobox", { name: "Bots" }).selectOption("random");
  await panel.getByRole("button", { name: "Start" }).click();
  await expect(panel.getByRole("alert")).toContainText(/Endless could not be played.*not ended/);
});
