/** Nothing of the player's is changed or lost unasked. */

import { chooseUnread } from "./screenshot.js";
import {
  expect,
  expectFaces,
  notice,
  paste,
  pasteByKeys,
  press,
  pressAll,
  prompt,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const EIGHT = "2 3 4/1 5 0/7 6 8";

test("a link holds the board, the goal and the metric", async ({ page, browser }) => {
  await visit(page, "1 2 3/4 5 0");
  await tap(page, 4, 5);
  await page.getByLabel("Goal", { exact: true }).selectOption("blank-first");
  await page.getByLabel("Count").selectOption("multi");
  await press(page, "Copy link");
  await expect(notice(page)).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/#board=1\+2\+3\/4\+_\+5&goal=_\+1\+2\/3\+4\+5&metric=multi$/);

  const friend = await browser.newPage();
  await friend.goto(link);
  await expectFaces(friend, "1 2 3 4 gap 5");
  await expect(friend.getByLabel("Goal", { exact: true })).toHaveValue("blank-first");
  await expect(friend.getByLabel("Count")).toHaveValue("multi");
  await friend.close();
});

test("a bad link is explained, and the board in hand is kept", async ({ page }) => {
  await visit(page, "1 2/0 3");
  for (const [fragment, cause] of [
    ["board=1+2+3/4+4+0", "4 appears twice"],
    ["board=1+2/3+0&metric=<b>", "metric"],
    ["board=1+2/3+0&goal=1+2+3/4+5+0", "goal"],
    ["board=[[1,2],[3", "never closes"],
    ["%E0%A4%A", "no board"],
  ] as const) {
    await page.goto("about:blank");
    await page.goto(`./#${fragment}`);
    await expect(notice(page)).toContainText("That link could not be opened");
    await expect(notice(page)).toContainText(cause);
    await expectFaces(page, "1 2 gap 3");
  }
});

test("a reload keeps the step, the game, a half-done Tap in and the history", async ({ page }) => {
  await visit(page, EIGHT);
  await pressAll(page, "Solve it", "Next", "Next", "Undo");
  await page.reload();
  await expect(prompt(page)).toHaveText("Slide 6 rightStep 2 of 16 · 18 moves left");
  await press(page, "Redo");
  await expect(prompt(page)).toContainText("Step 3 of 16");
  await press(page, "Play");
  await tap(page, 4, 3);
  await pressAll(page, "Set up", "Tap in", "8", "Gap");
  await page.reload();
  await expect(title(page)).toHaveText("Row 1, column 3");
  await pressAll(page, "Close", "Play");
  await expect(title(page)).toHaveText("2 moves made");
});

test("spoilt or refused storage leaves a page that works, and says so", async ({ page }) => {
  await visit(page, EIGHT);
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage.setItem(key, '{"work":{}}');
  });
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await page.reload();
  await expect(page.getByText("will not store your work")).toBeVisible();
  await paste(page, "1 2/0 3");
  await press(page, "Undo");
  await expectFaces(page, "5 1 7 3 9 2 11 4 13 6 15 8 gap 10 14 12");
});

test("Undo takes back one move, or a fresh start, and a change of count keeps the game", async ({
  page,
}) => {
  await visit(page, EIGHT);
  await press(page, "Play");
  await tap(page, 4, 3);
  await press(page, "Undo");
  await expectFaces(page, "2 3 4 1 gap 5 7 6 8");
  await pressAll(page, "Redo", "Start again");
  await expect(title(page)).toHaveText("Your turn");
  await pressAll(page, "Undo", "Set up");
  await page.getByLabel("Count").selectOption("multi");
  await press(page, "Play");
  await expectFaces(page, "2 3 4 gap 1 5 7 6 8");
});

test("a paste keeps the goal, and leaves the game or the Tap in that it interrupts", async ({
  page,
}) => {
  const goal = page.getByLabel("Goal", { exact: true });
  await visit(page, EIGHT, { goal: "blank-first" });
  await pasteByKeys(page, "1 2 3/4 5 6/7 0 8");
  await expectFaces(page, "1 2 3 4 5 6 7 gap 8");
  await expect(goal).toHaveValue("blank-first");
  await press(page, "Goal");
  await tap(page, 1, 2, 3, 4);
  await paste(page, EIGHT);
  await press(page, "Goal");
  await expectFaces(page, "gap 2 1 4 3 5 6 7 8");

  await press(page, "Play");
  await tap(page, 4);
  await pasteByKeys(page, "1 2/0 3");
  await expect(notice(page)).toContainText("your goal does not fit");
  await pressAll(page, "Tap in", "3");
  await pasteByKeys(page, "1 2 3/4 0 5");
  await expectFaces(page, "1 2 3 4 gap 5");
  await press(page, "Undo");
  await expect(title(page)).toHaveText("Row 1, column 2");
  await pressAll(page, "Undo", "Undo");
  await expect(title(page)).toHaveText("1 move made");
});

test("a puzzle that has progress stays as it is when it is edited", async ({ page }) => {
  await visit(page, "1 2 3/4 0 6/7 5 8");
  await press(page, "Play");
  await tap(page, 5);
  await press(page, "Set up");
  await tap(page, 4, 5);
  await expect(notice(page)).toContainText("under Recent");
  await press(page, "Play");
  await expect(title(page)).toHaveText("Your turn");
  await press(page, "Recent");
  await page.getByRole("button", { name: "1 tile slid" }).click();
  await expectFaces(page, "1 2 3 4 6 gap 7 5 8");
  // The moves that are still in its history cannot be made on the edited board.
  await pressAll(page, "Start again", "Set up");
  await tap(page, 4, 5);
  await press(page, "Play");
  await page.reload();
  await expect(title(page)).toHaveText("Your turn");
});

test("the board and the goal each keep a half-done Tap in", async ({ page }) => {
  await visit(page, EIGHT);
  await pressAll(
    page,
    "Tap in",
    "8",
    "7",
    "Close",
    "Goal",
    "Tap in",
    "1",
    "Close",
    "Board",
    "Tap in",
  );
  await expect(title(page)).toHaveText("Row 1, column 3");
});

test("an inner screen closes onto its own puzzle, whatever came before it", async ({ page }) => {
  await visit(page, EIGHT);
  await paste(page, "1 2/0 3");
  await pressAll(page, "Tap in", "1", "2", "Close", "Undo", "Close");
  await expectFaces(page, "1 2 gap 3");
  await chooseUnread(page);
  await press(page, "Next");
  await tap(page, 0);
  await page.goBack();
  await page.goBack();
  await press(page, "Done");
  await expectFaces(page, "gap 2 3 4");
});

test("when storage is full, older puzzles give up their histories but not their games", async ({
  page,
}) => {
  await visit(page, EIGHT);
  await press(page, "Play");
  await tap(page, 4, 3, 0, 1, 2, 5);
  await pasteByKeys(page, "1 2/0 3");
  await press(page, "Play");
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await tap(page, 0);
  await expect(notice(page)).toContainText("Storage is full");
  await page.reload();
  await expect(title(page)).toHaveText("1 move made");
  await pressAll(page, "Undo", "Undo");
  await expect(title(page)).toHaveText("6 moves made");
});

test("cells that are freed and then fixed again give the same goal", async ({ page }) => {
  await visit(page, EIGHT, { goal: "blank-first" });
  await pressAll(page, "Goal", "Any tile");
  await tap(page, 6, 7, 8, 0, 7, 0, 8, 6);
  await expectFaces(page, "gap 1 2 3 4 5 6 7 8");
});

test("a bookmark opens the latest work, and a link its own board", async ({ page, site }) => {
  await visit(page, EIGHT);
  await pressAll(page, "Solve it", "Next");
  expect(page.url()).toBe(site);
  await page.goto("about:blank");
  await visit(page);
  await expect(prompt(page)).toContainText("Step 2 of 16");
  await visit(page, EIGHT);
  await expect(title(page)).toHaveText("Set up your board");
  await pressAll(page, "Recent");
  await page.getByRole("button", { name: "solution begun" }).click();
  await expect(prompt(page)).toContainText("Step 2 of 16");
});

test("each tab keeps its own work, whichever closes last", async ({ page, context }) => {
  await visit(page, EIGHT);
  await press(page, "Play");
  const other = await context.newPage();
  await visit(other);
  await press(other, "Play");
  await tap(other, 4, 3);
  await tap(page, 8);
  await page.reload();
  await expectFaces(page, "2 3 4 1 5 8 7 6 gap");
  await tap(other, 0);
  await page.reload();
  await page.close({ runBeforeUnload: true });
  const later = await context.newPage();
  await visit(later);
  await expect(title(later)).toHaveText("3 moves made");
  await press(later, "Recent");
  await expect(later.getByRole("button", { name: /(1 tile|3 tiles) slid/ })).toHaveCount(2);
});

test("a recent puzzle is removed only when that is confirmed", async ({ page }) => {
  await visit(page, EIGHT);
  await paste(page, "1 2/0 3");
  await pressAll(page, "Recent", "Remove");
  await expect(page.locator(".recent")).toHaveCount(2);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Remove");
  await expect(page.locator(".recent")).toHaveText([/^.*2x2/]);
});

test("Back leaves each screen for the one before, and changes nothing", async ({ page }) => {
  await visit(page, EIGHT);
  for (const screen of ["Tap in", "Paste", "Shuffle", "Recent", "Goal", "Solve", "Play"]) {
    await press(page, screen);
    await expect(title(page)).not.toHaveText("Set up your board");
    await page.goBack();
    await expect(title(page)).toHaveText("Set up your board");
  }
  await chooseUnread(page);
  await press(page, "Next");
  await expect(title(page)).toHaveText("Tap the gap");
  await page.goBack();
  await expect(title(page)).toHaveText("Crop to the grid");
  await page.goBack();
  await expectFaces(page, "2 3 4 1 5 gap 7 6 8");
});

test("moves make no calls to the browser's history, which may refuse them", async ({ page }) => {
  await visit(page, EIGHT);
  await press(page, "Play");
  await page.evaluate(() => {
    history.pushState = history.replaceState = () => {
      document.title = "called";
      throw new DOMException("too many", "SecurityError");
    };
  });
  await tap(page, 4, 3);
  await press(page, "Undo");
  await expect(page).not.toHaveTitle("called");
  await press(page, "Solve");
  await expect(standing(page)).toContainText("proven shortest");
});
