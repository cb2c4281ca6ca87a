import { expect, test } from "./fixture";

const TINY = `game Tiny
players 2
the pack has no Three through King
deal 2 each and 4 to the table
pairing: a card takes one card of its rank
cards: score 1 for each card
`;

test("laws are tried on request, and a broken one is shown as an example", async ({ bench }) => {
  await bench.open(`${TINY}modest: law the sum by side of the score is less than 8\n`);
  const laws = (await bench.panel("Checks")).getByRole("region", { name: "Laws" });
  await laws.getByRole("button", { name: "Try the laws" }).click();
  await laws.getByRole("button", { name: "Stop" }).click();
  await expect(laws.getByRole("status")).toHaveText("Stopped before the end.");

  // The last taker gets what is left, so a deal with any capture scores all eight cards.
  await laws.getByRole("button", { name: "Try the laws" }).click();
  await expect(laws.getByRole("listitem")).toContainText(
    /Line 7.*breaks the law "modest".*come to 8/,
  );
  expect(await laws.locator("pre").textContent()).toMatch(/^example modest is broken\n {2}\w/);

  await bench.write(`${TINY}all told: law the sum by side of the score is at most 8\n`);
  await expect(laws.getByRole("listitem")).toHaveCount(0);
  await laws.getByRole("button", { name: "Try the laws" }).click();
  await expect(laws.getByRole("status")).toHaveText(/^1 law held in [\d,]+ deals\.$/);
});
