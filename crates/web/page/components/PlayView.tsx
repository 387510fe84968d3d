/** The player slides the tiles, and may ask for hints. */

import type { Direction } from "npuzzle";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EFFORT, needPlan, pushesMade, rewind, slide, takeBack } from "../state/game.js";
import { game, nextPush, position, setup, steps, stepsDone, trail } from "../state/store.js";
import { running, stop } from "../state/worker.js";
import { ARROWS, Board } from "./Board.js";
import { cellsInPlay, instruction, lengthText, pushFrom } from "./cells.js";
import { Button, Prompt } from "./controls.js";

function slideOne(direction: Direction): void {
  const push = position.value.legal.find((legal) => legal.direction === direction);
  if (push) slide(push);
}

function listenForArrows(): () => void {
  const listener = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    slideOne(arrow[0]);
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}

export function PlayView(): JSX.Element {
  const { columns, picture, metric } = setup.value;
  const { plan } = game.value;
  const { solved } = position.value;
  useEffect(listenForArrows, []);
  // A hint is for one board, and the next must be asked for.
  const [askedAt, setAskedAt] = useState<string | null>(null);
  const hint = askedAt === trail.value && !running.value ? nextPush.value : null;
  const ask = (): void => {
    setAskedAt(trail.value);
    needPlan(EFFORT.hint);
  };
  const tap = (cell: number): void => {
    const push = pushFrom(cell);
    if (push) slide(push);
  };
  const made = pushesMade();
  const count = lengthText(metric === "multi" ? made.length : trail.value.length);
  const pushesLeft = steps.value.length - stepsDone.value;
  const left = plan && lengthText(metric === "multi" ? pushesLeft : plan.length - plan.played);
  const last = made.at(-1);
  return (
    <>
      {solved ? (
        <Prompt title="Solved!">{last ? `You took ${count}.` : "Shuffle it under Set up."}</Prompt>
      ) : hint ? (
        <Prompt title={instruction(hint)}>
          {left} to go, {plan?.proven ? "by a shortest way" : "by the best way found"}.
        </Prompt>
      ) : (
        <Prompt title={running.value ? "Thinking…" : last ? `${count} made` : "Your turn"}>
          Tap a tile in line with the gap, or use arrow keys.
        </Prompt>
      )}
      <Board
        name="Board"
        {...{ columns, picture }}
        cells={cellsInPlay(hint)}
        onTap={tap}
        arrowsSlide
      />
      <div class="panel">
        <div class="row">
          <Button icon="restart" label="Start again" off={!last} onClick={() => rewind(0)} />
          <Button icon="undo" label="Undo" off={!last} onClick={takeBack} />
          <Button look="primary" icon="hint" off={solved} onClick={running.value ? stop : ask}>
            {running.value ? "Stop and show" : "Hint"}
          </Button>
        </div>
      </div>
    </>
  );
}
