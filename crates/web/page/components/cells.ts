/** What the views put on a board, and how they speak of it. */

import type { Position, Push } from "npuzzle";
import type { Face } from "../state/model.js";
import { placeOf } from "../state/places.js";
import { puzzle, setup } from "../state/store.js";
import { marksOf } from "./stages.js";
import type { Cell } from "./Tiles.js";

/** The letter of a piece's group of look-alikes. */
export function groupOf(face: Face): string | undefined {
  const index = setup.value.alike.findIndex((group) => face !== null && group.includes(face));
  return index < 0 ? undefined : (index + 10).toString(36).toUpperCase();
}

/** The board at a position, with arrows on a push. Each piece keeps its own image. */
export function cellsAt(position: Position, marked: Push | null): Cell[] {
  return position.origins.map((origin, cell) => ({
    id: origin,
    face: setup.value.board[origin] ?? null,
    place: placeOf(setup.value.board[origin] ?? null),
    ...marksOf(position, cell),
    arrow: marked?.cells.includes(cell) ? marked.direction : undefined,
  }));
}

export function counted(count: number, noun: "move" | "push" | "piece" | "tile" | "step"): string {
  return `${count} ${noun}${count === 1 ? "" : noun === "push" ? "es" : "s"}`;
}

/** A length in the chosen metric. */
export function lengthText(length: number): string {
  return counted(length, puzzle.value.rules.metric === "multi" ? "push" : "move");
}

/** No instruction is much longer than this one. */
export const LONGEST_INSTRUCTION = "Slide 20, 30 and 40 down";

/** Like "7 and 11 up". */
export function pushText({ tiles, direction }: Push): string {
  const list = new Intl.ListFormat("en-GB").format(tiles.map(String));
  if (!setup.value.picture && list.length <= 13) return `${list} ${direction}`;
  const noun = setup.value.picture ? "piece" : "tile";
  return `${tiles.length === 1 ? `the ${noun}` : counted(tiles.length, noun)} ${direction}`;
}

/** The push that a tap on a cell makes. */
export function pushFrom({ legal }: Position, cell: number): Push | undefined {
  return legal.find(({ cells }) => cells.at(-1) === cell);
}
