/** The data that the page keeps. It is stored as it stands, so a change here needs a migration. */

import type { Metric, Plan, Stages } from "npuzzle";

/** A tile's label, or `null` for the gap. */
export type Face = string | null;
export type Side = "board" | "goal";

/** A part of an image, in fractions of its width and height. */
export interface Crop {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** A screenshot cut into pieces. Piece `n` is the nth of its cells, row by row from 1. */
export interface Picture {
  /** The image's name among the stored ones. */
  image: string;
  /** Its width over its height. */
  ratio: number;
  crop: Crop;
  columns: number;
  rows: number;
  /** Until the player has pointed out the gap, the board means nothing. */
  hasGap: boolean;
  /** The reader has put it in order, so a goal that is the same as the board means it is solved. */
  isOrdered?: boolean;
}

/** What the reader says of a screenshot, until the player has confirmed it. */
export interface Reading {
  /** It is `null` if the screenshot is the puzzle's own picture. */
  screenshot: Picture | null;
  sure: boolean;
  /** The screenshot's cells that should be checked. */
  doubtful: number[];
  /** It was taken for a later screenshot of the game that was in hand, whose goal it keeps. */
  isLater: boolean;
  /** If it shows a board on the solution: the letters that lead there. */
  moves: string | null;
}

/** A puzzle. */
export interface Setup {
  columns: number;
  board: Face[];
  /** The same tiles as the board's, on the free cells too. */
  goal: Face[];
  /** The goal's cells on which any tile may end. */
  free: number[];
  metric: Metric;
  picture: Picture | null;
  /** Groups of pieces that look the same. The library sees each as its group's first. */
  alike: string[][];
  /** Without it, or if the goal has free cells, solutions and hints take the fewest moves. */
  stages?: Stages | undefined;
}

/** Moves from the puzzle's board to its goal, and what is proven about them. */
export interface Solution {
  moves: string;
  lowerBound: number;
  /** No shorter way replaces so many moves at its end. */
  provenLast: number;
  /** The way to solve was changed since, so the moves that are not yet played await replacing. */
  isOutdated?: boolean;
}

/** A board or a goal that is being tapped in. */
export interface Entry {
  side: Side;
  columns: number;
  rows: number;
  faces: Face[];
}

/** A puzzle, and all that has been done with it. */
export interface Work {
  setup: Setup;
  entries: Partial<Record<Side, Entry>>;
  /** Solve shows this solution, after so many of its letters, and may offer a better one. */
  solution: Solution | null;
  played: number;
  better: Plan | null;
  /** Play shows the board after the player's own moves, and its hints follow this plan. */
  made: string;
  plan: Plan | null;
  /** Work that was stored before pictures were read has none, and gets `null` when it is loaded. */
  reading: Reading | null;
}

export type Screen =
  | Side
  | `tap ${Side}`
  | "confirm"
  | "crop"
  | "straighten"
  | "gap"
  | "paste"
  | "shuffle"
  | "recent"
  | "solve"
  | "play";

/** How to take back a change: put these parts of the work back, or return to another puzzle. */
export type Change = { name: string; screen: Screen } & (
  | { restore: Partial<Work> }
  | { puzzle: string }
);

/** What is stored for one puzzle. The latest change is the last of each list. */
export interface Saved {
  work: Work;
  undo: Change[];
  redo: Change[];
  /** When it was last changed. */
  time: number;
}

/** What a new puzzle starts with, and an edited one goes back to. */
export const NO_PROGRESS = { solution: null, played: 0, better: null, made: "", plan: null };
