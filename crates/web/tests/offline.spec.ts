/** The offline copy, and new versions of the page. */

import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { PAGE } from "../scripts/folders.js";
import { type Server, serve } from "../scripts/server.js";
import { choose, game } from "./screenshot.js";
import { expect, press, pressAll, prompt, standing, test, title } from "./support.js";

let folder: string;
let host: Server;

test.beforeEach(async () => {
  folder = test.info().outputPath("site");
  cpSync(PAGE, folder, { recursive: true });
  host = await serve(folder, 0);
});
test.afterEach(() => host.close());

const promise = (page: Page) => page.getByText("works offline");

// `cargo xtask dist` runs the tests that are tagged `@dist` on the page that it has packed.
test("after one visit it needs no host, and says so only while that is true @dist", async ({
  page,
}) => {
  await page.goto(host.url);
  await expect(promise(page)).toBeVisible();
  await host.close();
  await expect(fetch(host.url)).rejects.toThrow();
  await page.goto("about:blank");
  await page.goto(`${host.url}#board=1+2+3/4+0+6/7+5+8`);
  await press(page, "Solve it");
  await expect(standing(page)).toHaveText("2 moves, proven shortest");
  await page.evaluate(async () => {
    for (const name of await caches.keys()) await caches.delete(name);
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(promise(page)).toBeHidden();
});

test("a picture is read offline once one has been read online @dist", async ({ page }) => {
  const picture = await game(page, "painting", "2 3 4/1 5 0/7 6 8");
  await page.goto(host.url);
  await expect(promise(page)).toBeVisible();
  await host.close();
  await choose(page, picture);
  await expect(prompt(page)).toContainText("Crop to the gridThe reader could not be fetched");
  await press(page, "Next");
  await expect(title(page)).toHaveText("Tap the gap");
  await pressAll(page, "Back", "Back");
  host = await serve(folder, Number(new URL(host.url).port));
  await choose(page, picture);
  await press(page, "Edit");
  await host.close();
  await page.reload();
  await choose(page, picture);
  await expect(title(page)).toHaveText("Is this your board?");
});

test("a reload brings a new version, whose files have new names", async ({ page }) => {
  for (const name of readdirSync(folder).filter(
    (it) => !["index.html", "offline.js"].includes(it),
  )) {
    const digest = createHash("sha256").update(readFileSync(join(folder, name)));
    expect(name).toContain(digest.digest("hex").slice(0, 12));
  }
  await page.goto(host.url);
  await expect(promise(page)).toBeVisible();
  const index = join(folder, "index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<title>", "<title>New "));
  await page.reload();
  await expect(page).toHaveTitle(/^New /);
});

test("no copy is kept of an upload that is under way", async ({ page }) => {
  appendFileSync(join(folder, "index.html"), "<!-- of another version -->");
  await page.goto(host.url);
  await expect(title(page)).toBeVisible();
  const state = await page.evaluate(async () => {
    const { installing, active } = await navigator.serviceWorker.register("offline.js");
    if (installing)
      await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return (installing ?? active)?.state ?? "redundant";
  });
  expect(state).toBe("redundant");
  await expect(promise(page)).toBeHidden();
});

test("--serve leaves no service worker on its address, and retires one that is there", async ({
  page,
}) => {
  await page.goto(host.url);
  await expect(promise(page)).toBeVisible();
  await host.close();
  const served = spawn(process.execPath, [
    "--import=tsx",
    "scripts/serve.ts",
    new URL(host.url).port,
  ]);
  try {
    await once(served.stdout, "data");
    await page.reload();
    const workers = () => navigator.serviceWorker.getRegistrations().then(({ length }) => length);
    await expect.poll(() => page.evaluate(workers)).toBe(0);
  } finally {
    served.kill();
  }
});
