/** From a file to a puzzle of pieces: open it, crop it, and point out the gap. */

import type { Metric } from "npuzzle";
import { edit } from "./edit.js";
import { add, change } from "./history.js";
import { storeImage } from "./images.js";
import type { Crop, Face, Picture, Setup } from "./model.js";
import { complain } from "./notice.js";
import { numbered, rowsOf } from "./setup.js";
import { newId } from "./shelf.js";
import { go, setup } from "./store.js";

const MAX_MEGABYTES = 50;
/** Decoding takes four bytes a pixel, and a phone has little to spare. */
const MAX_MEGAPIXELS = 120;
/** Screenshots keep all their pixels. An iPhone refuses a canvas that is any larger. */
const LONGEST_SIDE = 4096;

/** Adds a puzzle for a picture, or says why the file is none. */
export async function openPicture(file: File): Promise<void> {
  const refuse = (why: string): void => complain(`“${file.name}” ${why}`);
  const advice = "Try a screenshot of it.";
  if (file.size > MAX_MEGABYTES * 1e6) return refuse(`is over ${MAX_MEGABYTES} MB. ${advice}`);
  try {
    const { width, height } = await measure(file);
    if (width * height > MAX_MEGAPIXELS * 1e6) {
      return refuse(`has over ${MAX_MEGAPIXELS} megapixels. ${advice}`);
    }
    const [image, scale] = [newId(), Math.min(1, LONGEST_SIDE / Math.max(width, height))];
    const jpeg = await asJpeg(file, Math.ceil(width * scale), Math.ceil(height * scale));
    const isStored = await storeImage(image, jpeg);
    // The first guess is a square in the middle.
    const side = 0.8 * Math.min(width, height);
    const [left, top] = [(1 - side / width) / 2, (1 - side / height) / 2];
    const crop = { left, top, right: 1 - left, bottom: 1 - top };
    const grid = { columns: setup.value.columns, rows: rowsOf(setup.value), hasGap: false };
    const picture = { image, ratio: width / height, crop, ...grid };
    add("picture", setupFor(picture, setup.value.metric), "crop");
    if (!isStored) complain("This browser will not store the picture, so a reload will lose it.");
  } catch {
    refuse("is not a picture that this browser can open. Try a PNG or a JPEG.");
  }
}

/** An image that is loaded but never shown is not decoded. */
function measure(file: File): Promise<{ width: number; height: number }> {
  const image = new Image();
  return new Promise<HTMLImageElement>((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = URL.createObjectURL(file);
  }).finally(() => URL.revokeObjectURL(image.src));
}

async function asJpeg(file: File, width: number, height: number): Promise<ArrayBuffer> {
  const bitmap = await createImageBitmap(file, { resizeWidth: width, resizeQuality: "high" });
  const canvas = new OffscreenCanvas(width, height);
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("no canvas");
  // A JPEG has no transparency.
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return (await canvas.convertToBlob({ type: "image/jpeg", quality: 0.92 })).arrayBuffer();
}

export function piecesOf({ columns, rows }: Picture): Face[] {
  return numbered(columns * rows + 1).slice(0, -1);
}

/** The screenshot is the board. The goal starts as the same, for the player to put in order. */
export function setupFor(picture: Picture, metric: Metric, gap?: number): Setup {
  const [board, { columns }] = [piecesOf(picture).with(gap ?? -1, null), picture];
  const known = { ...picture, hasGap: gap !== undefined };
  return { columns, board, goal: board, free: [], metric, picture: known, alike: [] };
}

/** The pieces stay the same ones, so all that was done with them stays too. */
export function recrop(picture: Picture, crop: Crop): void {
  change("crop", { setup: { ...setup.value, picture: { ...picture, crop } } });
}

export function regrid(picture: Picture, columns: number, rows: number): void {
  edit("change of size", setupFor({ ...picture, columns, rows }, setup.value.metric));
}

export function chooseGap(picture: Picture, gap: number): void {
  const isKnown = picture.hasGap && !setup.value.board.includes(String(gap + 1));
  if (!isKnown) edit("choice of gap", setupFor(picture, setup.value.metric, gap));
  go("goal");
}
