/** The game that is being played, and its hints. */

import { computed, effect, signal } from "@preact/signals";
import { follow, PlanKeeper, type Push, pushes } from "npuzzle";
import { add, change, learn } from "./history.js";
import type { Setup } from "./model.js";
import { complain, plainly } from "./notice.js";
import { solver } from "./solver.js";
import { leftInStage, positionAfter, puzzle, saved, screen, setup, work } from "./store.js";

export const made = computed(() => work.value.made);
/** The board that Play shows. */
export const position = computed(() => positionAfter(made.value));
export const lastPush = computed(() => {
  const change = saved.value.undo.findLast((it) => "restore" in it && "made" in it.restore);
  if (change?.name !== "move" || !("restore" in change)) return null;
  const before = change.restore.made ?? "";
  const moves = made.value.slice(before.length);
  return pushes(positionAfter(before).board, moves, puzzle.value.rules).at(-1) ?? null;
});

export function slide({ moves }: Push): void {
  change("move", { made: made.value + moves });
}

export function startAgain(): void {
  change("fresh start", { made: "" });
}

/** Adds the board that the game has reached as a puzzle of its own, and solves it. */
export function solveFromHere(): void {
  const board = position.value.origins.map((cell) => setup.value.board[cell] ?? null);
  add("new board", { ...setup.value, board }, "solve");
}

/** The last hint: the game's moves when it was given, and the push that it advised. */
const advice = signal<{ setup: Setup; after: string; moves: string } | null>(null);
export const thinking = signal<AbortController | null>(null);

/** A hint stays until all of its tiles have been slid, or another has. */
export const hint = computed(() => {
  const [given, { plan }] = [advice.value, work.value];
  if (!plan || given?.setup !== setup.value || !made.value.startsWith(given.after)) return null;
  const isRest = ({ moves }: Push): boolean => made.value + moves === given.after + given.moves;
  const push = position.value.legal.find(isRest);
  const rest = push && follow(plan, position.value.board, puzzle.value.rules);
  if (!rest) return null;
  const length = leftInStage(position.value, rest.moves) ?? rest.length;
  return { push, length, isProven: rest.lowerBound >= rest.length };
});

export async function askForHint(): Promise<void> {
  const [{ board }, { rules }, stop] = [position.value, puzzle.value, new AbortController()];
  const keeper = Object.assign(new PlanKeeper(rules, solver), { plan: work.value.plan });
  thinking.value = stop;
  try {
    const next = await keeper.hint(board, { signal: stop.signal });
    if (stop.signal.aborted) return;
    const [push] = pushes(board, next?.rest ?? "", rules);
    learn({ plan: keeper.plan });
    advice.value = { setup: setup.value, after: made.value, moves: push?.moves ?? "" };
  } catch (error) {
    if (stop.signal.aborted) return;
    complain(`The solver failed: ${plainly(error)}.`);
  }
  thinking.value = null;
}

/** A hint that is still being looked for is for one board of one puzzle. */
export function dropStaleHints(): void {
  effect(() => {
    [made.value, setup.value, screen.value];
    thinking.peek()?.abort();
    thinking.value = null;
  });
}
