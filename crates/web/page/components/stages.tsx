/** Solving row by row: the choice of it, and how the stage in hand is shown and spoken of. */

import type { Position, StageInHand } from "npuzzle";
import type { JSX } from "preact";
import { chooseStages } from "../state/edit.js";
import { puzzle, setup } from "../state/store.js";
import { Segments } from "./controls.js";
import type { Cell } from "./Tiles.js";

const WAYS = [
  ["fewest", "Fewest moves"],
  ["rows", "Row by row"],
] as const;

/** A goal with free cells or walls has no stages. */
export function WaySwitch(): JSX.Element | null {
  const { free, stages } = setup.value;
  const choose = (way: "fewest" | "rows"): void => chooseStages(way === "rows" ? way : undefined);
  if (free.length > 0 || puzzle.value.rules.wall) return null;
  return (
    <Segments
      label="Way to solve"
      value={stages ? "rows" : "fewest"}
      options={WAYS}
      onChange={choose}
    />
  );
}

/** A longer title would not keep to the prompt's one line. */
const LONGEST_TITLE = 38;

export function stageText({ name, title, looksFinished }: StageInHand): string {
  if (looksFinished) return `${name}: exchange two that look alike`;
  if (setup.value.picture) return `${name}: place the ringed pieces`;
  return title.length <= LONGEST_TITLE ? title : `${name}: place the ringed tiles`;
}

/** In a stage only its own tiles and the finished ones stand out, even if others are in place. */
export function marksOf({ home, stage }: Position, cell: number): Pick<Cell, "mark" | "isToFill"> {
  if (!stage) return { mark: home[cell] ? "home" : undefined };
  if (stage.finished.includes(cell)) return { mark: "finished" };
  const mark = stage.sources.includes(cell) ? "wanted" : undefined;
  return { mark, isToFill: stage.cells.includes(cell) };
}
