/**
 * Times the page on a phone's screenshots, from the choice of the file until the reading is shown.
 * Each is a first visit, so it includes fetching the reader from this machine and compiling it.
 * The arguments are any more images to time.
 */

import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { game, type Upload } from "../tests/screenshot.js";
import { PAGE } from "./folders.js";
import { serve } from "./server.js";

const RUNS = 7;
const BOARD = "5 1 7 3/9 2 11 4/13 6 0 8/10 14 15 12";
/** It makes the drawn screenshots 1260x2240, as many pixels as a phone's 1170x2532 or nearly. */
const PHONE = { zoom: 1.75 };

const WATCH = `window.waited = new Promise((resolve) => addEventListener("change", () => {
  const start = performance.now();
  const look = () => {
    const { screen } = document.querySelector(".app").dataset;
    if (screen !== "board") resolve([performance.now() - start, screen]);
  };
  new MutationObserver(look).observe(document.body, { subtree: true, attributes: true });
}, { capture: true })), 0`;

const [browser, host] = [await chromium.launch(config.use?.launchOptions), await serve(PAGE, 0)];
const easel = await browser.newPage();
const files: [string, Upload | string][] = [
  ["4x4 of numbers", await game(easel, "numbers", BOARD, PHONE)],
  ["4x4 picture", await game(easel, "painting", BOARD, PHONE)],
  ...process.argv.slice(2).map((path): [string, string] => [path, path]),
];
for (const [name, file] of files) {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const tab = await browser.newPage();
    await tab.goto(host.url);
    // No player finds a screenshot in less.
    await tab.waitForTimeout(1500);
    await tab.evaluate(WATCH);
    await tab.locator("[type=file]").setInputFiles(file);
    const [time, screen] = await tab.evaluate<[number, string]>("waited");
    if (screen !== "confirm") console.log(`${name} was not read`);
    times.push(time);
    await tab.close();
  }
  const [median = 0, worst] = [times.toSorted((a, b) => a - b)[RUNS >> 1], Math.max(...times)];
  console.log(`${name}: median ${median.toFixed(0)} ms, slowest ${worst.toFixed(0)} ms`);
}
await Promise.all([browser.close(), host.close()]);
