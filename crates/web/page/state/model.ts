/** The data that the page keeps, and its form as the library's arguments. */

import type { GoalName, Label, Metric, Puzzle } from "npuzzle";

/** The longest side that can still be tapped on a phone. */
export const MAX_SIDE = 10;
/** In a goal, a cell on which any tile may end. */
export const FREE = "?";

/** A tile's label, or `null` for the gap. */
export type Face = string | null;

/** A part of an image, in fractions of its width and height. */
export interface Crop {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A screenshot cut into pieces. Piece `n` is the nth of its cells, row by row from 1. */
export interface Picture {
  /** The whole image, as a JPEG in base 64. */
  jpeg: string;
  /** Its width over its height. */
  ratio: number;
  crop: Crop;
  columns: number;
  rows: number;
}

export interface Setup {
  columns: number;
  board: Face[];
  goal: Face[];
  metric: Metric;
  picture: Picture | null;
  /** Groups of pieces that look the same. The library sees each as its group's first. */
  alike: string[][];
}

/** A solution, and how many of its letters have been played. */
export interface Plan {
  moves: string;
  length: number;
  lowerBound: number;
  proven: boolean;
  played: number;
}

export interface Game {
  /** The player's moves before the plan starts. */
  made: string;
  plan: Plan | null;
}

export type Tab = "setup" | "solve" | "play";
export type Side = "board" | "goal";

export const GOALS: readonly (readonly [GoalName, string])[] = [
  ["blank-last", "Gap last"],
  ["blank-first", "Gap first"],
  ["spiral", "Spiral"],
  ["sorted", "Sorted"],
];

export function facesOf(rows: Label[][]): Face[] {
  return rows.flat().map((label) => (label === 0 || label === null ? null : String(label)));
}

export function inRows<Item>(cells: readonly Item[], columns: number): Item[][] {
  const row = (_: unknown, index: number): Item[] =>
    cells.slice(index * columns, (index + 1) * columns);
  return Array.from({ length: cells.length / columns }, row);
}

/** The label by which the library knows a piece. */
export function labelOf({ alike }: Setup, face: Face): Face {
  return alike.find((group) => face !== null && group.includes(face))?.[0] ?? face;
}

export function puzzleOf(setup: Setup): { board: Face[][]; goal: Face[][] } {
  const label = (face: Face): Face => labelOf(setup, face);
  const rows = (faces: Face[]): Face[][] => inRows(faces.map(label), setup.columns);
  return { board: rows(setup.board), goal: rows(setup.goal) };
}

/** Throws if the board is too large to show. */
export function setupOf({ board, goal }: Puzzle, metric: Metric): Setup {
  const columns = board[0]?.length ?? 0;
  if (Math.max(columns, board.length) > MAX_SIDE) {
    const limit = `this page takes boards up to ${MAX_SIDE}x${MAX_SIDE}`;
    throw new Error(`${limit}, and this one is ${columns}x${board.length}`);
  }
  return { columns, board: facesOf(board), goal: facesOf(goal), metric, picture: null, alike: [] };
}

/** Natural order, with the gap last. */
export function compareFaces(a: Face, b: Face): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a.localeCompare(b, "en", { numeric: true });
}
