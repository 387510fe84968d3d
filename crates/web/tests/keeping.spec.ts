/** Links, reloads and working with no network. */

import { PAGE } from "../scripts/folders.js";
import { serve } from "../scripts/server.js";
import {
  expect,
  expectFaces,
  notice,
  press,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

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

test("a reload keeps the solution and the place in it; spoilt storage is ignored", async ({
  page,
}) => {
  await visit(page, "2 3 4/1 5 0/7 6 8");
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  await press(page, "Next");
  await page.reload();
  await expect(page.locator(".prompt")).toHaveText("Slide 6 rightStep 2 of 16");
  await expect(standing(page)).toHaveText("19 moves, proven shortest");

  await page.addInitScript(() => {
    for (const key of Object.keys(sessionStorage)) sessionStorage.setItem(key, '{"setup":{}}');
  });
  await page.reload();
  await expect(title(page)).toHaveText("Set up your board");
  await expectFaces(page, "2 3 4 1 5 gap 7 6 8");
});

test("after one visit it needs no host", async ({ page }) => {
  const host = await serve(PAGE, 0);
  await page.goto(host.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  await host.close();
  await expect(fetch(host.url)).rejects.toThrow();
  await page.goto("about:blank");
  await page.goto(`${host.url}#board=1+2+3/4+0+6/7+5+8`);
  await press(page, "Solve it");
  await expect(standing(page)).toHaveText("2 moves, proven shortest");
});
