/** A game's hint button. */

import { copyOf } from "./background.js";
import { follow, pushes } from "./calls.js";
import { loaded } from "./module.js";
import type * as T from "./types.js";
import { SolverWorker } from "./worker.js";

const TIME_LIMIT = 2000;
const SHARED_WORKER = /* @__PURE__ */ new SolverWorker();

/**
 * Gives hints that follow one plan, and so never lead round in circles. It searches only for a
 * board that is not on that plan, on a worker, and for two seconds unless `timeLimit` says otherwise.
 */
export class PlanKeeper {
  /** Plain data, which a game may save and put back. */
  plan: T.Plan | null = null;
  readonly #options: T.SearchOptions;
  readonly #worker: SolverWorker;
  #last: Promise<unknown> = Promise.resolve();

  constructor(options: T.SearchOptions = {}, worker: SolverWorker = SHARED_WORKER) {
    this.#options = { ...copyOf(options), timeLimit: options.timeLimit ?? TIME_LIMIT };
    this.#worker = worker;
  }

  /** The next move on this board, or `null` if it is solved or cannot be. */
  async hint(board: T.Board, { signal }: T.Abortable = {}): Promise<T.NextMove | null> {
    const asked = copyOf(board);
    // A second press of the button waits for the plan of the first.
    const hint = this.#last.then(() => this.#next(asked, signal));
    this.#last = hint.catch(() => null);
    return new Promise((resolve, reject) => {
      const abort = (): void => reject(signal?.reason);
      signal?.throwIfAborted();
      signal?.addEventListener("abort", abort);
      hint.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
    });
  }

  async #next(board: T.Board, signal?: AbortSignal): Promise<T.NextMove | null> {
    await loaded();
    const options = this.#options;
    const { goal = "blank-last", metric = "single", stages, wall, fixed, cost } = options;
    const variant = [wall, fixed, cost].some((it) => it !== undefined) && { wall, fixed, cost };
    const rules = JSON.stringify([goal, metric, ...[stages, variant].filter(Boolean)]);
    if ((this.plan?.rules ?? rules) !== rules) this.plan = null;
    const place = (): T.Place | null => this.plan && follow(this.plan, board, options);
    if (!place()) {
      const { moves, lowerBound } = await this.#worker.solve(board, { ...options, signal });
      this.plan = moves === null ? null : { board, moves, done: 0, lowerBound, rules };
    }
    const rest = place();
    if (!this.plan || !rest) return null;
    this.plan = { ...this.plan, done: rest.done };
    const [next] = pushes(board, rest.next, options);
    return next
      ? { ...next, rest: rest.moves, length: rest.length, lowerBound: rest.lowerBound }
      : null;
  }
}
