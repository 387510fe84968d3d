/** Games' screenshots, drawn for the tests, and the steps that take them into the page. */

import type { Page } from "@playwright/test";
import { expect, press, tap, title } from "./support.js";

export const [WIDTH, HEIGHT] = [720, 1280];
/** Where a game's grid is. */
export const GRID = { left: 60, top: 400, side: 600 };

/** For each cell, the part of the finished picture that is on it. Parts 0 and 1 are both sky. */
export const SHUFFLED = [3, 1, 2, 6, null, 0, 7, 4, 5];
/** Pairs of cells whose swaps make the picture whole. */
export const SWAPS = [0, 1, 1, 5, 3, 5, 5, 6, 5, 7, 4, 5, 5, 8, 0, 1];

export interface Upload {
  name: string;
  mimeType: string;
  buffer: Buffer;
}

/** What a screenshot shows. Each of its cells holds a part of a picture, or a number. */
interface Scene {
  art: "flat" | "painting" | "another painting" | "numbers";
  cells: (number | null)[];
  /** Above 1 it makes a larger file of the same. */
  zoom?: number;
  /** The screen leans to the right by so many pixels for each one down. */
  slant?: number;
}

/** It runs in the browser, and gives a JPEG as a data address. */
function paint(scene: Scene & { grid: typeof GRID; width: number; height: number }): string {
  const { art, cells, zoom = 1, slant = 0, grid, width, height } = scene;
  const flat: [string, string][] = [
    ["#8fd0f0", "M0 0h600v600H0z"],
    ["#ffd84d", "M420 130a75 75 0 1 0 150 0a75 75 0 1 0 -150 0"],
    ["#6b7fa8", "M0 400L130 230L250 350L360 215L600 420V600H0z"],
    ["#fff", "M130 230l44 44l-44 16l-38-10zM360 215l62 53l-60 20l-48-16z"],
    ["#4fa35f", "M0 450Q200 370 380 450T600 440V600H0z"],
    ["#fbf0d9", "M140 470h130v90H140z"],
    ["#d1493f", "M120 472l85-85l85 85zM190 505h34v55h-34z"],
    ["#1f6b45", "M470 350l55 150H415z"],
  ];
  let seed = art.length;
  const below = (limit: number): number => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % limit;
  };
  // A painting is of many overlapping discs, so that each seam has only one fit.
  const discs = Array.from({ length: 150 }, (_, index): [string, string] => {
    const [x, y, radius] = [below(600), below(600), 130 - index * 0.7];
    const arc = `a${radius} ${radius} 0 1 0`;
    const colour = `hsl(${below(360)} 70% ${35 + below(45)}% / 0.6)`;
    return [colour, `M${x - radius} ${y}${arc} ${2 * radius} 0${arc} ${-2 * radius} 0`];
  });
  const shapes = art === "flat" ? flat : [...flat.slice(0, 1), ...discs];

  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * zoom, height * zoom];
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(zoom, zoom);
  pen.fillStyle = "#3b2a55";
  pen.fillRect(0, 0, width, height);
  pen.transform(1, 0, slant, 1, -slant * (grid.top + grid.side / 2), 0);
  pen.fillStyle = "#fff";
  pen.font = "bold 64px sans-serif";
  pen.fillText("Level 12", 210, 250);
  const columns = Math.sqrt(cells.length);
  const side = grid.side / columns;
  const cornerOf = (cell: number): [number, number] => [
    (cell % columns) * side,
    Math.floor(cell / columns) * side,
  ];
  cells.forEach((part, cell) => {
    if (part === null) return;
    pen.save();
    pen.translate(grid.left, grid.top);
    pen.translate(...cornerOf(cell));
    if (art === "numbers") {
      pen.fillStyle = "#f4e9d0";
      pen.fillRect(4, 4, side - 8, side - 8);
      Object.assign(pen, { fillStyle: "#222", textAlign: "center", textBaseline: "middle" });
      pen.fillText(String(part), side / 2, side / 2);
    } else {
      const edge = art === "flat" ? 0 : 2;
      pen.clip(new Path2D(`M${edge} ${edge}H${side - edge}V${side - edge}H${edge}z`));
      const [x, y] = cornerOf(part);
      pen.translate(-x, -y);
      for (const [colour, outline] of shapes) {
        pen.fillStyle = colour;
        pen.fill(new Path2D(outline));
      }
    }
    pen.restore();
  });
  return canvas.toDataURL("image/jpeg");
}

/** An expression that paints a scene. tsx may have wrapped each function in a call to `__name`. */
export function painting(scene: Scene): string {
  const whole = JSON.stringify({ ...scene, grid: GRID, width: WIDTH, height: HEIGHT });
  return `((__name) => (${paint})(${whole}))((it) => it)`;
}

export async function draw(page: Page, scene: Scene): Promise<Upload> {
  const url = await page.evaluate<string>(painting(scene));
  const buffer = Buffer.from(url.replace(/^.*?,/, ""), "base64");
  return { name: "game.jpg", mimeType: "image/jpeg", buffer };
}

/** A board as the command writes it. Tile 1 of a painting is its top left part. */
export function game(
  page: Page,
  art: Scene["art"],
  board: string,
  more: Partial<Scene> = {},
): Promise<Upload> {
  const first = art === "numbers" ? 0 : 1;
  const cells = board.split(/[ /]/).map((tile) => (tile === "0" ? null : Number(tile) - first));
  return draw(page, { art, cells, ...more });
}

/** A flat landscape, cut up as in `SHUFFLED`. */
export function screenshot(page: Page, zoom = 1): Promise<Upload> {
  return draw(page, { art: "flat", cells: SHUFFLED, zoom });
}

/** From now on the reader cannot be fetched, so the player has only the manual tools. */
export async function withholdReader(page: Page): Promise<void> {
  await page.context().route(/reader-\w+\.js/, (route) => route.abort());
}

export async function choose(page: Page, file: Upload, button = "Picture"): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await press(page, button);
  await (await chooser).setFiles(file);
}

/** Drags a handle to a place in the screenshot, and `slack` pixels of the page further. */
export async function drag(
  page: Page,
  name: RegExp,
  x: number,
  y: number,
  slack = 0,
): Promise<void> {
  await page.getByRole("button", { name }).hover();
  const image = await page.getByAltText("Your screenshot").boundingBox();
  if (!image) throw new Error("the screenshot is not shown");
  const scale = image.width / WIDTH;
  await page.mouse.down();
  await page.mouse.move(image.x + x * scale + slack, image.y + y * scale + slack);
  await page.mouse.up();
}

/** Drags two corners of the frame to `slack` pixels outside the grid's, and sets its size. */
export async function crop(page: Page, slack = 0): Promise<void> {
  await expect(title(page)).toHaveText("Crop to the grid");
  await drag(page, /^top left/, GRID.left, GRID.top, -slack);
  await drag(page, /^bottom right/, GRID.left + GRID.side, GRID.top + GRID.side, slack);
  await page.getByLabel("Columns").selectOption("3");
  await page.getByLabel("Rows").selectOption("3");
}

/** Takes the landscape to the cropper, with no help from the reader. */
export async function chooseUnread(page: Page): Promise<void> {
  await withholdReader(page);
  await choose(page, await screenshot(page));
  await expect(title(page)).toHaveText("Crop to the grid");
}

/** From the file to a whole picture, by hand. */
export async function setUpPicture(page: Page, slack = 0): Promise<void> {
  await chooseUnread(page);
  await crop(page, slack);
  await press(page, "Choose the gap");
  await tap(page, 4, ...SWAPS);
}
