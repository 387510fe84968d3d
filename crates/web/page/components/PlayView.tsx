/** The player slides the tiles, and may ask for hints. */

import type { JSX } from "preact";
import * as game from "../state/game.js";
import { setup } from "../state/store.js";
import { ARROWS, Board } from "./Board.js";
import { cellsAt, LONGEST_INSTRUCTION, lengthText, pushFrom, pushText } from "./cells.js";
import { Button, PlacesSwitch, Prompt, useKeys } from "./controls.js";
import { stageText, WaySwitch } from "./stages.js";

/** An arrow key slides one tile, and with Shift all of its line. */
function slideByKey(event: KeyboardEvent): void {
  const [direction] = ARROWS[event.key] ?? [];
  if (!direction) return;
  event.preventDefault();
  const pushes = game.position.value.legal.filter((legal) => legal.direction === direction);
  const push = pushes.at(event.shiftKey ? -1 : 0);
  if (push) game.slide(push);
}

function prompt(): [string, string] {
  const [{ solved, length, stage }, hint] = [game.position.value, game.hint.value];
  if (solved && length > 0) return ["Solved!", `You took ${lengthText(length)}.`];
  if (solved) return ["Already solved", "Shuffle it under Set up."];
  if (hint) {
    const way = hint.isProven ? "a shortest way" : "the best way found";
    const left = `${lengthText(hint.length)} to go`;
    return [
      `Slide ${pushText(hint.push)}`,
      stage ? `${stage.name}: ${left}.` : `${left}, by ${way}.`,
    ];
  }
  const title = length > 0 ? `${lengthText(length)} made` : "Your turn";
  const help = stage ? stageText(stage) : "Tap a tile in line with the gap.";
  return [game.thinking.value ? "Thinking…" : title, help];
}

export function PlayView(): JSX.Element {
  const [{ columns, picture }, position] = [setup.value, game.position.value];
  const [[title, help], last] = [prompt(), game.lastPush.value];
  useKeys(slideByKey);
  const tap = (cell: number): void => {
    const push = pushFrom(position, cell);
    if (push) game.slide(push);
  };
  const isFresh = game.made.value === "";
  return (
    <>
      <Prompt
        title={title}
        longest={[LONGEST_INSTRUCTION, "200 pushes to go, by the best way found."]}
      >
        {help}
      </Prompt>
      <p class="spoken" role="status">
        {last && `You slid ${pushText(last)}.`}
      </p>
      <Board
        name="Board"
        {...{ columns, picture }}
        cells={cellsAt(position, game.hint.value?.push ?? null)}
        onTap={tap}
        movable={position.legal.flatMap(({ cells }) => cells)}
      />
      <div class="actions">
        <Button
          look="primary"
          icon="hint"
          off={position.solved || !!game.thinking.value}
          onClick={game.askForHint}
        >
          Hint
        </Button>
      </div>
      <WaySwitch />
      <div class="row even">
        <Button off={isFresh} onClick={game.startAgain}>
          Start again
        </Button>
        <Button off={isFresh || position.solved} onClick={game.solveFromHere}>
          Solve from here
        </Button>
      </div>
      <PlacesSwitch />
      <p class="aside keys">The arrow keys slide a tile, and with Shift its whole line.</p>
    </>
  );
}
