/** What was read from a screenshot, for the player to check. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { swap } from "../state/edit.js";
import type { Face, Picture, Reading } from "../state/model.js";
import { announce } from "../state/notice.js";
import { placeOf } from "../state/places.js";
import { confirm } from "../state/reading.js";
import { readAsAnotherGame } from "../state/screenshot.js";
import { stepEnds } from "../state/solution.js";
import { go, positionAfter, setup, verdict } from "../state/store.js";
import { Board } from "./Board.js";
import { groupOf } from "./cells.js";
import { Button, PlacesSwitch, Prompt } from "./controls.js";
import { PictureButton } from "./PictureButton.js";
import { type Cell, Tiles } from "./Tiles.js";

const NOT_SURE = "This reading is not sure.";
const LONGEST = [
  "Is this your board?",
  `${NOT_SURE} Check the marked cells. Tap two to swap them.`,
] as const;

function helpFor({ isLater, moves, doubtful }: Reading, isInDoubt: boolean): string {
  const swapping = moves === null ? " Tap two to swap them." : "";
  if (isInDoubt)
    return `Check ${doubtful.length > 0 ? "the marked cells" : "every cell"}.${swapping}`;
  if (!isLater) return "If two are in each other’s places, tap them to swap them.";
  if (moves === null) return "It looks like the same game, so it keeps your goal.";
  const [all, done] = [
    stepEnds.value.length,
    stepEnds.value.filter((end) => end <= moves.length).length,
  ];
  return `It looks like the same game, ${done < all ? `at step ${done + 1} of ${all}` : "solved"}.`;
}

export function ConfirmView({
  reading,
  screenshot,
}: {
  reading: Reading;
  screenshot: Picture;
}): JSX.Element {
  const [{ columns, picture, goal }, { isLater, moves, doubtful }] = [setup.value, reading];
  const [chosen, choose] = useState<number | null>(null);
  const board = positionAfter(moves ?? "").origins.map((cell) => setup.value.board[cell] ?? null);
  // What the reader works out for a new picture is its goal. Otherwise it is the board.
  const side = picture && !isLater ? "goal" : "board";
  const faces = side === "goal" ? goal : board;
  const markFor = (face: Face): Cell["mark"] =>
    doubtful.includes(board.indexOf(face)) ? "suspect" : undefined;
  const cells = faces.map((face, cell): Cell => {
    const mark = cell === chosen ? "chosen" : markFor(face);
    return { face, mark, group: groupOf(face), place: placeOf(face) };
  });
  const tap = (cell: number): void => {
    choose(chosen === null && moves === null ? cell : null);
    if (chosen === null || chosen === cell) return;
    swap(side, chosen, cell);
    announce(`Swapped ${faces[chosen] ?? "the gap"} and ${faces[cell] ?? "the gap"}.`);
  };
  const warning = [!reading.sure && NOT_SURE, !verdict.value.solvable && "It cannot be solved."]
    .filter(Boolean)
    .join(" ");
  return (
    <>
      <Prompt title={LONGEST[0]} longest={LONGEST} warning={warning}>
        {helpFor(reading, warning !== "")}
      </Prompt>
      {picture && (
        <figure class="screenshot">
          <Tiles
            {...{ columns, screenshot }}
            picture={null}
            cells={board.map((face) => ({ face: "", mark: markFor(face) }))}
          />
          <figcaption class="aside">
            Your screenshot, and{" "}
            {side === "goal" ? "its pieces put in order" : "the pieces that were found in it"}
          </figcaption>
        </figure>
      )}
      <Board
        name={side === "goal" ? "Goal" : "Board"}
        {...{ columns, cells, picture }}
        screenshot={picture ? undefined : screenshot}
        onTap={tap}
      />
      <div class="actions">
        {isLater ? (
          <Button onClick={() => readAsAnotherGame(screenshot)}>Another game</Button>
        ) : (
          <Button onClick={() => go("crop")}>Crop or size</Button>
        )}
        {moves === null && <Button onClick={() => go(side)}>Edit</Button>}
        <Button look="primary" onClick={confirm}>
          Yes
        </Button>
      </div>
      <PlacesSwitch />
      <PictureButton>Choose another picture</PictureButton>
    </>
  );
}
