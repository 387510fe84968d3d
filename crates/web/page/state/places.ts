/** Whether pieces show the number of their place. It is one choice for all puzzles. */

import { signal } from "@preact/signals";
import type { Face } from "./model.js";
import { labelOf } from "./setup.js";
import { attempt } from "./shelf.js";
import { setup } from "./store.js";

const KEY = "npuzzle 2 places";

export const showsPlaces = signal(attempt(() => localStorage.getItem(KEY)) === "true");

export function showPlaces(isOn: boolean): void {
  showsPlaces.value = isOn;
  attempt(() => localStorage.setItem(KEY, String(isOn)));
}

/** Where a piece belongs, from 1, if that is to be shown. Look-alikes share their first place. */
export function placeOf(face: Face): number | undefined {
  const { picture, goal } = setup.value;
  if (!showsPlaces.value || !picture || face === null) return undefined;
  return goal.findIndex((it) => labelOf(setup.value, it) === labelOf(setup.value, face)) + 1;
}
