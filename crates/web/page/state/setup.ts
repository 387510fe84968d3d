/** Turns the page's puzzles into the library's arguments, and back. */

import { type GoalName, type Label, type Metric, type Puzzle, read, type Stages } from "npuzzle";
import type { Face, Setup } from "./model.js";

/** The longest side that can still be tapped on a phone. */
export const MAX_SIDE = 10;
/** How the library writes a free cell. */
export const FREE = "?";
/** A wall's face, on the board and on the goal. It is no `#`, which may be a stored tile's label. */
export const WALL = "⌗";

export const GOALS: readonly (readonly [GoalName, string])[] = [
  ["blank-last", "Gap last"],
  ["blank-first", "Gap first"],
  ["spiral", "Spiral"],
  ["sorted", "Sorted"],
];

export function facesOf(rows: Label[][]): Face[] {
  return rows.flat().map((label) => (label === 0 || label === null ? null : String(label)));
}

/** The numbers in order, and then the gap. */
export function numbered(cells: number): Face[] {
  return Array.from({ length: cells }, (_, cell) => (cell + 1 < cells ? String(cell + 1) : null));
}

export function inRows<Item>(cells: readonly Item[], columns: number): Item[][] {
  const row = (_: unknown, index: number): Item[] =>
    cells.slice(index * columns, (index + 1) * columns);
  return Array.from({ length: cells.length / columns }, row);
}

export function rowsOf({ board, columns }: Setup): number {
  return board.length / columns;
}

/** For plain data, whose fields are always written in one order. */
export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Natural order, with the gap last. */
export function compareFaces(a: Face, b: Face): number {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return a.localeCompare(b, "en", { numeric: true });
}

/** The faces that are left when one is taken away for each of `taken`. */
export function without(faces: Face[], taken: Face[]): Face[] {
  const left = [...faces];
  for (const face of taken) if (left.includes(face)) left.splice(left.indexOf(face), 1);
  return left;
}

/** The label by which the library knows a piece. */
export function labelOf({ alike }: Setup, face: Face): Face {
  return alike.find((group) => face !== null && group.includes(face))?.[0] ?? face;
}

/** The goal as it is shown. */
export function goalOf({ goal, free }: Setup): Face[] {
  return goal.map((face, cell) => (free.includes(cell) ? FREE : face));
}

/** The library's options for a puzzle's board, or for any board that it leads to. */
export interface Rules {
  goal: Face[][];
  metric: Metric;
  stages?: Stages;
  wall?: string;
}

export function puzzleOf(setup: Setup): { board: Face[][]; rules: Rules } {
  const label = (face: Face): Face => labelOf(setup, face);
  const rows = (faces: Face[]): Face[][] => inRows(faces.map(label), setup.columns);
  const { metric, stages, free } = setup;
  const goal = rows(goalOf(setup));
  // Walls take no pushes and no stages. The choices are kept for when the walls are gone.
  const rules: Rules = setup.board.includes(WALL)
    ? { goal, metric: "single", wall: WALL }
    : { goal, metric, ...(stages && free.length === 0 && { stages }) };
  return { board: rows(setup.board), rules };
}

/** Throws if the board is too large to show. `wall` is the symbol that it was read with, if any. */
export function setupOf(puzzle: Puzzle, metric: Metric, wall = WALL): Setup {
  const [columns, rows] = [puzzle.board[0]?.length ?? 0, puzzle.board.length];
  if (Math.max(columns, rows) > MAX_SIDE) {
    const limit = `this page takes boards up to ${MAX_SIDE}x${MAX_SIDE}`;
    throw new Error(`${limit}, and this one is ${columns}x${rows}`);
  }
  const faces = (rows: Label[][]): Face[] => facesOf(rows).map((it) => (it === wall ? WALL : it));
  const [board, wanted] = [faces(puzzle.board), faces(puzzle.goal)];
  const spare = without(board, wanted).sort(compareFaces);
  const goal = wanted.map((face) => (face === FREE ? (spare.shift() ?? null) : face));
  const free = wanted.flatMap((face, cell) => (face === FREE ? [cell] : []));
  return { columns, board, goal, free, metric, picture: null, alike: [] };
}

export interface NamedGoal {
  name: GoalName;
  title: string;
  goal: Face[];
}

/** The named goals that a puzzle's tiles can make. Numbers are `sorted` already by `blank-last`. */
export function namedGoalsOf(setup: Setup): NamedGoal[] {
  const made = (setup.picture ? [] : GOALS).flatMap(([name, title]) => {
    try {
      const { board, rules } = puzzleOf(setup);
      return [{ name, title, goal: facesOf(read(board, { ...rules, goal: name }).goal) }];
    } catch {
      return [];
    }
  });
  return made.filter(({ name }, index) => name !== "sorted" || index === 0);
}
