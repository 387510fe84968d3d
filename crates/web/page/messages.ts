/** What the page and its solver's worker say to each other. */

import type { Answer, Board, Progress, Puzzle, ScrambleOptions, SearchOptions } from "npuzzle";

export type Task =
  | { kind: "solve"; board: Board; options: SearchOptions }
  | { kind: "scramble"; options: ScrambleOptions };

/** The page has compiled the module already, so a new worker starts at once. */
export interface Order {
  module: WebAssembly.Module;
  task: Task;
}

/** Any but `progress` is a task's last. */
export type Report =
  | { kind: "progress"; progress: Progress }
  | { kind: "answer"; answer: Answer }
  | { kind: "scrambled"; puzzle: Puzzle }
  | { kind: "failed"; message: string };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
