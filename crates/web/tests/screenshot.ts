/** A game's screenshot, drawn for the tests, and the steps that take it into the page. */

import type { Page } from "@playwright/test";
import { expect, press, tap, title } from "./support.js";

const [WIDTH, HEIGHT] = [720, 1280];
/** Where the game's 3x3 grid is. */
const GRID = { left: 60, top: 400, side: 600 };

/** For each cell, the part of the finished picture that is on it. Parts 0 and 1 are both sky. */
export const SHUFFLED = [3, 1, 2, 6, null, 0, 7, 4, 5];
/** Pairs of cells whose swaps make the picture whole. */
export const SWAPS = [0, 1, 1, 5, 3, 5, 5, 6, 5, 7, 4, 5, 5, 8, 0, 1];

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** A landscape, cut up as in `SHUFFLED`. A `zoom` above 1 makes a larger file of the same. */
export async function screenshot(page: Page, zoom = 1): Promise<Upload> {
  const scene = { WIDTH, HEIGHT, GRID, SHUFFLED, zoom };
  const url = await page.evaluate(({ WIDTH, HEIGHT, GRID, SHUFFLED, zoom }) => {
    const shapes: [string, string][] = [
      ["#8fd0f0", "M0 0h600v600H0z"],
      ["#ffd84d", "M420 130a75 75 0 1 0 150 0a75 75 0 1 0 -150 0"],
      ["#6b7fa8", "M0 400L130 230L250 350L360 215L600 420V600H0z"],
      ["#fff", "M130 230l44 44l-44 16l-38-10zM360 215l62 53l-60 20l-48-16z"],
      ["#4fa35f", "M0 450Q200 370 380 450T600 440V600H0z"],
      ["#fbf0d9", "M140 470h130v90H140z"],
      ["#d1493f", "M120 472l85-85l85 85zM190 505h34v55h-34z"],
      ["#1f6b45", "M470 350l55 150H415z"],
    ];
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [WIDTH * zoom, HEIGHT * zoom];
    const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
    pen.scale(zoom, zoom);
    pen.fillStyle = "#3b2a55";
    pen.fillRect(0, 0, WIDTH, HEIGHT);
    pen.fillStyle = "#fff";
    pen.font = "bold 64px sans-serif";
    pen.fillText("Level 12", 210, 250);
    const side = GRID.side / 3;
    SHUFFLED.forEach((part, cell) => {
      if (part === null) return;
      pen.save();
      pen.translate(GRID.left + (cell % 3) * side, GRID.top + Math.floor(cell / 3) * side);
      pen.clip(new Path2D(`M0 0h${side}v${side}H0z`));
      pen.translate(-(part % 3) * side, -Math.floor(part / 3) * side);
      for (const [colour, outline] of shapes) {
        pen.fillStyle = colour;
        pen.fill(new Path2D(outline));
      }
      pen.restore();
    });
    return canvas.toDataURL("image/jpeg");
  }, scene);
  const buffer = Buffer.from(url.replace(/^.*?,/, ""), "base64");
  return { name: "game.jpg", mimeType: "image/jpeg", buffer };
}

export async function choose(page: Page, file: Upload): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, "Picture");
  await (await chooser).setFiles(file);
}

/** Drags two corners of the frame to `slack` pixels outside the grid's, and sets its size. */
export async function crop(page: Page, slack = 0): Promise<void> {
  await expect(title(page)).toHaveText("Crop to the grid");
  for (const [name, offset, loose] of [
    [/^top left/, 0, -slack],
    [/^bottom right/, GRID.side, slack],
  ] as const) {
    await page.getByRole("button", { name }).hover();
    const image = await page.getByAltText("Your screenshot").boundingBox();
    if (!image) throw new Error("the screenshot is not shown");
    const scale = image.width / WIDTH;
    await page.mouse.down();
    await page.mouse.move(
      image.x + (GRID.left + offset) * scale + loose,
      image.y + (GRID.top + offset) * scale + loose,
    );
    await page.mouse.up();
  }
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("3");
}

/** From the file to a whole picture. */
export async function setUpPicture(page: Page, slack = 0): Promise<void> {
  await choose(page, await screenshot(page));
  await crop(page, slack);
  await press(page, "Next");
  await tap(page, 4, ...SWAPS);
}
