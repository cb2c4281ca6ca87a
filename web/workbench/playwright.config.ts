import { defineConfig } from "@playwright/test";
import { CHROMIUM } from "./scripts/places.js";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  forbidOnly: true,
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    viewport: { width: 1360, height: 850 },
    launchOptions: { executablePath: CHROMIUM, args: ["--disable-quic"] },
  },
});
