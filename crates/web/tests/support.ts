import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { PAGE, TARGET } from "../scripts/folders.js";
import { serve } from "../scripts/server.js";

export { expect };

/** Every test fails on an uncaught error, or on a request for anything but the page's own files. */
export const test = base.extend<{ isHurried: boolean }, { site: string }>({
  isHurried: [false, { option: true }],
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from it
    async ({}, use) => {
      // From a subfolder, as many hosts serve it.
      const server = await serve(TARGET, 0);
      await use(`${server.url}${PAGE.slice(TARGET.length + 1)}/`);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site),
  context: async ({ context, isHurried }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("request", (request) => {
      const isOwn = /^(blob:)?http:\/\/127\.0\.0\.1:\d+\/[^?]*$/.test(request.url());
      if (!isOwn || request.method() !== "GET") faults.push(request.url());
    });
    if (!isHurried) await context.addInitScript(spaceTapsOut);
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** A test taps so fast that the page would see double taps. */
function spaceTapsOut(): void {
  let taps = 0;
  const stamp = (click: Event) =>
    Object.defineProperty(click, "timeStamp", { value: ++taps * 1e3 });
  addEventListener("click", stamp, { capture: true });
}

/** The lines that the command prints. */
export function command(words: string[], input = ""): string[] {
  const env = { ...process.env, NPUZZLE_CACHE_DIR: join(TARGET, "web-test-cache") };
  const printed = execFileSync(join(TARGET, "debug", "npuzzle"), words, { input, env });
  return printed.toString().trim().split("\n");
}

export const RANDOM_5X5 = "17 1 20 9 16/2 22 19 14 5/15 21 0 3 24/23 18 13 12 7/10 8 6 4 11";

export async function visit(page: Page, board?: string, more: object = {}): Promise<void> {
  await page.goto(board ? `./#${new URLSearchParams({ board, ...more })}` : "./");
  await expect(page.getByRole("heading", { level: 2 })).toBeVisible();
}

export function press(page: Page, name: string | RegExp): Promise<void> {
  return page.getByRole("button", { name, exact: true }).click();
}

export function cells(page: Page): Locator {
  return page.locator("table button");
}

export async function tap(page: Page, ...indices: number[]): Promise<void> {
  for (const index of indices) await cells(page).nth(index).tap();
}

/** What a screen reader finds on the cells, without their marks. */
export async function faces(page: Page): Promise<string> {
  const names = await cells(page).evaluateAll((all) => all.map((cell) => cell.ariaLabel ?? ""));
  return names.map((name) => name.split(",")[0]?.replace("piece ", "")).join(" ");
}

export function expectFaces(page: Page, expected: string): Promise<void> {
  return expect.poll(() => faces(page)).toBe(expected);
}

export const title = (page: Page): Locator => page.locator(".prompt h2");
export const prompt = (page: Page): Locator => page.locator(".prompt");
export const standing = (page: Page): Locator => page.locator(".standing [role=status]");
export const notice = (page: Page): Locator => page.locator(".notices");

export async function paste(page: Page, board: string, goal?: string): Promise<void> {
  await press(page, "Paste");
  await page.getByRole("textbox", { name: "Board" }).fill(board);
  if (goal) await page.getByRole("textbox", { name: "Goal" }).fill(goal);
  await press(page, "Use this board");
}

/** The solution in the command's notation. */
export async function letters(page: Page): Promise<string> {
  await page.getByLabel("Moves, as").selectOption("blank");
  await expect(page.getByRole("textbox", { name: "Moves" })).toHaveValue(/^[udlr]+$/);
  return page.getByRole("textbox", { name: "Moves" }).inputValue();
}

export async function pressAll(page: Page, ...names: string[]): Promise<void> {
  for (const name of names) await press(page, name);
}

/** Ctrl+V. */
export async function pasteByKeys(page: Page, text: string): Promise<void> {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("ControlOrMeta+v");
}

export async function shuffle(page: Page, level: string): Promise<void> {
  await press(page, "Shuffle");
  await page.getByRole("button", { name: level, disabled: false }).click();
}
