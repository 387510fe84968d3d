/**
 * Times random 15-puzzles in the page, the package and the command, side by side.
 * Run `cargo build --release` first. The arguments are a seed, and any other page to compare.
 */

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { PACKAGE, PAGE, TARGET } from "./folders.js";
import { serve } from "./server.js";

const [seed = "1", ...otherPages] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "npuzzle-bench-"));

function command(words: string[], cache: string, input = ""): string {
  const env = { ...process.env, NPUZZLE_CACHE_DIR: join(scratch, cache) };
  return execFileSync(join(TARGET, "release", "npuzzle"), words, { env, input }).toString();
}

function timed(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** From the tap on "Solve it" until the answer is shown as proven. */
const WAIT = `new Promise((resolve) => {
  const start = performance.now();
  const look = () => /, proven/.test(document.body.textContent) && resolve(performance.now() - start);
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
  document.querySelector(".primary").click();
})`;

const dealt = command(["scramble", "--size=4x4", "--count=200", `--seed=${seed}`], "none");
const boards = dealt.trim().split("\n");
const times: Record<string, number[]> = {};
function note(name: string, time: number): void {
  times[name] = [...(times[name] ?? []), time];
}

const browser = await chromium.launch(config.use?.launchOptions);
for (const [index, board] of boards.slice(0, 50).entries()) {
  const solve = ["--threads=1", board];
  note(
    "command, empty cache",
    timed(() => command(solve, `empty ${index}`)),
  );
  note(
    "command, cache of the boards before",
    timed(() => command(solve, "kept")),
  );
  for (const folder of [PAGE, ...otherPages]) {
    const [host, tab] = await Promise.all([serve(folder, 0), browser.newPage()]);
    await tab.goto(`${host.url}#board=${board}`);
    // No player sets up a board, or looks over a link's, in less.
    await tab.waitForTimeout(1500);
    note(`first visit to ${folder}`, await tab.evaluate<number>(WAIT));
    await Promise.all([tab.close(), host.close()]);
  }
}
await browser.close();

const npuzzle = await import(pathToFileURL(join(PACKAGE, "node.js")).href);
for (const board of boards)
  note(
    "package, in turn",
    timed(() => npuzzle.solve(board)),
  );
const whole = timed(() => command(["--threads=1"], "batch", dealt));
note("command, one file, empty cache", whole / boards.length);
rmSync(scratch, { recursive: true });

for (const [name, all] of Object.entries(times)) {
  const mean = all.reduce((sum, time) => sum + time) / all.length;
  const median = all.toSorted((a, b) => a - b)[all.length >> 1] ?? 0;
  console.log(`${name}: mean ${mean.toFixed(1)} ms, median ${median.toFixed(1)} ms`);
}
