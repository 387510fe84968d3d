/**
 * Gives tasks to the solver's worker, one at a time. A page on a plain file host shares no memory
 * with its worker, so the only way to stop a search is to end the worker and start another.
 */

import { batch, signal } from "@preact/signals";
import type { Order, Report, Task } from "../messages.js";
import { complain } from "./store.js";

/** The task under way, and how much of a table is built if one is being. */
export const running = signal<{ kind: Task["kind"]; building: number | null } | null>(null);

let module: WebAssembly.Module;
let worker: Worker;

export function startWorker(compiled: WebAssembly.Module): void {
  module = compiled;
  worker = new Worker("solver.js", { type: "module" });
  worker.onerror = () => {
    running.value = null;
    complain("The solver could not be started. Reload the page.");
  };
}

export function run(task: Task, listener: (report: Report) => void): void {
  stop();
  running.value = { kind: task.kind, building: null };
  worker.onmessage = ({ data: report }: MessageEvent<Report>) =>
    batch(() => {
      // A failure may have been for want of memory, which only a new worker gives back.
      if (report.kind === "failed") stop();
      const goesOn = report.kind === "progress";
      running.value = goesOn ? { kind: task.kind, building: report.progress.building } : null;
      listener(report);
    });
  worker.postMessage({ module, task } satisfies Order);
}

export function stop(): void {
  if (!running.value) return;
  worker.onmessage = null;
  worker.terminate();
  running.value = null;
  startWorker(module);
}
