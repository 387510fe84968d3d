import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";
import { TARGET } from "./scripts/folders.js";

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.map((folder) => join(folder, "chromium")).find(existsSync);
  const found = process.env.CHROMIUM ?? onPath;
  if (!found) throw new Error("install chromium, or set CHROMIUM to the path of any Chrome");
  return found;
}

export default defineConfig({
  testDir: "tests",
  outputDir: join(TARGET, "web-test-results"),
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  reporter: "list",
  // These only end a test that hangs.
  timeout: 180_000,
  expect: { timeout: 10_000 },
  use: {
    actionTimeout: 10_000,
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
