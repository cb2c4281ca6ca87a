import { expect, test } from "./fixture";

const MARKUP = "<img src=x onerror=alert(1)>";

test("markup in a rulebook stays text", async ({ bench, page }) => {
  await bench.follow(
    `game ${MARKUP} extends Scopa\n\nexample ${MARKUP}\n  hands 7D / 5H\n  scores are 1, 0\n`,
  );
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(await bench.panel("Checks")).toContainText(`The example "${MARKUP}" fails`);
  await expect(
    (await bench.panel("Play")).getByRole("heading", { name: MARKUP }).last(),
  ).toBeVisible();
  await expect(page.locator("img[src=x]")).toHaveCount(0);
  await page.getByRole("button", { name: "Keep as a draft" }).click();
  await page.getByRole("link", { name: "Fishbook" }).click();
  await expect(page.getByRole("link", { name: MARKUP })).toBeVisible();
});

test("a link that is damaged, or holds too much, is refused", async ({ bench, page }) => {
  await bench.withholdCompiler();
  await bench.follow(Buffer.alloc(300_000_000, "a"));
  await expect(page.getByRole("alert")).toContainText("larger than a rulebook may be");
  await bench.follow("game Mine extends Scopa\ngame is 7\n");
  await expect(bench.editor).toBeVisible();
  await page.goto(page.url().slice(0, -6));
  await expect(page.getByRole("alert")).toContainText("cut short");
  await page.goto(`${bench.url}#play=../index`);
  await expect(page.getByRole("alert")).toHaveText("There is no such game.");
});

test("a link with errors says so at the table, until they are mended", async ({ bench, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await bench.follow("game Slip extends Scopa\nclearing: a King takes the tabel\n");
  await expect(page.getByRole("tabpanel", { name: "Play" })).toContainText("The text has 1 error");
  await page.getByRole("button", { name: "Go to Checks" }).click();
  await page.getByRole("button", { name: 'Write "table"' }).click();
  const play = await bench.panel("Play");
  await expect(play.getByRole("button", { name: "Deal", exact: true })).toBeVisible();
  await page.getByRole("tab", { name: "Text" }).click();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect((await bench.panel("Play")).getByText("The text has errors.")).toBeVisible();
});

test("rules that go round for ever are stopped", async ({ bench }) => {
  await bench.follow("game Never extends Scopa\nredeal: at the opening, deal again\n");
  const play = await bench.panel("Play");
  await play.getByRole("button", { name: "Deal", exact: true }).click();
  await expect(play).toContainText(/thrown in/);
});

test("a crowd of failing examples is counted, and only the first are listed", async ({ bench }) => {
  const example = (_: unknown, n: number) => `example ${n}\n  hands 7D / 5H\n  scores are 1, 0\n`;
  await bench.open(`game Many extends Scopa\n${Array.from({ length: 160 }, example).join("")}`);
  const checks = await bench.panel("Checks");
  await expect(checks).toContainText(/160 examples fail.*And 130 more.*And 10 more/s);
});

test("a check that takes too long is stopped, and the compiler starts again", async ({
  bench,
  page,
}) => {
  await page.clock.install();
  await bench.open("game Small extends Scopa\n");
  const rules = Array.from(
    { length: 15_000 },
    (_, n) => `rule${n}: when a King captures, score ${n + 1}\n`,
  );
  await bench.follow(`game Vast extends Scopa\n${rules.join("")}`);
  await expect(page.getByText("From a link.")).toBeVisible();
  const play = page.getByRole("tabpanel", { name: "Play" });
  await expect(async () => {
    await page.clock.fastForward(31_000);
    await expect(play).toContainText("stopped after 30 seconds", { timeout: 300 });
  }).toPass({ intervals: [100] });
  await expect((await bench.panel("Checks")).getByRole("alert")).toContainText("text is safe");
  await bench.write("game Small extends Scopa\n");
  await expect(page.getByRole("heading", { name: "No errors" })).toBeVisible();
});

test("long names stay within a phone's panels", async ({ bench, page }) => {
  const word = "W".repeat(35);
  await page.setViewportSize({ width: 360, height: 740 });
  await bench.open(`game ${`${word} `.repeat(12)}extends Scopa
${word}: when a card captures, score 1
call${word} is a call
the player may call call${word} once a deal
example ${word}${word}
  hands 7D / 5H
  scores are 1, 0
`);
  const awaited = { Checks: "fails", Meaning: "The games differ", Position: "legal move" };
  for (const [title, words] of Object.entries(awaited)) {
    const panel = await bench.panel(title);
    await expect(panel).toContainText(words);
    expect(await panel.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
  }
  await expect(page.getByRole("tab").last()).toBeInViewport({ ratio: 0.95 });
});
