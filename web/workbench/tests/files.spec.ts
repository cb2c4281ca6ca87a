import { execFileSync } from "node:child_process";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { PYTHON } from "../scripts/places.js";
import { expect, test } from "./fixture";

const TEXT = "game Café Scopa extends Scopa\ndeal 2 each and 4 to the table\n";

test("a file is opened however it was saved", async ({ bench, page }) => {
  const windows = TEXT.replaceAll("\n", "\r\n");
  const open = async (buffer: Buffer) => {
    await page.goto(`${bench.url}#`);
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open a file…" }).click();
    await (await chooser).setFiles({ name: "mine.rules", mimeType: "text/plain", buffer });
  };
  for (const buffer of [
    Buffer.from(`\ufeff${windows}`),
    Buffer.from(`\ufeff${windows}`, "utf16le"),
    Buffer.from(windows, "utf16le").swap16(),
    Buffer.from(windows, "latin1"),
  ]) {
    await open(buffer);
    await bench.checked();
    expect(await bench.download("Save the rulebook")).toMatchObject({
      name: "café-scopa.rules",
      text: TEXT,
    });
  }
  await open(Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2, 3]));
  await expect(page.getByText("mine.rules was not opened")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Delete/ })).toHaveCount(4);
});

test("a file dropped on the text is opened, and leaves that draft alone", async ({
  bench,
  page,
}) => {
  await bench.open("game First extends Scopa\n");
  const first = page.url();
  const dataTransfer = await page.evaluateHandle((text) => {
    const carried = new DataTransfer();
    carried.items.add(new File([text], "mine.rules"));
    return carried;
  }, TEXT);
  await bench.editor.dispatchEvent("drop", { dataTransfer });
  await expect.poll(() => bench.text()).toBe(TEXT);
  await page.goto(first);
  await expect.poll(() => bench.text()).toBe("game First extends Scopa\n");
});

test("the downloads play the variant", async ({ bench, page }) => {
  await bench.open(TEXT.replace("Café", "Short"));
  const python = await bench.download("Python module");
  const program =
    "import short_scopa as g; print(len(g.Deal(2, seed=1).position()['hands'][0].split()))";
  expect(
    execFileSync(PYTHON, ["-c", program], { cwd: dirname(python.path), encoding: "utf8" }).trim(),
  ).toBe("2");

  const js = await bench.download("JavaScript module");
  const source = `${js.text}\nconsole.log(String(new Deal(2, { seed: 1 }).position().hands[0].split(" ").length));`;
  expect(
    execFileSync(process.execPath, ["--input-type=module"], {
      input: source,
      encoding: "utf8",
    }).trim(),
  ).toBe("2");
  const types = await bench.download("its types");
  expect([js.name, types.name]).toEqual(["short_scopa.js", "short_scopa.d.ts"]);
  expect(types.text).toContain("class Deal");

  const table = await bench.download("playable page");
  await bench.write("game Broken extends Scopa\nnonsense\n");
  await page.getByRole("button", { name: "File", exact: true }).click();
  await page.getByRole("button", { name: "Python module" }).click();
  await expect(page.getByText("Nothing was made. Line 2")).toBeVisible();

  await page.goto(pathToFileURL(table.path).href);
  await page.getByRole("button", { name: "Deal", exact: true }).click();
  await expect(
    page.getByRole("button", { name: / of (clubs|diamonds|hearts|spades)/ }).first(),
  ).toBeVisible();
});
