/** When Solve searches, for how long, and from which board. */

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Plan, Progress } from "npuzzle";
import { plainly } from "./notice.js";
import { consider, followed, played, solution } from "./solution.js";
import { solver } from "./solver.js";
import { puzzle, screen, verdict } from "./store.js";

/** Milliseconds for shortening a solution. A board of up to 16 cells is searched until its proof. */
export const EFFORT = { usual: 15_000, longer: 180_000 };
/** After this long the best solution so far is shown, and better ones are only offered. */
const PATIENCE = 3000;
/** The search follows the player to a new board once they have stayed on it for this long. */
const PAUSE = 1000;

/** The search under way: the length that it has reached, and how much of a table is built. */
export const searching = signal<{ length: number | null; building: number | null } | null>(null);
export const failure = signal<string | null>(null);

let current: { stop: AbortController; deadline: number; best?: Plan } | null = null;
let timer: ReturnType<typeof setTimeout> | undefined;

function stop(): void {
  clearTimeout(timer);
  current?.stop.abort();
  current = null;
  searching.value = null;
}

/** Stops, and shows the best solution so far if none is shown yet. */
export function settle(): void {
  if (current?.best) consider(current.best);
  if (solution.value) stop();
}

/** Looks for a way from the board that is shown. */
export async function search(effort: number): Promise<void> {
  const run: typeof current = { stop: new AbortController(), deadline: Date.now() + effort };
  const [{ board }, { signal }] = [followed.value, run.stop];
  let isDue = solution.value !== null;
  const hear = ({ moves, length, lowerBound, building }: Progress): void => {
    const isNews = run.best?.moves !== moves || run.best.lowerBound !== lowerBound;
    run.best = { board, moves, done: 0, lowerBound };
    searching.value = { length, building };
    if (isNews && isDue) consider(run.best);
  };
  const patience = setTimeout(() => {
    isDue = true;
    if (run.best && current === run) consider(run.best);
  }, PATIENCE);
  // If the page were idle even for a moment, it would start a second search beside this one.
  batch(() => {
    stop();
    [current, searching.value, failure.value] = [run, { length: null, building: null }, null];
  });
  try {
    // Stages take a moment, and then there is nothing to improve.
    const { rules } = puzzle.value;
    const shortening = rules.stages ? {} : { improve: effort, onProgress: hear };
    const { moves, lowerBound } = await solver.solve(board, { ...rules, ...shortening, signal });
    if (moves !== null && !signal.aborted) run.best = { board, moves, done: 0, lowerBound };
  } catch (error) {
    if (!signal.aborted) failure.value = plainly(error);
  }
  clearTimeout(patience);
  if (current !== run) return;
  batch(() => {
    if (run.best) consider(run.best);
    [current, searching.value] = [null, null];
  });
}

/** What Solve is asking, if it is open. A search is of use only while this stays the same. */
const question = computed(() => {
  const isOpen = screen.value === "solve" && verdict.value.solvable;
  return isOpen ? JSON.stringify(puzzle.value) : null;
});
const hasSolution = computed(() => solution.value !== null);

export function searchWhenNeeded(): void {
  effect(() => {
    question.value;
    untracked(stop);
    failure.value = null;
  });
  effect(() => {
    const isIdle = !searching.value && !failure.value;
    const isNeeded = question.value && !hasSolution.value && !followed.value.solved;
    if (isNeeded && isIdle) untracked(() => void search(EFFORT.usual));
  });
  effect(() => {
    played.value;
    const [deadline, isSolved] = [current?.deadline, untracked(() => followed.value.solved)];
    if (!deadline) return;
    clearTimeout(timer);
    if (isSolved) untracked(stop);
    else timer = setTimeout(() => search(Math.max(0, deadline - Date.now())), PAUSE);
  });
}
