/** What is written on a cell. `null` is the blank, and so is 0 on an ordinary board. */
export type Label = number | string | null;

/** Rows of labels, one flat list of a square board, or text in any style that the command reads. */
export type Board = string | readonly Label[] | readonly (readonly Label[])[];

/** A goal that exists at every size. */
export type GoalName = "blank-last" | "blank-first" | "spiral" | "sorted" | "picture";

/** `single` counts each tile that slides. `multi` counts a push of several tiles as one move. */
export type Metric = "single" | "multi";

/** `rows` goes row by row and then column by column. `fringe` takes a row and a column by turns. */
export type Stages = "rows" | "fringe";

/** The blank's directions (`ddr`), the tiles' (`UUL`), the same with counts (`U2L`), or labels. */
export type Notation = "blank" | "tile" | "runs" | "numbers";

export type Direction = "up" | "down" | "left" | "right";

/** How to read a board. */
export interface ReadOptions {
  /** A name, or a board in which `?` stands for any tile. The default is `blank-last`. */
  goal?: GoalName | Board;
  /** Columns by rows, like `4x3`. Only a rectangle that is written as one row needs it. */
  size?: `${number}x${number}`;
  /** Only this label is the blank. */
  blank?: string;
  /** The label of a cell that nothing enters, like `#`. It takes no pushes and no stages. */
  wall?: string | number;
  /** Tiles that never move. */
  fixed?: readonly (string | number)[];
  /** What a move costs: the tile's number, or as listed and otherwise 1. Lengths are then costs. */
  cost?: "tile" | Readonly<Record<string, number>>;
}

export interface SearchOptions extends ReadOptions {
  metric?: Metric;
  /** Solve as people do. It takes no `optimal`, no `improve`, and no goal with `?`. */
  stages?: Stages;
  /** Keep going until the answer is proven shortest. Up to 16 cells it always is. */
  optimal?: boolean;
  /** Milliseconds to spend on shortening an answer that is not proven shortest. */
  improve?: number;
  /** Milliseconds after which the best answer so far is given. */
  timeLimit?: number;
}

export interface SolveOptions extends SearchOptions {
  /** Called within milliseconds with some solution, and again whenever there is news. */
  onProgress?: (progress: Progress) => void;
}

export interface Abortable {
  /** Aborting it ends the search, and rejects the promise with the signal's reason. */
  signal?: AbortSignal;
}

export interface ScrambleOptions extends ReadOptions {
  /** The tiles to shuffle. Without it they are the goal's, or the numbers that fill `size`, 3x3 by default. */
  board?: Board;
  /** The exact length of the shortest solution. Without it the board is a fair shuffle. */
  distance?: number;
  metric?: Metric;
  /** A whole number from 0. It gives the board that the command's `--seed` does. */
  seed?: number;
  /** Milliseconds after which the search for a board at `distance` fails. */
  timeLimit?: number;
}

export interface Puzzle {
  board: Label[][];
  goal: Label[][];
  /** Its walls, fixed tiles and costs, if it has any. */
  rules?: Pick<ReadOptions, "wall" | "fixed" | "cost">;
}

export interface Scramble extends Puzzle {
  /** Whether every board was as likely. Far `distance`s favour boards that heuristics find easy. */
  uniform: boolean;
}

export interface Reading extends Puzzle {
  /** What the reader skipped or had to guess. */
  notes: string[];
  /** Whether the text had a goal of its own, which gave way to another in the options. */
  overridden: boolean;
}

/** A solvable board's answer. Its moves have been replayed. */
export interface Solution {
  /** `optimal` means proven shortest. */
  status: "optimal" | "solved";
  /** One letter of `udlr` for each tile that slides: the direction in which the blank goes. */
  moves: string;
  /** In the metric that was asked for, or under `cost` what the moves cost. */
  length: number;
  /** No solution is shorter than this, by proof. */
  lowerBound: number;
  /** The limit that ended the work early, as a sentence. */
  stopped: string | null;
  /** Under `stages`, the parts that make up `moves`. A hint has just the stage in hand. */
  stages?: (StageMoves & Pick<Solution, "lowerBound">)[];
}

/** A few tiles that are placed together, and then stay. Cells are numbered row by row, from 0. */
export interface Stage {
  /** Like `Row 1`. */
  name: string;
  /** Like `Row 1: place 1, 2 and 3`. */
  title: string;
  /** The cells that it fills. */
  cells: number[];
}

export type StageMoves = Stage & Pick<Solution, "moves" | "length">;

/** The first stage that is not finished on a board. */
export interface StageInHand extends Stage {
  /** The cells on which its tiles stand now, and any twins that would do as well. */
  sources: number[];
  /** Its cells look right, but two twins must change places, or the rest cannot be solved. */
  looksFinished: boolean;
  /** The cells of the stages before it. */
  finished: number[];
}

export interface Unsolvable {
  status: "unsolvable";
  moves: null;
  length: null;
  lowerBound: null;
  stopped: null;
  stages?: undefined;
}

export type Answer = Solution | Unsolvable;

/** The best solution so far. */
export interface Progress extends Pick<Solution, "moves" | "length" | "lowerBound"> {
  /** While a table is being built, how much of it is done, from 0 to 100. */
  building: number | null;
}

export type Hint = Answer & {
  /** The moves that start a solution as short as any known: `r`, or in pushes also `rr`. */
  best: string[];
  /** For each legal move, the length of the shortest solution known after it. */
  after: Record<string, number>;
};

export interface Check {
  solvable: boolean;
  /** An explanation for people. */
  reason: string;
  /** If unsolvable: two tiles whose exchange makes it solvable, and their cells. */
  swap: [Label, Label] | null;
  swapCells: [number, number] | null;
  /** If unsolvable: the named goals that the board does reach. */
  reaches: GoalName[];
}

/** Some tiles of one line that slide together. Cells are numbered row by row, from 0. */
export interface Push {
  /** The blank's letters, like `rr`. */
  moves: string;
  /** The way that the tiles slide. */
  direction: Direction;
  /** Where the tiles stand before they slide, from the blank outwards. */
  cells: number[];
  tiles: Label[];
}

/** Where some moves lead. */
export interface Position {
  board: Label[][];
  solved: boolean;
  /** What the moves count as, in the metric that was asked for. */
  length: number;
  /** By cell: the cell on which its tile started. */
  origins: number[];
  /** By cell: whether it holds what the goal names for it. */
  home: boolean[];
  /** Every push that can be made next. */
  legal: Push[];
  /** It is `null` on a solved board, and without the option `stages`. */
  stage: StageInHand | null;
}

/** A solution of a board, and how many of its letters a player has made. */
export interface Plan extends Pick<Solution, "moves" | "lowerBound"> {
  board: Board;
  done: number;
  /** The goal and the other rules that it was made for. A keeper with others does not use it. */
  rules?: string;
}

/** What is left of a plan, from a board on it. */
export interface Place extends Pick<Solution, "moves" | "length" | "lowerBound"> {
  /** The plan's letters that come before. */
  done: number;
  /** The first of the moves that are left: one letter, or a whole push if pushes are counted. */
  next: string;
}

/** One tile's move, or one push if pushes are counted, and the plan that it starts. */
export interface NextMove extends Push, Pick<Solution, "length" | "lowerBound"> {
  /** The letters of that whole plan. */
  rest: string;
}

/** The address of a WebAssembly module's file, or the module once it is compiled. */
export type ModuleSource = string | URL | WebAssembly.Module;

/** An `ImageData`, or the like: rows of pixels that are grey or RGB, with or without alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/** A part of an image, in whole pixels from its top left. */
export type Box = readonly [left: number, top: number, right: number, bottom: number];

/** A place in an image, in pixels from its top left. */
export type Point = readonly [x: number, y: number];

/** Help for a screenshot that is not read unaided. */
export interface ImageOptions {
  /** Columns by rows, like `4x3`. */
  size?: `${number}x${number}`;
  /** The board is within this part of the image, and may fill it. */
  crop?: Box;
  /** The whole picture, as it is when the puzzle is solved. */
  finished?: Pixels;
}

/** A board as a screenshot shows it, even if it is unsolvable. */
export interface ImageReading {
  kind: "numbers" | "picture";
  /** The rows, with 0 for the gap. A piece has the number of the place where it belongs, from 1. */
  board: number[][];
  /** Each number on its own place. The gap ends on the one that is left, which need not be last. */
  goal: number[][];
  /** The board and its goal as text, with look-alikes as twins. Give it to `solve` as the board. */
  puzzle: string;
  /** Where the grid is. */
  box: Box;
  /** No cell is in doubt, and nor is the grid. Otherwise a person should check the reading. */
  sure: boolean;
  /** The cells to check, counted row by row from 0. */
  doubtful: number[];
  /** Groups of pieces that look the same, by their numbers. */
  alike: number[][];
}

/** A screenshot of a picture puzzle whose grid is known. */
export interface Earlier {
  image: Pixels;
  box: Box;
  size: `${number}x${number}`;
  /** The gap's cell, counted row by row from 0. */
  gap: number;
}

/** A board as if seen from straight above, with a margin round its `box`. */
export interface Straightened {
  /** It has four bytes to a pixel, as an `ImageData` has. */
  image: Pixels & { data: Uint8ClampedArray };
  box: Box;
}
