/** Changes to the board and the goal. Each can be undone. */

import { batch, computed, signal } from "@preact/signals";
import { type GoalName, type Reading, read, scramble } from "npuzzle";
import { messageOf } from "../messages.js";
import { EFFORT, needPlan } from "./game.js";
import {
  compareFaces,
  type Face,
  FREE,
  facesOf,
  type Game,
  GOALS,
  labelOf,
  type Picture,
  type Setup,
  type Side,
  setupOf,
} from "./model.js";
import { complain, draft, game, notice, puzzle, setup, side, tab, tell } from "./store.js";
import { run, stop } from "./worker.js";

const MAX_UNDO = 200;
/** Far more than any board that the page takes, and little enough to read at once. */
const MAX_TEXT = 100_000;
const SHUFFLE_TIME_LIMIT = 20_000;

export const past = signal<{ setup: Setup; game: Game }[]>([]);

function show(next: Setup, played: Game): void {
  batch(() => {
    stop();
    setup.value = next;
    game.value = played;
    notice.value = null;
    if (tab.value === "solve") needPlan(EFFORT.usual);
  });
}

export function change(changes: Partial<Setup>): void {
  past.value = [...past.value.slice(-MAX_UNDO), { setup: setup.value, game: game.value }];
  show({ ...setup.value, ...changes }, { made: "", plan: null });
}

export function undo(): void {
  const last = past.value.at(-1);
  past.value = past.value.slice(0, -1);
  if (last) show(last.setup, last.game);
}

export function swap(which: Side, a: number, b: number): void {
  const faces = setup.value[which];
  change({ [which]: faces.with(a, faces[b] ?? null).with(b, faces[a] ?? null) });
}

/** Frees a cell of the goal, or gives it back one of the tiles that the goal lacks. */
export function toggleFree(cell: number): void {
  const { board, goal } = setup.value;
  const count = (faces: Face[], face: Face): number => faces.filter((f) => f === face).length;
  const lacking = board.filter((face) => count(goal, face) < count(board, face));
  lacking.sort(compareFaces);
  const own = cell === goal.length - 1 ? null : String(cell + 1);
  const restored = lacking.includes(own) ? own : (lacking[0] ?? null);
  change({ goal: goal.with(cell, goal[cell] === FREE ? restored : FREE) });
}

/** Joins the groups of two pieces or, if they are in one, takes the second out. */
export function toggleAlike(a: string, b: string): void {
  const { alike } = setup.value;
  const groupOf = (piece: string): string[] => alike.find((g) => g.includes(piece)) ?? [piece];
  const [first, second] = [groupOf(a), groupOf(b)];
  const group = first === second ? first.filter((piece) => piece !== b) : [...first, ...second];
  const others = alike.filter((other) => other !== first && other !== second);
  change({ alike: group.length > 1 ? [...others, group] : others });
}

/** The named goals that the board's tiles can make. */
export const namedGoals = computed(() =>
  GOALS.flatMap(([name, title]) => {
    try {
      return [{ name, title, goal: facesOf(read(puzzle.value.board, { goal: name }).goal) }];
    } catch {
      return [];
    }
  }).filter(({ name }, index) => !setup.value.picture && (name !== "sorted" || index === 0)),
);

export const goalName = computed(() => {
  const isChosen = (goal: Face[]): boolean => goal.every((f, cell) => f === setup.value.goal[cell]);
  return namedGoals.value.find(({ goal }) => isChosen(goal))?.name;
});

export function chooseGoal(name: string): void {
  const chosen = namedGoals.value.find((named) => named.name === name);
  if (chosen) change({ goal: chosen.goal });
}

/** A solved board of numbers. */
export function resize(columns: number, rows: number): void {
  const name: GoalName =
    goalName.value === "sorted" ? "blank-last" : (goalName.value ?? "blank-last");
  const { goal } = scramble({ size: `${columns}x${rows}`, goal: name });
  change(setupOf({ board: goal, goal }, setup.value.metric));
}

/** Gives what is wrong with the text, if it is no board. */
export function paste(board: string, goal = ""): string | null {
  if (board.length + goal.length > MAX_TEXT) return "That is too much text for one board.";
  try {
    const reading: Reading = read(board, goal.trim() ? { goal } : {});
    change(setupOf(reading, setup.value.metric));
    side.value = "board";
    if (reading.notes.length > 0) tell(`Note: ${reading.notes.join("; ")}.`);
    return null;
  } catch (error) {
    return `That could not be read: ${messageOf(error)}.`;
  }
}

export function shuffle(distance: number | undefined): void {
  const { metric } = setup.value;
  const options = { ...puzzle.value, metric, distance, timeLimit: SHUFFLE_TIME_LIMIT };
  run({ kind: "scramble", options }, (report) => {
    if (report.kind === "failed") complain(`No such shuffle: ${report.message}.`);
    if (report.kind !== "scrambled") return;
    // Pieces that look alike come back under one label.
    const left = [...setup.value.board];
    const take = (label: Face): Face[] => {
      const at = left.findIndex((face) => labelOf(setup.value, face) === label);
      return left.splice(at, 1);
    };
    change({ board: facesOf(report.puzzle.board).flatMap(take) });
    side.value = "board";
  });
}

export function piecesOf({ columns, rows }: Picture): string[] {
  return Array.from({ length: columns * rows }, (_, cell) => String(cell + 1));
}

/** The screenshot is the board. The goal starts as the same, for the player to put in order. */
export function adoptPicture(picture: Picture, gap: number): void {
  const board = (piecesOf(picture) as Face[]).with(gap, null);
  const old = setup.value;
  const isRecut = old.picture?.jpeg === picture.jpeg && old.columns === picture.columns;
  const isSameGrid = isRecut && board.every((face) => old.board.includes(face));
  const fresh = { picture, columns: picture.columns, board, goal: board, alike: [] };
  batch(() => {
    change(isSameGrid && board.length === old.board.length ? { picture } : fresh);
    draft.value = null;
    side.value = "goal";
  });
}
