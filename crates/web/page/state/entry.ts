/** Copying a board or a goal from a game, one tile after another. */

import { signal } from "@preact/signals";
import { edit, solvedNumbers } from "./edit.js";
import { add, change } from "./history.js";
import type { Entry, Face, Side } from "./model.js";
import { announce, complain } from "./notice.js";
import { compareFaces, numbered, rowsOf, WALL, without } from "./setup.js";
import { go, setup, work } from "./store.js";

export function isOfThisSize({ columns, rows }: Entry): boolean {
  return columns === setup.value.columns && rows === rowsOf(setup.value);
}

/** The tiles to be entered, in order: the puzzle's own, or numbers for another size. */
export function keysOf(entry: Entry): Face[] {
  const faces = isOfThisSize(entry) ? setup.value.board : numbered(entry.columns * entry.rows);
  return faces.toSorted(compareFaces);
}

/** The entry that was begun, unless it is for tiles that are gone. Walls enter themselves. */
export function entryFor(side: Side): Entry {
  const entry = begun(side);
  const [faces, { board }] = [entry.faces.filter((face) => face !== WALL), setup.value];
  for (const [cell, face] of isOfThisSize(entry) ? board.entries() : []) {
    if (face === WALL && cell <= faces.length) faces.splice(cell, 0, WALL);
  }
  return { ...entry, faces };
}

function begun(side: Side): Entry {
  const entry = work.value.entries[side];
  const isOpen = entry && (side === "board" || isOfThisSize(entry));
  if (isOpen && without(entry.faces, keysOf(entry)).length === 0) return entry;
  return { side, columns: setup.value.columns, rows: rowsOf(setup.value), faces: [] };
}

/** The start of a label, while more of it may follow. */
export const typed = signal("");

export function dropTyped(): void {
  typed.value = "";
}

export function enter(entry: Entry, changes: Partial<Entry>): void {
  dropTyped();
  change("tap", { entries: { ...work.value.entries, [entry.side]: { ...entry, ...changes } } });
}

export function put(entry: Entry, face: Face): void {
  dropTyped();
  if (!without(keysOf(entry), entry.faces).includes(face)) {
    complain(`${face ?? "The gap"} has been entered already.`);
  } else {
    enter(entry, { faces: [...entry.faces, face] });
    announce(face ?? "gap");
  }
}

export function erase(entry: Entry): void {
  const last = entry.faces.findLastIndex((face) => face !== WALL);
  if (typed.value) dropTyped();
  else if (last >= 0) enter(entry, { faces: entry.faces.slice(0, last) });
}

/** A label is entered as soon as no other starts with it, or when a separator ends it. */
export function type(entry: Entry, key: string): void {
  const isEnd = " ,/".includes(key);
  const text = (isEnd ? typed.value : typed.value + key).toLowerCase();
  const fitting = keysOf(entry).filter((face) => face?.toLowerCase().startsWith(text));
  const whole = fitting.find((face) => face?.length === text.length);
  if (!text) return;
  if (whole && (isEnd || fitting.every((face) => face === whole))) put(entry, whole);
  else if (fitting.length > 0 && !isEnd) typed.value = text;
  else if (["0", "x", "_"].includes(text)) put(entry, null);
  else {
    dropTyped();
    complain(`There is no tile ${text}. Put a space between tiles.`);
  }
}

/** A whole board is a new puzzle. A goal is a change to the one in hand. */
export function finish(entry: Entry): void {
  if (entry.side === "goal") {
    const { goal: _, ...entries } = work.value.entries;
    edit("change of goal", { goal: entry.faces, free: [] }, { entries });
    go("goal", "replace");
  } else {
    const model = isOfThisSize(entry) ? setup.value : solvedNumbers(entry.columns, entry.rows);
    add("new board", { ...model, board: entry.faces });
  }
  announce(`The ${entry.side} is set up.`);
}
