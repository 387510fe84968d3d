/** Following a solution, a push at a time. */

import { type Notation, write } from "npuzzle";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { EFFORT, failure, search, searching, settle } from "../state/search.js";
import { WALL } from "../state/setup.js";
import * as solve from "../state/solution.js";
import { leftInStage, puzzle, setup } from "../state/store.js";
import { Board } from "./Board.js";
import { cellsAt, counted, LONGEST_INSTRUCTION, lengthText, pushFrom, pushText } from "./cells.js";
import { Button, copy, PlacesSwitch, Prompt, Select } from "./controls.js";
import { Icon } from "./Icon.js";
import { PictureButton } from "./PictureButton.js";
import { stageText, WaySwitch } from "./stages.js";

/** Milliseconds for each push when the solution plays by itself. */
const PACE = 700;

export function SolveView(): JSX.Element {
  const [{ columns, picture }, solution] = [setup.value, solve.solution.value];
  const [position, next] = [solve.followed.value, solve.nextPush.value];
  const tap = (cell: number): void => {
    const push = next?.cells.includes(cell) && pushFrom(position, cell);
    if (push) solve.playTo(solve.played.value + push.moves.length);
  };
  const [title, help] = prompt();
  return (
    <>
      <Prompt
        title={title}
        longest={[LONGEST_INSTRUCTION, "Step 100 of 200 · a shorter way is below"]}
      >
        {help}
      </Prompt>
      <Board name="Board" {...{ columns, picture }} cells={cellsAt(position, next)} onTap={tap} />
      {(solution || !position.solved) && <Transport />}
      <PictureButton>Find my place from a screenshot</PictureButton>
      <PlacesSwitch />
      {solution && <Moves moves={solution.moves} />}
    </>
  );
}

function prompt(): [string, string] {
  const [next, { stage }] = [solve.nextPush.value, solve.followed.value];
  if (next && stage) return [`Slide ${pushText(next)}`, stageText(stage)];
  if (next) {
    const step = `Step ${solve.stepsDone.value + 1} of ${solve.stepEnds.value.length}`;
    const left = `${lengthText(solve.left.value)} left`;
    return [
      `Slide ${pushText(next)}`,
      `${step} · ${solve.offer.value ? "a shorter way is below" : left}`,
    ];
  }
  if (solve.solution.value) return ["Solved!", "The board meets its goal."];
  if (solve.followed.value.solved) return ["Already solved", "The board meets its goal."];
  if (failure.value) return ["The solver failed", "Your board is safe. Try again below."];
  return ["Solving…", "Wait for the first step."];
}

function Transport(): JSX.Element {
  const [done, ends, played] = [solve.stepsDone.value, solve.stepEnds.value, solve.played.value];
  const all = ends.length;
  // Playing goes on only from the step that it made itself, so anything else that moves stops it.
  const [playing, setPlaying] = useState<{ from: number; at: number } | null>(null);
  const isPlaying = playing?.at === done && done < all;
  useEffect(() => {
    if (!isPlaying) return setPlaying(null);
    const timer = setTimeout(() => {
      setPlaying({ ...playing, at: done + 1 });
      solve.goToStep(done + 1, done > playing.from);
    }, PACE);
    return () => clearTimeout(timer);
  }, [isPlaying, done]);
  const toggle = (): void => {
    const from = done === all ? 0 : done;
    if (done === all) solve.goToStep(0);
    setPlaying(isPlaying ? null : { from, at: from });
  };
  const isDragging = useRef(false);
  const back = (): void => solve.playTo(ends.findLast((end) => end < played) ?? 0);
  return (
    <>
      <div class="actions">
        <Button icon="back" label="Step back" off={played === 0 || all === 0} onClick={back} />
        <Button
          icon={isPlaying ? "pause" : "play"}
          label={isPlaying ? "Pause" : "Play all"}
          off={all === 0}
          onClick={toggle}
        />
        <Button look="primary" off={done === all} onClick={() => solve.goToStep(done + 1)}>
          Next <Icon name="next" />
        </Button>
      </div>
      <WaySwitch />
      <Standing />
      <input
        type="range"
        aria-label="Steps done"
        aria-valuetext={`${done} of ${all}`}
        disabled={all === 0}
        min={0}
        max={all}
        value={done}
        onInput={({ currentTarget: slider }) => {
          solve.goToStep(slider.valueAsNumber, isDragging.current);
          isDragging.current = true;
        }}
        onChange={() => {
          isDragging.current = false;
        }}
      />
    </>
  );
}

/** How good the solution is, and how the search goes. */
function Standing(): JSX.Element {
  const [solution, task, offer] = [solve.solution.value, searching.value, solve.offer.value];
  const [length, steps] = [solve.length.value, solve.stepEnds.value.length];
  const isProven = !!solution && solution.lowerBound >= length;
  const { stages } = puzzle.value.rules;
  const isOpen = !solution || (!stages && !isProven && solution.provenLast < solve.left.value);
  const building = task?.building ?? undefined;
  const claim = isProven ? "proven shortest" : stages ? "row by row" : "not proven shortest";
  return (
    <div class={isProven ? "card standing proven" : "card standing"}>
      <div class="row spread">
        {solution ? (
          <div>
            <p role="status">
              {isProven && <Icon name="done" />}
              <strong>{lengthText(length)}</strong>
              {steps !== length && ` in ${counted(steps, "step")}`}, {claim}
            </p>
            {stages ? (
              <p class="aside">{whatIsLeft()}</p>
            ) : (
              !isProven && <p class="aside">{known(solution.lowerBound, solution.provenLast)}</p>
            )}
          </div>
        ) : (
          <p>{task?.length ? `${lengthText(task.length)} so far` : "No answer yet"}</p>
        )}
        {task ? (
          <Button off={!solution && !task.length} onClick={settle}>
            {solution ? "Stop" : "Start now"}
          </Button>
        ) : (
          isOpen && (
            <Button onClick={() => search(solution ? EFFORT.longer : EFFORT.usual)}>
              {failure.value ? "Try again" : "Search more"}
            </Button>
          )
        )}
      </div>
      {offer && (
        <div class="row spread offer">
          <p>Save {lengthText(offer.saving)} from here.</p>
          <Button look="primary" onClick={solve.takeOffer}>
            Switch
          </Button>
        </div>
      )}
      {failure.value && <p class="problem">The solver failed: {failure.value}.</p>}
      {task && !stages && (
        <label class="aside">
          {building === undefined ? "Looking for a shorter way…" : "Building tables…"}
          <progress key={building === undefined} max={100} value={building} />
        </label>
      )}
    </div>
  );
}

function whatIsLeft(): string {
  const inStage = leftInStage(solve.followed.value, solve.rest.value);
  if (inStage === undefined) return "Every stage is finished.";
  return `${lengthText(inStage)} left in this stage, and ${solve.left.value} in all.`;
}

function known(lowerBound: number, provenLast: number): string {
  if (provenLast > 0) return `Nothing beats its last ${lengthText(provenLast)}.`;
  return lowerBound > 0 ? `It takes at least ${lowerBound}.` : "";
}

const NOTATIONS: [Notation, string][] = [
  ["runs", "The tiles’ directions"],
  ["blank", "The gap’s directions"],
  ["numbers", "The tiles to tap"],
];

function Moves({ moves }: { moves: string }): JSX.Element {
  const { picture, board } = setup.value;
  // A piece has no label, and a twin's label does not say which tile.
  const tiles = board.filter((face) => face !== WALL);
  const hasNames = !picture && new Set(tiles).size === tiles.length;
  const notations = NOTATIONS.filter(([name]) => hasNames || name !== "numbers");
  const [chosen, setNotation] = useState<Notation>("runs");
  const notation = hasNames || chosen !== "numbers" ? chosen : "runs";
  const text = write(puzzle.value.board, moves, notation, puzzle.value.rules);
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
