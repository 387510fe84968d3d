/** Asking for a plan, following it, and leaving it. */

import { batch } from "@preact/signals";
import { type Progress, type Push, pushes, type SearchOptions, type Solution } from "npuzzle";
import type { Tab } from "./model.js";
import {
  complain,
  game,
  notice,
  planStart,
  position,
  puzzle,
  setup,
  steps,
  tab,
  trail,
  verdict,
} from "./store.js";
import { run, running, stop } from "./worker.js";

/** How long to search. Up to 16 cells only `timeLimit` ends a search before its proof. */
export const EFFORT = {
  hint: { timeLimit: 3_000 },
  usual: { improve: 15_000 },
  longer: { improve: 180_000 },
} satisfies Record<string, SearchOptions>;

/** Looks for a plan, or for a shorter one than that in hand, none of which may have been played. */
export function search(effort: SearchOptions): void {
  const options = { ...effort, goal: puzzle.value.goal, metric: setup.value.metric };
  run({ kind: "solve", board: planStart.value, options }, (report) => {
    if (report.kind === "progress") offer(report.progress, false);
    if (report.kind === "answer" && report.answer.status !== "unsolvable") {
      offer(report.answer, report.answer.status === "optimal");
    }
    if (report.kind === "failed") complain(`The search failed: ${report.message}.`);
  });
}

function offer(found: Progress | Solution, proven: boolean): void {
  const { made, plan } = game.value;
  const { moves, length } = !plan || proven || found.length < plan.length ? found : plan;
  const lowerBound = Math.max(found.lowerBound, plan?.lowerBound ?? 0);
  game.value = { made, plan: { moves, length, lowerBound, proven, played: 0 } };
}

/** Searches only if there is no plan, so hints never lead round in circles. */
export function needPlan(effort: SearchOptions): void {
  const isOpen = verdict.value.solvable && !position.value.solved;
  if (isOpen && !game.value.plan && running.value?.kind !== "solve") search(effort);
}

export function open(next: Tab): void {
  batch(() => {
    if (next !== tab.value) stop();
    tab.value = next;
    notice.value = null;
    if (next === "solve") needPlan(EFFORT.usual);
  });
}

/** Shows the board after so many of the plan's pushes. The plan must not change under the player. */
export function goTo(done: number): void {
  const { made, plan } = game.value;
  if (!plan || done < 0 || done > steps.value.length) return;
  stop();
  game.value = { made, plan: { ...plan, played: steps.value[done - 1]?.end ?? 0 } };
}

export function slide({ moves }: Push): void {
  const { made, plan } = game.value;
  stop();
  game.value = plan?.moves.startsWith(moves, plan.played)
    ? { made, plan: { ...plan, played: plan.played + moves.length } }
    : { made: trail.value + moves, plan: null };
}

/** The pushes that have been made, by the plan or not. */
export function pushesMade(): Push[] {
  return pushes(puzzle.value.board, trail.value, { goal: puzzle.value.goal });
}

export function takeBack(): void {
  rewind(trail.value.length - (pushesMade().at(-1)?.moves.length ?? 0));
}

/** Keeps so many letters of the trail, and the plan too if it starts within them. */
export function rewind(kept: number): void {
  const { made, plan } = game.value;
  stop();
  game.value =
    plan && kept >= made.length
      ? { made, plan: { ...plan, played: kept - made.length } }
      : { made: made.slice(0, kept), plan: null };
  if (tab.value === "solve") needPlan(EFFORT.usual);
}
