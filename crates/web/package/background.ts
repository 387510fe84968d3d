/** Searches on another thread, so that the caller's stays free. */

import { loaded } from "./module.js";
import type { Order, Report, Task } from "./thread.js";
import type * as T from "./types.js";

/** The text of `thread.ts`. As no file has to be found, it works with any bundler, and offline. */
declare const THREAD_SOURCE: string;

/** The part of a browser's `Worker` that is used here, and Node's way to let the process exit. */
export interface Thread {
  onmessage: ((event: { data: Report }) => void) | null;
  onerror: ((event: { message?: string }) => void) | null;
  postMessage(order: Order): void;
  terminate(): void;
  ref?(): void;
  unref?(): void;
}

/** Unlike `structuredClone`, it takes the proxies in which some frameworks hold a game's state. */
export function copyOf<Data>(data: Data): Data {
  if (typeof data !== "object" || data === null) return data;
  if (Array.isArray(data)) return data.map(copyOf) as Data;
  return Object.fromEntries(Object.entries(data).map(([key, it]) => [key, copyOf(it)])) as Data;
}

let address: string | undefined;

/** `node.ts` puts its own function here. */
export const platform = {
  spawn(source: string): Thread {
    address ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    return new Worker(address) as Thread;
  },
};

/**
 * The searches, as promises. They run one after another on one worker, which starts with the first
 * and keeps its tables for the rest.
 */
export class SolverWorker {
  #thread: Thread | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  solve(board: T.Board, options: T.SolveOptions & T.Abortable = {}): Promise<T.Answer> {
    const { signal, onProgress, ...rest } = options;
    return this.#enqueue({ call: "solve", board, options: rest }, signal, onProgress);
  }

  hint(
    board: T.Board,
    { signal, ...options }: T.SearchOptions & T.Abortable = {},
  ): Promise<T.Hint> {
    return this.#enqueue({ call: "hint", board, options }, signal);
  }

  scramble({ signal, ...options }: T.ScrambleOptions & T.Abortable): Promise<T.Scramble> {
    return this.#enqueue({ call: "scramble", options }, signal);
  }

  /** Aborts every call so far, and frees the worker's memory. A later call starts a new one. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#end();
  }

  #end(): void {
    this.#thread?.terminate();
    this.#thread = undefined;
  }

  async #enqueue<Result>(
    given: Task,
    signal?: AbortSignal,
    onProgress?: (progress: T.Progress) => void,
  ): Promise<Result> {
    // The caller may change its board while this call waits for its turn.
    const task: Task = copyOf(given);
    const [signals, turn] = [[this.#closing.signal, ...(signal ? [signal] : [])], this.#queue];
    const isOver = new AbortController();
    const result = new Promise<Result>((resolve, reject) => {
      for (const each of signals) {
        each.throwIfAborted();
        each.addEventListener("abort", () => reject(each.reason), { signal: isOver.signal });
      }
      const work = async (): Promise<void> => {
        const order = { module: await loaded(), task, wantsProgress: onProgress !== undefined };
        if (!isOver.signal.aborted) resolve(await this.#run(order, isOver.signal, onProgress));
      };
      this.#queue = turn.then(work).catch(reject);
    });
    return result.finally(() => isOver.abort());
  }

  #run<Result>(
    order: Order,
    isOver: AbortSignal,
    onProgress?: (progress: T.Progress) => void,
  ): Promise<Result> {
    this.#thread ??= platform.spawn(THREAD_SOURCE);
    const thread = this.#thread;
    return new Promise<Result>((resolve, reject) => {
      // A search shares no memory with us, so the only way to stop one is to end its thread.
      const giveUp = (reason: unknown): void => {
        thread.onmessage = null;
        if (this.#thread === thread) this.#end();
        reject(reason);
      };
      isOver.onabort = giveUp;
      thread.onerror = ({ message }) => giveUp(new Error(message ?? "the worker did not start"));
      thread.onmessage = ({ data: report }) => {
        try {
          if ("progress" in report) return onProgress?.(report.progress);
        } catch (error) {
          return giveUp(error);
        }
        isOver.onabort = null;
        thread.unref?.();
        if ("error" in report) reject(new Error(report.error));
        else if ("result" in report) resolve(report.result as Result);
      };
      thread.ref?.();
      thread.postMessage(order);
    });
  }
}
