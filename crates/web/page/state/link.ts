/** A link's fragment, which no browser sends to the host: `#board=1+2/_+3&goal=…&metric=multi`. */

import { type Board, read } from "npuzzle";
import type { Face, Setup } from "./model.js";
import { puzzleOf, setupOf, WALL } from "./setup.js";

export function fragmentOf(setup: Setup): string {
  const { board, rules } = puzzleOf(setup);
  const isPlain = setup.board.every((it) => it === null || it === WALL || /^[1-9]\d?$/.test(it));
  const plain = (rows: Face[][]): string =>
    rows.map((row) => row.map((face) => face ?? "_").join(" ")).join("/");
  // Other labels may hold any character.
  const written = isPlain ? plain : (rows: Face[][]): string => JSON.stringify(rows);
  const wall = isPlain ? "#" : WALL;
  const text = (rows: Face[][]): string => written(rows).replaceAll(WALL, wall);
  const fields = {
    board: text(board),
    goal: text(rules.goal),
    metric: rules.metric,
    ...(rules.wall && { wall }),
  };
  return `#${new URLSearchParams(fields).toString().replaceAll("%2F", "/")}`;
}

/** Throws an error that says what is wrong with the link. */
export function parseFragment(fragment: string): Setup {
  const fields = new URLSearchParams(fragment.slice(1));
  const [board, goal] = [fields.get("board"), fields.get("goal")];
  const metric = fields.get("metric") ?? "single";
  if (!board) throw new Error("it has no board");
  if (metric !== "single" && metric !== "multi") {
    throw new Error("its metric is neither single nor multi");
  }
  const wall = fields.get("wall") || WALL;
  return setupOf(
    read(boardOf(board), { wall, ...(goal && { goal: boardOf(goal) }) }),
    metric,
    wall,
  );
}

function boardOf(text: string): Board {
  try {
    return text.startsWith("[") ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}
