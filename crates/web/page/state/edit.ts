/** Changes to the board, the goal and the way of counting. */

import { check, type Metric, type Stages, scramble } from "npuzzle";
import { add, change } from "./history.js";
import { NO_PROGRESS, type Setup, type Side, type Work } from "./model.js";
import { complain, plainly, tell } from "./notice.js";
import { isSame, puzzleOf, setupOf } from "./setup.js";
import { goalName, namedGoals, positionAfter, screen, setup, work } from "./store.js";

/** Moves and steps would mean nothing on the edited puzzle, so one that has any stays as it is. */
export function edit(name: string, changes: Partial<Setup>, more: Partial<Work> = {}): void {
  const [edited, { made, played }] = [{ ...setup.value, ...changes }, work.value];
  const dropsPicture = setup.value.picture && !edited.picture;
  try {
    const { board, rules } = puzzleOf(edited);
    if (rules.wall) check(board, rules);
  } catch (error) {
    complain(`That cannot be done: ${plainly(error)}.`);
    return;
  }
  if (isSame(edited, setup.value)) {
    change(name, more);
  } else if (made || played > 0 || dropsPicture) {
    add(name, edited, screen.value, "replace");
    tell("The puzzle as it was is under Recent.");
  } else {
    change(name, { setup: edited, ...NO_PROGRESS, ...more });
  }
}

export function swap(side: Side, a: number, b: number): void {
  const { [side]: faces, free } = setup.value;
  const swapped = (cell: number): number => (cell === a ? b : cell === b ? a : cell);
  edit("swap", {
    [side]: faces.map((_, cell) => faces[swapped(cell)] ?? null),
    free: side === "goal" ? free.map(swapped) : free,
  });
}

export function toggleFree(cell: number): void {
  const { free } = setup.value;
  const next = free.includes(cell) ? free.filter((other) => other !== cell) : [...free, cell];
  edit("change to the goal", { free: next });
}

/** Joins the groups of two pieces or, if they are in one, takes the second out. */
export function toggleAlike(a: string, b: string): void {
  const { alike } = setup.value;
  const groupOf = (piece: string): string[] => alike.find((g) => g.includes(piece)) ?? [piece];
  const [first, second] = [groupOf(a), groupOf(b)];
  const group = first === second ? first.filter((piece) => piece !== b) : [...first, ...second];
  const others = alike.filter((other) => other !== first && other !== second);
  edit("marking of look-alikes", { alike: group.length > 1 ? [...others, group] : others });
}

export function chooseGoal(name: string): void {
  const chosen = namedGoals.value.find((named) => named.name === name);
  if (chosen) edit("change of goal", { goal: chosen.goal, free: [] });
}

/** A solved board of numbers, with the same kind of goal as the one in hand. */
export function solvedNumbers(columns: number, rows: number): Setup {
  const name = goalName.value === "sorted" ? undefined : goalName.value;
  const { goal } = scramble({ size: `${columns}x${rows}`, goal: name });
  return setupOf({ board: goal, goal }, setup.value.metric);
}

export function resize(columns: number, rows: number): void {
  edit("change of size", solvedNumbers(columns, rows));
}

/** The game stays, and so does a solution that has been begun. What was proven no longer holds. */
export function count(metric: Metric): void {
  const { solution, played } = work.value;
  if (metric === setup.value.metric) return;
  change("change of count", {
    setup: { ...setup.value, metric },
    solution: solution && played > 0 ? { ...solution, lowerBound: 0, provenLast: 0 } : null,
    better: null,
    plan: null,
  });
}

/** The game stays. A solution that is half done goes on, in the new way, from the board shown. */
export function chooseStages(stages: Stages | undefined): void {
  const { solution, played } = work.value;
  if (stages === setup.value.stages) return;
  const goesOn = solution && played > 0 && !positionAfter(solution.moves.slice(0, played)).solved;
  change("change of way", {
    setup: { ...setup.value, stages },
    solution: goesOn ? { ...solution, provenLast: 0, isOutdated: true } : null,
    played: goesOn ? played : 0,
    better: null,
    plan: null,
  });
}
