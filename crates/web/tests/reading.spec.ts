/** A player who lets the page read the screenshot. */

import type { Page } from "@playwright/test";
import { choose, crop, drag, draw, GRID, game, type Upload } from "./screenshot.js";
import {
  cells,
  command,
  expect,
  expectFaces,
  letters,
  notice,
  press,
  pressAll,
  prompt,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

const START = "2 3 4/1 5 0/7 6 8";
/** After the first step of its solution, and after a step the wrong way. */
const [ON_THE_WAY, ASTRAY] = ["2 3 4/1 5 8/7 6 0", "2 3 0/1 5 4/7 6 8"];
/** The pieces of `START`, numbered by their cells, in the order of the picture. */
const WHOLE = "4 1 2 3 5 8 7 9 gap";

async function offer(page: Page, file: Upload): Promise<void> {
  await choose(page, file);
  await expect(title(page)).toHaveText("Is this your board?");
}

async function later(page: Page, file: Upload): Promise<void> {
  await choose(page, file, "Find my place from a screenshot");
  await expect(title(page)).toHaveText("Is this your board?");
}

test("numbers are read, confirmed and solved to their own goal", async ({ page }) => {
  const fetched: string[] = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await visit(page);
  await expect(page.getByText("works offline")).toBeVisible();
  expect(fetched.filter((url) => url.includes("reader"))).toEqual([]);
  await offer(page, await game(page, "numbers", "4 1 3/7 2 6/8 0 9"));
  expect(fetched.filter((url) => url.includes("reader"))).not.toEqual([]);
  await page.reload();
  await expectFaces(page, "4 1 3 7 2 6 8 gap 9");
  await press(page, "Yes");
  const puzzle = ["--goal=1 2 3/4 _ 6/7 8 9", "4 1 3/7 2 6/8 _ 9"];
  expect([await letters(page)]).toEqual(command(["--format=moves", ...puzzle]));
  await press(page, "Undo");
  await expect(title(page)).toHaveText("Is this your board?");
});

test("a reading that cannot be solved says so, and is mended on the spot", async ({ page }) => {
  await visit(page);
  await offer(page, await game(page, "numbers", "1 2 3/4 5 6/8 0 7"));
  await expect(prompt(page)).toContainText("cannot be solved");
  await tap(page, 6, 8);
  await pressAll(page, "Edit", "Compare with the screenshot", "Yes");
  await expect(standing(page)).toHaveText("1 move, proven shortest");
});

test("a picture is put in order, and its pieces can show their places", async ({ page }) => {
  await visit(page);
  await offer(page, await game(page, "painting", START));
  await expectFaces(page, WHOLE);
  await press(page, "Yes");
  expect([await letters(page)]).toEqual(command(["--format=moves", START]));
  await expect(page.locator(".label")).toHaveCount(0);
  await page.getByLabel("Number the pieces").check();
  await page.reload();
  await expect(page.locator(".label")).toHaveText([..."23415768"]);
  await expect(cells(page).first()).toHaveAccessibleName("piece 1, place 2");
});

test("a picture that is whole already is called solved", async ({ page }) => {
  await visit(page);
  await offer(page, await game(page, "painting", "1 2 3/4 5 6/7 8 0"));
  await press(page, "Yes");
  await expect(title(page)).toHaveText("Already solved");
});

test("what the reader doubts is marked, and what it finds alike are twins", async ({ page }) => {
  // No drawing stays doubtful as the reader gets better, so its answer is given here.
  const answer = {
    kind: "picture",
    board: [
      [2, 1, 3],
      [4, 5, 6],
      [7, 0, 8],
    ],
    goal: [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 0],
    ],
    box: [60, 400, 660, 1000],
    sure: false,
    doubtful: [0, 8],
    alike: [[1, 2]],
  };
  const body = `export const load = () => {}, readImage = () => (${JSON.stringify(answer)});`;
  await page
    .context()
    .route(/reader-\w+\.js/, (it) => it.fulfill({ body, contentType: "text/javascript" }));
  // The service worker would refuse that file, as its digest is wrong.
  await page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serviceWorker"));
  await visit(page);
  await offer(page, await game(page, "painting", START));
  await expect(prompt(page)).toContainText("This reading is not sure. Check the marked cells");
  await expect(page.getByRole("button", { name: "check this one" })).toHaveCount(2);
  await expect(cells(page).nth(1)).toHaveAccessibleName("piece 1, check this one, alike A");
  await expect(cells(page).nth(7)).toHaveAccessibleName("piece 9, check this one");
  await press(page, "Yes");
  await expect(standing(page)).toHaveText("1 move, proven shortest");
});

test("a later screenshot of a picture goes on from the board that it shows", async ({ page }) => {
  await visit(page);
  await offer(page, await game(page, "painting", START));
  await press(page, "Yes");
  await expect(prompt(page)).toContainText("Step 1 of 16");
  await page.reload();
  await later(page, await game(page, "painting", ON_THE_WAY, { zoom: 0.8 }));
  await expect(prompt(page)).toContainText("the same game, at step 2 of 16");
  await press(page, "Yes");
  await expect(prompt(page)).toContainText("Step 2 of 16");
  await pressAll(page, "Undo", "Undo");
  await expect(prompt(page)).toContainText("Step 1 of 16");

  // The player knows better than the reader how it ends.
  await pressAll(page, "Set up", "Goal");
  await tap(page, 0, 1, 2, 3);
  await offer(page, await game(page, "painting", ASTRAY));
  await expectFaces(page, "1 2 gap 4 5 3 7 8 9");
  await press(page, "Yes");
  await expect(standing(page)).toContainText("proven shortest");
  await page.getByRole("slider").press("End");
  await expectFaces(page, "1 4 3 2 5 8 7 9 gap");

  await later(page, await game(page, "painting", START));
  await press(page, "Another game");
  await expectFaces(page, WHOLE);
  await press(page, "Yes");
  await later(page, await game(page, "another painting", ON_THE_WAY));
  await expect(prompt(page)).not.toContainText("same game");
});

test("a later screenshot of numbers keeps the goal and the way of counting", async ({ page }) => {
  await visit(page, "2 8 3/1 6 4/7 0 5", { goal: "spiral", metric: "multi" });
  await press(page, "Solve it");
  await expect(prompt(page)).toContainText("Step 1 of 4");
  await later(page, await game(page, "numbers", "2 0 3/1 8 4/7 6 5"));
  await press(page, "Yes");
  await expect(prompt(page)).toContainText("Step 2 of 4");
  await later(page, await game(page, "numbers", "1 2 3/8 6 4/7 0 5"));
  await expect(prompt(page)).toContainText("it keeps your goal");
  await press(page, "Yes");
  await expect(standing(page)).toHaveText("1 push, proven shortest");
  await press(page, "Undo");
  await press(page, "Another game");
  await expect(prompt(page)).not.toContainText("same game");
  await pressAll(page, "Edit", "Goal");
  await expectFaces(page, "1 2 3 4 5 6 7 8 gap");
});

test("with no board found it gives the cropper, and reads again within the frame", async ({
  page,
}) => {
  await visit(page);
  await choose(page, await draw(page, { art: "numbers", cells: [null] }));
  await expect(prompt(page)).toContainText("Crop to the gridNo board was found");
  await press(page, "Back");

  await offer(page, await game(page, "painting", START));
  await tap(page, 0, 1);
  await press(page, "Crop or size");
  await page.getByLabel("Columns").selectOption("4");
  await crop(page, 2);
  await press(page, "Next");
  await expect(title(page)).toHaveText("Is this your board?");
  await expectFaces(page, WHOLE);
});

test("a photo taken at a slant is straightened by its corners", async ({ page }) => {
  const slant = 0.18;
  await visit(page);
  await choose(page, await game(page, "painting", START, { slant }));
  await expect(title(page)).toHaveText(/Crop to the grid|Is this your board/);
  if (await page.getByText("Crop or size").isVisible()) await press(page, "Crop or size");
  await press(page, "Straighten");
  const { left, top, side } = GRID;
  const [right, bottom, lean] = [left + side, top + side, (slant * side) / 2];
  await drag(page, /^top left/, right - 100, bottom - 100);
  await press(page, "Next");
  await expect(notice(page)).toContainText("corners must go clockwise");
  await press(page, "Dismiss");
  await drag(page, /^top left/, left - lean, top);
  await drag(page, /^top right/, right - lean, top);
  await press(page, "Zoom in");
  await drag(page, /^bottom right/, right + lean, bottom);
  await drag(page, /^bottom left/, left + lean, bottom);
  await press(page, "Next");
  await expect(title(page)).toHaveText("Is this your board?");
  await expectFaces(page, WHOLE);
});
