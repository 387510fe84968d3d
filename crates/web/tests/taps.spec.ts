/** A tap does one thing. */

import { chooseUnread, crop } from "./screenshot.js";
import {
  expect,
  expectFaces,
  faces,
  notice,
  press,
  pressAll,
  prompt,
  test,
  title,
  visit,
} from "./support.js";

test("Tap in has sizes, takes typing, and waits for Done", async ({ page }) => {
  await visit(page, "1 2/0 3");
  await press(page, "Tap in");
  await page.getByLabel("Columns").selectOption("4");
  await page.getByLabel("Rows").selectOption("3");
  await press(page, "5");
  await page.keyboard.type("1 1110,x5");
  await expect(notice(page)).toHaveText("5 has been entered already.");
  await page.keyboard.type("17");
  await expect(notice(page)).toContainText("There is no tile 17");
  await page.keyboard.type("3");
  await page.keyboard.press("Backspace");
  await page.keyboard.press("Escape");
  await expectFaces(page, "1 2 gap 3");
  await press(page, "Tap in");
  await page.keyboard.type("234678");
  await expect(title(page)).toHaveText("Row 3, column 4");
  await press(page, "9");
  await expect(title(page)).toHaveText("That is all of them");
  await press(page, "Done");
  await expect(title(page)).toHaveText("Set up your board");
  await expectFaces(page, "5 1 11 10 gap 2 3 4 6 7 8 9");
});

test("a large board is tapped in by its digits", async ({ page }) => {
  await visit(page);
  await page.getByLabel("Columns").selectOption("10");
  await press(page, "Tap in");
  for (const key of ["3", "OK", "3", "0", "Gap", "7"])
    await page.locator(".keypad").getByText(key).tap();
  await expect.poll(() => faces(page)).toMatch(/^3 30 gap 7 to be entered next/);
});

test.describe("a double tap", () => {
  test.use({ isHurried: true });

  test("does not run on into the button that takes the first one's place", async ({ page }) => {
    await visit(page, "2 3 4/1 5 0/7 6 8");
    await pressAll(page, "Solve", "Set up");
    await page.getByRole("button", { name: "Solve it" }).dblclick({ delay: 30 });
    await expect(prompt(page)).toContainText("Step 1 of 16");
    await page.waitForTimeout(500);
    await page.getByRole("button", { name: "Next" }).dblclick();
    await expect(prompt(page)).toContainText("Step 3 of 16");
    await press(page, "Play");
    await page.getByRole("button", { name: "Hint" }).dblclick();
    await expect(title(page)).toHaveText("Slide 8 up");
  });

  test("does not drag the slider that comes under it", async ({ page }) => {
    await visit(page, "2 3 4/1 5 0/7 6 8");
    await press(page, "Solve");
    await expect(title(page)).toHaveText("Slide 8 up");
    const slider = await page.getByRole("slider").boundingBox();
    await press(page, "Solve");
    await page.mouse.click((slider?.x ?? 0) + 250, (slider?.y ?? 0) + 16);
    await expect(prompt(page)).toContainText("Step 1 of");
    await page.getByRole("slider").click();
    await expect(prompt(page)).not.toContainText("Step 1 of");
  });

  test("on the cropper's Next chooses no gap, and does not go back", async ({ page }) => {
    await page.setViewportSize({ width: 375, height: 553 });
    await visit(page);
    await chooseUnread(page);
    await crop(page);
    await page.getByRole("button", { name: "Next" }).dblclick({ delay: 30 });
    await page.waitForTimeout(100);
    await expect(title(page)).toHaveText("Tap the gap");
  });
});
