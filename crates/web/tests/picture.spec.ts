/** A player whose tiles have no numbers, and who sets them up by hand. */

import { crc32 } from "node:zlib";
import type { Page } from "@playwright/test";
import {
  choose,
  chooseUnread,
  crop,
  SWAPS,
  screenshot,
  setUpPicture,
  withholdReader,
} from "./screenshot.js";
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
  shuffle,
  standing,
  tap,
  test,
  title,
  visit,
} from "./support.js";

/** The red, green and blue that are on the screen in the middle of a cell. */
async function colourOf(page: Page, cell: number): Promise<number[]> {
  const shot = await cells(page).nth(cell).screenshot({ animations: "disabled" });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen?.drawImage(image, -image.width >> 1, -image.height >> 1);
      return [...(pen?.getImageData(0, 0, 1, 1).data.slice(0, 3) ?? [])];
    },
    [...shot],
  );
}

function about(...colour: number[]): unknown[] {
  // Within 50 either way.
  return colour.map((value) => expect.closeTo(value, -2));
}

test("a screenshot is cropped, made whole and solved on its own pieces", async ({ page }) => {
  await visit(page);
  await chooseUnread(page);
  await crop(page);
  await page.reload();
  await press(page, "Next");
  await tap(page, 4, ...SWAPS);
  await expectFaces(page, "6 2 3 1 8 9 4 7 gap");
  await page.reload();
  await press(page, "Solve it");
  await expect(standing(page)).toContainText("proven shortest");
  const puzzle = ["--goal=6 2 3/1 8 9/4 7 _", "1 2 3/4 _ 6/7 8 9"];
  expect([await letters(page)]).toEqual(command(["--format=moves", ...puzzle]));

  const [sky, mountain, sun] = [about(143, 208, 240), about(107, 127, 168), about(255, 216, 77)];
  expect(await colourOf(page, 0)).toEqual(mountain);
  await page.getByRole("slider").press("End");
  await expect(title(page)).toHaveText("Solved!");
  expect(await colourOf(page, 0)).toEqual(sky);
  expect(await colourOf(page, 2)).toEqual(sun);
  expect(await colourOf(page, 3)).toEqual(mountain);
});

for (const slack of [-2, 0, 3]) {
  test(`pieces that look alike are found, with a crop ${slack} pixels loose`, async ({ page }) => {
    await visit(page);
    await setUpPicture(page, slack);
    await tap(page, 0, 1);
    await press(page, "Solve it");
    await expect(page.getByRole("button", { name: "check this one" })).toHaveCount(2);
    await expect(cells(page).nth(0)).toHaveAccessibleName("piece 2, check this one");
    await expect(cells(page).nth(1)).toHaveAccessibleName("piece 6, check this one");
    await pressAll(page, "Correct the picture", "Look alike");
    await tap(page, 0, 1);
    await press(page, "Solve it");
    await expect(standing(page)).toContainText("proven shortest");
    await page.getByRole("slider").press("End");
    await expectFaces(page, "6 2 3 1 8 9 4 7 gap");
  });
}

test("no pieces are called alike when none are", async ({ page }) => {
  await visit(page);
  await chooseUnread(page);
  await crop(page);
  await press(page, "Next");
  // One of the two pieces of sky becomes the gap.
  await tap(page, 1, 7, 8);
  await press(page, "Solve it");
  await expect(page.getByText("mark them under Look alike")).toBeVisible();
  await expect(page.getByRole("button", { name: "check this one" })).toHaveCount(0);
});

test("a picture is not solved before it has been cropped and put in order", async ({ page }) => {
  await visit(page);
  await chooseUnread(page);
  await crop(page);
  await expect(page.getByRole("button", { name: "Solve" })).toHaveCount(0);
  const frame = await page.getByRole("button", { name: "whole frame" }).boundingBox();
  expect(frame?.width).toBeGreaterThan(250);
  await press(page, "Next");
  await tap(page, 4);
  for (const tab of ["Solve", "Play"]) {
    await press(page, tab);
    await expect(title(page)).toHaveText("How should it end?");
  }
});

test("cropping again keeps the step, and a screenshot that is not read is a new puzzle", async ({
  page,
}) => {
  await visit(page);
  await setUpPicture(page);
  await pressAll(page, "Solve it", "Next", "Next", "Set up", "Crop again");
  await page.getByRole("button", { name: /^top left/ }).press("ArrowLeft");
  await pressAll(page, "Done", "Solve");
  await expect(prompt(page)).toContainText("Step 3 of");
  await press(page, "Set up");
  await shuffle(page, "Fully mixed");
  await setUpPicture(page);
  await press(page, "Board");
  await expectFaces(page, "1 2 3 4 gap 6 7 8 9");
});

test("a large photo can be pasted, and cropped by keyboard", async ({ page }) => {
  await visit(page);
  await withholdReader(page);
  const { buffer } = await screenshot(page, 5);
  await page.evaluate((bytes) => {
    const clipboardData = new DataTransfer();
    clipboardData.items.add(
      new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], "photo"),
    );
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, buffer.toString("base64"));
  await expect(page.getByAltText("Your screenshot")).toHaveJSProperty("naturalHeight", 4096);
  const corner = page.getByRole("button", { name: /^top left/ });
  const left = async (): Promise<number> => (await corner.boundingBox())?.x ?? 0;
  await press(page, "Zoom out");
  const before = await left();
  await corner.press("ArrowRight");
  await expect.poll(left).toBeGreaterThan(before);
});

/** A PNG whose header gives its size as 20,000 pixels square. */
async function hugePng(page: Page): Promise<Buffer> {
  const png = await page.screenshot();
  png.writeUInt32BE(20_000, 16);
  png.writeUInt32BE(20_000, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

test("a file that is no image, or a huge one, is refused and nothing is lost", async ({ page }) => {
  await visit(page, "1 2/0 3");
  await choose(page, { name: "<b>notes.png", mimeType: "image/png", buffer: Buffer.from("hello") });
  await expect(notice(page)).toContainText("“<b>notes.png” is not a picture");
  await choose(page, { name: "huge.png", mimeType: "image/png", buffer: await hugePng(page) });
  await expect(notice(page)).toContainText("over 120 megapixels");
  await expectFaces(page, "1 2 gap 3");
});
