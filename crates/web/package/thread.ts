/** A worker's side of `background.ts`, and the messages that the two exchange. */

import type { Progress } from "./types.js";

/** The module is compiled already, so a new worker starts at once. */
export interface Order<Task> {
  module: WebAssembly.Module;
  task: Task;
  wantsProgress: boolean;
}

/** Any report but one of progress is a task's last. */
export type Report = { progress: Progress } | { result: unknown } | { error: string };

export function report(news: Report): void {
  postMessage(news);
}

/** Reports what `run` gives, or throws, for each order. */
export function takeOrders<Task>(run: (order: Order<Task>) => unknown): void {
  globalThis.onmessage = ({ data: order }: MessageEvent<Order<Task>>): void => {
    try {
      report({ result: run(order) });
    } catch (error) {
      // After a trap, such as running out of memory, this thread is of no more use.
      if (error instanceof WebAssembly.RuntimeError) throw error;
      report({ error: error instanceof Error ? error.message : String(error) });
    }
  };
}
