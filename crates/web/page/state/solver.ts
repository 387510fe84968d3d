/** The worker that all the page's searches share, and so its tables. */

import { SolverWorker, scramble } from "npuzzle";

export const solver = new SolverWorker();

/**
 * A worker's first 15-puzzles are several times slower than the rest, while the browser compiles
 * the search and the solver builds its small tables. So it gets those over before the player asks.
 */
export async function warmUp(): Promise<void> {
  const { board } = scramble({ size: "4x4", seed: 1 });
  // If the worker is broken, the search that the player asks for says so.
  await solver.solve(board, { onProgress: () => {} }).catch(() => null);
}
