/** Solving and playing row by row. */

import type { Page } from "@playwright/test";
import {
  cells,
  command,
  expect,
  expectFaces,
  faces,
  letters,
  paste,
  press,
  pressAll,
  prompt,
  RANDOM_5X5,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const BOARD = "3 5 6 7/12 9 4 13/11 14 0 2/1 10 8 15";

/** The cells whose spoken names have these words. */
function marked(page: Page, words: string): Promise<number[]> {
  return cells(page).evaluateAll(
    (all, words) => all.flatMap((cell, at) => (cell.ariaLabel?.includes(words) ? [at] : [])),
    words,
  );
}

test("the stages are the command's, and each is named and marked", async ({ page }) => {
  const { moves, stages } = JSON.parse(command([BOARD, "--stages=rows", "--format=json"]).join());
  await visit(page, BOARD);
  await pressAll(page, "Solve it", "Row by row");
  await expect(standing(page)).toContainText("row by row");
  expect(await letters(page)).toBe(moves);
  await expect(prompt(page)).toContainText("Row 1: place 1, 2, 3 and 4");
  await expect(page.getByText(`${stages[0].length} moves left in this stage`)).toBeVisible();
  expect(await marked(page, "to be placed")).toEqual([0, 6, 11, 12]);
  expect(await marked(page, "a place to fill")).toEqual([0, 1, 2, 3]);
  expect(await marked(page, "finished")).toEqual([]);

  await page.getByRole("slider").fill(String(stages[0].moves.match(/(.)\1*/g).length));
  await page.reload();
  await expect(prompt(page)).toContainText("Row 2: place 5, 6, 7 and 8");
  expect(await marked(page, "a place to fill")).toEqual([4, 5, 6, 7]);
  expect(await marked(page, "finished")).toEqual([0, 1, 2, 3]);
});

test("a change of way goes on from the board that is shown, and can be undone", async ({
  page,
}) => {
  await visit(page, BOARD);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  await page.getByRole("slider").fill("5");
  const [shortest, board] = [await letters(page), await faces(page)];
  await press(page, "Row by row");
  await expect(standing(page)).toContainText("row by row");
  await expectFaces(page, board);
  const [rest] = command([board.replace("gap", "0"), "--stages=rows", "--format=moves"]);
  expect(await letters(page)).toBe(`${shortest.match(/((.)\2*){5}/)?.[0]}${rest}`);

  await press(page, "Undo");
  await expect(standing(page)).toContainText("proven shortest");
  expect([await letters(page), await faces(page)]).toEqual([shortest, board]);
});

test("hints keep to the stage, and the choice lasts while the goal is whole", async ({ page }) => {
  await visit(page);
  await pressAll(page, "Play", "Row by row", "Set up");
  await paste(page, "1 2 3/8 0 7/6 5 4");
  await press(page, "Play");
  await expect(prompt(page)).toContainText("Last 3x2: place 4, 5, 6, 7 and 8");
  await tap(page, 1);
  await expect(prompt(page)).toContainText("Row 1: place 1, 2 and 3");
  await press(page, "Hint");
  await expect(title(page)).toHaveText("Slide 2 up");
  await expect(prompt(page)).toContainText("Row 1: 1 move to go.");

  await pressAll(page, "Set up", "Goal", "Any tile");
  await tap(page, 6, 7);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  await expect(page.getByRole("button", { name: "Row by row" })).toBeHidden();
});

test("a search for the fewest moves that has restarted ends with the change of way", async ({
  page,
}) => {
  await page.clock.install();
  await visit(page, RANDOM_5X5);
  await press(page, "Solve it");
  await page.reload();
  await expect(page.getByText("moves so far")).toBeVisible();
  await page.clock.fastForward(1100);
  await press(page, "Row by row");
  await expect(standing(page)).toContainText("row by row");
  expect([await letters(page)]).toEqual(command([RANDOM_5X5, "--stages=rows", "--format=moves"]));
});

test("a row that only looks finished is explained", async ({ page }) => {
  await visit(page, "a a b/c d e/g f _", { goal: "a a b/c d e/f g _" });
  await pressAll(page, "Play", "Row by row");
  await expect(prompt(page)).toContainText("Row 1: exchange two that look alike");
});
