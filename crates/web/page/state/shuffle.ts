/** Deals new boards with a puzzle's tiles and goal. */

import { scramble } from "npuzzle";
import type { Face, Setup } from "./model.js";
import { facesOf, labelOf, puzzleOf } from "./setup.js";
import { solver } from "./solver.js";

/** Each level's name, and the length of its shortest solutions. */
export const LEVELS = [
  ["Easy", 6],
  ["Medium", 14],
  ["Hard", 22],
  ["Fully mixed", undefined],
] as const;

const TIME_LIMIT = 20_000;

/** Fails if no board at that distance exists, or none is found in time. */
export async function deal(
  setup: Setup,
  distance: number | undefined,
  signal: AbortSignal,
): Promise<Setup> {
  const { board, rules } = puzzleOf(setup);
  const options = { board, ...rules, distance, timeLimit: TIME_LIMIT };
  // A fair shuffle takes no search, so it need not wait for the worker.
  const dealt = distance ? await solver.scramble({ ...options, signal }) : scramble(options);
  // Pieces that look alike come back under one label.
  const left = [...setup.board];
  const take = (label: Face): Face[] => {
    const at = left.findIndex((face) => labelOf(setup, face) === label);
    return left.splice(at, 1);
  };
  return { ...setup, board: facesOf(dealt.board).flatMap(take) };
}
