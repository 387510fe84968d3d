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
const THREE_MOVES = "1 2 3/0 4 5/7 8 6";

test("a board is swapped, tapped in or pasted, and each change can be undone", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("2");
  await tap(page, 0, 5);
  await expectFaces(page, "gap 2 3 4 5 1");
  await press(page, "Tap in");
  await pressAll(page, "4", "2", "Delete", "1", "Gap", "5", "3", "2", "Done");
  await expectFaces(page, "4 1 gap 5 3 2");
  await paste(page, "start = [[5, 3, 1], [2, None, 4]]");
  await expectFaces(page, "5 3 1 2 gap 4");
  await press(page, "Undo");
  await expectFaces(page, "4 1 gap 5 3 2");
  await pasteByKeys(page, "3\t1\n\t2\n");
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
    await expect(title(page)).toHaveText("Set up your board");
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
    await expect(notice(page)).toHaveText("The board is shuffled.");
    expect(await faces(page)).not.toBe(before);
    await press(page, "Solve it");
    await expect(standing(page)).toHaveText(new RegExp(`^${length}( in \\d+ steps)?, proven`));
    await press(page, "Set up");
  }
});

test("the solution is the command's, and can be followed, scrubbed and copied", async ({
  page,
}) => {
  await visit(page, EIGHT);
  await press(page, "Solve it");
  await expect(standing(page)).toHaveText("19 moves in 16 steps, proven shortest");
  expect([await letters(page)]).toEqual(command(["--format=moves", EIGHT]));
  await press(page, "Copy");
  await expect(notice(page)).toContainText("copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("dlurullddrurdllurdr");

  await expect(title(page)).toHaveText("Slide 8 up");
  await expect(cells(page).nth(8)).toHaveAccessibleName("8, slide up");
  await press(page, "Next");
  await expectFaces(page, "2 3 4 1 5 8 7 6 gap");
  await press(page, "Step back");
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

test("a shuffle is offered only once it has been found", async ({ page }) => {
  await visit(page, "1 2/3 0");
  await press(page, "Shuffle");
  await expect(page.getByRole("button", { name: "Medium none was found" })).toBeDisabled();
  await press(page, "Easy exactly 6 moves");
  await expectFaces(page, "gap 3 2 1");
});

test("a paste may be a link, name a goal as the page does, or be one row of the size in hand", async ({
  page,
}) => {
  await visit(page, "1 2 3/4 0 5");
  await paste(page, "4 1 2 0 5 3");
  await expectFaces(page, "4 1 2 gap 5 3");
  await expect(page.getByLabel("Columns")).toHaveValue("3");
  await press(page, "Copy link");
  await expect(notice(page)).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await paste(page, EIGHT, "Gap first");
  await expect(page.getByLabel("Goal", { exact: true })).toHaveValue("blank-first");
  await paste(page, link);
  await expectFaces(page, "4 1 2 gap 5 3");
  await expect(page.getByLabel("Goal", { exact: true })).toHaveValue("blank-last");
});

test("a hint lasts for its whole push, and its plan outlasts a slip and a reload", async ({
  page,
}) => {
  await page.addInitScript(() => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (order: { task: { board: unknown[] } }): void {
      if (order.task.board.length === 3)
        sessionStorage.searches = `${sessionStorage.searches ?? ""}+`;
      postMessage.call(this, order);
    };
  });
  const searches = (): Promise<number> => page.evaluate(() => sessionStorage.searches.length);
  await visit(page, THREE_MOVES);
  await press(page, "Play");
  const place = await page.locator(".board").boundingBox();
  await press(page, "Hint");
  await expect(title(page)).toHaveText("Slide 4 and 5 left");
  expect(await page.locator(".board").boundingBox()).toEqual(place);
  await tap(page, 4);
  await expect(prompt(page)).toHaveText("Slide 5 left2 moves to go, by a shortest way.");
  await tap(page, 0, 1);
  await expect(title(page)).toHaveText("2 moves made");
  await page.reload();
  await pressAll(page, "Undo", "Hint");
  await expect(title(page)).toHaveText("Slide 5 left");
  expect(await searches()).toBe(1);
  await pressAll(page, "Redo", "Hint");
  await expect(title(page)).toHaveText("Slide 2 up");
  expect(await searches()).toBe(2);
  await press(page, "Undo");
  await tap(page, 5, 8);
  await expect(prompt(page)).toHaveText("Solved!You took 3 moves.");
});

test("the keyboard alone sets up a board and pushes its tiles, and each move is spoken", async ({
  page,
}) => {
  await visit(page, "1 2 3/4 5 6/7 8 0");
  const type = async (...keys: string[]): Promise<void> => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await type(...Array(8).fill("Tab"));
  await expect(cells(page).first()).toBeFocused();
  await type("ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "ArrowRight", "Space");
  await expectFaces(page, "1 2 3 4 5 6 7 gap 8");
  await type("Tab", "Tab", "Tab", "Enter");
  await expect(title(page)).toHaveText("Slide 8 left");
  await expect(title(page)).toBeFocused();
  await type("Shift+Tab", "Enter");
  await expect(title(page)).toHaveText("Your turn");
  await type("ArrowUp", "Shift+ArrowDown");
  await expect(page.getByRole("status").getByText("You slid 5 and 2 down.")).toBeAttached();
  await type("Control+z", "ArrowLeft");
  await expect(prompt(page)).toHaveText("Solved!You took 1 move.");
});

test("tiles glide, unless motion is to be reduced", async ({ page }) => {
  await visit(page);
  await expect(page.locator(".tile").first()).toHaveCSS("transition-duration", "0.16s");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".tile").first()).toHaveCSS("transition-duration", "0s");
});
