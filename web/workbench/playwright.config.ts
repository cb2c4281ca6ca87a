import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((n) => join(folder, n)),
  )
  .find(existsSync);

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1360, height: 850 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath, args: ["--disable-quic"] },
  },
});
