/** Runs the searches, away from the page's own thread. */

import { init, type Progress, scramble, solve } from "npuzzle";
import { messageOf, type Order, type Report, type Task } from "../messages.js";

function report(news: Report): void {
  postMessage(news);
}

function run(task: Task): Report {
  if (task.kind === "scramble") return { kind: "scrambled", puzzle: scramble(task.options) };
  const onProgress = (progress: Progress): void => report({ kind: "progress", progress });
  return { kind: "answer", answer: solve(task.board, { ...task.options, onProgress }) };
}

addEventListener("message", async ({ data }: MessageEvent<Order>) => {
  try {
    await init(data.module);
    report(run(data.task));
  } catch (error) {
    report({ kind: "failed", message: messageOf(error) });
  }
});
