/** The built site, served under a sub-path. A test fails if the page throws or asks another host. */

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { serve } from "../scripts/server.js";

export class Workbench {
  readonly editor: Locator;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.editor = page.getByRole("textbox", { name: "Rulebook" });
  }

  /** Opens a new draft with this text, and waits for it to be checked. */
  async open(text: string): Promise<void> {
    await this.page.goto(`${this.url}#blank`);
    await this.write(text);
  }

  /** Follows a link that holds these bytes. */
  async follow(content: string | Buffer): Promise<void> {
    await this.page.goto(`${this.url}#rules=${deflateSync(content).toString("base64url")}`);
  }

  /** Chooses from the File menu, and gives what is downloaded. */
  async download(item: string): Promise<{ name: string; path: string; text: string }> {
    await this.page.getByRole("button", { name: "File", exact: true }).click();
    const coming = this.page.waitForEvent("download");
    await this.page.getByRole("button", { name: item }).click();
    const name = (await coming).suggestedFilename();
    const path = base.info().outputPath(name);
    await (await coming).saveAs(path);
    return { name, path, text: readFileSync(path, "utf8") };
  }

  /** Keeps the compiler from loading, for a test that must do without it. */
  async withholdCompiler(): Promise<void> {
    await this.page
      .context()
      .route("**/worker.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body: "" }),
      );
  }

  /** Replaces the text, and waits for it to be checked. */
  async write(text: string): Promise<void> {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.checked();
  }

  async checked(): Promise<void> {
    await expect(this.page.locator("[data-checked=true]")).toBeAttached();
  }

  /** The editor draws only the lines near the screen, so this is for short texts. */
  async text(): Promise<string> {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  /** Brings a panel forward by its title, and gives it. */
  async panel(title: string): Promise<Locator> {
    await this.page.getByRole("tab", { name: title, exact: title === "Play" }).click();
    return this.page.getByRole("tabpanel", { name: title });
  }
}

export const test = base.extend<{ bench: Workbench }, { site: string }>({
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads the pattern
    async ({}, use) => {
      const server = await serve(0, "/some/where/");
      await use(server.url);
      server.close();
    },
    { scope: "worker" },
  ],
  bench: async ({ page, context, site }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(String(error.error().stack)));
    context.on(
      "console",
      (line) => /Content Security Policy/.test(line.text()) && faults.push(line.text()),
    );
    context.on("request", (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(site))
        faults.push(request.url());
    });
    await use(new Workbench(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };
