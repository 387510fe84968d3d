/** Boards with walls. */

import {
  command,
  expect,
  expectFaces,
  letters,
  notice,
  paste,
  press,
  pressAll,
  shuffle,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const WALLED = "2 3 7 4/1 # 11 10/5 9 8 _";
const FACES = "2 3 7 4 1 wall 11 10 5 9 8 gap";

test("a pasted board is solved as the command does, and is kept", async ({ page }) => {
  await visit(page, undefined);
  await page.getByLabel("Count").selectOption("Pushes");
  await paste(page, WALLED.replaceAll("/", "\n"));
  await expectFaces(page, FACES);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("14 moves");
  await page.reload();
  await expectFaces(page, FACES);
  expect([await letters(page)]).toEqual(command([WALLED, "--wall=#", "--format=moves"]));
  await expect(page.getByRole("button", { name: "Row by row" })).toHaveCount(0);
});

test("a link has walls only if it names them", async ({ page }) => {
  await visit(page, WALLED, { wall: "#" });
  await expectFaces(page, FACES);
  await visit(page, '[["#","a"],[null,"b"]]', { goal: "sorted" });
  await expectFaces(page, "# a gap b");
});

test("no tile slides through a wall", async ({ page }) => {
  await visit(page, "1 2 3 4/5 # 6 _/8 9 10 7", { wall: "#" });
  await press(page, "Play");
  await tap(page, 4, 5);
  await page.keyboard.press("Shift+ArrowRight");
  await expectFaces(page, "1 2 3 4 5 wall gap 6 8 9 10 7");
  await page.keyboard.press("ArrowRight");
  await expect(title(page)).toHaveText("1 move made");
  await press(page, "Hint");
  await expect(title(page)).toContainText("Slide");
});

test("walls are put up and taken down by tapping, and the rest is tapped in", async ({ page }) => {
  await visit(page, "1 2 3/4 5 6/7 8 _");
  await press(page, "Wall");
  await tap(page, 0, 8, 4);
  await expectFaces(page, "wall 1 2 3 wall 4 5 gap wall");
  await tap(page, 0, 8);
  await expectFaces(page, "1 2 3 4 wall 5 6 gap 7");
  await press(page, "Goal");
  await expectFaces(page, "1 2 3 4 wall 5 6 7 gap");
  await pressAll(page, "Board", "Tap in", "2", "1", "3", "5", "Delete", "4", "5", "7", "6", "Gap");
  await press(page, "Done");
  await expectFaces(page, "2 1 3 4 wall 5 7 6 gap");
  await press(page, "Solve it");
  await expect(page.getByText("is a ring")).toBeVisible();
  await press(page, "Set up");
  await shuffle(page, "Easy");
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("6 moves");
});

test("a wall that the tiles do not allow is refused", async ({ page }) => {
  await visit(page, "a a b/c _ d", { goal: "sorted" });
  await press(page, "Wall");
  await tap(page, 2);
  await expect(notice(page)).toContainText("repeated tiles");
  await expectFaces(page, "a a b c gap d");
});
