import { expect, test } from "./fixture";

test("a variant is checked", async ({ bench }) => {
  await bench.open("game Short Scopa extends scopa\ngame is 7\n");
  await expect(await bench.panel("Checks")).toContainText("No errors");
});
