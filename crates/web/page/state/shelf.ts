/**
 * Stores each puzzle under a key of its own. It uses local storage, since a write there is done
 * before the next line runs, and so no reload can come too soon.
 */

import { signal } from "@preact/signals";
import { play } from "npuzzle";
import type { Saved } from "./model.js";
import { tell } from "./notice.js";
import { puzzleOf } from "./setup.js";

const PUZZLE = "npuzzle 2 puzzle ";
/** Browsers give a site about five million characters. Past these limits the oldest changes go. */
const MAX_CHANGES = 1000;
const MAX_CHARACTERS = 400_000;

/** What the browser would not take lasts until the page is closed. */
const unstored = new Map<string, string>();
export const isStoring = signal(true);

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** Any use of storage may throw, if the browser is set to refuse it. */
export function attempt<Result>(use: () => Result): Result | null {
  try {
    return use();
  } catch {
    return null;
  }
}

function get(key: string): string | null {
  return unstored.get(key) ?? attempt(() => localStorage.getItem(key));
}

function set(key: string, text: string): boolean {
  return attempt(() => localStorage.setItem(key, text)) !== null;
}

/** `null` if there is no such puzzle, or the library refuses what is stored. */
export function load(id: string): Saved | null {
  return attempt(() => {
    const saved: Saved = JSON.parse(get(PUZZLE + id) ?? "");
    saved.work.reading ??= null;
    const { board, rules } = puzzleOf(saved.work.setup);
    play(board, saved.work.made, rules);
    const { solution } = saved.work;
    return !solution || play(board, solution.moves, rules).solved ? saved : null;
  });
}

/** Every puzzle and its id, the latest first. */
export function all(): [string, Saved][] {
  const keys = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unstored.keys()]);
  const ids = [...keys].filter((key) => key.startsWith(PUZZLE)).map((k) => k.slice(PUZZLE.length));
  const loaded = ids.map((id): [string, Saved | null] => [id, load(id)]);
  return loaded
    .filter((it): it is [string, Saved] => !!it[1])
    .sort((a, b) => b[1].time - a[1].time);
}

function textOf(saved: Saved, changes = MAX_CHANGES): string {
  const [undo, redo] = [saved.undo.slice(-changes), saved.redo.slice(-changes)];
  const text = JSON.stringify({ ...saved, undo, redo });
  return text.length > MAX_CHARACTERS && changes > 1 ? textOf(saved, changes >> 1) : text;
}

/** Gives whether it will outlast the page. Where room is short, old puzzles lose their histories. */
export function store(id: string, saved: Saved): boolean {
  const [key, text] = [PUZZLE + id, textOf(saved)];
  const fitsAfterTrimming = ([other, old]: [string, Saved]): boolean =>
    other !== id && set(PUZZLE + other, textOf(old, 1)) && set(key, text);
  const fits = set(key, text);
  const isStored = fits || all().reverse().some(fitsAfterTrimming);
  if (isStored && !fits) tell("Storage is full, so the oldest puzzles can no longer be undone.");
  if (isStored) unstored.delete(key);
  else unstored.set(key, text);
  isStoring.value = unstored.size === 0;
  return isStored;
}

export function remove(id: string): void {
  unstored.delete(PUZZLE + id);
  attempt(() => localStorage.removeItem(PUZZLE + id));
}
