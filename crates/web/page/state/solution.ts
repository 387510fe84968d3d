/** The solution that is being followed. Once it is shown, only the player changes it. */

import { computed } from "@preact/signals";
import { follow, type Plan, play, pushes } from "npuzzle";
import { change, learn } from "./history.js";
import type { Solution } from "./model.js";
import { positionAfter, puzzle, work } from "./store.js";

export const solution = computed(() =>
  work.value.solution?.isOutdated ? null : work.value.solution,
);
const moves = computed(() => work.value.solution?.moves ?? "");
const better = computed(() => work.value.better);
export const played = computed(() => work.value.played);

/** The board that Solve shows. */
export const followed = computed(() => positionAfter(moves.value.slice(0, played.value)));
export const length = computed(() => positionAfter(moves.value).length);
export const rest = computed(() => moves.value.slice(played.value));
export const left = computed(
  () => play(followed.value.board, rest.value, puzzle.value.rules).length,
);

/** A step is one push. Each has the number of the solution's letters up to its end. */
export const stepEnds = computed(() => {
  let end = 0;
  return pushes(puzzle.value.board, solution.value?.moves ?? "", puzzle.value.rules).map((push) => {
    end += push.moves.length;
    return end;
  });
});
export const stepsDone = computed(() => stepEnds.value.filter((end) => end <= played.value).length);

/** What is left of the next step. */
export const nextPush = computed(() => {
  const letters = solution.value?.moves.slice(played.value, stepEnds.value[stepsDone.value]);
  return followed.value.legal.find((push) => push.moves === letters) ?? null;
});

/** Shows the board after so many letters. */
export function playTo(letters: number, goesOn = false): void {
  change("step", { played: letters }, goesOn);
}

export function goToStep(done: number, goesOn = false): void {
  playTo(stepEnds.value[Math.min(done, stepEnds.value.length) - 1] ?? 0, goesOn);
}

/** The whole solution that a plan would make of this one, if the player's board is on it. */
function joined(plan: Plan | null): { solution: Solution; saving: number; bound: number } | null {
  const place = plan && follow(plan, followed.value.board, puzzle.value.rules);
  if (!place) return null;
  const whole = moves.value.slice(0, played.value) + place.moves;
  const known = work.value.solution?.lowerBound ?? 0;
  const lowerBound = Math.max(known, played.value === 0 ? place.lowerBound : 0);
  const provenLast = place.lowerBound >= place.length ? place.length : 0;
  const saving = left.value - place.length;
  return { solution: { moves: whole, lowerBound, provenLast }, saving, bound: place.lowerBound };
}

/** A shorter way on from the board that is shown. */
export const offer = computed(() => {
  const found = joined(better.value);
  return found && found.saving > 0 ? found : null;
});

export function takeOffer(): void {
  if (offer.value) change("switch", { solution: offer.value.solution, better: null });
}

/** Takes in what a search has found. It becomes the solution only if there is none yet. */
export function consider(plan: Plan): void {
  const [found, shown] = [joined(plan), solution.value];
  if (found && !shown) learn({ solution: found.solution });
  if (!found || !shown) return;
  const provenLast = Math.max(shown.provenLast, found.bound >= left.value ? left.value : 0);
  const isBetter = found.saving >= (offer.value?.saving ?? 1);
  learn({
    solution: { ...shown, lowerBound: found.solution.lowerBound, provenLast },
    better: isBetter ? plan : better.value,
  });
}
