/** The one history. Whatever the player changes goes through `change` or `add`, and can be undone. */

import { batch } from "@preact/signals";
import type { Change, Reading, Saved, Screen, Setup, Work } from "./model.js";
import { announce, complain, notice, tell } from "./notice.js";
import type { Arrival } from "./route.js";
import { isSame } from "./setup.js";
import * as shelf from "./shelf.js";
import { go, id, save, saved, screen, untouched, work } from "./store.js";

/** The present values of some parts of the work. */
function present(parts: Partial<Work>): Partial<Work> {
  const keys = Object.keys(parts) as (keyof Work)[];
  return Object.fromEntries(keys.map((key) => [key, work.value[key]]));
}

/** Makes a change. One that `goesOn` with the last, as in a drag, is undone together with it. */
export function change(name: string, parts: Partial<Work>, goesOn = false): void {
  const [restore, { undo }] = [present(parts), saved.value];
  if (isSame(restore, parts)) return;
  const isMerged = goesOn && undo.at(-1)?.name === name;
  const changes = isMerged ? undo : [...undo, { name, screen: screen.value, restore }];
  notice.value = null;
  save({ work: { ...work.value, ...parts }, undo: changes, redo: [], time: Date.now() });
}

/** Keeps what a search has found. It is not the player's doing, so there is nothing to undo. */
export function learn(parts: Partial<Work>): void {
  if (!isSame(present(parts), parts)) save({ work: { ...work.value, ...parts } });
}

/** The screens that are done with once they have given a puzzle. */
const FORMS: Screen[] = ["paste", "shuffle", "tap board"];

/** Opens a new puzzle, to be solved in the same way. The one in hand stays, and Undo returns to it. */
export function add(
  name: string,
  setup: Setup,
  to: Screen = "board",
  how?: Arrival,
  reading: Reading | null = null,
): void {
  const fresh = untouched({ ...setup, stages: work.value.setup.stages }, reading);
  // Opening a link twice should not list its puzzle twice.
  const isTwin = ({ work, undo, redo }: Saved): boolean =>
    isSame({ ...work, solution: null, better: null, plan: null }, fresh.work) &&
    [...undo, ...redo].every((made) => "puzzle" in made);
  const [next, old] = shelf.all().find(([, other]) => isTwin(other)) ?? [shelf.newId(), fresh];
  const isForm = FORMS.includes(screen.value);
  const from = isForm && screen.value !== "tap board" ? "board" : screen.value;
  const back = id.value && id.value !== next ? [{ name, screen: from, puzzle: id.value }] : [];
  const added = { work: old.work, undo: [...old.undo, ...back], redo: [], time: fresh.time };
  shelf.store(next, added);
  go(to, how ?? (isForm ? "replace" : "push"), [next, added]);
}

/**
 * The latest change, as a rule. But the game and the solution do not depend on each other, so until
 * the puzzle or its reading was changed, each of their screens takes back its own changes first.
 */
function nextToUndo(changes: Change[]): number {
  const isToPuzzle = (made: Change): boolean =>
    "puzzle" in made || "setup" in made.restore || "reading" in made.restore;
  const own = changes.findLastIndex((made) => made.screen === screen.value);
  const isApart = screen.value === "play" || screen.value === "solve";
  return isApart && own > changes.findLastIndex(isToPuzzle) ? own : changes.length - 1;
}

/** Applies a change from one list, and puts its opposite on the other. */
function travel(from: "undo" | "redo", to: "undo" | "redo", at: number, verb: string): void {
  const made = saved.value[from][at];
  if (!made) return;
  const [rest, time] = [saved.value[from].toSpliced(at, 1), Date.now()];
  const isInSight = "restore" in made && made.screen === screen.value;
  if ("restore" in made) {
    const opposite = { ...made, restore: present(made.restore) };
    const changed = { ...work.value, ...made.restore };
    save({ work: changed, [from]: rest, [to]: [...saved.value[to], opposite], time });
    go(made.screen, "replace");
  } else {
    const other = shelf.load(made.puzzle);
    save({ [from]: rest });
    if (!other) {
      complain("That puzzle has been removed.");
      return;
    }
    other[to].push({ name: made.name, screen: screen.value, puzzle: id.value });
    other.time = time;
    shelf.store(made.puzzle, other);
    go(made.screen, "replace", [made.puzzle, other]);
  }
  (isInSight ? announce : tell)(`${verb} the ${made.name}.`);
}

export function undo(): void {
  batch(() => travel("undo", "redo", nextToUndo(saved.value.undo), "Undid"));
}

export function redo(): void {
  batch(() => travel("redo", "undo", saved.value.redo.length - 1, "Redid"));
}
