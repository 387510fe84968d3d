/** Runs tasks one after another on a worker. `thread.ts` is the worker's side. */

import { platform, type Thread } from "./platform.js";
import type { Order, Report } from "./thread.js";
import type * as T from "./types.js";

/** Unlike `structuredClone`, it takes the proxies in which some frameworks hold a game's state. */
export function copyOf<Data>(data: Data): Data {
  if (typeof data !== "object" || data === null) return data;
  if (ArrayBuffer.isView(data)) return Uint8Array.prototype.slice.call(data) as Data;
  if (Array.isArray(data)) return data.map(copyOf) as Data;
  return Object.fromEntries(Object.entries(data).map(([key, it]) => [key, copyOf(it)])) as Data;
}

export class Background<Task> {
  #thread: Thread<Report> | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #closing = new AbortController();

  /** `source` is the worker's text, and `life` is how long each worker lasts. */
  constructor(
    private readonly source: string,
    private readonly load: () => Promise<WebAssembly.Module>,
    private readonly life: "for one task" | "until closed",
  ) {}

  /** Aborts every task so far, and ends the worker. A later task starts a new one. */
  close(): void {
    this.#closing.abort();
    this.#closing = new AbortController();
    this.#end();
  }

  #end(): void {
    this.#thread?.terminate();
    this.#thread = undefined;
  }

  async enqueue<Result>(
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
        const order = { module: await this.load(), task, wantsProgress: onProgress !== undefined };
        if (!isOver.signal.aborted) resolve(await this.#run(order, isOver.signal, onProgress));
      };
      this.#queue = turn.then(work).catch(reject);
    });
    return result.finally(() => isOver.abort());
  }

  #run<Result>(
    order: Order<Task>,
    isOver: AbortSignal,
    onProgress?: (progress: T.Progress) => void,
  ): Promise<Result> {
    this.#thread ??= platform.spawn(this.source) as Thread<Report>;
    const thread = this.#thread;
    return new Promise<Result>((resolve, reject) => {
      // A task shares no memory with us, so the only way to stop one is to end its thread.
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
        if (this.life === "for one task") this.#end();
        if ("error" in report) reject(new Error(report.error));
        else if ("result" in report) resolve(report.result as Result);
      };
      thread.ref?.();
      thread.postMessage(order);
    });
  }
}
