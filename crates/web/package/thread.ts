/** What runs inside a worker. The build turns this file into text, for `background.ts`. */

import { initSync } from "../generated/npuzzle.js";
import { hint, scramble, solve } from "./calls.js";
import type * as T from "./types.js";

export type Task =
  | { call: "solve" | "hint"; board: T.Board; options: T.SearchOptions }
  | { call: "scramble"; options: T.ScrambleOptions };

/** The module is compiled already, so a new worker starts at once. */
export interface Order {
  module: WebAssembly.Module;
  task: Task;
  wantsProgress: boolean;
}

/** Any report but one of progress is a task's last. */
export type Report = { progress: T.Progress } | { result: unknown } | { error: string };

function report(news: Report): void {
  postMessage(news);
}

function run({ task, wantsProgress }: Order): unknown {
  if (task.call === "scramble") return scramble(task.options);
  if (task.call === "hint") return hint(task.board, task.options);
  const onProgress = (progress: T.Progress): void => report({ progress });
  return solve(task.board, wantsProgress ? { ...task.options, onProgress } : task.options);
}

globalThis.onmessage = ({ data: order }: MessageEvent<Order>): void => {
  try {
    initSync({ module: order.module });
    report({ result: run(order) });
  } catch (error) {
    // After a trap, such as running out of memory, this thread is of no more use.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    report({ error: error instanceof Error ? error.message : String(error) });
  }
};
