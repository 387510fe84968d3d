/** The page's state. A component that reads a signal is drawn again when it changes. */

import { computed, signal } from "@preact/signals";
import { check, play, pushes } from "npuzzle";
import {
  facesOf,
  type Game,
  type Picture,
  puzzleOf,
  type Setup,
  type Side,
  type Tab,
} from "./model.js";

const WELCOME = [
  [5, 1, 7, 3],
  [9, 2, 11, 4],
  [13, 6, 15, 8],
  [0, 10, 14, 12],
];

export const setup = signal<Setup>({
  columns: 4,
  board: facesOf(WELCOME),
  goal: [...Array.from({ length: 15 }, (_, cell) => String(cell + 1)), null],
  metric: "single",
  picture: null,
  alike: [],
});
export const game = signal<Game>({ made: "", plan: null });
export const tab = signal<Tab>("setup");
/** Which of the two is being edited. */
export const side = signal<Side>("board");
/** A picture that is being cropped, or whose gap is still to be tapped. */
export const draft = signal<{ picture: Picture; step: "crop" | "gap" } | null>(null);
export const notice = signal<{ text: string; isError: boolean } | null>(null);

export const puzzle = computed(() => puzzleOf(setup.value));
export const verdict = computed(() => check(puzzle.value.board, { goal: puzzle.value.goal }));

/** Every move from the board that was set up to the one that is shown. */
export const trail = computed(() => {
  const { made, plan } = game.value;
  return made + (plan?.moves.slice(0, plan.played) ?? "");
});
export const position = computed(() =>
  play(puzzle.value.board, trail.value, { goal: puzzle.value.goal }),
);

const made = computed(() => game.value.made);
const planned = computed(() => game.value.plan?.moves ?? "");
/** The board on which the plan starts. */
export const planStart = computed(
  () => play(puzzle.value.board, made.value, { goal: puzzle.value.goal }).board,
);
/** The plan's pushes, each with the number of its letters that come before and up to its end. */
export const steps = computed(() => {
  let end = 0;
  return pushes(planStart.value, planned.value, { goal: puzzle.value.goal }).map((push) => {
    end += push.moves.length;
    return { ...push, start: end - push.moves.length, end };
  });
});
/** How many of them have been played to their end. */
export const stepsDone = computed(() => {
  const played = game.value.plan?.played ?? 0;
  return steps.value.filter((step) => step.end <= played).length;
});
/** What is left of the next one. */
export const nextPush = computed(() => {
  const step = steps.value[stepsDone.value];
  if (!step) return null;
  const rest = step.moves.slice((game.value.plan?.played ?? 0) - step.start);
  return position.value.legal.find((push) => push.moves === rest) ?? null;
});

export function tell(text: string): void {
  notice.value = { text, isError: false };
}

export function complain(text: string): void {
  notice.value = { text, isError: true };
}
