/** Work that earlier versions stored. The samples of `npuzzle 1` are what that version wrote. */

import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  expect,
  expectFaces,
  letters,
  press,
  pressAll,
  prompt,
  tap,
  test,
  title,
} from "./support.js";

const SAMPLES = JSON.parse(readFileSync(new URL("npuzzle-1.json", import.meta.url), "utf8"));

/** That version kept one copy for the browser and one for the tab, and the puzzle in the address. */
async function upgrade(page: Page, browsers: string, tabs = browsers): Promise<void> {
  await page.goto("offline.js");
  await page.evaluate(
    ([browsers, tabs]) => {
      localStorage.setItem("npuzzle 1", JSON.stringify(browsers));
      sessionStorage.setItem("npuzzle 1", JSON.stringify(tabs));
    },
    [SAMPLES[browsers].stored, SAMPLES[tabs].stored],
  );
  await page.goto(`./${SAMPLES[tabs].fragment}`);
  await expect(title(page)).toBeVisible();
  await page.reload();
}

test("a solution opens at its step, with its goal, its count and the moves before it", async ({
  page,
}) => {
  await upgrade(page, "solving");
  await expect(prompt(page)).toHaveText("Slide 6 upStep 3 of 15 · 13 pushes left");
  await expectFaces(page, "2 3 4 1 gap 5 7 6 8");
  expect(await letters(page)).toBe("llrdruullddrurdllurrd");
  await press(page, "Play");
  await expectFaces(page, "2 3 4 gap 1 5 7 6 8");
  await pressAll(page, "Set up", "Goal");
  await expectFaces(page, "1 2 3 4 5 6 any tile any tile gap");
});

test("a game opens with its moves and its plan, beside another tab's work", async ({ page }) => {
  await upgrade(page, "solving", "playing");
  await expectFaces(page, "gap a a b c d");
  await press(page, "Hint");
  await expect(prompt(page)).toHaveText("Slide a and a left15 moves to go, by a shortest way.");
  await press(page, "Undo");
  await expectFaces(page, "b a a gap c d");
  await press(page, "Recent");
  await expect(page.locator(".recent")).toHaveCount(2);
});

test("a picture opens with its look-alikes, and so does one that was being cropped", async ({
  page,
}) => {
  const expectImage = async (height: number): Promise<void> => {
    await press(page, "Crop again");
    const image = page.getByAltText("Your screenshot");
    await expect(image).toHaveJSProperty("naturalWidth", 24);
    await expect(image).toHaveJSProperty("naturalHeight", height);
    await press(page, "Done");
  };
  await upgrade(page, "cropping");
  await expect(title(page)).toHaveText("Tap the gap");
  await tap(page, 0);
  await expectFaces(page, "gap 2 3 4");
  await expectImage(16);
  await press(page, "Recent");
  await page.getByRole("button", { name: "3x2" }).click();
  await expect(prompt(page)).toContainText("Step 2 of");
  await pressAll(page, "Set up", "Goal");
  await expectFaces(page, "2 1 3 4 5 gap");
  await expect(page.getByRole("button", { name: "alike A" })).toHaveCount(2);
  await expectImage(24);
});

test("work of `npuzzle 2` that has no field for a reading opens, and can be undone", async ({
  page,
}) => {
  const setup = {
    columns: 2,
    board: ["1", "2", null, "3"],
    goal: ["1", "2", "3", null],
    free: [],
    metric: "single",
    picture: null,
    alike: [],
  };
  const work = {
    setup,
    entries: {},
    solution: null,
    played: 0,
    better: null,
    made: "r",
    plan: null,
  };
  const undo = [{ name: "move", screen: "play", restore: { made: "" } }];
  await page.addInitScript(
    (text) => {
      localStorage["npuzzle 2 puzzle old"] ??= text;
    },
    JSON.stringify({ work, undo, redo: [], time: 1 }),
  );
  await page.goto("./");
  await expect(prompt(page)).toContainText("Solved!");
  await press(page, "Undo");
  await page.reload();
  await expectFaces(page, "1 2 gap 3");
  await press(page, "Recent");
  await expect(page.locator(".recent")).toHaveCount(1);
});
