/** Putting up walls, and taking them down. */

import { edit } from "./edit.js";
import type { Face } from "./model.js";
import { namedGoalsOf, WALL } from "./setup.js";
import { goalName, setup } from "./store.js";

/** A wall takes the place of the tile that belongs there. Numbers then count from 1 again. */
export function toggleWall(cell: number): void {
  const [board, goal] = [[...setup.value.board], [...setup.value.goal]];
  const isTile = (face: Face): face is string => face !== null && face !== WALL;
  const areNumbers = goal.filter(isTile).every((face) => /^\d+$/.test(face));
  if (board[cell] === WALL) {
    const before = Number(goal.slice(0, cell).findLast(isTile) ?? 0);
    const unused = goal.map((_, at) => String(at + 1)).find((face) => !goal.includes(face));
    board[cell] = goal[cell] = areNumbers ? `${before}.5` : (unused ?? null);
  } else {
    // If the gap belongs there, it is the last tile that goes, and the gap ends in its place.
    const home = goal[cell] === null ? goal.findLastIndex(isTile) : cell;
    if (goal.filter(isTile).length < 2) return;
    board[board.indexOf(goal[home] ?? null)] = board[cell] ?? null;
    goal[home] = null;
    board[cell] = goal[cell] = WALL;
  }
  const tiles = goal.filter(isTile).sort((a, b) => Number(a) - Number(b));
  const counted = (face: Face): Face =>
    areNumbers && isTile(face) ? String(tiles.indexOf(face) + 1) : face;
  const changed = { board: board.map(counted), goal: goal.map(counted) };
  const named = namedGoalsOf({ ...setup.value, ...changed }).find(
    (it) => it.name === goalName.value,
  );
  edit("change of walls", { ...changed, goal: named?.goal ?? changed.goal });
}
