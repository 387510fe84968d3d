/** What the views put on a board, and how they speak of it. */

import type { Push } from "npuzzle";
import type { Face } from "../state/model.js";
import { position, setup } from "../state/store.js";
import type { Cell } from "./Board.js";

/** The letter of a piece's group of look-alikes. */
export function groupOf(face: Face): string | undefined {
  const index = setup.value.alike.findIndex((group) => face !== null && group.includes(face));
  return index < 0 ? undefined : (index + 10).toString(36).toUpperCase();
}

/** The board as it stands, with arrows on a push. Each piece keeps its own image. */
export function cellsInPlay(marked: Push | null): Cell[] {
  const { origins, home } = position.value;
  return origins.map((origin, cell) => ({
    id: origin,
    face: setup.value.board[origin] ?? null,
    mark: home[cell] ? "home" : undefined,
    arrow: marked?.cells.includes(cell) ? marked.direction : undefined,
  }));
}

export function counted(count: number, noun: "move" | "push" | "piece" | "tile"): string {
  return `${count} ${noun}${count === 1 ? "" : noun === "push" ? "es" : "s"}`;
}

/** A length in the chosen metric. */
export function lengthText(length: number): string {
  return counted(length, setup.value.metric === "multi" ? "push" : "move");
}

/** Like "Slide 7 and 11 up". */
export function instruction({ tiles, direction }: Push): string {
  const list = new Intl.ListFormat("en-GB").format(tiles.map(String));
  if (!setup.value.picture && list.length <= 14) return `Slide ${list} ${direction}`;
  const noun = setup.value.picture ? "piece" : "tile";
  return `Slide ${tiles.length === 1 ? `the ${noun}` : counted(tiles.length, noun)} ${direction}`;
}

/** The push that a tap on a cell makes. */
export function pushFrom(cell: number): Push | undefined {
  return position.value.legal.find(({ cells }) => cells.at(-1) === cell);
}
