/** Typed calls into the WebAssembly module. Each throws an `Error` that names any bad input. */

import * as wasm from "../generated/npuzzle.js";
import { requireLoaded } from "./module.js";
import type * as T from "./types.js";

/** A shortest solution up to 16 cells, and a short one above. It blocks until it has one. */
export function solve(board: T.Board, options: T.SolveOptions = {}): T.Answer {
  const { onProgress, ...rest } = options;
  const listener = onProgress && keepingBest(onProgress);
  return withLimit(call((json) => wasm.solve(json, listener), { ...rest, board }));
}

/** Whether the goal can be reached, and why. It takes no search. */
export function check(board: T.Board, options: T.ReadOptions = {}): T.Check {
  return call(wasm.check, { ...options, board });
}

/** The shortest length after each legal move. */
export function hint(board: T.Board, options: T.SearchOptions = {}): T.Hint {
  return withLimit(call(wasm.hint, { ...options, board }));
}

/** A solvable board, and its goal. */
export function scramble(options: T.ScrambleOptions): T.Scramble {
  const seed = options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return call(wasm.scramble, { ...options, seed });
}

/** A board and its goal as rows of labels. */
export function read(board: T.Board, options: T.ReadOptions = {}): T.Reading {
  return call(wasm.read, { ...options, board });
}

/** The board after some moves, and what can be slid next. An illegal move is an error. */
export function play(board: T.Board, moves: string, options: T.SearchOptions = {}): T.Position {
  return call(wasm.play, { ...options, board, moves });
}

/** Moves as a player makes them: several tiles at a time. */
export function pushes(board: T.Board, moves: string, options: T.ReadOptions = {}): T.Push[] {
  return call(wasm.pushes, { ...options, board, moves });
}

/** A solution, cut where each stage is finished for good. It takes no search. */
export function stages(
  board: T.Board,
  moves: string,
  options: T.SearchOptions & { stages: T.Stages },
): T.StageMoves[] {
  return call(wasm.stages, { ...options, board, moves });
}

/** Where a board is on a plan, or `null` if it is not on it. It takes no search. */
export function follow(
  plan: T.Plan,
  board: T.Board,
  options: T.SearchOptions = {},
): T.Place | null {
  return call(wasm.follow, { ...options, board, plan });
}

/** Moves in another notation. */
export function write(
  board: T.Board,
  moves: string,
  notation: T.Notation,
  options: T.ReadOptions = {},
): string {
  return call(wasm.write, { ...options, board, moves, notation });
}

/** The module's fields are named as in the command's JSON: `lower_bound` becomes `lowerBound`. */
function call<Result>(exported: (json: string) => string, fields: object): Result {
  requireLoaded();
  return renamed(JSON.parse(exported(JSON.stringify(fields, refuseLossy)))) as Result;
}

function renamed(result: unknown): unknown {
  if (typeof result !== "object" || result === null || Array.isArray(result)) return result;
  const rename = (key: string): string => key.replace(/_./g, (it) => it.slice(1).toUpperCase());
  const entries = Object.entries(result).map(([key, value]) => [
    rename(key),
    key === "stages" ? value.map(renamed) : value,
  ]);
  return Object.fromEntries(entries);
}

/** The module names the limit that ended the work, if one did. */
function withLimit<Result extends T.Answer>(result: Result): Result {
  return { ...result, stopped: result.stopped ? `the ${result.stopped} limit was reached` : null };
}

/** JSON would turn these numbers into `null`, which means the blank, or no limit. It would empty a `Map`. */
function refuseLossy(key: string, value: unknown): unknown {
  const isNoLimit = key === "timeLimit" && value === Number.POSITIVE_INFINITY;
  if (typeof value === "number" && !Number.isFinite(value) && !isNoLimit) {
    throw new Error(`${value} is neither a tile nor a value for an option`);
  }
  return value instanceof Map ? Object.fromEntries(value) : value;
}

/** The module reports on a hurried search and then on the real one, which starts from nothing. */
function keepingBest(onProgress: (progress: T.Progress) => void): (json: string) => void {
  let best: Pick<T.Progress, "moves" | "length"> | undefined;
  let lowerBound = 0;
  return (json) => {
    const news: { [Field in keyof T.Progress]?: T.Progress[Field] | null } = JSON.parse(json);
    const { moves, length, building = null } = news;
    if (moves && length && (!best || length < best.length)) best = { moves, length };
    lowerBound = Math.max(lowerBound, news.lowerBound ?? 0);
    if (best) onProgress({ ...best, lowerBound, building });
  };
}
