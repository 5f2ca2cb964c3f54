import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./tests/support/programs.js";

export default defineConfig({
  testDir: "tests/browser",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { viewport: { width: 1366, height: 660 }, launchOptions: LAUNCH, actionTimeout: 30_000 },
});
