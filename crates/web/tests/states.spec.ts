/**
 * Walks through every state of the page, and audits each. With SCREENSHOTS set to a folder, it
 * also leaves a picture of each there, on a phone and a desktop, in light and dark.
 */

import { join } from "node:path";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import { choose, crop, SWAPS, screenshot } from "./screenshot.js";
import {
  expect,
  faces,
  notice,
  paste,
  press,
  RANDOM_5X5,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const { SCREENSHOTS } = process.env;
const PHONE = { device: "phone", viewport: { width: 360, height: 740 } };
const DESKTOP = { device: "desktop", viewport: { width: 1200, height: 760 } };
const LOOKS = [
  { ...PHONE, colorScheme: "light" as const },
  { ...DESKTOP, colorScheme: "dark" as const },
  { ...PHONE, colorScheme: "dark" as const },
  { ...DESKTOP, colorScheme: "light" as const },
].slice(0, SCREENSHOTS ? 4 : 2);

type Stop = (state: string) => Promise<void>;

async function withNumbers(page: Page, stop: Stop): Promise<void> {
  await tap(page, 5);
  await stop("setup");
  await press(page, "Tap in");
  for (const key of ["5", "1", "7", "Gap", "9"])
    await page.locator(".keypad").getByText(key, { exact: true }).tap();
  await stop("tap-in");
  await press(page, "Cancel");
  await press(page, "Shuffle");
  await stop("shuffle");
  await press(page, "Close");
  await paste(page, "1 2 3\n4 5 5\n7 8 0");
  await stop("paste");
  await press(page, "Close");
  await paste(page, "1 2 3 4/0 5 6 7/10 11 12 8/9 13 14 15");
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  await stop("solve");
  await page.getByRole("slider").press("End");
  await stop("solved");
  await press(page, "Play");
  await press(page, "Start again");
  await stop("play");
  await press(page, "Hint");
  await stop("hint");
  await press(page, "Set up");
  await press(page, "Goal");
  await press(page, "Any tile");
  await tap(page, 12, 13, 14);
  await stop("goal");
  await paste(page, "1 2 3/4 5 6/8 7 0");
  await press(page, "Solve it");
  await stop("unsolvable");
}

async function withOtherShapes(page: Page, stop: Stop): Promise<void> {
  await paste(page, RANDOM_5X5);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("best so far");
  await stop("searching");
  await press(page, "Set up");
  await page.getByLabel("Columns").selectOption("10");
  await page.getByLabel("Rows").selectOption("10");
  await press(page, "Shuffle");
  await press(page, /^Fully mixed/);
  await expect.poll(() => faces(page)).not.toMatch(/^1 2 3 4 5 /);
  await press(page, "Tap in");
  await stop("large-tap-in");
  await press(page, "Cancel");
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("best so far");
  await press(page, "Stop");
  await stop("large");
  await press(page, "Set up");
  await paste(page, "red green red/yellow _ turquoise", "sorted");
  await page.evaluate(() => location.assign("#board=1+2+3"));
  await expect(notice(page)).toContainText("link");
  await stop("words-bad-link");
}

async function withPicture(page: Page, stop: Stop): Promise<void> {
  await choose(page, await screenshot(page));
  await crop(page);
  await stop("crop");
  await press(page, "Next");
  await stop("gap");
  await tap(page, 4);
  await stop("assemble");
  await tap(page, ...SWAPS, 0, 1);
  await press(page, "Solve it");
  await expect(page.getByText("They are alike")).toBeVisible();
  await stop("picture-unsolvable");
  await press(page, "They are alike");
  await expect(title(page)).toContainText("Slide");
  await stop("picture-solve");
  await press(page, "Set up");
  await press(page, "Look alike");
  await stop("alike");
}

for (const { device, viewport, colorScheme } of LOOKS) {
  test.describe(`on a ${device}, ${colorScheme}`, () => {
    test.use({ viewport, colorScheme, deviceScaleFactor: SCREENSHOTS ? 2 : 1 });
    for (const walk of [withNumbers, withOtherShapes, withPicture]) {
      test(`each state is accessible and fits: ${walk.name}`, async ({ page }) => {
        await visit(page);
        await page.evaluate(axe.source);
        await walk(page, async (state) => {
          if (SCREENSHOTS) {
            const path = join(SCREENSHOTS, `${device}-${colorScheme}-${state}.png`);
            await page.screenshot({ path, fullPage: true, animations: "disabled" });
          }
          const audit = "axe.run({ preload: false, resultTypes: ['violations'] })";
          const violations = await page.evaluate(`${audit}.then((found) => found.violations)`);
          expect.soft(violations, state).toEqual([]);
          const width = await page.evaluate(() => document.documentElement.scrollWidth);
          expect.soft(width, state).toBeLessThanOrEqual(viewport.width);
        });
      });
    }
  });
}
