/** Following a solution, a push at a time. */

import { type Notation, write } from "npuzzle";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { EFFORT, goTo, open, rewind, search, slide } from "../state/game.js";
import type { Plan } from "../state/model.js";
import * as store from "../state/store.js";
import { running, stop } from "../state/worker.js";
import { Board } from "./Board.js";
import { cellsInPlay, instruction, lengthText, pushFrom } from "./cells.js";
import { Button, copy, Prompt, Select } from "./controls.js";
import { Icon } from "./Icon.js";

/** Milliseconds for each push when the solution plays by itself. */
const PACE = 700;

export function SolveView(): JSX.Element {
  const { columns, picture } = store.setup.value;
  const { made, plan } = store.game.value;
  const next = store.nextPush.value;
  const tap = (cell: number): void => {
    const push = pushFrom(cell);
    if (push && next?.cells.includes(cell)) slide(push);
  };
  return (
    <>
      <Instruction />
      <Board name="Board" {...{ columns, picture }} cells={cellsInPlay(next)} onTap={tap} />
      <div class="panel">
        {plan && <Transport />}
        {(plan || !store.position.value.solved) && <Standing plan={plan} />}
        {plan && <Moves moves={plan.moves} />}
        {made && (
          <Button icon="restart" onClick={() => rewind(0)}>
            Solve from the start instead
          </Button>
        )}
        {store.position.value.solved && (
          <Button onClick={() => open("setup")}>Set up a board</Button>
        )}
      </div>
    </>
  );
}

function Instruction(): JSX.Element {
  const next = store.nextPush.value;
  if (next) {
    const count = `Step ${store.stepsDone.value + 1} of ${store.steps.value.length}`;
    return <Prompt title={instruction(next)}>{count}</Prompt>;
  }
  if (!store.position.value.solved)
    return <Prompt title={running.value ? "Solving…" : "Stopped"} />;
  if (store.trail.value) return <Prompt title="Solved!">The board meets its goal.</Prompt>;
  return <Prompt title="Already solved">The board is the same as its goal.</Prompt>;
}

function Transport(): JSX.Element {
  const [done, all] = [store.stepsDone.value, store.steps.value.length];
  const [wantsPlay, setPlaying] = useState(false);
  const isPlaying = wantsPlay && done < all;
  useEffect(() => {
    if (!isPlaying) return setPlaying(false);
    const timer = setTimeout(() => goTo(done + 1), PACE);
    return () => clearTimeout(timer);
  }, [isPlaying, done]);
  const jump = (to: number): void => {
    setPlaying(false);
    goTo(to);
  };
  const toggle = (): void => {
    if (done === all) goTo(0);
    stop();
    setPlaying(!isPlaying);
  };
  const isWithinStep =
    (store.game.value.plan?.played ?? 0) > (store.steps.value[done]?.start ?? Infinity);
  return (
    <div class="transport">
      <div class="row">
        <Button
          icon="back"
          label="Back"
          off={done === 0 && !isWithinStep}
          onClick={() => jump(isWithinStep ? done : done - 1)}
        />
        <Button
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play all"}
          onClick={toggle}
        />
        <Button look="primary" off={done === all} onClick={() => jump(done + 1)}>
          Next <Icon name="next" />
        </Button>
      </div>
      <input
        type="range"
        aria-label="Steps done"
        aria-valuetext={`${done} of ${all}`}
        min={0}
        max={all}
        value={done}
        onInput={(event) => jump(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}

/** How good the plan is, and how the search goes. */
function Standing({ plan }: { plan: Plan | null }): JSX.Element {
  const task = running.value;
  const building = task?.building ?? undefined;
  const from = store.game.value.made ? " from where you were" : "";
  const claim = plan?.proven ? "proven shortest" : task ? "the best so far" : "not proven shortest";
  const doing = building === undefined ? "Looking for a shorter way" : "Building tables";
  return (
    <div class={plan?.proven ? "card standing proven" : "card standing"}>
      <div class="row spread">
        <div>
          <p role="status">
            {plan?.proven && <Icon name="done" />}
            <strong>{plan ? lengthText(plan.length) + from : "No answer yet"}</strong>
            {plan && `, ${claim}`}
          </p>
          {plan && !plan.proven && <p class="aside">It takes at least {plan.lowerBound}.</p>}
        </div>
        {(task || (!plan?.proven && !plan?.played)) && (
          <Button onClick={task ? stop : () => search(EFFORT.longer)}>
            {task ? "Stop" : "Search more"}
          </Button>
        )}
      </div>
      {task && (
        <label class="aside">
          {doing}…
          <progress key={building === undefined} max={100} value={building} />
        </label>
      )}
    </div>
  );
}

const NOTATIONS: [Notation, string][] = [
  ["runs", "The tiles’ directions"],
  ["blank", "The gap’s directions"],
  ["numbers", "The tiles to tap"],
];

function Moves({ moves }: { moves: string }): JSX.Element {
  const { picture, board } = store.setup.value;
  // A piece has no label, and a twin's label does not say which tile.
  const hasNames = !picture && new Set(board).size === board.length;
  const notations = NOTATIONS.filter(([name]) => hasNames || name !== "numbers");
  const [notation, setNotation] = useState<Notation>("runs");
  const text = write(store.planStart.value, moves, notation, { goal: store.puzzle.value.goal });
  return (
    <div class="card">
      <div class="row end">
        <Select label="Moves, as" value={notation} options={notations} onChange={setNotation} />
        <Button onClick={() => copy(text, "Moves copied.", "Select the moves instead.")}>
          Copy
        </Button>
      </div>
      <textarea class="moves" aria-label="Moves" readOnly rows={2} value={text} />
    </div>
  );
}
