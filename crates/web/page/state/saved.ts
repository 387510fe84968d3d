/** Keeps the state across reloads, and the address in step with the puzzle. */

import { batch, computed, effect } from "@preact/signals";
import { play } from "npuzzle";
import { messageOf } from "../messages.js";
import { change } from "./edit.js";
import { fragmentOf, parseFragment } from "./link.js";
import { puzzleOf } from "./model.js";
import { complain, draft, game, setup, side, tab } from "./store.js";

/** Raise the number when the shape of `snapshot` changes. */
const KEY = "npuzzle 1";
/** A picture takes some milliseconds to write, so changes are gathered for this long. */
const PAUSE = 300;

const snapshot = computed(() => ({
  setup: setup.value,
  game: game.value,
  tab: tab.value,
  side: side.value,
  draft: draft.value,
}));
const fragment = computed(() => fragmentOf(setup.value));

/** The tab's own copy comes first, so two tabs keep two puzzles. The other outlives the tab. */
function stores(): Storage[] {
  return [sessionStorage, localStorage];
}

function restore(): void {
  try {
    const text = stores()
      .map((store) => store.getItem(KEY))
      .find(Boolean);
    if (!text) return;
    const saved: typeof snapshot.value = JSON.parse(text);
    const { board, goal } = puzzleOf(saved.setup);
    play(board, saved.game.made + (saved.game.plan?.moves ?? ""), { goal });
    batch(() => {
      setup.value = saved.setup;
      game.value = saved.game;
      tab.value = saved.tab;
      side.value = saved.side;
      draft.value = saved.draft;
    });
  } catch {
    // Storage is blocked, or holds something that the library refuses. Start afresh.
  }
}

let hasComplained = false;

function showAddress(): void {
  history.replaceState(null, "", fragment.value);
}

function save(): void {
  try {
    const text = JSON.stringify(snapshot.value);
    for (const store of stores()) store.setItem(KEY, text);
  } catch {
    if (!hasComplained) complain("This browser will not store your work, so a reload may lose it.");
    hasComplained = true;
  }
}

function followLink(): void {
  if (!location.hash || location.hash === fragment.value) return;
  try {
    const linked = parseFragment(location.hash);
    batch(() => {
      tab.value = "setup";
      side.value = "board";
      draft.value = null;
      change(linked);
    });
  } catch (error) {
    complain(`That link could not be opened: ${messageOf(error)}.`);
  }
  showAddress();
}

export function link(): string {
  return new URL(fragment.value, location.href).href;
}

export function keepState(): void {
  restore();
  followLink();
  effect(showAddress);
  effect(() => {
    snapshot.value;
    const timer = setTimeout(save, PAUSE);
    return () => clearTimeout(timer);
  });
  addEventListener("hashchange", followLink);
  addEventListener("pagehide", save);
  // A phone may discard a hidden page with no further event.
  document.addEventListener("visibilitychange", save);
}
