/** Making a puzzle of pieces by hand: crop the picture, and point out the gap. */

import type { Metric } from "npuzzle";
import { edit } from "./edit.js";
import { change } from "./history.js";
import type { Crop, Face, Picture, Setup } from "./model.js";
import { numbered } from "./setup.js";
import { go, reading, setup } from "./store.js";

export function piecesOf({ columns, rows }: Picture): Face[] {
  return numbered(columns * rows + 1).slice(0, -1);
}

/** The screenshot is the board. The goal starts as the same, for the player to put in order. */
export function setupFor(
  { isOrdered: _, ...picture }: Picture,
  metric: Metric,
  gap?: number,
): Setup {
  const [board, { columns }] = [piecesOf(picture).with(gap ?? -1, null), picture];
  const known = { ...picture, hasGap: gap !== undefined };
  return { columns, board, goal: board, free: [], metric, picture: known, alike: [] };
}

/** The pieces stay the same ones, so all that was done with them stays too. */
export function recrop(picture: Picture, crop: Crop): void {
  const cropped = { ...picture, crop };
  if (setup.value.picture) change("crop", { setup: { ...setup.value, picture: cropped } });
  else if (reading.value) change("crop", { reading: { ...reading.value, screenshot: cropped } });
}

export function regrid(picture: Picture, columns: number, rows: number): void {
  edit("change of size", setupFor({ ...picture, columns, rows }, setup.value.metric), {
    reading: null,
  });
}

export function chooseGap(picture: Picture, gap: number): void {
  const isKnown = setup.value.picture?.hasGap && !setup.value.board.includes(String(gap + 1));
  if (!isKnown)
    edit("choice of gap", setupFor(picture, setup.value.metric, gap), { reading: null });
  go("goal");
}
