/** What runs inside a `SolverWorker`. The build turns this file into text. */

import { hint, scramble, solve } from "./calls.js";
import { loadAtOnce } from "./module.js";
import { report, takeOrders } from "./thread.js";
import type * as T from "./types.js";

export type SearchTask =
  | { call: "solve" | "hint"; board: T.Board; options: T.SearchOptions }
  | { call: "scramble"; options: T.ScrambleOptions };

takeOrders<SearchTask>(({ module, task, wantsProgress }) => {
  loadAtOnce(module);
  if (task.call === "scramble") return scramble(task.options);
  if (task.call === "hint") return hint(task.board, task.options);
  const onProgress = (progress: T.Progress): void => report({ progress });
  return solve(task.board, wantsProgress ? { ...task.options, onProgress } : task.options);
});
