/** The puzzle and the screen in hand. A component that reads a signal is drawn again when it changes. */

import { batch, computed, signal } from "@preact/signals";
import { check, type Position, play, stages } from "npuzzle";
import { NO_PROGRESS, type Reading, type Saved, type Screen, type Setup } from "./model.js";
import { notice } from "./notice.js";
import { type Arrival, parentPlace, rename, writePlace } from "./route.js";
import { goalOf, isSame, namedGoalsOf, numbered, puzzleOf, rowsOf, setupOf } from "./setup.js";
import * as shelf from "./shelf.js";

const WELCOME = [
  [5, 1, 7, 3],
  [9, 2, 11, 4],
  [13, 6, 15, 8],
  [0, 10, 14, 12],
];

export function untouched(setup: Setup, reading: Reading | null = null): Saved {
  return {
    work: { setup, entries: {}, ...NO_PROGRESS, reading },
    undo: [],
    redo: [],
    time: Date.now(),
  };
}

/** Its id is empty until a puzzle is opened. */
export const id = signal("");
export const saved = signal(untouched(setupOf({ board: WELCOME, goal: [numbered(16)] }, "single")));
const chosenScreen = signal<Screen>("board");

export const work = computed(() => saved.value.work);
export const setup = computed(() => work.value.setup);
export const puzzle = computed(() => puzzleOf(setup.value));
export const verdict = computed(() => check(puzzle.value.board, puzzle.value.rules));
export const namedGoals = computed(() => namedGoalsOf(setup.value));
export const goalName = computed(
  () => namedGoals.value.find(({ goal }) => isSame(goal, goalOf(setup.value)))?.name,
);
/** A picture is ready once its gap has been chosen, and its goal is no longer a copy of its board. */
export const needsGap = computed(() => setup.value.picture?.hasGap === false);
export const needsOrder = computed(() => {
  const { picture, board, goal } = setup.value;
  return picture !== null && !picture.isOrdered && isSame(board, goal);
});

/** The reading that is still to be confirmed, unless a change has left it without a meaning. */
export const reading = computed(() => {
  const [{ reading, solution }, { columns, picture }] = [work.value, setup.value];
  const grid = reading?.screenshot ?? picture;
  const fits = grid?.columns === columns && grid.rows === rowsOf(setup.value) && !needsGap.value;
  return reading && fits && (solution?.moves ?? "").startsWith(reading.moves ?? "")
    ? reading
    : null;
});
/** What the cropper works on: the picture, or the screenshot from which numbers were read. */
export const croppable = computed(() => setup.value.picture ?? reading.value?.screenshot ?? null);

/** The screen that was chosen, unless the puzzle is not ready for it. */
export const screen = computed((): Screen => {
  const chosen = chosenScreen.value;
  if (["crop", "straighten", "gap"].includes(chosen)) return croppable.value ? chosen : "board";
  if (chosen === "confirm" && !reading.value && !needsGap.value) return "board";
  return needsGap.value && chosen !== "recent" ? "crop" : chosen;
});

export function positionAfter(moves: string): Position {
  return play(puzzle.value.board, moves, puzzle.value.rules);
}

/** How many of the moves that solve a position belong to its stage, if it has one. */
export function leftInStage({ board, stage }: Position, moves: string): number | undefined {
  const { rules } = puzzle.value;
  const parts = stage && rules.stages && stages(board, moves, { ...rules, stages: rules.stages });
  return parts?.find(({ length }) => length > 0)?.length;
}

/** Shows a screen of this puzzle or, given its id and what is stored for it, of another. */
export function go(to: Screen, how: Arrival = "push", other?: [string, Saved]): void {
  const isThere = to === screen.value && !other;
  batch(() => {
    if (other) [id.value, saved.value] = other;
    chosenScreen.value = to;
    notice.value = null;
  });
  if (!isThere) writePlace({ id: id.value, screen: to }, how);
}

/** An inner screen has a way back in place of the tabs. */
export function isInner(which: Screen): boolean {
  return !["board", "goal", "solve", "play"].includes(which);
}

/** The inner screen from which another is reached, if there is one. */
function outerOf(here: Screen): Screen | null {
  if (here === "gap" || here === "straighten") return "crop";
  return here === "crop" && reading.value?.isLater === false ? "confirm" : null;
}

/** Leaves an inner screen: as the browser's Back does, unless that would lead somewhere else. */
export function leave(): void {
  const [parent, here, outer] = [parentPlace(), screen.value, outerOf(screen.value)];
  const isSamePuzzle = parent?.id === id.value;
  // A picture that has no gap yet has no other screens, so leaving its cropper leaves the puzzle.
  const leavesPuzzle = here === "crop" && needsGap.value;
  const isWayOut = isSamePuzzle && (outer ? parent.screen === outer : !isInner(parent.screen));
  if (parent && (here === "recent" || (leavesPuzzle ? !isSamePuzzle : isWayOut))) history.back();
  else if (leavesPuzzle) go("recent");
  else go(outer ?? "board", "replace");
}

/** Opens a stored puzzle where it was last worked on. */
export function reopen(name: string, puzzle: Saved): void {
  const last = puzzle.undo.at(-1);
  const isMain = last && "restore" in last && !isInner(last.screen);
  const { played, reading } = puzzle.work;
  const first = played ? "solve" : reading ? "confirm" : "board";
  go(isMain ? last.screen : first, "replace", [name, puzzle]);
}

/** If another tab has changed this puzzle, this tab's version becomes a puzzle of its own. */
export function keepApart(): void {
  const stored = shelf.load(id.value);
  if (!stored || isSame(stored.work, work.value)) return;
  const copy = shelf.newId();
  rename(id.value, copy);
  id.value = copy;
  shelf.store(copy, saved.value);
}

/** Every change to the puzzle in hand ends here. */
export function save(changes: Partial<Saved>): void {
  keepApart();
  saved.value = { ...saved.value, ...changes };
  shelf.store(id.value, saved.value);
}
