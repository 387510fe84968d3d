/** Searches on another thread, so that the caller's stays free. */

import { Background } from "./background.js";
import { loaded } from "./module.js";
import type { SearchTask } from "./search-thread.js";
import type * as T from "./types.js";

/** The text of `search-thread.ts`. */
declare const SEARCH_THREAD: string;

/**
 * The searches, as promises. They run one after another on one worker, which starts with the first
 * and keeps its tables for the rest.
 */
export class SolverWorker {
  readonly #background = new Background<SearchTask>(SEARCH_THREAD, loaded, "until closed");

  solve(board: T.Board, options: T.SolveOptions & T.Abortable = {}): Promise<T.Answer> {
    const { signal, onProgress, ...rest } = options;
    return this.#background.enqueue({ call: "solve", board, options: rest }, signal, onProgress);
  }

  hint(
    board: T.Board,
    { signal, ...options }: T.SearchOptions & T.Abortable = {},
  ): Promise<T.Hint> {
    return this.#background.enqueue({ call: "hint", board, options }, signal);
  }

  scramble({ signal, ...options }: T.ScrambleOptions & T.Abortable): Promise<T.Scramble> {
    return this.#background.enqueue({ call: "scramble", options }, signal);
  }

  /** Aborts every call so far, and frees the worker's memory. A later call starts a new one. */
  close(): void {
    this.#background.close();
  }
}
