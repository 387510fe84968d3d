/**
 * Walks through every screen, and audits each. With SCREENSHOTS set to a folder, it does so in more
 * sizes and colours, and leaves a picture of each there.
 */

import { join } from "node:path";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { choose, chooseUnread, crop, game, SWAPS } from "./screenshot.js";
import {
  expect,
  notice,
  paste,
  press,
  pressAll,
  prompt,
  RANDOM_5X5,
  shuffle,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const { SCREENSHOTS } = process.env;
/** Width, height, and the size of text. */
const DEVICES = [
  [320, 568, 100],
  [667, 331, 100],
  [320, 568, 200],
  [375, 553, 100],
  ...(SCREENSHOTS
    ? [
        [360, 740, 130],
        [820, 1180, 100],
        [1280, 760, 100],
        [1280, 760, 200],
      ]
    : []),
] as [number, number, number][];

type Stop = (state: string) => Promise<void>;

async function withNumbers(page: Page, stop: Stop): Promise<void> {
  await tap(page, 5);
  await stop("setup");
  await pressAll(page, "Tap in", "5", "1", "7", "Gap", "9");
  await stop("tap-in");
  await page.getByLabel("Columns").selectOption("5");
  await page.getByLabel("Rows").selectOption("5");
  await stop("tap-in-25");
  await pressAll(page, "Close", "Shuffle");
  await expect(page.getByRole("button", { name: "exactly 22" })).toBeEnabled();
  await stop("shuffle");
  await press(page, "Cancel");
  await paste(page, "1 2 3\n4 5 5\n7 8 0");
  await stop("paste");
  await press(page, "Cancel");
  await paste(page, "1 2 3 4/0 5 6 7/10 11 12 8/9 13 14 15");
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  await stop("solve");
  await page.getByRole("slider").press("End");
  await stop("solved");
  await press(page, "Play");
  await stop("play");
  await press(page, "Hint");
  await expect(title(page)).toContainText("Slide");
  await stop("hint");
  await pressAll(page, "Row by row", "Solve");
  await expect(standing(page)).toContainText("moves");
  await stop("rows");
  await pressAll(page, "Set up", "Goal", "Any tile");
  await tap(page, 12, 13, 14);
  await stop("goal");
  await paste(page, "1 2 3/4 5 6/8 7 0", "gap last");
  await press(page, "Solve it");
  await stop("unsolvable");
  await pressAll(page, "Set up", "Wall");
  await tap(page, 4, 2);
  await stop("walls");
  await press(page, "Recent");
  await stop("recent");
}

async function withOtherShapes(page: Page, stop: Stop): Promise<void> {
  await page.clock.install();
  await paste(page, RANDOM_5X5);
  await page.clock.pauseAt(Date.now() + 60_000);
  await press(page, "Solve it");
  await expect(page.getByText("moves so far")).toBeVisible();
  await stop("searching");
  await press(page, "Start now");
  await page.clock.resume();
  await press(page, "Search more");
  await expect(page.getByRole("button", { name: "Switch" })).toBeVisible({ timeout: 120_000 });
  await stop("offer");
  await press(page, "Set up");
  await page.getByLabel("Columns").selectOption("10");
  await page.getByLabel("Rows").selectOption("10");
  await shuffle(page, "Fully mixed");
  await pressAll(page, "Tap in", "4", "2", "7");
  await stop("large-tap-in");
  await pressAll(page, "Close", "Solve it");
  await expect(title(page)).toContainText("Slide");
  await stop("large");
  await press(page, "Set up");
  await paste(page, "red green red/yellow _ turquoise", "sorted");
  await page.evaluate(() => location.assign("#board=1+2+3"));
  await expect(notice(page)).toContainText("link");
  await stop("words-bad-link");
}

async function withPicture(page: Page, stop: Stop): Promise<void> {
  await chooseUnread(page);
  await crop(page);
  await stop("crop");
  await press(page, "Next");
  await expect(title(page)).toHaveText("Tap the gap");
  await stop("gap");
  await tap(page, 4);
  await stop("assemble");
  await press(page, "Solve it");
  await stop("unordered");
  await press(page, "Put the picture in order");
  await tap(page, ...SWAPS, 0, 1);
  await press(page, "Solve it");
  await expect(page.getByText("They are alike")).toBeVisible();
  await stop("picture-unsolvable");
  await press(page, "They are alike");
  await expect(title(page)).toContainText("Slide");
  await stop("picture-solve");
  await pressAll(page, "Set up", "Goal", "Look alike");
  await stop("alike");
}

async function withReadings(page: Page, stop: Stop): Promise<void> {
  await choose(page, await game(page, "numbers", "5 1 7 3/9 2 11 4/13 6 0 8/10 14 15 12"));
  await expect(title(page)).toHaveText("Is this your board?");
  await stop("numbers-read");
  await pressAll(page, "Crop or size", "Straighten");
  await stop("straighten");
  await pressAll(page, "Back", "Back");
  await choose(page, await game(page, "painting", "2 3 4/1 5 0/7 6 8"), "Choose another picture");
  await page.getByLabel("Number the pieces").check();
  await tap(page, 0, 1);
  await expect(prompt(page)).toContainText("cannot be solved");
  await stop("picture-read");
  await pressAll(page, "Undo", "Yes");
  await expect(title(page)).toContainText("Slide");
  await stop("places");
  const later = await game(page, "painting", "2 3 4/1 5 8/7 6 0");
  await choose(page, later, "Find my place from a screenshot");
  await expect(prompt(page)).toContainText("the same game");
  await stop("picture-later");
}

/** What is wrong with the layout. With text of the usual size, the main parts need no scrolling. */
function misfits(hasUsualText: boolean): string[] {
  const found = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
  const parts = document.querySelectorAll(".prompt, .screenshot, .stage, .keypad, .actions");
  const boxes = [...parts].map((part) => part.getBoundingClientRect());
  for (const [index, box] of boxes.entries()) {
    const overlaps = (other: DOMRect) =>
      other.top < box.bottom - 1 &&
      box.top < other.bottom &&
      other.left < box.right &&
      box.left < other.right;
    const isLost = box.bottom > innerHeight + 1 || boxes.slice(index + 1).some(overlaps);
    if (hasUsualText && isLost) found.push(`${parts[index]?.className} is out of sight`);
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    if (text.parentElement?.closest(".spoken, .tiles")) continue;
    for (const { 0: word, index } of text.textContent?.matchAll(/\w+/g) ?? []) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) found.push(`“${word}” is broken`);
    }
  }
  return found;
}

for (const [index, [width, height, text]] of DEVICES.entries()) {
  const schemes = ["light", "dark"] as const;
  for (const colorScheme of schemes.filter((_, which) => SCREENSHOTS || which === index % 2)) {
    const look = `${width}x${height}-${text}-${colorScheme}`;
    test.describe(look, () => {
      test.use({ viewport: { width, height }, colorScheme });
      for (const walk of [withNumbers, withOtherShapes, withPicture, withReadings]) {
        test(`each screen fits and is accessible: ${walk.name}`, async ({ page }) => {
          await visit(page);
          await page.evaluate(`document.documentElement.style.fontSize = "${text}%"`);
          await page.evaluate(axe.source);
          await walk(page, async (state) => {
            await page.evaluate(() => scrollTo(0, 0));
            if (SCREENSHOTS) {
              const path = join(SCREENSHOTS, `${look}-${state}.png`);
              await page.screenshot({ path, fullPage: text > 100, animations: "disabled" });
            }
            expect.soft(await page.evaluate(misfits, text === 100), state).toEqual([]);
            // The audit is slow, and needs a running clock.
            if (index > 1 || state === "searching") return;
            const audit = "axe.run({ preload: false, resultTypes: ['violations'] })";
            const violations = await page.evaluate(`${audit}.then((found) => found.violations)`);
            expect.soft(violations, state).toEqual([]);
          });
        });
      }
    });
  }
}
