/** A player with a board of numbers. */

import {
  cells,
  command,
  expect,
  expectFaces,
  faces,
  letters,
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

const EIGHT = "2 3 4/1 5 0/7 6 8";
const THREE_MOVES = "1 2 3/0 4 5/7 8 6";

test("a board is swapped, tapped in or pasted, and each change can be undone", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("2");
  await tap(page, 0, 5);
  await expectFaces(page, "gap 2 3 4 5 1");
  await press(page, "Tap in");
  for (const key of ["4", "2", "Back", "1", "Gap", "5", "3"]) await press(page, key);
  await expectFaces(page, "4 1 gap 5 3 2");
  await paste(page, "start = [[5, 3, 1], [2, None, 4]]");
  await expectFaces(page, "5 3 1 2 gap 4");
  await press(page, "Undo");
  await expectFaces(page, "4 1 gap 5 3 2");
  await page.evaluate(() => navigator.clipboard.writeText("3\t1\n\t2\n"));
  await page.keyboard.press("ControlOrMeta+v");
  await expectFaces(page, "3 1 gap 2");
});

test("bad text is explained and changes nothing, and markup stays text", async ({ page }) => {
  await visit(page, EIGHT);
  const tooWide = command(["scramble", "--size=11x2", "--seed=1"])[0] ?? "";
  for (const [text, cause] of [
    ["1 2 3/4 5 5/7 8 0", "5 appears twice"],
    [tooWide, "up to 10x10"],
    ["1 ".repeat(60_000), "too much text"],
    ["", "no board"],
  ] as const) {
    await paste(page, text);
    await expect(page.locator(".problem")).toContainText(cause);
    await page.keyboard.press("Escape");
  }
  await expectFaces(page, "2 3 4 1 5 gap 7 6 8");
  const markup = "<img src=x onerror=alert(1)> & #/";
  await page.evaluate(
    (text) => location.assign(`#${text}`),
    `${new URLSearchParams({
      board: JSON.stringify([
        [markup, "b"],
        [null, "0"],
      ]),
      goal: "sorted",
    })}`,
  );
  await expectFaces(page, `${markup} b gap 0`);
  await expect(page.locator(".tiles")).toContainText(markup);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("a shuffle takes exactly the moves that it says, in either metric", async ({ page }) => {
  await visit(page);
  for (const [metric, length] of [
    ["single", "14 moves"],
    ["multi", "14 pushes"],
  ] as const) {
    await page.getByLabel("Count").selectOption(metric);
    const before = await faces(page);
    await press(page, "Shuffle");
    await press(page, `Medium exactly ${length}`);
    await expect.poll(() => faces(page)).not.toBe(before);
    await press(page, "Solve it");
    await expect(standing(page)).toHaveText(`${length}, proven shortest`);
    await press(page, "Set up");
  }
});

test("the solution is the command's, and can be followed, scrubbed and copied", async ({
  page,
}) => {
  await visit(page, EIGHT);
  await press(page, "Solve it");
  await expect(standing(page)).toHaveText("19 moves, proven shortest");
  expect([await letters(page)]).toEqual(command(["--format=moves", EIGHT]));
  await press(page, "Copy");
  await expect(notice(page)).toContainText("copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("dlurullddrurdllurdr");

  await expect(title(page)).toHaveText("Slide 8 up");
  await expect(cells(page).nth(8)).toHaveAccessibleName("8, slide up");
  await press(page, "Next");
  await expectFaces(page, "2 3 4 1 5 8 7 6 gap");
  await press(page, "Back");
  await expectFaces(page, "2 3 4 1 5 gap 7 6 8");
  await page.getByRole("slider").fill("5");
  await expect(title(page)).toHaveText("Slide 3 and 2 right");
  await tap(page, 1);
  await expect(title(page)).toHaveText("Slide 2 right");
  await page.getByRole("slider").press("End");
  await page.getByRole("slider").press("ArrowLeft");
  await press(page, "Play all");
  await expect(title(page)).toHaveText("Solved!");
  await expectFaces(page, "1 2 3 4 5 6 7 8 gap");
});

test("a goal is chosen, edited or left partly free", async ({ page }) => {
  const board = "2 8 3/1 6 4/7 0 5";
  await visit(page, board);
  await page.getByLabel("Goal", { exact: true }).selectOption("spiral");
  await press(page, "Goal");
  await expectFaces(page, "1 2 3 8 gap 4 7 6 5");
  await tap(page, 4, 5);
  await press(page, "Any tile");
  await tap(page, 6, 7, 8, 0, 0);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  const expected = command(["--format=moves", "--goal=1 2 3/8 4 0/? ? ?", board]);
  expect([await letters(page)]).toEqual(expected);
});

test("an unsolvable board shows the slip, and either mend works", async ({ page }) => {
  await visit(page, "1 2 3/4 5 6/8 7 0");
  await press(page, "Solve it");
  await expect(title(page)).toHaveText("This board cannot be solved");
  await expect(cells(page).nth(6)).toHaveAccessibleName("8, check this one");
  await press(page, "Swap 7 and 8");
  await expect(title(page)).toHaveText("Already solved");
  await press(page, "Set up");
  await press(page, "Undo");
  await press(page, "Solve it");
  await press(page, "My goal is “Spiral”");
  await expect(standing(page)).toContainText("proven shortest");
});

test("stopping keeps the best so far, which is a solution", async ({ page }) => {
  await visit(page, RANDOM_5X5);
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("the best so far");
  await press(page, "Stop");
  await expect(standing(page)).toContainText("not proven shortest");
  const { length } = await letters(page);
  await expect(standing(page)).toContainText(`${length} moves`);
  await press(page, "Search more");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await page.getByRole("slider").press("End");
  await expect(title(page)).toHaveText("Solved!");
  await expect(page.getByRole("progressbar")).toBeHidden();
  expect((await letters(page)).length).toBeLessThanOrEqual(length);
});

test("a hint keeps its plan until the player leaves it", async ({ page }) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message: unknown): void {
      document.title += "+";
      postMessage.call(this, message);
    };
  });
  const searches = async (): Promise<number> => (await page.title()).split("+").length - 1;
  await visit(page, THREE_MOVES);
  await press(page, "Play");
  await press(page, "Hint");
  await expect(title(page)).toHaveText("Slide 4 and 5 left");
  await tap(page, 4);
  await expect(title(page)).toHaveText("1 move made");
  await press(page, "Hint");
  await expect(page.locator(".prompt")).toHaveText("Slide 5 left2 moves to go, by a shortest way.");
  expect(await searches()).toBe(1);
  await tap(page, 0, 1);
  await press(page, "Hint");
  await expect(title(page)).toHaveText("Slide 2 up");
  expect(await searches()).toBe(2);
  await press(page, "Undo");
  await tap(page, 5, 8);
  await expect(page.locator(".prompt")).toHaveText("Solved!You took 3 moves.");
});

test("the keyboard alone sets up a board and plays it", async ({ page }) => {
  await visit(page, "1 2 3/4 5 6/7 8 0");
  const type = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type("Tab", "Tab", "Tab", "Tab", "Tab");
  await expect(cells(page).first()).toBeFocused();
  await type("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Space");
  await expectFaces(page, "1 2 3 4 5 6 7 gap 8");
  await type("Tab", "Tab", "Tab", "Tab", "Enter");
  await expect(title(page)).toHaveText("Slide 8 left");
  await expect(title(page)).toBeFocused();
  await type("Shift+Tab", "Shift+Tab", "Enter");
  await expect(title(page)).toHaveText("Your turn");
  await type("ArrowUp", "ArrowLeft");
  await expect(page.locator(".prompt")).toHaveText("Solved!You took 1 move.");
});

test("tiles glide, unless motion is to be reduced", async ({ page }) => {
  await visit(page);
  await expect(page.locator(".tile").first()).toHaveCSS("transition-duration", "0.16s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".tile").first()).toHaveCSS("transition-duration", "0s");
});
